//! What the multiplication methods need of a curve and of a way to hold its points.

use super::endomorphism::Endomorphism;
use super::recode::Digit;
use crate::backend::{Arithmetic, Mask, Modulus, U256};

/// `N` independent points, with a complete group law that takes constant time.
pub trait Law<const N: usize>: Copy {
    type Backend: Arithmetic;
    type Order: Modulus;
    /// One point as it is kept between operations.
    type Stored: Copy;
    /// What an addition yields: it takes [`Self::finish`] to make points of it.
    type Sum: Copy;
    /// Points from a generated table, which are cheaper to add.
    type Affine: Copy;
    /// Points in a table that [`Self::lookup`] can scan.
    type Entry: Copy;

    const IDENTITY: Self::Stored;
    const ENDOMORPHISM: Option<Endomorphism>;

    fn load(backend: Self::Backend, points: [&Self::Stored; N]) -> Self;
    fn store(&self) -> [Self::Stored; N];

    fn add(&self, other: &Self) -> Self::Sum;
    fn add_affine(&self, other: &Self::Affine) -> Self::Sum;
    fn to_sum(&self) -> Self::Sum;
    fn affine_to_sum(affine: &Self::Affine) -> Self::Sum;
    /// 2^`doublings` times `sum`.
    fn finish(sum: &Self::Sum, doublings: u32) -> Self;
    /// 2^`count` times this.
    fn double_times(&self, count: u32) -> Self;
    fn negate_if(&self, masks: [Mask; N]) -> Self;
    /// The image under the endomorphism.
    fn zeta(&self, endomorphism: &Endomorphism) -> Self;

    fn to_entry(&self) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Self;
    /// Each lane's digit times P, from a table of P, 2P, 3P and so on, all of which is read.
    fn lookup(table: &[Self::Entry], digits: [Digit; N]) -> Self;
    /// A generated table's entry in every lane, negated if `negative` is set.
    fn load_affine(entry: &[U256; 2], negative: Mask) -> Self::Affine;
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
