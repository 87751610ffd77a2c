//! Verification: Y = z G - h R - h c P0, and the challenge's hash must give h back.

use core::fmt;

use super::hashes::{self, Holder, Transcript};
use super::public::Public;
use super::{Group, Signature};
use crate::Error;
use crate::backend::{Blake2s, apart};
use crate::curve::engine;
use crate::error::verdict;
use crate::field::Residue;
use crate::group::{Integer, Point};
use crate::standard::by_encoding;

/// The key centre's public key, which verifies the signatures of every identity.
///
/// Verification handles only public data, and does not take constant time.
#[derive(Clone, Copy)]
pub struct MasterPublicKey<G: Group>(pub(super) Public<G>);

impl<G: Group> MasterPublicKey<G> {
    /// Decodes a master public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`] or
    /// [`Error::Identity`].
    #[cfg_attr(tiny, inline(never))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        G::decode_master_public_key(bytes)
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.bytes
    }

    /// [`to_bytes`](Self::to_bytes) without a copy.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0.bytes
    }

    /// Verifies that `identity` signed `data`.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify(
        &self,
        identity: impl AsRef<[u8]>,
        data: &[u8],
        signature: &Signature<G>,
    ) -> Result<(), Error> {
        G::verify_identity(self, identity.as_ref(), data, signature)
    }

    /// Starts verifying a message that comes in pieces.
    pub fn verifier(&self, identity: impl AsRef<[u8]>, signature: &Signature<G>) -> Verifier<G> {
        G::identity_verifier(self, identity.as_ref(), signature)
    }

    /// Verifies, given a way from c to Y.
    pub(super) fn verify_by(
        &self,
        identity: &[u8],
        data: &[u8],
        signature: &Signature<G>,
        solve: impl FnOnce(&Integer<G>) -> Point<G>,
    ) -> Result<(), Error> {
        let holder = self.holder(identity, &signature.r);
        let y = commitment::<G>(holder, solve);
        apart!(judge::<G>(&Transcript::<G>::challenge(holder, &y, data).scalar(), &signature.h))
    }

    #[cfg_attr(tiny, inline(never))]
    pub(super) fn solve(&self, c: &Integer<G>, Signature { r, h, z }: &Signature<G>) -> Point<G> {
        let [minus_h, minus_hc] = &apart!(multipliers::<G>(c, h));
        let products = [(&r.point, minus_h), (&self.0.point, minus_hc)];
        engine::mul_add_base_vartime::<G::Model, 2, 6>(&products, z)
    }

    pub(super) fn holder<'a>(&'a self, identity: &'a [u8], r: &'a Public<G>) -> Holder<'a> {
        Holder { p0: &self.0.bytes, identity, r: &r.bytes }
    }
}

/// The multipliers of R and P0.
pub(super) fn multipliers<G: Group>(c: &Integer<G>, h: &Integer<G>) -> [Integer<G>; 2] {
    let minus_h = Residue::ZERO.sub(h);
    [minus_h, minus_h.mul(c)]
}

/// The verdict, given the challenge's hash and the signature's h.
pub(super) fn judge<G: Group>(hash: &Integer<G>, h: &Integer<G>) -> Result<(), Error> {
    verdict(hash.sub(h).is_zero().is_set_vartime())
}

/// The encoding of Y.
fn commitment<G: Group>(
    holder: Holder<'_>,
    solve: impl FnOnce(&Integer<G>) -> Point<G>,
) -> [u8; 32] {
    let y = &solve(&apart!(Transcript::<G>::identity(holder).scalar()));
    apart!(G::encode(y))
}

by_encoding!([G: Group] MasterPublicKey<G>);

/// Verifies a message that comes in pieces. [`MasterPublicKey::verifier`] makes one.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct Verifier<G: Group> {
    hasher: Blake2s,
    h: Integer<G>,
}

impl<G: Group> Verifier<G> {
    pub(super) fn new(key: &MasterPublicKey<G>, identity: &[u8], signature: &Signature<G>) -> Self {
        let holder = key.holder(identity, &signature.r);
        let y = commitment::<G>(holder, |c| key.solve(c, signature));
        Self { hasher: Transcript::<G>::challenge(holder, &y, &[]).start(), h: signature.h }
    }

    /// Takes the next piece of the message. Do not act on it before [`finish`](Self::finish).
    pub fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    /// The verdict on all the pieces in a row.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn finish(self) -> Result<(), Error> {
        judge::<G>(&hashes::finish::<G>(self.hasher), &self.h)
    }
}

impl<G: Group> fmt::Debug for Verifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
