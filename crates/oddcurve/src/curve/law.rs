//! What the multiplication methods need of a curve and of a way to hold its points.

use super::endomorphism::Endomorphism;
use super::model::{Model, StoredBy};
use super::recode::Digit;
use crate::backend::{Arithmetic, Mask};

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

    fn to_entry(&self) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Self;
    /// Each lane's digit times P, from a table of P, 2P, 3P and so on, all of which is read.
    fn lookup(table: &[Self::Entry], digits: [Digit; N]) -> Self;
    /// A generated table's entry in every lane, negated if `negative` is set.
    fn load_affine(entry: &<Self::Model as Model>::Row, negative: Mask) -> Self::Affine;
}

/// A [`Law`] whose points have a lane each, so that a coordinate is one of the backend's values.
pub trait InLanes<const N: usize>: Law<N> {
    /// Table entries by their coordinates, each negated if its mask is set.
    fn affine(
        coordinate: impl Fn(usize) -> <Self::Backend as Arithmetic>::Limbs,
        negative: [Mask; N],
    ) -> Self::Affine;

    /// The affine coordinates, given the inverse of [`Model::z`].
    fn normalize(
        &self,
        inverse: &<Self::Backend as Arithmetic>::Limbs,
    ) -> [<Self::Model as Model>::Normal; N];
}

/// What can be added to points: other points, or [`Tabled`] ones.
pub trait Addend<L: Law<N>, const N: usize> {
    /// The sum with `total`, if there is one yet.
    fn add_to(&self, total: Option<&L>) -> L::Sum;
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
}

/// Wraps a move into or out of lanes, which is a routine if there is more than one.
macro_rules! transfer {
    ($backend:ty, $lanes:expr, $body:expr) => {
        if $lanes == 1 { $body } else { $crate::backend::routine!($backend, $body) }
    };
}
pub(crate) use transfer;
