//! What the multiplication methods need of a curve and of a way to hold its points.

use super::endomorphism::Endomorphism;
use super::model::{Model, StoredBy};
use super::recode::{Digit, GaussianDigit};
use crate::backend::{Arithmetic, Backend, Mask, apart, overwrite};

/// `N` independent points, with a complete group law that takes constant time.
pub trait Law<const N: usize>: Copy {
    type Backend: Arithmetic;
    type Model: Model;
    /// What an addition yields: it takes [`Self::finish`] to make points of it.
    type Sum: Copy;
    /// Points from a generated table, which are cheaper to add.
    type Affine: Copy;
    /// Points in a table that [`Self::lookup`] can scan.
    type Entry: Copy;

    fn load(backend: Self::Backend, points: [&StoredBy<Self, N>; N]) -> Self;
    fn store(&self) -> [StoredBy<Self, N>; N];

    fn add(&self, other: &Self) -> Self::Sum;
    fn add_affine(&self, other: &Self::Affine) -> Self::Sum;
    fn to_sum(&self) -> Self::Sum;
    fn affine_to_sum(affine: &Self::Affine) -> Self::Sum;
    /// 2^`doublings` times `sum`.
    fn finish(sum: &Self::Sum, doublings: u32) -> Self;
    /// 2^`count` times this.
    fn double_times(&self, count: u32) -> Self;
    fn negate_if(&self, masks: [Mask; N]) -> Self;
    /// The image under the model's endomorphism, if it has one.
    #[inline(always)]
    fn zeta(&self, _: &Endomorphism) -> Self {
        *self
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self::finish(&self.add(other), 0)
    }

    /// Doubles `sum` so many times, then adds `other` to it.
    #[inline(always)]
    fn accumulate_affine(sum: &mut Self::Sum, doublings: u32, other: &Self::Affine) {
        double_and_add(
            sum,
            doublings,
            #[inline(always)]
            |total: &Self| total.add_affine(other),
        );
    }

    fn to_entry(&self) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Self;
    /// Each lane's digit times P, from a table of P, 2P, 3P and so on, all of which is read.
    fn lookup(table: &[Self::Entry], digits: [Digit; N]) -> Self;
    /// A generated table's entry in every lane, negated if `negative` is set.
    fn load_affine(entry: &<Self::Model as Model>::Row, negative: Mask) -> Self::Affine;
}

/// A [`Law`] whose points have a lane each, so that a coordinate is one of the backend's values.
pub trait InLanes<const N: usize>: InPlace<N, Backend: Backend> {
    /// Summands, as the complete formulas take them.
    type Summand: Addend<Self, N>;

    /// Summands by their coordinates, negated where there is a mask and it is set.
    fn summand(
        coordinate: impl Fn(usize) -> <Self::Backend as Arithmetic>::Limbs,
        negative: Option<<Self::Backend as Backend>::Mask>,
    ) -> Self::Summand;

    /// The points as summands, given the inverse of [`Model::summand_denominator`].
    #[cfg(feature = "alloc")]
    fn to_summands(
        &self,
        inverse: &<Self::Backend as Arithmetic>::Limbs,
    ) -> [<Self::Model as Model>::Row; N];

    /// Table entries by their coordinates, each negated if its mask is set.
    fn affine(
        coordinate: impl Fn(usize) -> <Self::Backend as Arithmetic>::Limbs,
        negative: [Mask; N],
    ) -> Self::Affine;

    /// Each lane's entry, negated if its mask is set. The whole table is read.
    fn scan(
        table: &[Self::Entry],
        index: <Self::Backend as Backend>::Index,
        negative: <Self::Backend as Backend>::Mask,
    ) -> Self;

    /// Each lane's entry times its digit's ±1 or ±mu. The whole table is read.
    #[inline(always)]
    fn lookup_turned(_: &[Self::Entry], _: [GaussianDigit; N], _: &Endomorphism) -> Self {
        unreachable!("only for a model with an endomorphism")
    }

    /// A generated table's entry times the digit's ±1 or ±mu, in every lane.
    #[inline(always)]
    fn load_turned(
        _: &<Self::Model as Model>::Row,
        _: GaussianDigit,
        _: &Endomorphism,
    ) -> Self::Affine {
        unreachable!("only for a model with an endomorphism")
    }

    /// The affine coordinates, given the inverse of [`Model::z`].
    fn normalize(
        &self,
        inverse: &<Self::Backend as Arithmetic>::Limbs,
    ) -> [<Self::Model as Model>::Normal; N];
}

/// What `mul/compact_vartime.rs` needs to work on one sum, with no copies.
pub trait InPlace<const N: usize>: Law<N> {
    /// Any points, in the form that is cheapest to add.
    type Cached: Copy;

    fn identity() -> Self::Sum;
    /// Zeros, for a table that is yet to be filled.
    fn blank() -> Self::Cached;
    fn cache(sum: &Self::Sum) -> Self::Cached;
    /// Doubles `sum` so many times, then adds `other` to it.
    fn accumulate_cached(sum: &mut Self::Sum, doublings: u32, other: &Self::Cached);
    /// The same with a generated table's entry, in every lane.
    fn accumulate_row(sum: &mut Self::Sum, doublings: u32, row: &<Self::Model as Model>::Row);
    fn negate_sum(sum: &mut Self::Sum);
    /// Applies the model's endomorphism, if it has one.
    #[inline(always)]
    fn turn_sum(_: &mut Self::Sum, _: &Endomorphism) {}
}

/// What can be added to points: other points, or [`Tabled`] ones.
pub trait Addend<L: Law<N>, const N: usize> {
    /// The sum with `total`, if there is one yet.
    fn add_to(&self, total: Option<&L>) -> L::Sum;

    /// Doubles `sum` so many times, then adds this to it.
    #[inline(always)]
    fn accumulate(&self, sum: &mut L::Sum, doublings: u32) {
        double_and_add(
            sum,
            doublings,
            #[inline(always)]
            |total: &L| self.add_to(Some(total)),
        );
    }
}

/// Doubles `sum` so many times, and replaces it by what `add` makes of that.
#[inline(always)]
pub fn double_and_add<L: Law<N>, const N: usize>(
    sum: &mut L::Sum,
    doublings: u32,
    add: impl Fn(&L) -> L::Sum,
) {
    let total = finish_apart::<L, N>(sum, doublings);
    overwrite!(*sum, add(&total));
}

/// [`Law::finish`], whose temporaries do not stay on the caller's stack.
#[inline(always)]
pub fn finish_apart<L: Law<N>, const N: usize>(sum: &L::Sum, doublings: u32) -> L {
    apart!(L::finish(sum, doublings))
}

impl<L: Law<N>, const N: usize> Addend<L, N> for L {
    #[inline(always)]
    fn add_to(&self, total: Option<&L>) -> L::Sum {
        match total {
            Some(total) => total.add(self),
            None => self.to_sum(),
        }
    }
}

/// Points from a generated table.
pub struct Tabled<L: Law<N>, const N: usize>(pub L::Affine);

impl<L: Law<N>, const N: usize> Addend<L, N> for Tabled<L, N> {
    #[inline(always)]
    fn add_to(&self, total: Option<&L>) -> L::Sum {
        match total {
            Some(total) => total.add_affine(&self.0),
            None => L::affine_to_sum(&self.0),
        }
    }

    #[inline(always)]
    fn accumulate(&self, sum: &mut L::Sum, doublings: u32) {
        L::accumulate_affine(sum, doublings, &self.0);
    }
}

/// The methods of [`Law`] that only move a point, for a struct of four coordinates on the backend
/// `B` with `N` lanes. A move into or out of more than one lane is a routine.
macro_rules! moves {
    ($($coordinate:ident),*) => {
        type Entry = [B::Limbs; 4];

        #[inline(always)]
        fn load(_: B, points: [&$crate::curve::model::StoredBy<Self, N>; N]) -> Self {
            moves!(@transfer Self {
                $($coordinate: Gf::pack(per_lane(|lane| points[lane].$coordinate.0))),*
            })
        }

        #[inline(always)]
        fn store(&self) -> [$crate::curve::model::StoredBy<Self, N>; N] {
            moves!(@transfer {
                let [$($coordinate),*] = [$(self.$coordinate.unpack()),*];
                per_lane(|lane| Point::from_limbs([$($coordinate[lane]),*]))
            })
        }

        #[inline(always)]
        fn to_entry(&self) -> [B::Limbs; 4] {
            self.to_limbs()
        }

        #[inline(always)]
        fn from_entry(entry: &[B::Limbs; 4]) -> Self {
            Self::from_limbs(*entry)
        }
    };
    (@transfer $body:expr) => {
        if N == 1 { $body } else { $crate::backend::routine!(B, $body) }
    };
}
pub(crate) use moves;
