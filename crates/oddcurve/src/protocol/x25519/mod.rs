//! Key exchange by RFC 7748.

pub mod batch;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{SharedSecret, clamp};
use crate::Error;
use crate::backend::{U256, declassify, guarded};
use crate::curve::edwards::Edwards;
use crate::curve::engine::montgomery;
use crate::curve::model::Multiplier;
use crate::error::{exactly, refuse_unless};
use crate::profile::{Family, depth};
use crate::standard::redacted;

/// The X25519 function of RFC 7748, section 5. It accepts every input, in constant time.
///
/// A point of small order gives 32 zeros, whatever the scalar. [`ExchangeKey::exchange`] refuses
/// those; this function does not. Wiping the result is up to the caller.
#[must_use]
pub fn x25519(scalar: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    guarded(depth::LADDER.of(Family::Curve25519), || ladder(scalar, u))
}

fn ladder(scalar: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    montgomery::mul(&coordinate(u), &integer(scalar))
}

/// The RFC's `decodeScalar25519`.
fn clamped(scalar: &[u8; 32]) -> [u8; 32] {
    let mut clamped = *scalar;
    clamp(&mut clamped);
    clamped
}

/// The scalar for any point.
fn integer(scalar: &[u8; 32]) -> U256 {
    U256::from_le_bytes(&clamped(scalar))
}

/// The scalar for the base point, whose order is prime.
fn residue(scalar: &[u8; 32]) -> Multiplier<Edwards> {
    Multiplier::<Edwards>::from_bytes(&clamped(scalar)).0
}

/// The RFC's `decodeUCoordinate`, which ignores the last bit.
fn coordinate(u: &[u8; 32]) -> U256 {
    U256::from_le_bytes(u).low_bits(255)
}

/// The check of section 6.1. Its outcome depends on the peer's key alone, so it is public.
fn refuse_zero(secret: SharedSecret) -> Result<SharedSecret, Error> {
    refuse_unless(!U256::from_le_bytes(&secret.0).is_zero(), Error::SmallOrder)?;
    Ok(secret)
}

/// A private key for key exchange, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
// Copying unaligned bytes would leave some in the frame of `memcpy`.
#[cfg_attr(tiny, repr(align(4)))]
pub struct ExchangeKey {
    secret: Zeroizing<[u8; 32]>,
    public: [u8; 32],
}

impl ExchangeKey {
    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    pub fn generate() -> Result<Self, Error> {
        guarded(depth::X25519_KEY, || Ok(Self::new(&*super::secret::random_bytes()?)))
    }

    /// A new key from 32 secret, uniformly random bytes.
    ///
    /// # Errors
    ///
    /// None, as any 32 bytes are a key. The result has the same shape as the other schemes'.
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        guarded(depth::X25519_KEY, || Ok(Self::new(bytes)))
    }

    /// Takes a private key, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_random_bytes(exactly(bytes)?)
    }

    fn new(secret: &[u8; 32]) -> Self {
        Self::with_public(secret, montgomery::mul_base(&residue(secret)))
    }

    pub(super) fn with_public(secret: &[u8; 32], public: [u8; 32]) -> Self {
        Self { secret: Zeroizing::new(*secret), public: declassify(public) }
    }

    /// The private key as it was given, not clamped. Wiping this copy is up to the caller.
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.secret
    }

    /// [`to_bytes`](Self::to_bytes) without a copy. These bytes are secret.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.secret
    }

    /// The bytes to send to the peer.
    pub fn public_key(&self) -> [u8; 32] {
        self.public
    }

    /// The secret shared with the owner of the public key `peer`.
    ///
    /// It is a coordinate, not yet a key: use it where a protocol says how. For a key of your own,
    /// take `export` from the module `seal`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], or [`Error::SmallOrder`] if the secret would be all zeros.
    pub fn exchange(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        guarded(depth::LADDER.of(Family::Curve25519), || {
            refuse_zero(SharedSecret(ladder(&self.secret, exactly(peer)?)))
        })
    }
}

redacted!([] ExchangeKey);

impl ZeroizeOnDrop for ExchangeKey {}
