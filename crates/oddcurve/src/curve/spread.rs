//! One point spread across lanes, so that an addition is two vector products in a row.

use super::endomorphism::Endomorphism;
use super::law::Law;
use super::model::Model;
use super::recode::Digit;
use crate::backend::{Mask, Parallel, Prime, U256, routine};
use crate::field::Gf;

/// A model's formulas on four coordinates in the first four lanes. The other lanes hold anything.
pub trait Formulas: Model {
    /// One bit for each coordinate that changes sign with the point.
    const ODD_LANES: u8;

    fn coordinates(point: &Self::Stored) -> [U256; 4];
    fn from_coordinates(coordinates: [U256; 4]) -> Self::Stored;
    fn from_row<B: Parallel>(row: &Self::Row) -> Gf<B, Self>;
    fn add<B: Parallel>(p: Gf<B, Self>, q: Gf<B, Self>) -> Gf<B, Self>;
    fn double<B: Parallel>(p: Gf<B, Self>) -> Gf<B, Self>;

    /// The image under the model's endomorphism, if it has one.
    #[inline(always)]
    fn zeta<B: Parallel>(p: Gf<B, Self>, _: &Endomorphism) -> Gf<B, Self> {
        p
    }
}

/// Four values in the first four lanes.
#[inline(always)]
pub fn lanes<B: Parallel, P: Prime>([a, b, c, d]: [U256; 4]) -> Gf<B, P> {
    Gf::pack([a, b, c, d, a, b, c, d])
}

#[derive(Clone, Copy)]
pub struct Spread<B: Parallel, C>(Gf<B, C>);

impl<B: Parallel, C: Formulas> Law<1> for Spread<B, C> {
    type Backend = B;
    type Model = C;
    type Sum = Self;
    type Affine = Self;
    type Entry = [B::Limbs; 1];

    #[inline(always)]
    fn load(_: B, [point]: [&C::Stored; 1]) -> Self {
        routine!(B, Self(lanes(C::coordinates(point))))
    }

    #[inline(always)]
    fn store(&self) -> [C::Stored; 1] {
        let [a, b, c, d, ..] = routine!(B, self.0.unpack());
        [C::from_coordinates([a, b, c, d])]
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        routine!(B, Self(C::add(self.0, other.0)))
    }

    #[inline(always)]
    fn add_affine(&self, other: &Self) -> Self {
        self.add(other)
    }

    #[inline(always)]
    fn to_sum(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn affine_to_sum(affine: &Self) -> Self {
        *affine
    }

    #[inline(always)]
    fn finish(sum: &Self, doublings: u32) -> Self {
        if doublings == 0 { *sum } else { sum.double_times(doublings) }
    }

    #[inline(always)]
    fn double_times(&self, count: u32) -> Self {
        routine!(B, {
            let mut point = *self;
            for _ in 0..count {
                point = Self(C::double(point.0));
            }
            point
        })
    }

    #[inline(always)]
    fn negate_if(&self, [mask]: [Mask; 1]) -> Self {
        let odd = |lane: usize| if (C::ODD_LANES >> lane) & 1 == 1 { mask } else { Mask::FALSE };
        Self(self.0.negate_if(B::pack_masks(core::array::from_fn(odd))))
    }

    #[inline(always)]
    fn zeta(&self, endomorphism: &Endomorphism) -> Self {
        routine!(B, Self(C::zeta(self.0, endomorphism)))
    }

    #[inline(always)]
    fn to_entry(&self) -> [B::Limbs; 1] {
        [self.0.0]
    }

    #[inline(always)]
    fn from_entry(&[limbs]: &[B::Limbs; 1]) -> Self {
        Self(Gf::new(limbs))
    }

    #[inline(always)]
    fn lookup(table: &[[B::Limbs; 1]], [digit]: [Digit; 1]) -> Self {
        routine!(B, {
            let found = Self::from_entry(&B::lookup(table, B::pack_indices([digit.index(); 8])));
            let identity = lanes(C::coordinates(&C::IDENTITY));
            let zero = B::pack_masks([digit.is_zero(); 8]);
            Self(Gf::select(zero, identity, found.0)).negate_if([digit.negative])
        })
    }

    #[inline(always)]
    fn load_affine(row: &C::Row, negative: Mask) -> Self {
        routine!(B, Self(C::from_row(row)).negate_if([negative]))
    }
}
