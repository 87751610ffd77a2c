//! A value is its `to_bytes`: lower-case hex in text formats, and a byte string in binary ones.
//! Reading validates as `from_bytes` does. `serdect` converts hex without branching on the digits.

use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use zeroize::Zeroizing;

use crate::double_odd::{ExchangeKey, Group, Signature, SigningKey, VerifyingKey};
use crate::group::{Element, PrimeGroup, Scalar};

/// The longest encoding.
const LONGEST: usize = 96;

macro_rules! as_bytes {
    ($([$($generic:tt)*] $type:ty),*) => {$(
        impl<$($generic)*> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let encoding = Zeroizing::new(self.to_bytes());
                let bytes: &[u8] = encoding.as_ref();
                serdect::slice::serialize_hex_lower_or_bin(&bytes, serializer)
            }
        }

        impl<'de, $($generic)*> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut buffer = Zeroizing::new([0; LONGEST]);
                let bytes = serdect::slice::deserialize_hex_or_bin(&mut *buffer, deserializer)?;
                Self::from_bytes(bytes).map_err(de::Error::custom)
            }
        }
    )*};
}

as_bytes! {
    [G: PrimeGroup] Scalar<G>,
    [G: PrimeGroup] Element<G>,
    [G: Group] SigningKey<G>,
    [G: Group] VerifyingKey<G>,
    [G: Group] Signature<G>,
    [G: Group] ExchangeKey<G>
}

#[cfg(feature = "ed25519")]
as_bytes! {
    [] crate::ed25519::SigningKey,
    [] crate::ed25519::VerifyingKey,
    [] crate::ed25519::Signature
}

#[cfg(feature = "x25519")]
as_bytes! { [] crate::x25519::ExchangeKey }

#[cfg(feature = "p224")]
as_bytes! { [] crate::p224::ExchangeKey }

#[cfg(feature = "ibs")]
as_bytes! {
    [G: crate::ibs::Group] crate::ibs::MasterKey<G>,
    [G: crate::ibs::Group] crate::ibs::MasterPublicKey<G>,
    [G: crate::ibs::Group] crate::ibs::Signature<G>
}
