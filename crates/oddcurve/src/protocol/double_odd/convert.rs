//! Conversions between the two suites on one curve.
//!
//! An element, a scalar or a key is the same in both, though an element's bytes differ. Signatures,
//! exchanged secrets and hashed elements have no counterpart.

use super::key_pair::KeyPair;
use super::{ExchangeKey, SigningKey, VerifyingKey};
use crate::backend::guarded;
use crate::group::canonical::Canonical;
use crate::group::double_odd::{Do255e, Do255s, Jq255e, Jq255s};
use crate::group::{Element, Scalar};
use crate::profile::{Family, depth};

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
                Self::new(Canonical::new(&key.point.extend()))
            }
        }

        conversions!(@private SigningKey, $from => $to);
        conversions!(@private ExchangeKey, $from => $to);
    )*};
    (@private $key:ident, $from:ty => $to:ty) => {
        impl From<&$key<$from>> for $key<$to> {
            #[inline]
            fn from(key: &$key<$from>) -> Self {
                let KeyPair { secret, public } = &key.0;
                guarded(depth::CODING.of(Family::Do255), || Self(KeyPair { secret: *secret, public: (*public).into() }))
            }
        }
    };
}

conversions!(Jq255e => Do255e, Do255e => Jq255e, Jq255s => Do255s, Do255s => Jq255s);
