//! Schnorr signatures with a half-size challenge.

use core::fmt;

use super::group::SealedSuite;
use super::{Group, Scalar, Suite};
use crate::Error;
use crate::error::exactly;
use crate::scheme::debug_bytes;

/// A well-formed signature: a 16-byte challenge c, then a scalar s.
///
/// It is no commitment to its message: the *signer* can find two messages with one signature in
/// about 2^64 steps.
#[derive(Clone, Copy)]
pub struct Signature<G: Group> {
    pub(super) challenge: [u8; 16],
    pub(super) s: Scalar<G>,
}

/// The first 16 bytes.
pub(super) fn challenge_of<const N: usize>(bytes: &[u8; N]) -> [u8; 16] {
    core::array::from_fn(|i| bytes[i])
}

impl<G: Group> Signature<G> {
    /// Decodes a signature.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::ScalarOutOfRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes: &[u8; 48] = exactly(bytes)?;
        Ok(Self { challenge: challenge_of(bytes), s: Scalar::from_bytes(&bytes[16..])? })
    }

    /// The encoding: `[u8; 48]`.
    pub fn to_bytes(&self) -> <G::Suite as Suite>::SignatureBytes {
        G::Suite::signature_bytes(&self.challenge, &self.s.to_bytes())
    }

    pub(super) fn c(&self) -> crate::curve::model::Multiplier<G::Curve> {
        Scalar::<G>::from(u128::from_le_bytes(self.challenge)).0
    }
}

impl<G: Group> PartialEq for Signature<G> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<G: Group> Eq for Signature<G> {}

impl<G: Group> fmt::Debug for Signature<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_bytes(f, "Signature", self.to_bytes().as_ref())
    }
}
