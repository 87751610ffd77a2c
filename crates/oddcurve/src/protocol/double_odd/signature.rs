//! Schnorr signatures.

use super::suite::Schnorr;
use super::{Group, Suite};
use crate::Error;
use crate::curve::engine::Challenges;
use crate::field::Residue;
use crate::group::{Integer, decode_integer};
use crate::standard::by_encoding;

/// A signature: in jq255 a 16-byte challenge, in do255 an encoded element, and then a scalar s.
///
/// A jq255 signature is no commitment to its message: the *signer* can find two messages with one
/// signature in about 2^64 steps.
#[derive(Clone, Copy)]
pub struct Signature<G: Group> {
    pub(super) head: <G::Suite as Schnorr>::Head,
    pub(super) s: Integer<G>,
}

/// The challenge c, from its hash or, in jq255, from a signature's head.
#[inline]
pub(super) fn challenge_of<G: Group>(bytes: &[u8]) -> Integer<G> {
    match G::Suite::CHALLENGES {
        Challenges::Half => {
            Residue::from_u128(u128::from_le_bytes(core::array::from_fn(|i| bytes[i])))
        }
        Challenges::Full => Residue::from_bytes(&core::array::from_fn(|i| bytes[i])).0,
    }
}

impl<G: Group> Signature<G> {
    /// The signature, or what stands in where a call that cannot fail has none to give. In do255
    /// its head encodes no element. In jq255, a message for it would be a preimage of the hash.
    #[inline(always)]
    pub(crate) fn or_void(signed: Result<Self, Error>) -> Self {
        signed.unwrap_or_else(|_| Self { head: G::Suite::head(&[0xff; 32]), s: Residue::ZERO })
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
        Ok(Self { head: G::Suite::head(bytes), s: decode_integer::<G>(&bytes[expected - 32..])? })
    }

    /// The encoding: `[u8; 48]` in jq255, and `[u8; 64]` in do255.
    #[inline]
    pub fn to_bytes(&self) -> <G::Suite as Suite>::SignatureBytes {
        G::Suite::signature_bytes(&self.head, &self.s.to_bytes())
    }
}

by_encoding!([G: Group] Signature<G>);
