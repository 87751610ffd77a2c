//! Prepared public keys.

use core::fmt;

use super::{Element, Group, Message, Signature, VerifyingKey};
use crate::Error;
use crate::curve::engine::{Challenges, Prepared};

/// A public key with 16 KiB of tables, on the heap, that make verification several times faster.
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
        PreparedKey { key: *self, tables: Prepared::new(Challenges::Half, &self.to_element().0) }
    }
}

impl<G: Group> PreparedKey<G> {
    /// The key that was prepared.
    pub fn verifying_key(&self) -> VerifyingKey<G> {
        self.key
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
        let point = self.tables.commitment_vartime(&(signature.c(), signature.s.0));
        let commitment = Element::<G>(point).to_bytes();
        self.key.check_commitment(&commitment, message.frame(&message.digest()), signature)
    }
}

impl<G: Group> fmt::Debug for PreparedKey<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
