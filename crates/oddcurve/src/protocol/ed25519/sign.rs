//! Private keys and signing: RFC 8032, sections 5.1.5 and 5.1.6.

use subtle::ConstantTimeEq;
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::variant::to_scalar;
use super::{Integer, Rules, Signature, Variant, VerifyingKey};
use crate::Error;
use crate::backend::{declassify, guarded};
use crate::curve::edwards::{Affine, Edwards};
use crate::curve::engine;
use crate::error::exactly;
use crate::profile::{Family, depth};
use crate::protocol::clamp;
use crate::protocol::hash::Hasher;
use crate::protocol::sha512::Sha512;
use crate::protocol::steady::{self, Committed, Pass, Reader};
use crate::standard::redacted;

/// A private key's bytes, and what they hash to.
#[derive(Clone)]
pub(super) struct Secret {
    pub bytes: [u8; 32],
    pub s: Integer,
    prefix: [u8; 32],
}

impl Secret {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let [s, prefix] = &mut Sha512::hash(bytes);
        clamp(s);
        Self { bytes: *bytes, s: Integer::from_bytes(s).0, prefix: *prefix }
    }
}

impl Drop for Secret {
    fn drop(&mut self) {
        self.bytes.zeroize();
        self.s.zeroize();
        self.prefix.zeroize();
    }
}

fn times_base(k: &Integer) -> Affine {
    engine::normalize::<Edwards>(&engine::mul_base::<Edwards>(k))
}

/// A private key for signing, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct SigningKey {
    pub(super) secret: Secret,
    pub(super) public: VerifyingKey,
}

impl SigningKey {
    fn new(bytes: &[u8; 32]) -> Self {
        let secret = Secret::new(bytes);
        let public = times_base(&secret.s);
        Self::with_public(secret, public)
    }

    /// `public` must be s B.
    pub(super) fn with_public(secret: Secret, public: Affine) -> Self {
        let point = declassify(public);
        Self {
            secret,
            public: VerifyingKey { point, bytes: point.to_bytes(), judge: Rules::Strict.judge() },
        }
    }

    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    pub fn generate() -> Result<Self, Error> {
        guarded(depth::ED25519_KEY, || Ok(Self::new(&*crate::protocol::secret::random_bytes()?)))
    }

    /// A new key from 32 secret, uniformly random bytes, which are also its encoding.
    ///
    /// # Errors
    ///
    /// None: any bytes are a key. The result has the same shape as in the other schemes.
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        guarded(depth::ED25519_KEY, || Ok(Self::new(bytes)))
    }

    /// Decodes RFC 8032's 32-byte private key, also called the seed, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_random_bytes(exactly(bytes)?)
    }

    /// Decodes the 64-byte secret key of libsodium and Go: the seed, then its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], or [`Error::KeyMismatch`] if the halves do not belong together.
    pub fn from_keypair_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (seed, public) = exactly::<64>(bytes)?.split_at(32);
        guarded(depth::ED25519_KEY, || {
            let key = Self::new(exactly(seed)?);
            if key.public.bytes.ct_eq(public).into() { Ok(key) } else { Err(Error::KeyMismatch) }
        })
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
    ///
    /// Where [`try_sign_as`](Self::try_sign_as) would fail, the result verifies for nothing.
    pub fn sign(&self, data: &[u8]) -> Signature {
        guarded(depth::ED25519, || {
            self.sign_message(Variant::PLAIN, data).unwrap_or(Signature::VOID)
        })
    }

    /// [`sign`](Self::sign) in any variant.
    #[inline(always)]
    pub fn sign_as(&self, variant: Variant<'_>, data: &[u8]) -> Signature {
        self.try_sign_as(variant, data).unwrap_or(Signature::VOID)
    }

    /// [`sign_as`](Self::sign_as), for data that something else might write to.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    pub fn try_sign_as(&self, variant: Variant<'_>, data: &[u8]) -> Result<Signature, Error> {
        guarded(depth::ED25519_ANY, || {
            variant.with_message(data, |message| self.sign_message(variant, message))
        })
    }

    /// Signs in Ed25519ph, given the data's SHA-512 `digest` and not the data.
    ///
    /// # Errors
    ///
    /// Those of [`Variant::ph`] and of [`try_sign_as`](Self::try_sign_as).
    pub fn sign_ph_digest(&self, context: &[u8], digest: &[u8; 64]) -> Result<Signature, Error> {
        let variant = Variant::ph(context)?;
        guarded(depth::ED25519_ANY, || self.sign_message(variant, digest))
    }

    /// Signs data that need not fit in memory. `read` is called twice, or once in Ed25519ph, and
    /// each time gives all of the data to its argument, in pieces.
    ///
    /// # Errors
    ///
    /// Those of `read`, or [`Error::MessageChanged`] if it gave two different messages.
    #[inline(always)]
    pub fn sign_in_two_passes<E: From<Error>>(
        &self,
        variant: Variant<'_>,
        read: impl FnMut(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<Signature, E> {
        steady::with_callers_errors(read, |read| self.sign_reading(variant, read))
    }

    fn sign_reading(&self, variant: Variant<'_>, read: Reader<'_>) -> Result<Signature, Error> {
        guarded(depth::TWO_PASSES.of(Family::Curve25519), || {
            if !variant.prehashed {
                return self.sign_long(variant, read);
            }
            let mut hasher = Sha512::default();
            read(&mut |piece| hasher.update(piece))?;
            self.sign_message(variant, hasher.finish().as_flattened())
        })
    }

    /// Starts an Ed25519ph signature of data that comes in pieces. The other variants read their
    /// data twice, and take [`sign_in_two_passes`](Self::sign_in_two_passes).
    ///
    /// # Errors
    ///
    /// Those of [`Variant::ph`].
    pub fn ph_signer<'a>(&'a self, context: &'a [u8]) -> Result<Signer<'a>, Error> {
        Ok(Signer { key: self, variant: Variant::ph(context)?, hasher: Sha512::default() })
    }

    /// Signs PH(data).
    fn sign_message(&self, variant: Variant<'_>, message: &[u8]) -> Result<Signature, Error> {
        steady::sign(
            [variant.context, message],
            |[context, message]| {
                let variant = Variant { context, prehashed: variant.prehashed };
                let nonce = self.nonce(variant, message);
                self.conclude(variant, message, &nonce, times_base(&nonce))
            },
            || self.sign_long(variant, &mut steady::reader([message])),
        )
    }

    /// Signs the PH(data) that `read` gives.
    pub(super) fn sign_long(
        &self,
        variant: Variant<'_>,
        read: Reader<'_>,
    ) -> Result<Signature, Error> {
        let Committed { nonce, commitment, mut challenge } = steady::two_passes(
            |pass: &mut Pass<Sha512>, r| {
                variant.dom2(|piece| pass.share(piece));
                pass.nonce.update(self.secret.prefix.as_slice());
                pass.challenge.update([*r, self.public.bytes].as_flattened());
                read(&mut |piece| pass.share(piece))
            },
            |mut hasher| to_scalar(&mut hasher),
            |nonce| times_base(nonce).to_bytes(),
        )?;
        Ok(self.respond(commitment, &to_scalar(&mut challenge), &nonce))
    }

    fn nonce(&self, variant: Variant<'_>, message: &[u8]) -> Integer {
        variant.hash(&self.nonce_input(message))
    }

    #[inline(always)]
    pub(super) fn nonce_input<'a>(&'a self, message: &'a [u8]) -> [&'a [u8]; 2] {
        [&self.secret.prefix, message]
    }

    /// The signature whose R is `commitment`, which must be `nonce` B.
    fn conclude(
        &self,
        variant: Variant<'_>,
        message: &[u8],
        nonce: &Integer,
        commitment: Affine,
    ) -> Signature {
        let r = commitment.to_bytes();
        self.respond(r, &self.public.challenge(variant, &r, message), nonce)
    }

    #[inline(always)]
    pub(super) fn respond(&self, r: [u8; 32], k: &Integer, nonce: &Integer) -> Signature {
        Signature { r, s: k.mul(&self.secret.s).add(nonce) }
    }
}

impl AsRef<VerifyingKey> for SigningKey {
    fn as_ref(&self) -> &VerifyingKey {
        &self.public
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
        let Self { key, variant, hasher } = &self;
        guarded(depth::ED25519_ANY, || {
            key.sign_message(*variant, hasher.clone().finish().as_flattened())
                .unwrap_or(Signature::VOID)
        })
    }
}

redacted!([] Signer<'_>);
