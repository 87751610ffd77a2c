//! One point spread across four lanes, so that a doubling or an addition is two rounds of products.

use super::endomorphism::Endomorphism;
use super::law::Law;
use super::model::Model;
use super::recode::Digit;
use crate::backend::{Mask, Mix, Quad, U256, routine};
use crate::field::{Gf, Lazy};

/// A model's formulas on four coordinates.
///
/// A point stays lazy, since a formula may begin with sums of its coordinates. The second operand of
/// an addition, the addend, may have coordinates of another kind.
pub trait Formulas: Model {
    const NEGATION: Mix;
    const ADDEND_NEGATION: Mix;

    fn coordinates(point: &Self::Stored) -> [U256; 4];
    fn from_coordinates(coordinates: [U256; 4]) -> Self::Stored;

    fn addend<B: Quad>(p: Lazy<B, Self>) -> Lazy<B, Self>;
    fn row_addend<B: Quad>(row: &Self::Row) -> Lazy<B, Self>;
    fn add<B: Quad>(p: Lazy<B, Self>, addend: Gf<B, Self>) -> Lazy<B, Self>;
    fn double<B: Quad>(p: Lazy<B, Self>) -> Lazy<B, Self>;

    /// The image under the model's endomorphism, if it has one.
    #[inline(always)]
    fn zeta<B: Quad>(p: Lazy<B, Self>, _: &Endomorphism) -> Lazy<B, Self> {
        p
    }
}

#[derive(Clone, Copy)]
pub struct Spread<B: Quad, C>(Lazy<B, C>);

impl<B: Quad, C: Formulas> Spread<B, C> {
    #[inline(always)]
    fn new(point: &C::Stored) -> Self {
        Self(Gf::pack(C::coordinates(point)).lazy())
    }
}

impl<B: Quad, C: Formulas> Law<1> for Spread<B, C> {
    type Backend = B;
    type Model = C;
    type Sum = Self;
    /// An addend.
    type Affine = Gf<B, C>;
    type Entry = B::Lazy;

    #[inline(always)]
    fn load(_: B, [point]: [&C::Stored; 1]) -> Self {
        routine!(B, Self::new(point))
    }

    #[inline(always)]
    fn store(&self) -> [C::Stored; 1] {
        [C::from_coordinates(routine!(B, self.0.reduce().unpack()))]
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        self.add_affine(&routine!(B, C::addend(other.0).reduce()))
    }

    #[inline(always)]
    fn add_affine(&self, addend: &Gf<B, C>) -> Self {
        routine!(B, Self(C::add(self.0, *addend)))
    }

    #[inline(always)]
    fn to_sum(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn affine_to_sum(addend: &Gf<B, C>) -> Self {
        routine!(B, Self::new(&C::IDENTITY)).add_affine(addend)
    }

    #[inline(always)]
    fn finish(sum: &Self, doublings: u32) -> Self {
        if doublings == 0 { *sum } else { sum.double_times(doublings) }
    }

    #[inline(always)]
    fn double_times(&self, count: u32) -> Self {
        routine!(B, {
            // A plain copy would go through memory in wider moves, which wait for the stores before.
            const SAME: Mix = Mix::new([&[(1, 0)], &[(1, 1)], &[(1, 2)], &[(1, 3)]]);
            let mut point = Self(self.0.mix(&SAME));
            for _ in 0..count {
                point = Self(C::double(point.0));
            }
            point
        })
    }

    #[inline(always)]
    fn negate_if(&self, [mask]: [Mask; 1]) -> Self {
        Self(self.0.mix_if(mask, &C::NEGATION))
    }

    #[inline(always)]
    fn zeta(&self, endomorphism: &Endomorphism) -> Self {
        routine!(B, Self(C::zeta(self.0, endomorphism)))
    }

    #[inline(always)]
    fn to_entry(&self) -> B::Lazy {
        self.0.0
    }

    #[inline(always)]
    fn from_entry(entry: &B::Lazy) -> Self {
        Self(Lazy::new(*entry))
    }

    #[inline(always)]
    fn lookup(table: &[B::Lazy], [digit]: [Digit; 1]) -> Self {
        routine!(B, {
            let found = B::lookup(table, digit.index(), &Self::new(&C::IDENTITY).to_entry());
            Self::from_entry(&found).negate_if([digit.negative])
        })
    }

    #[inline(always)]
    fn load_affine(row: &C::Row, negative: Mask) -> Gf<B, C> {
        routine!(B, C::row_addend(row).mix_if(negative, &C::ADDEND_NEGATION).reduce())
    }
}
