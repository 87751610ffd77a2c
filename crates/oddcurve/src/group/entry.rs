//! The [entry points](crate::entry) of elements and scalars.

#[cfg(feature = "do255")]
use super::double_odd::{Do255e, Do255s};
use super::double_odd::{Jq255e, Jq255s};
use super::{Definition, Integer, Point, PrimeGroup, decode_integer, non_identity};
use crate::Error;
use crate::backend::{Mask, guarded};
use crate::curve::engine;
use crate::curve::model::Model;
use crate::entry::entry_points;
use crate::error::exactly;
use crate::profile::depth::{ADDITION, ANY_BASE, CODING, FIXED_BASE, SCALAR};

type Curve<G> = <G as Definition>::Model;

entry_points! {
    pub trait GroupEntries: Definition where Self: PrimeGroup,
    for [
        Jq255e,
        Jq255s,
        #[cfg(feature = "do255")] Do255e,
        #[cfg(feature = "do255")] Do255s,
        #[cfg(feature = "ristretto255")] super::ristretto255::Ristretto255,
    ] {
        fn element_from_bytes(bytes: &[u8]) -> Result<Point<Self>, Error> {
            guarded(CODING.of(Self::FAMILY), || Self::decode(exactly(bytes)?))
        }

        fn non_identity_from_bytes(bytes: &[u8]) -> Result<Point<Self>, Error> {
            guarded(CODING.of(Self::FAMILY), || non_identity::<Self>(Self::decode(exactly(bytes)?)))
        }

        fn element_to_bytes(p: &Point<Self>) -> [u8; 32] {
            guarded(CODING.of(Self::FAMILY), || Self::encode(p))
        }

        fn elements_equal(p: &Point<Self>, q: &Point<Self>) -> Mask {
            guarded(SCALAR.of(Self::FAMILY), || Self::equals(p, q))
        }

        fn element_is_identity(p: &Point<Self>) -> Mask {
            guarded(SCALAR.of(Self::FAMILY), || Self::is_identity(p))
        }

        fn add_elements(p: &Point<Self>, q: &Point<Self>) -> Point<Self> {
            guarded(ADDITION.of(Self::FAMILY), || engine::add::<Curve<Self>>(p, q))
        }

        fn sub_elements(p: &Point<Self>, q: &Point<Self>) -> Point<Self> {
            guarded(ADDITION.of(Self::FAMILY), || engine::add::<Curve<Self>>(p, &<Curve<Self>>::neg(q)))
        }

        fn double_element(p: &Point<Self>, count: u32) -> Point<Self> {
            guarded(ADDITION.of(Self::FAMILY), || engine::double_times::<Curve<Self>>(p, count))
        }

        fn mul_element(p: &Point<Self>, k: &Integer<Self>) -> Point<Self> {
            guarded(ANY_BASE.of(Self::FAMILY), || engine::mul::<Curve<Self>>(p, k))
        }

        fn mul_generator(k: &Integer<Self>) -> Point<Self> {
            guarded(FIXED_BASE.of(Self::FAMILY), || engine::mul_base::<Curve<Self>>(k))
        }

        fn mul_add_generator_vartime(p: &Point<Self>, k: &Integer<Self>, s: &Integer<Self>) -> Point<Self> {
            engine::mul_add_base_vartime::<Curve<Self>, 1, 4>(&[(p, k)], s)
        }

        fn scalar_from_bytes(bytes: &[u8]) -> Result<Integer<Self>, Error> {
            guarded(SCALAR.of(Self::FAMILY), || decode_integer::<Self>(bytes))
        }

        fn reduce_scalar(bytes: &[u8; 32]) -> Integer<Self> {
            guarded(SCALAR.of(Self::FAMILY), || Integer::<Self>::from_bytes(bytes).0)
        }

        fn reduce_wide_scalar(bytes: &[u8; 64]) -> Integer<Self> {
            let halves = bytes.as_chunks().0;
            guarded(SCALAR.of(Self::FAMILY), || Integer::<Self>::from_wide_bytes(&halves[0], &halves[1]))
        }

        fn mul_scalars(a: &Integer<Self>, b: &Integer<Self>) -> Integer<Self> {
            guarded(SCALAR.of(Self::FAMILY), || a.mul(b))
        }

        fn invert_scalar(k: &Integer<Self>) -> Integer<Self> {
            guarded(CODING.of(Self::FAMILY), || k.invert())
        }
    }
}
