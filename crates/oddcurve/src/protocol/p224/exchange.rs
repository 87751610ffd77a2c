//! Standard ECDH (SEC 1 version 2.0, section 3.3.1).

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{from_big_endian, sec1, to_big_endian};
use crate::Error;
use crate::backend::{Modulus, U256, declassify, guarded};
use crate::curve::p224::{Order, Point};
use crate::error::{exactly, refuse_unless};
use crate::field::Residue;
use crate::profile::depth;
use crate::protocol::SharedSecret;
use crate::standard::redacted;

/// A private key for standard ECDH, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct ExchangeKey {
    /// From 1 to n - 1.
    secret: Zeroizing<U256>,
    public: Point,
}

impl ExchangeKey {
    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    pub fn generate() -> Result<Self, Error> {
        guarded(depth::P224, || Self::reduced(&*crate::protocol::secret::random_bytes()?))
    }

    /// A new key from 32 secret, uniformly random bytes: their big-endian value modulo the order.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroKey`] if they are a multiple of the order. That happens with probability
    /// 2^-224, or when a broken generator gives zeros.
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        guarded(depth::P224, || Self::reduced(bytes))
    }

    fn reduced(bytes: &[u8; 32]) -> Result<Self, Error> {
        let mut reversed = *bytes;
        reversed.reverse();
        Self::from_scalar(Residue::<Order>::from_bytes(&reversed).0.value())
    }

    /// Decodes a private key of 28 big-endian bytes, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ScalarOutOfRange`] or [`Error::ZeroKey`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        guarded(depth::P224, || {
            let secret = from_big_endian::<28>(exactly(bytes)?);
            refuse_unless(secret.is_below(&Order::VALUE), Error::ScalarOutOfRange)?;
            Self::from_scalar(&secret)
        })
    }

    fn from_scalar(secret: &U256) -> Result<Self, Error> {
        refuse_unless(!secret.is_zero(), Error::ZeroKey)?;
        let public = declassify(Point::mul_base(secret));
        Ok(Self { secret: Zeroizing::new(*secret), public })
    }

    /// The private key, big-endian. Wiping this copy is up to the caller.
    pub fn to_bytes(&self) -> [u8; 28] {
        guarded(depth::P224_BYTES, || to_big_endian(&self.secret))
    }

    /// The bytes to send to the peer, in SEC 1's uncompressed form.
    pub fn public_key(&self) -> [u8; 57] {
        sec1::uncompressed(&self.public)
    }

    /// The same in SEC 1's compressed form.
    pub fn compressed_public_key(&self) -> [u8; 29] {
        sec1::compressed(&self.public)
    }

    /// The secret shared with the owner of the public key `peer`, which is in either SEC 1 form.
    ///
    /// It is a big-endian x coordinate, not yet a key: pass it and both public keys through a key
    /// derivation function. The time taken depends on `peer`, and not on this key.
    ///
    /// # Errors
    ///
    /// Those of [`decompress`](sec1::decompress).
    pub fn exchange(&self, peer: &[u8]) -> Result<SharedSecret<28>, Error> {
        guarded(depth::P224, || {
            let shared = sec1::decode_vartime(peer)?.mul(&self.secret);
            Ok(SharedSecret(to_big_endian(shared.x())))
        })
    }
}

redacted!([] ExchangeKey);

impl ZeroizeOnDrop for ExchangeKey {}
