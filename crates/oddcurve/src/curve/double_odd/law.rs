//! The group law as the multiplication methods use it, with one point in each lane.

use core::array::from_fn;

use super::point::Sum;
use super::{Affine, Curve, Point, Stored, StoredAffine};
use crate::backend::{Lanes, Mask, U256, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::{InLanes, Law, transfer};
use crate::curve::recode::Digit;
use crate::field::Gf;

impl<B: Lanes<N>, C: Curve, const N: usize> Law<N> for Point<B, C> {
    type Backend = B;
    type Model = C;
    type Sum = Sum<B, C>;
    type Affine = Affine<B, C>;
    type Entry = [B::Limbs; 4];

    #[inline(always)]
    fn load(_: B, points: [&Stored<C>; N]) -> Self {
        transfer!(
            B,
            N,
            Self {
                e: Gf::pack(from_fn(|lane| points[lane].e.0)),
                z: Gf::pack(from_fn(|lane| points[lane].z.0)),
                u: Gf::pack(from_fn(|lane| points[lane].u.0)),
                t: Gf::pack(from_fn(|lane| points[lane].t.0)),
            }
        )
    }

    #[inline(always)]
    fn store(&self) -> [Stored<C>; N] {
        transfer!(B, N, {
            let [e, z, u, t] = [self.e.unpack(), self.z.unpack(), self.u.unpack(), self.t.unpack()];
            from_fn(|lane| Point::from_limbs([e[lane], z[lane], u[lane], t[lane]]))
        })
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Sum<B, C> {
        self.add(other)
    }

    #[inline(always)]
    fn add_affine(&self, other: &Affine<B, C>) -> Sum<B, C> {
        self.add_affine(other)
    }

    #[inline(always)]
    fn to_sum(&self) -> Sum<B, C> {
        routine!(B, Sum { e: self.e * self.z, d: self.z, f: self.u })
    }

    #[inline(always)]
    fn affine_to_sum(affine: &Affine<B, C>) -> Sum<B, C> {
        Sum { e: affine.e, d: Gf::small(1), f: affine.u }
    }

    #[inline(always)]
    fn finish(sum: &Sum<B, C>, doublings: u32) -> Self {
        sum.double_times(doublings)
    }

    #[inline(always)]
    fn double_times(&self, count: u32) -> Self {
        self.double_times(count)
    }

    #[inline(always)]
    fn negate_if(&self, masks: [Mask; N]) -> Self {
        Self { u: self.u.negate_if(B::pack_masks(masks)), ..*self }
    }

    #[inline(always)]
    fn zeta(&self, endomorphism: &Endomorphism) -> Self {
        routine!(B, Self { u: self.u * Gf::splat(&endomorphism.i), t: -self.t, ..*self })
    }

    #[inline(always)]
    fn to_entry(&self) -> [B::Limbs; 4] {
        self.to_limbs()
    }

    #[inline(always)]
    fn from_entry(entry: &[B::Limbs; 4]) -> Self {
        Self::from_limbs(*entry)
    }

    #[inline(always)]
    fn lookup(table: &[[B::Limbs; 4]], digits: [Digit; N]) -> Self {
        routine!(B, {
            let p = Self::from_limbs(B::lookup(table, B::pack_indices(digits.map(Digit::index))));
            // A zero digit finds zeros, and the identity is (1 : 1 : 0 : 0).
            let (zero, one) = (B::pack_masks(digits.map(Digit::is_zero)), Gf::small(1));
            let (e, z) = (Gf::select(zero, one, p.e), Gf::select(zero, one, p.z));
            Self { e, z, ..p }.negate_if(digits.map(|digit| digit.negative))
        })
    }

    #[inline(always)]
    fn load_affine(entry: &[U256; 2], negative: Mask) -> Affine<B, C> {
        Self::affine(
            #[inline(always)]
            |i| B::splat::<C>(&entry[i]),
            [negative; N],
        )
    }
}

impl<B: Lanes<N>, C: Curve, const N: usize> InLanes<N> for Point<B, C> {
    #[inline(always)]
    fn affine(coordinate: impl Fn(usize) -> B::Limbs, negative: [Mask; N]) -> Affine<B, C> {
        Affine::from_limbs([coordinate(0), coordinate(1)]).negate_if(B::pack_masks(negative))
    }

    /// Of the element's two points, the one with an even e. Its u is the jq255 encoding.
    #[inline(always)]
    fn normalize(&self, inverse: &B::Limbs) -> [StoredAffine<C>; N] {
        routine!(B, {
            let (e, u) = (self.e * Gf::new(*inverse), self.u * Gf::new(*inverse));
            let odd = e.is_odd();
            Affine { e: e.negate_if(odd), u: u.negate_if(odd) }.store()
        })
    }
}
