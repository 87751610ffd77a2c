//! Verification: Y = z G - h R - h c P0, and the challenge's hash must give h back.

use core::fmt;

use super::group::{Point, Public};
use super::hashes::{self, Signer, Transcript};
use super::{Group, Signature};
use crate::Error;
use crate::backend::apart;
use crate::curve::engine;
use crate::scheme::blake2s::Hasher;
use crate::scheme::scalar::Scalar;
use crate::scheme::standard::by_encoding;
use crate::scheme::verdict;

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
    #[cfg_attr(little_ram, inline(never))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Public::from_bytes(bytes).map(Self)
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.bytes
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
        self.verify_by(identity.as_ref(), data, signature, |c| self.solve(c, signature))
    }

    /// Starts verifying a message that comes in pieces.
    pub fn verifier(&self, identity: impl AsRef<[u8]>, signature: &Signature<G>) -> Verifier<G> {
        let signer = self.signer(identity.as_ref(), &signature.r);
        let y = commitment::<G>(signer, |c| self.solve(c, signature));
        Verifier { hasher: Transcript::<G>::challenge(signer, &y, &[]).start(), h: signature.h }
    }

    /// Verifies, given a way from c to Y.
    pub(super) fn verify_by(
        &self,
        identity: &[u8],
        data: &[u8],
        signature: &Signature<G>,
        solve: impl FnOnce(&Scalar<G>) -> Point<G>,
    ) -> Result<(), Error> {
        let signer = self.signer(identity, &signature.r);
        let y = commitment::<G>(signer, solve);
        apart!(verdict(Transcript::challenge(signer, &y, data).scalar() == signature.h))
    }

    #[cfg_attr(little_ram, inline(never))]
    fn solve(&self, c: &Scalar<G>, Signature { r, h, z }: &Signature<G>) -> Point<G> {
        let [minus_h, minus_hc] = &apart!(multipliers(c, h));
        let products = [(&r.point, &minus_h.0), (&self.0.point, &minus_hc.0)];
        engine::mul_add_base_vartime::<G::Model, 2, 6>(&products, &z.0)
    }

    pub(super) fn signer<'a>(&'a self, identity: &'a [u8], r: &'a Public<G>) -> Signer<'a> {
        Signer { p0: &self.0.bytes, identity, r: &r.bytes }
    }
}

/// The multipliers of R and P0.
pub(super) fn multipliers<G: Group>(c: &Scalar<G>, h: &Scalar<G>) -> [Scalar<G>; 2] {
    [-h, -h * c]
}

/// The encoding of Y.
fn commitment<G: Group>(
    signer: Signer<'_>,
    solve: impl FnOnce(&Scalar<G>) -> Point<G>,
) -> [u8; 32] {
    let y = &solve(&apart!(Transcript::identity(signer).scalar()));
    apart!(G::encode(y))
}

by_encoding!([G: Group] MasterPublicKey<G>);

/// Verifies a message that comes in pieces. [`MasterPublicKey::verifier`] makes one.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct Verifier<G: Group> {
    hasher: Hasher,
    h: Scalar<G>,
}

impl<G: Group> Verifier<G> {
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
        verdict(hashes::finish(self.hasher) == self.h)
    }
}

impl<G: Group> fmt::Debug for Verifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
