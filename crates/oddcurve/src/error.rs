//! The library's one error type.

use core::fmt;

use crate::backend::{Mask, declassify};

/// Why an input was refused. It never holds any of the input's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input has the wrong number of bytes.
    Length {
        /// The length that this kind of value has, in the form that the input seems to have.
        expected: usize,
        /// The input's length.
        actual: usize,
    },
    /// An encoded element is not below the field's modulus.
    ElementOutOfRange,
    /// The bytes are in range, but encode no element of the group.
    NotOnCurve,
    /// The element is the identity, which is not allowed here.
    Identity,
    /// The point has small order, so it gives the same result with every key.
    SmallOrder,
    /// An encoded scalar is not below the group's order.
    ScalarOutOfRange,
    /// A private key is zero.
    ZeroKey,
    /// The signature is well formed, but is not this key's signature of this message.
    BadSignature,
    /// The parts of a private key do not belong together.
    KeyMismatch,
    /// A hash function's name is empty or holds a byte that would end it early.
    InvalidHashName,
    /// An Ed25519 context has more than 255 bytes, or is empty in Ed25519ctx.
    InvalidContext,
    /// The random generator failed.
    NoRandomness,
    /// A SEC 1 point's first byte is not 2, 3 or 4.
    UnknownPointFormat,
    /// The message changed while it was being signed, so no signature was made.
    MessageChanged,
    /// A digest does not have the length that its hash function gives.
    DigestLength {
        /// The length of the function's digests, in bytes.
        expected: usize,
        /// The input's length.
        actual: usize,
    },
    /// A digest is empty, and its hash function is not one whose length is known.
    EmptyDigest,
    /// A sealed message was altered, or is for another key, sender, `info` or `aad`.
    CannotOpen,
    /// A plaintext, an exported secret or a run of frames is longer than RFC 9180 allows.
    TooLong,
    /// An Ed25519 key is a point of the curve, but outside its subgroup of prime order.
    MixedOrder,
    /// A domain separation tag is empty.
    EmptyDomain,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length { expected, actual } => {
                return write!(f, "expected {expected} bytes, found {actual}");
            }
            Self::DigestLength { expected, actual } => {
                return write!(
                    f,
                    "the hash function's digests have {expected} bytes, not {actual}"
                );
            }
            Self::EmptyDigest => "the digest is empty",
            Self::CannotOpen => "the message was altered, or was not sealed for this key and use",
            Self::TooLong => "the plaintext, the export or the run of frames is too long",
            Self::EmptyDomain => "the domain separation tag is empty",
            Self::MixedOrder => "the point is outside the subgroup of prime order",
            Self::MessageChanged => "the message changed while it was being signed",
            Self::ElementOutOfRange => "the encoded element is not below the field's modulus",
            Self::NotOnCurve => "the bytes encode no element of the group",
            Self::Identity => "the element is the identity",
            Self::SmallOrder => "the point has small order",
            Self::ScalarOutOfRange => "the scalar is not below the group's order",
            Self::ZeroKey => "the private key is zero",
            Self::BadSignature => "the signature does not match the key and the message",
            Self::KeyMismatch => "the private key does not match its public key or identity",
            Self::InvalidHashName => "the hash name is empty or holds a separator",
            Self::InvalidContext => {
                "the context has more than 255 bytes, or is empty in Ed25519ctx"
            }
            Self::NoRandomness => "the random generator gave no bytes",
            Self::UnknownPointFormat => "the point's first byte is not 2, 3 or 4",
        })
    }
}

impl core::error::Error for Error {}

/// `bytes` as an array, if it has the right length.
pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], Error> {
    bytes.try_into().map_err(|_| Error::Length { expected: N, actual: bytes.len() })
}

/// Turns the outcome of a check into an error. This makes the outcome public.
pub(crate) fn refuse_unless(valid: Mask, error: Error) -> Result<(), Error> {
    if declassify(valid).is_set_vartime() { Ok(()) } else { Err(error) }
}

/// The outcome of verifying a signature.
pub(crate) fn verdict(good: bool) -> Result<(), Error> {
    if good { Ok(()) } else { Err(Error::BadSignature) }
}
