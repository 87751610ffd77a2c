//! `TryFrom<&[u8]>` is `from_bytes`, `AsRef<[u8]>` is `as_bytes`, and `Hash` hashes `to_bytes`.

use core::hash::{Hash, Hasher};

use crate::double_odd::{ExchangeKey, Group, Signature, SigningKey, VerifyingKey};
use crate::group::{Element, PrimeGroup, Scalar};
use crate::{Error, SharedSecret};

macro_rules! try_from {
    ($([$($generic:tt)*] $type:ty),*) => {$(
        impl<$($generic)*> TryFrom<&[u8]> for $type {
            type Error = Error;

            #[inline(always)]
            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                Self::from_bytes(bytes)
            }
        }
    )*};
}

macro_rules! as_ref {
    ($([$($generic:tt)*] $type:ty),*) => {$(
        impl<$($generic)*> AsRef<[u8]> for $type {
            #[inline(always)]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }
    )*};
}

try_from! {
    [G: PrimeGroup] Scalar<G>,
    [G: PrimeGroup] Element<G>,
    [G: Group] SigningKey<G>,
    [G: Group] VerifyingKey<G>,
    [G: Group] Signature<G>,
    [G: Group] ExchangeKey<G>
}
as_ref! { [G: Group] VerifyingKey<G>, [const N: usize] SharedSecret<N> }

#[cfg(feature = "ed25519")]
const _: () = {
    use crate::ed25519::{Signature, SigningKey, VerifyingKey};

    try_from! { [] SigningKey, [] VerifyingKey, [] Signature }
    as_ref! { [] VerifyingKey }
};

#[cfg(feature = "x25519")]
const _: () = {
    use crate::x25519::ExchangeKey;

    try_from! { [] ExchangeKey }
    as_ref! { [] ExchangeKey }
};

#[cfg(feature = "p224")]
try_from! { [] crate::p224::ExchangeKey }

#[cfg(feature = "ibs")]
const _: () = {
    use crate::ibs::{Group, MasterKey, MasterPublicKey, Signature};

    try_from! { [G: Group] MasterKey<G>, [G: Group] MasterPublicKey<G>, [G: Group] Signature<G> }
    as_ref! { [G: Group] MasterPublicKey<G> }
};

/// Each hash takes an encoding. A hash table does not take constant time, so keep secrets out of one.
impl<G: PrimeGroup> Hash for Element<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.to_bytes());
    }
}

/// A hash table does not take constant time, so keep secrets out of one.
impl<G: PrimeGroup> Hash for Scalar<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.to_bytes());
    }
}
