//! Prepared master public keys.

use core::fmt;

use super::{Group, MasterPublicKey, Signature};
use crate::Error;
use crate::curve::engine::{self, Challenges, Prepared, Table};
use crate::field::Residue;

/// A master public key with tables on the heap, of at most 48 KiB, that make verification faster.
///
/// Its verdicts are those of the [`MasterPublicKey`]. It too handles only public data.
#[derive(Clone)]
pub struct PreparedKey<G: Group> {
    pub(super) key: MasterPublicKey<G>,
    pub(super) tables: Prepared<G::Model>,
}

impl<G: Group> MasterPublicKey<G> {
    /// Prepares a key that will verify many signatures. This takes as long as a few verifications.
    pub fn prepare(&self) -> PreparedKey<G> {
        PreparedKey {
            key: *self,
            tables: Prepared::new(Challenges::Full, Table::Medium, &self.0.point),
        }
    }
}

impl<G: Group> PreparedKey<G> {
    /// The key that was prepared.
    pub fn master_public_key(&self) -> MasterPublicKey<G> {
        self.key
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
        let Signature { r, h, z } = signature;
        self.key.verify_by(identity.as_ref(), data, signature, |c| {
            let fixed = self.tables.commitment_vartime(&(h.mul(c), *z));
            engine::add::<G::Model>(
                &fixed,
                &engine::mul_vartime::<G::Model>(&r.point, &Residue::ZERO.sub(h)),
            )
        })
    }
}

impl<G: Group> fmt::Debug for PreparedKey<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
