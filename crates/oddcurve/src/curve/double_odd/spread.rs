//! One point spread across lanes, so that an addition is two vector products in a row.

use super::{Curve, Stored};
use crate::backend::{Mask, Mix, Modulus, Parallel, U256, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::Law;
use crate::curve::recode::Digit;
use crate::field::Gf;

const E: u8 = 0;
const Z: u8 = 1;
const U: u8 = 2;
const T: u8 = 3;

/// Extended coordinates in the lanes `E`, `Z`, `U` and `T`. The other lanes hold anything.
#[derive(Clone, Copy)]
pub struct Spread<B: Parallel, C>(Gf<B, C>);

impl<B: Parallel, C: Curve> Spread<B, C> {
    #[inline(always)]
    fn lanes([e, z, u, t]: [U256; 4]) -> Gf<B, C> {
        Gf::pack([e, z, u, t, e, z, u, t])
    }

    /// The formula of [`Point::add`](super::Point::add), with F and H as sums of two products.
    /// It doubles too, as a doubling's own formula would also take two products in a row.
    #[inline(always)]
    fn sum(self, other: Self) -> Self {
        const PE: u8 = 0;
        const PZ: u8 = 1;
        const PU: u8 = 2;
        const PT: u8 = 3;
        let left = self.0.permute([E, Z, U, T, E, U, Z, T]);
        let right = other.0.permute([E, Z, U, T, U, E, T, Z]);
        let middle = left.mul_lazy(right).mix(
            &const {
                Mix::new(&[
                    &[(1, PZ), (C::B_PRIME, PT)],
                    &[(1, PZ), (-C::B_PRIME, PT)],
                    &[(1, PU)],
                    &[(1, PE), (C::A_PRIME, PU)],
                    &[(1, 4), (1, 5)],
                    &[(1, 6), (1, 7)],
                ])
            },
        );

        const S: u8 = 0;
        const D: u8 = 1;
        const FACTOR: u8 = 3;
        const F: u8 = 4;
        const H: u8 = 5;
        let middle = middle.reduce();
        let left = middle.permute([S, D, D, F, PU, S, S, S]);
        let right = middle.permute([FACTOR, D, F, F, H, S, S, S]);
        // Z, U and T are in place. E = (Pz + b' Pt)(Pe + a' Pu) + 2 b' Pu H.
        let sum = left.mul_lazy(right).mix(&const { Mix::new(&[&[(1, 0), (2 * C::B_PRIME, 4)]]) });
        Self(sum.reduce())
    }
}

impl<B: Parallel, C: Curve> Law<1> for Spread<B, C> {
    type Backend = B;
    type Order = C::Order;
    type Stored = Stored<C>;
    type Sum = Self;
    type Affine = Self;
    type Entry = [B::Limbs; 1];

    const IDENTITY: Stored<C> = Stored::IDENTITY;
    const ENDOMORPHISM: Option<Endomorphism> = C::ENDOMORPHISM;

    #[inline(always)]
    fn load(_: B, [point]: [&Stored<C>; 1]) -> Self {
        routine!(B, Self(Self::lanes(point.to_limbs())))
    }

    #[inline(always)]
    fn store(&self) -> [Stored<C>; 1] {
        let [e, z, u, t, ..] = routine!(B, self.0.unpack());
        [Stored::from_limbs([e, z, u, t])]
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        routine!(B, self.sum(*other))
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
                point = point.sum(point);
            }
            point
        })
    }

    #[inline(always)]
    fn negate_if(&self, [mask]: [Mask; 1]) -> Self {
        let only_u = core::array::from_fn(|lane| if lane == U.into() { mask } else { Mask::FALSE });
        Self(self.0.negate_if(B::pack_masks(only_u)))
    }

    #[inline(always)]
    fn zeta(&self, endomorphism: &Endomorphism) -> Self {
        let minus_one = C::VALUE.wrapping_sub(&U256::ONE);
        routine!(B, Self(self.0 * Self::lanes([U256::ONE, U256::ONE, endomorphism.i, minus_one])))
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
            let identity = Self::lanes(Self::IDENTITY.to_limbs());
            let zero = B::pack_masks([digit.is_zero(); 8]);
            Self(Gf::select(zero, identity, found.0)).negate_if([digit.negative])
        })
    }

    #[inline(always)]
    fn load_affine(&[e, u]: &[U256; 2], negative: Mask) -> Self {
        routine!(B, {
            let factors = Self::lanes([e, U256::ONE, u, u]);
            Self(factors * factors.permute([Z, Z, Z, U, Z, Z, Z, Z])).negate_if([negative])
        })
    }
}
