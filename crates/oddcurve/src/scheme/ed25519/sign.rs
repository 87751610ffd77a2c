//! Private keys and signing: RFC 8032, sections 5.1.5 and 5.1.6.

use sha2::{Digest, Sha512};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::variant::halves;
use super::{Scalar, Signature, Variant, VerifyingKey};
use crate::Error;
use crate::backend::declassify;
use crate::curve::edwards::{Affine, Edwards};
use crate::curve::engine;
use crate::error::exactly;
use crate::scheme::clamp;
use crate::scheme::standard::redacted;

/// A private key's bytes, and what they hash to.
#[derive(Clone)]
pub(super) struct Secret {
    bytes: [u8; 32],
    pub s: Scalar,
    prefix: [u8; 32],
}

impl Secret {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let [s, prefix] = &mut *halves(Sha512::new_with_prefix(bytes));
        clamp(s);
        Self { bytes: *bytes, s: Scalar::from_bytes(s).0, prefix: *prefix }
    }
}

impl Drop for Secret {
    fn drop(&mut self) {
        self.bytes.zeroize();
        self.s.zeroize();
        self.prefix.zeroize();
    }
}

fn times_base(k: &Scalar) -> Affine {
    engine::normalize::<Edwards>(&engine::mul_base::<Edwards>(k))
}

/// A private key for signing, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct SigningKey {
    secret: Secret,
    public: VerifyingKey,
}

impl SigningKey {
    /// `public` must be s B.
    pub(super) fn with_public(secret: Secret, public: Affine) -> Self {
        let point = declassify(public);
        Self { secret, public: VerifyingKey { point, bytes: point.to_bytes() } }
    }

    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    pub fn generate() -> Result<Self, Error> {
        Self::from_random_bytes(&*crate::scheme::secret::random_bytes()?)
    }

    /// A new key from 32 secret, uniformly random bytes, which are also its encoding.
    ///
    /// # Errors
    ///
    /// None: any bytes are a key. The result has the same shape as in the other schemes.
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        let secret = Secret::new(bytes);
        let public = times_base(&secret.s);
        Ok(Self::with_public(secret, public))
    }

    /// Decodes RFC 8032's 32-byte private key, also called the seed, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_random_bytes(exactly(bytes)?)
    }

    /// The private key's encoding. Wiping this copy is up to the caller.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.secret.bytes
    }

    /// The public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.public
    }

    /// Signs `data`. The same data always gives the same signature.
    pub fn sign(&self, data: &[u8]) -> Signature {
        self.sign_message(Variant::PLAIN, data)
    }

    /// Signs `data` in any variant.
    pub fn sign_as(&self, variant: Variant<'_>, data: &[u8]) -> Signature {
        variant.with_message(data, |message| self.sign_message(variant, message))
    }

    /// Starts an Ed25519ph signature of data that comes in pieces. The other variants read their
    /// data twice, so they cannot be signed this way.
    ///
    /// # Errors
    ///
    /// Those of [`Variant::ph`].
    pub fn ph_signer<'a>(&'a self, context: &'a [u8]) -> Result<Signer<'a>, Error> {
        Ok(Signer { key: self, variant: Variant::ph(context)?, hasher: Sha512::new() })
    }

    fn sign_message(&self, variant: Variant<'_>, message: &[u8]) -> Signature {
        let nonce = Zeroizing::new(self.nonce(variant, message));
        self.respond(variant, message, &nonce, times_base(&nonce))
    }

    pub(super) fn nonce(&self, variant: Variant<'_>, message: &[u8]) -> Scalar {
        variant.hash(&[&self.secret.prefix, message])
    }

    /// The signature whose R is `commitment`, which must be `nonce` B.
    pub(super) fn respond(
        &self,
        variant: Variant<'_>,
        message: &[u8],
        nonce: &Scalar,
        commitment: Affine,
    ) -> Signature {
        let r = commitment.to_bytes();
        let k = self.public.challenge(variant, &r, message);
        Signature { r, s: k.mul(&self.secret.s).add(nonce) }
    }
}

redacted!([] SigningKey);

impl ZeroizeOnDrop for SigningKey {}

/// Signs, in Ed25519ph, data that comes in pieces. [`SigningKey::ph_signer`] makes one.
#[derive(Clone)]
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'a> {
    key: &'a SigningKey,
    variant: Variant<'a>,
    hasher: Sha512,
}

impl Signer<'_> {
    /// Takes the next piece of the data.
    pub fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    /// The signature that [`SigningKey::sign_as`] gives for all the pieces in a row.
    pub fn finish(self) -> Signature {
        self.key.sign_message(self.variant, &self.hasher.finalize())
    }
}

redacted!([] Signer<'_>);
