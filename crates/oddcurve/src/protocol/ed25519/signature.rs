//! Signatures.

use super::Integer;
use crate::Error;
use crate::error::exactly;
use crate::standard::by_encoding;

/// A signature: an encoded point R, and a scalar S below the group's order.
#[derive(Clone, Copy)]
pub struct Signature {
    pub(super) r: [u8; 32],
    pub(super) s: Integer,
}

impl Signature {
    /// What stands in when a call that cannot fail has no signature to give. No point has y = 2, so
    /// all rules refuse it.
    pub(super) const VOID: Self = {
        let mut r = [0; 32];
        r[0] = 2;
        Self { r, s: Integer::ZERO }
    };

    /// Decodes a signature. Whether R is valid depends on the rules, and is left to verification.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::ScalarOutOfRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let halves = exactly::<64>(bytes)?.as_chunks().0;
        let (s, in_range) = Integer::from_bytes(&halves[1]);
        in_range.is_set_vartime().then_some(Self { r: halves[0], s }).ok_or(Error::ScalarOutOfRange)
    }

    /// The encoding.
    pub fn to_bytes(&self) -> [u8; 64] {
        let mut bytes = [0; 64];
        bytes.copy_from_slice([self.r, self.s.to_bytes()].as_flattened());
        bytes
    }
}

by_encoding!([] Signature);
