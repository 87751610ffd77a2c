//! Prepared public keys.

use core::fmt;

use super::equation::Key;
use super::suite::Schnorr;
use super::{Group, Message, Signature, VerifyingKey};
use crate::Error;
use crate::curve::engine::{Prepared, Table};
use crate::group::Integer;
use crate::group::canonical::{Canonical, prescaled};

/// A public key with [tables](Table) on the heap that make verification several times faster.
///
/// Its verdicts are those of the [`VerifyingKey`]. It too handles only public data.
#[derive(Clone)]
pub struct PreparedKey<G: Group> {
    pub(super) key: VerifyingKey<G>,
    pub(super) tables: Prepared<G::Curve>,
}

impl<G: Group> VerifyingKey<G> {
    /// Prepares a key that will verify many signatures. This takes as long as a few verifications.
    pub fn prepare(&self) -> PreparedKey<G> {
        self.prepare_with(Table::Medium)
    }

    /// [`prepare`](Self::prepare) with tables of another size.
    pub fn prepare_with(&self, size: Table) -> PreparedKey<G> {
        PreparedKey {
            key: *self,
            tables: Prepared::new(G::Suite::CHALLENGES, size, &self.point.extend()),
        }
    }
}

impl<G: Group> PreparedKey<G> {
    /// The key that was prepared.
    pub fn verifying_key(&self) -> VerifyingKey<G> {
        self.key
    }

    /// The size that it was prepared with.
    pub fn table(&self) -> Table {
        self.tables.size
    }

    /// Verifies a signature of `data` in the default mode.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify(&self, data: &[u8], signature: &Signature<G>) -> Result<(), Error> {
        self.verify_message(Message::new(data), signature)
    }

    /// Verifies a signature of a message in any mode.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify_message(
        &self,
        message: Message<'_, G::Suite>,
        signature: &Signature<G>,
    ) -> Result<(), Error> {
        G::verify_prepared(self, message.frame(&message.digest()), signature)
    }
}

impl<G: Group> Key<G> for PreparedKey<G> {
    fn bytes(&self) -> &[u8; 32] {
        &self.key.bytes
    }

    fn solve(&self, c: &Integer<G>, s: &Integer<G>) -> [u8; 32] {
        Canonical::<G>::of_product_vartime(
            &self.tables.commitment_vartime(&(prescaled::<G>(c), prescaled::<G>(s))),
        )
        .to_bytes()
    }
}

impl<G: Group> fmt::Debug for PreparedKey<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
