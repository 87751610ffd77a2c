//! What signing keys and exchange keys have in common.

use zeroize::{Zeroize, Zeroizing};

use super::encoding::Normal;
use super::{Group, Scalar, VerifyingKey};
use crate::Error;
use crate::backend::declassify;
use crate::scheme::refuse_unless;

/// A nonzero private scalar d, and the public key d G that was derived from it.
#[derive(Clone)]
pub(super) struct KeyPair<G: Group> {
    pub secret: Scalar<G>,
    pub public: VerifyingKey<G>,
}

impl<G: Group> KeyPair<G> {
    pub fn new(secret: &Scalar<G>) -> Result<Self, Error> {
        Self::with_public(secret, Normal::of_generator_times(secret))
    }

    /// `public` must be `secret` times the generator.
    #[cfg_attr(little_ram, inline(never))]
    pub fn with_public(secret: &Scalar<G>, public: Normal<G>) -> Result<Self, Error> {
        refuse_unless(!secret.0.is_zero(), Error::ZeroKey)?;
        Ok(Self { secret: *secret, public: VerifyingKey::new(declassify(public)) })
    }

    pub fn secret_bytes(&self) -> Zeroizing<[u8; 32]> {
        Zeroizing::new(self.secret.to_bytes())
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
            pub fn generate() -> Result<Self, Error> {
                Self::from_random_bytes(&*crate::scheme::secret::random_bytes()?)
            }

            /// A new key from 32 secret, uniformly random bytes.
            ///
            /// # Errors
            ///
            /// [`Error::ZeroKey`] if they are a multiple of the group's order. That happens with
            /// probability 2^-254, or when a broken generator gives zeros.
            pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
                Self::from_scalar(&zeroize::Zeroizing::new(Scalar::from_bytes_reduced(bytes)))
            }

            /// Decodes a private key, and derives its public key.
            ///
            /// # Errors
            ///
            /// [`Error::Length`], [`Error::ScalarOutOfRange`] or [`Error::ZeroKey`].
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::from_scalar(&zeroize::Zeroizing::new(Scalar::from_bytes(bytes)?))
            }

            /// The key with this private scalar.
            ///
            /// # Errors
            ///
            /// [`Error::ZeroKey`].
            pub fn from_scalar(secret: &Scalar<G>) -> Result<Self, Error> {
                KeyPair::new(secret).map(Self)
            }

            /// The private key's encoding. Wiping this copy is up to the caller.
            pub fn to_bytes(&self) -> [u8; 32] {
                self.0.secret.to_bytes()
            }

            /// The private scalar. Wiping this copy is up to the caller.
            pub fn to_scalar(&self) -> Scalar<G> {
                self.0.secret
            }
        }

        crate::scheme::standard::redacted!([G: Group] $key<G>);

        impl<G: Group> zeroize::ZeroizeOnDrop for $key<G> {}
    };
}
pub(super) use private_key;
