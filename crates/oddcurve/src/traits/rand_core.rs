//! Keys from a generator of the caller's.

use rand_core::{TryCryptoRng, TryRng};
use zeroize::Zeroizing;

use crate::Error;
use crate::double_odd::{ExchangeKey, Group, SigningKey};
use crate::group::{PrimeGroup, Scalar};

/// Inlined, as `from_rng` is, so that no copy of the bytes is below the caller's frame.
#[inline(always)]
pub(super) fn random_bytes<R: TryRng + ?Sized, const N: usize>(
    rng: &mut R,
) -> Result<Zeroizing<[u8; N]>, R::Error> {
    let mut bytes = Zeroizing::new([0; N]);
    rng.try_fill_bytes(&mut *bytes)?;
    Ok(bytes)
}

#[doc(hidden)]
pub trait Sealed: Sized {}

/// Private keys and scalars from a `rand_core` 0.10 generator. It cannot be implemented outside
/// this crate.
pub trait FromRng: Sealed {
    /// A key is `from_random_bytes` of the next 32 bytes, and a scalar `from_uniform_bytes` of the
    /// next 64.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`] if the generator fails, or those of `from_random_bytes`.
    fn from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error>;
}

macro_rules! from_rng {
    ([$($generic:tt)*] $type:ty, $make:expr) => {
        impl<$($generic)*> Sealed for $type {}

        impl<$($generic)*> FromRng for $type {
            #[inline(always)]
            fn from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
                $make(&*random_bytes(rng).map_err(|_| Error::NoRandomness)?)
            }
        }
    };
}

from_rng!([G: PrimeGroup] Scalar<G>, |bytes| Ok(Self::from_uniform_bytes(bytes)));
from_rng!([G: Group] SigningKey<G>, Self::from_random_bytes);
from_rng!([G: Group] ExchangeKey<G>, Self::from_random_bytes);
#[cfg(feature = "ed25519")]
from_rng!([] crate::ed25519::SigningKey, Self::from_random_bytes);
#[cfg(feature = "x25519")]
from_rng!([] crate::x25519::ExchangeKey, Self::from_random_bytes);
#[cfg(feature = "p224")]
from_rng!([] crate::p224::ExchangeKey, Self::from_random_bytes);
#[cfg(feature = "ibs")]
from_rng!([G: crate::ibs::Group] crate::ibs::MasterKey<G>, Self::from_random_bytes);
