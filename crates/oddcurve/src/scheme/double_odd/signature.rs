//! Schnorr signatures.

use super::suite::Protocol;
use super::{Group, Scalar, Suite};
use crate::Error;
use crate::curve::engine::Challenges;
use crate::scheme::standard::by_encoding;

/// A signature: in jq255 a 16-byte challenge, in do255 an encoded element, and then a scalar s.
///
/// A jq255 signature is no commitment to its message: the *signer* can find two messages with one
/// signature in about 2^64 steps.
#[derive(Clone, Copy)]
pub struct Signature<G: Group> {
    pub(super) head: <G::Suite as Protocol>::Head,
    pub(super) s: Scalar<G>,
}

/// The challenge c, from its hash or, in jq255, from a signature's head.
#[inline]
pub(super) fn challenge_of<G: Group>(bytes: &[u8]) -> Scalar<G> {
    match G::Suite::CHALLENGES {
        Challenges::Half => u128::from_le_bytes(core::array::from_fn(|i| bytes[i])).into(),
        Challenges::Full => Scalar::from_bytes_reduced(&core::array::from_fn(|i| bytes[i])),
    }
}

impl<G: Group> Signature<G> {
    /// What stands in when a call that cannot fail has no signature to give. In do255 its head
    /// encodes no element. In jq255, a message for it would be a preimage of the hash.
    pub(super) fn void() -> Self {
        Self { head: G::Suite::head(&[0xff; 32]), s: Scalar::ZERO }
    }

    /// Decodes a signature. Whether a do255 signature starts with an element is left to
    /// verification.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::ScalarOutOfRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let expected = size_of::<<G::Suite as Suite>::SignatureBytes>();
        if bytes.len() != expected {
            return Err(Error::Length { expected, actual: bytes.len() });
        }
        Ok(Self { head: G::Suite::head(bytes), s: Scalar::from_bytes(&bytes[expected - 32..])? })
    }

    /// The encoding: `[u8; 48]` in jq255, and `[u8; 64]` in do255.
    pub fn to_bytes(&self) -> <G::Suite as Suite>::SignatureBytes {
        G::Suite::signature_bytes(&self.head, &self.s.to_bytes())
    }
}

by_encoding!([G: Group] Signature<G>);
