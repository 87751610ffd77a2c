//! What signing keys and exchange keys have in common.

use zeroize::Zeroize;

use super::{Group, VerifyingKey};
use crate::Error;
use crate::backend::declassify;
use crate::error::refuse_unless;
use crate::group::Integer;
use crate::group::canonical::Canonical;

/// A nonzero private scalar d, and the public key d G that was derived from it.
#[derive(Clone)]
pub struct KeyPair<G: Group> {
    pub(super) secret: Integer<G>,
    pub(super) public: VerifyingKey<G>,
}

impl<G: Group> KeyPair<G> {
    #[inline(always)]
    pub(super) fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Self::new(&Integer::<G>::from_bytes(bytes).0)
    }

    pub(super) fn new(secret: &Integer<G>) -> Result<Self, Error> {
        Self::with_public(secret, Canonical::of_generator_times(secret))
    }

    /// `public` must be `secret` times the generator.
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn with_public(secret: &Integer<G>, public: Canonical<G>) -> Result<Self, Error> {
        refuse_unless(!secret.is_zero(), Error::ZeroKey)?;
        Ok(Self { secret: *secret, public: VerifyingKey::new(declassify(public)) })
    }
}

impl<G: Group> Drop for KeyPair<G> {
    fn drop(&mut self) {
        self.secret.zeroize();
    }
}

/// Gives a wrapper around [`KeyPair`] its constructors, conversions and redacted `Debug`.
macro_rules! private_key {
    ($key:ident) => {
        impl<G: Group> $key<G> {
            /// A new key from the operating system's random generator.
            ///
            /// # Errors
            ///
            /// [`Error::NoRandomness`], or [`Error::ZeroKey`] from a broken generator.
            #[cfg(os_random)]
            #[inline(always)]
            pub fn generate() -> Result<Self, Error> {
                G::generate_key().map(Self)
            }

            /// A new key from 32 secret, uniformly random bytes.
            ///
            /// # Errors
            ///
            /// [`Error::ZeroKey`] if they are a multiple of the group's order. That happens with
            /// probability 2^-254, or when a broken generator gives zeros.
            #[inline(always)]
            pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
                G::key_from_random_bytes(bytes).map(Self)
            }

            /// Decodes a private key, and derives its public key.
            ///
            /// # Errors
            ///
            /// [`Error::Length`], [`Error::ScalarOutOfRange`] or [`Error::ZeroKey`].
            #[inline(always)]
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                G::key_from_bytes(bytes).map(Self)
            }

            /// The key with this private scalar.
            ///
            /// # Errors
            ///
            /// [`Error::ZeroKey`].
            #[inline(always)]
            pub fn from_scalar(secret: &Scalar<G>) -> Result<Self, Error> {
                G::key_from_scalar(&secret.0).map(Self)
            }

            /// The private key's encoding. Wiping this copy is up to the caller.
            #[inline(always)]
            pub fn to_bytes(&self) -> [u8; 32] {
                crate::backend::guarded(crate::profile::depth::SMALL_STEP, || self.0.secret.to_bytes())
            }

            /// The private scalar. Wiping this copy is up to the caller.
            #[inline(always)]
            pub fn to_scalar(&self) -> Scalar<G> {
                Scalar(self.0.secret)
            }
        }

        crate::standard::redacted!([G: Group] $key<G>);

        impl<G: Group> zeroize::ZeroizeOnDrop for $key<G> {}
    };
}
pub(super) use private_key;
