//! The double-odd groups: a curve, and a way to write its elements.

use super::canonical::{Canonical, Decoded};
use super::{Definition, PrimeGroup};
use crate::Error;
use crate::backend::Mask;
use crate::curve::Chunk;
use crate::curve::double_odd::{Curve, CurveE, CurveS, Stored};
#[cfg(feature = "do255")]
use crate::curve::engine::do255::ByW;
use crate::curve::engine::double_odd::{ByU, Format};
use crate::profile::Family;

#[doc(hidden)]
pub trait DoubleOdd: PrimeGroup<Model = <Self as DoubleOdd>::Curve> {
    type Curve: Curve;
    type Format: Format;
}

macro_rules! group {
    ($group:ident, $name:literal, $curve:ty, $format:ty, $family:ident) => {
        #[doc = concat!("The group [`", $name, "`](crate::", $name, ").")]
        #[derive(Clone, Copy, Debug)]
        pub enum $group {}

        impl PrimeGroup for $group {}

        impl DoubleOdd for $group {
            type Curve = $curve;
            type Format = $format;
        }

        impl Definition for $group {
            const LABEL: &'static str = $name;
            const FAMILY: Family = Family::$family;

            type Model = $curve;

            const GENERATOR: Stored<$curve> = Stored::GENERATOR;

            fn decode(bytes: &[u8; 32]) -> Result<Stored<$curve>, Error> {
                Decoded::<Self>::new(bytes).element().map(|point| point.extend())
            }

            #[inline(always)]
            fn decode_each(encodings: &[&[u8; 32]]) -> Chunk<Result<Stored<$curve>, Error>> {
                let decoded = Decoded::<Self>::each(encodings);
                decoded.map(|decoded| decoded.element().map(|point| point.extend())).collect()
            }

            fn encode(point: &Stored<$curve>) -> [u8; 32] {
                Canonical::<Self>::new(point).to_bytes()
            }

            #[inline(always)]
            fn encode_each(points: &[Stored<$curve>]) -> Chunk<[u8; 32]> {
                Canonical::<Self>::each(points).map(Canonical::to_bytes).collect()
            }

            fn equals(p: &Stored<$curve>, q: &Stored<$curve>) -> Mask {
                p.equals(q)
            }

            fn is_identity(point: &Stored<$curve>) -> Mask {
                point.is_identity()
            }

            fn select(mask: Mask, a: &Stored<$curve>, b: &Stored<$curve>) -> Stored<$curve> {
                Stored::select(mask, a, b)
            }
        }
    };
}

group!(Jq255e, "jq255e", CurveE, ByU, Jq255);
group!(Jq255s, "jq255s", CurveS, ByU, Jq255);
#[cfg(feature = "do255")]
group!(Do255e, "do255e", CurveE, ByW, Do255);
#[cfg(feature = "do255")]
group!(Do255s, "do255s", CurveS, ByW, Do255);
