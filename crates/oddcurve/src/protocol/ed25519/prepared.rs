//! Prepared public keys.

use core::fmt;

use super::{Rules, Signature, Variant, VerifyingKey};
use crate::Error;
use crate::curve::edwards::Edwards;
use crate::curve::engine::{self, Challenges, Prepared, Table};

/// A public key with [tables](Table) on the heap that make verification several times faster.
///
/// Its verdicts are those of the [`VerifyingKey`]. It too handles only public data.
#[derive(Clone)]
pub struct PreparedKey {
    pub(super) key: VerifyingKey,
    pub(super) tables: Prepared<Edwards>,
}

impl VerifyingKey {
    /// Prepares a key that will verify many signatures. This takes as long as a few verifications.
    #[inline]
    pub fn prepare(&self) -> PreparedKey {
        self.prepare_with(Table::Medium)
    }

    /// [`prepare`](Self::prepare) with tables of another size.
    #[inline]
    pub fn prepare_with(&self, size: Table) -> PreparedKey {
        PreparedKey {
            key: *self,
            tables: Prepared::new(Challenges::Full, size, &self.point.extend()),
        }
    }
}

impl PreparedKey {
    /// The key that was prepared.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.key
    }

    /// The size that it was prepared with.
    pub fn table(&self) -> Table {
        self.tables.size
    }

    /// Verifies a signature of `data` under the key's [rules](VerifyingKey::rules).
    ///
    /// # Errors
    ///
    /// As for [`VerifyingKey::verify`].
    pub fn verify(&self, data: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_with(self.key.rules(), data, signature)
    }

    /// Verifies a signature of `data` under any rules.
    ///
    /// # Errors
    ///
    /// As for [`VerifyingKey::verify_with`].
    pub fn verify_with(
        &self,
        rules: Rules,
        data: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_as(Variant::PLAIN, rules, data, signature)
    }

    /// Verifies a signature of `data` in any variant, under any rules.
    ///
    /// # Errors
    ///
    /// As for [`VerifyingKey::verify_with`].
    pub fn verify_as(
        &self,
        variant: Variant<'_>,
        rules: Rules,
        data: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = variant.with_message(data, |m| self.key.challenge(variant, &signature.r, m));
        self.conclude(rules, k, signature)
    }

    /// Verifies in Ed25519ph, given the data's SHA-512 `digest` and not the data.
    ///
    /// # Errors
    ///
    /// Those of [`Variant::ph`] and of [`verify_as`](Self::verify_as).
    pub fn verify_ph_digest(
        &self,
        context: &[u8],
        rules: Rules,
        digest: &[u8; 64],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = self.key.challenge(Variant::ph(context)?, &signature.r, digest);
        self.conclude(rules, k, signature)
    }

    fn conclude(
        &self,
        rules: Rules,
        k: super::Integer,
        signature: &Signature,
    ) -> Result<(), Error> {
        let expected = self.tables.commitment_vartime(&(k, signature.s));
        rules.judge().verdict(
            &self.key.bytes,
            &signature.r,
            &engine::normalize_vartime::<Edwards>(&expected),
        )
    }
}

impl fmt::Debug for PreparedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
