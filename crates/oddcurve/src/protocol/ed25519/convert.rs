//! From Ed25519 keys to X25519 keys, as libsodium converts them.

use super::{Integer, Rules, SigningKey, VerifyingKey};
use crate::Error;
use crate::backend::guarded;
use crate::curve::edwards::Edwards;
use crate::curve::edwards::encoding::Compressed;
use crate::curve::engine::{self, montgomery};
use crate::profile::depth;
use crate::protocol::clamp;
use crate::protocol::sha512::Sha512;
use crate::protocol::x25519::ExchangeKey;

impl SigningKey {
    /// The X25519 key with the same secret scalar, as `crypto_sign_ed25519_sk_to_curve25519` gives
    /// it. Its public key is [`VerifyingKey::to_x25519`] of this key's.
    ///
    /// Whoever learns it can also sign. Where you can choose, use a key of its own for each job.
    pub fn to_x25519(&self) -> ExchangeKey {
        guarded(depth::ED25519_KEY, || {
            let public = montgomery::coordinate(&self.public.point.extend());
            let [scalar, _] = &mut Sha512::hash(&self.secret.bytes);
            clamp(scalar);
            ExchangeKey::with_public(scalar, public)
        })
    }
}

impl VerifyingKey {
    /// The X25519 public key of the same point, as `crypto_sign_ed25519_pk_to_curve25519` gives it.
    ///
    /// # Errors
    ///
    /// [`Error::SmallOrder`] or [`Error::MixedOrder`], whichever rules decoded the key. No private
    /// key has such a public key.
    pub fn to_x25519(&self) -> Result<[u8; 32], Error> {
        if Compressed::new(&self.bytes).has_small_order().is_set_vartime() {
            return Err(Error::SmallOrder);
        }
        // L is no scalar, so L A is taken as (L - 1) A + A.
        let (a, last) = (self.point.extend(), Integer::ZERO.sub(&Integer::from_u128(1)));
        let product = engine::add::<Edwards>(&engine::mul_vartime::<Edwards>(&a, &last), &a);
        Rules::Strict.judge_difference(&product).map_err(|_| Error::MixedOrder)?;
        Ok(montgomery::coordinate(&a))
    }
}
