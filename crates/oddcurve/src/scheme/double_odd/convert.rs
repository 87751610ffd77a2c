//! Conversions between the two suites on one curve.
//!
//! An element, a scalar or a key is the same in both, though an element's bytes differ. Signatures,
//! exchanged secrets and hashed elements have no counterpart.

use super::encoding::Normal;
use super::exchange::ExchangeKey;
use super::key_pair::KeyPair;
use super::sign::SigningKey;
use super::{Do255e, Do255s, Element, Jq255e, Jq255s, VerifyingKey};
use crate::scheme::scalar::Scalar;

macro_rules! conversions {
    ($($from:ty => $to:ty),*) => {$(
        impl From<Element<$from>> for Element<$to> {
            #[inline]
            fn from(element: Element<$from>) -> Self {
                Self(element.0)
            }
        }

        impl From<Scalar<$from>> for Scalar<$to> {
            #[inline]
            fn from(scalar: Scalar<$from>) -> Self {
                Self(scalar.0)
            }
        }

        impl From<VerifyingKey<$from>> for VerifyingKey<$to> {
            #[inline]
            fn from(key: VerifyingKey<$from>) -> Self {
                Self::new(Normal::new(&key.to_element().0))
            }
        }

        conversions!(@private SigningKey, $from => $to);
        conversions!(@private ExchangeKey, $from => $to);
    )*};
    (@private $key:ident, $from:ty => $to:ty) => {
        impl From<&$key<$from>> for $key<$to> {
            #[inline]
            fn from(key: &$key<$from>) -> Self {
                Self(KeyPair { secret: key.0.secret.into(), public: key.0.public.into() })
            }
        }
    };
}

conversions!(Jq255e => Do255e, Do255e => Jq255e, Jq255s => Do255s, Do255s => Jq255s);
