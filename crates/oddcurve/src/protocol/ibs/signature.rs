//! Signatures.

use super::Group;
use super::public::Public;
use crate::Error;
use crate::error::exactly;
use crate::group::{Integer, Point, decode_integer, non_identity};
use crate::standard::by_encoding;

/// A well-formed signature (R, h, z).
#[derive(Clone, Copy)]
pub struct Signature<G: Group> {
    pub(super) r: Public<G>,
    pub(super) h: Integer<G>,
    pub(super) z: Integer<G>,
}

/// A signature whose R is yet to be decoded.
pub(super) struct Parsed<'a, G: Group> {
    pub r: &'a [u8; 32],
    pub h: Integer<G>,
    pub z: Integer<G>,
}

impl<'a, G: Group> Parsed<'a, G> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let parts = exactly::<96>(bytes)?.as_chunks().0;
        let (h, z) = (decode_integer::<G>(&parts[1])?, decode_integer::<G>(&parts[2])?);
        Ok(Self { r: &parts[0], h, z })
    }

    pub fn with_point(&self, point: Point<G>) -> Signature<G> {
        Signature { r: Public { point, bytes: *self.r }, h: self.h, z: self.z }
    }
}

impl<G: Group> Signature<G> {
    /// Decodes a signature. That takes a square root, which
    /// [`batch::verify_bytes`](super::batch::verify_bytes) does in lanes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ScalarOutOfRange`], [`Error::ElementOutOfRange`],
    /// [`Error::NotOnCurve`] or [`Error::Identity`].
    #[cfg_attr(tiny, inline(never))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let parsed = Parsed::new(bytes)?;
        Ok(parsed.with_point(non_identity::<G>(G::decode(parsed.r))?))
    }

    /// The encoding.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 96] {
        let mut bytes = [0; 96];
        bytes.copy_from_slice([self.r.bytes, self.h.to_bytes(), self.z.to_bytes()].as_flattened());
        bytes
    }
}

by_encoding!([G: Group] Signature<G>);
