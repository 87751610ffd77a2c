//! The group law as the multiplication methods use it, with one point in each lane.

use super::point::Sum;
use super::{Affine, Curve, Point, StoredAffine};
use crate::backend::{Lanes, Mask, U256, apart, per_lane, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::{InLanes, InPlace, Law, double_and_add, moves};
use crate::curve::recode::{Digit, GaussianDigit};
use crate::field::Gf;
use crate::profile::PROFILE;

impl<B: Lanes<N>, C: Curve, const N: usize> Law<N> for Point<B, C> {
    type Backend = B;
    type Model = C;
    type Sum = Sum<B, C>;
    type Affine = Affine<B, C>;

    moves!(e, z, u, t);

    #[inline(always)]
    fn add(&self, other: &Self) -> Sum<B, C> {
        self.add(other)
    }

    #[inline(always)]
    fn add_affine(&self, other: &Affine<B, C>) -> Sum<B, C> {
        self.add_affine(other)
    }

    /// One fused formula is faster than two, where there is flash to spare for it.
    #[inline(always)]
    fn accumulate_affine(sum: &mut Sum<B, C>, doublings: u32, other: &Affine<B, C>) {
        match doublings {
            0 if const { B::FUSES && PROFILE.spare_flash } => sum.add_affine(other),
            _ => double_and_add::<Self, N>(
                sum,
                doublings,
                #[inline(always)]
                |p| p.add_affine(other),
            ),
        }
    }

    #[inline(always)]
    fn to_sum(&self) -> Sum<B, C> {
        routine!(B, Sum { e: &self.e * &self.z, d: self.z, f: self.u })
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
        Self { u: Gf::new(B::negate_if::<C>(&self.u.0, B::pack_masks(masks))), ..*self }
    }

    #[inline(always)]
    fn zeta(&self, endomorphism: &Endomorphism) -> Self {
        routine!(B, Self { u: self.u * Gf::splat(&endomorphism.i), t: -self.t, ..*self })
    }

    #[inline(always)]
    fn lookup(table: &[[B::Limbs; 4]], digits: [Digit; N]) -> Self {
        let (index, zero, negative) = Digit::pack::<B, N>(digits);
        routine!(B, {
            let [e, z, u, t] = &mut B::lookup(table, index);
            // A zero digit finds zeros, and the identity is (1 : 1 : 0 : 0).
            B::one_if_blank::<C>(zero, e);
            B::one_if_blank::<C>(zero, z);
            Self {
                e: Gf::new(B::negate_if::<C>(e, negative)),
                z: Gf::new(*z),
                u: Gf::new(*u),
                t: Gf::new(*t),
            }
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
    type Summand = Self;

    /// (x^2 - b : x^2 + a x + b : y : x), whose Z is never zero.
    #[inline(always)]
    fn summand(coordinate: impl Fn(usize) -> B::Limbs, negative: Option<B::Mask>) -> Self {
        let (x, y) = (Gf::new(coordinate(0)), Gf::new(coordinate(1)));
        let (xx, b) = (x.square_lazy(), Gf::splat(&C::B));
        let (e, z) = ((xx - b).reduce(), (xx + b).plus(C::A, x.lazy()).reduce());
        let u = if let Some(negative) = negative { y.negate_if(negative) } else { y };
        Self { e, z, u, t: x }
    }

    /// x = (Z + E - a T)/2T, and y = x U/T. The neutral element becomes N = (0, 0).
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn to_summands(&self, inverse: &B::Limbs) -> [[U256; 2]; N] {
        routine!(B, {
            let inverse = Gf::new(*inverse);
            let x = (self.z.lazy() + self.e).plus(-C::A, self.t.lazy()).reduce() * inverse;
            let (x, y) = (x.unpack(), ((x + x) * self.u * inverse).unpack());
            per_lane(|lane| [x[lane], y[lane]])
        })
    }

    #[inline(always)]
    fn affine(coordinate: impl Fn(usize) -> B::Limbs, negative: [Mask; N]) -> Affine<B, C> {
        let u = B::negate_if::<C>(&coordinate(1), B::pack_masks(negative));
        Affine { e: Gf::new(coordinate(0)), u: Gf::new(u) }
    }

    #[inline(always)]
    fn scan(table: &[[B::Limbs; 4]], index: B::Index, negative: B::Mask) -> Self {
        let found = Self::from_limbs(B::lookup(table, index));
        Self { u: found.u.negate_if(negative), ..found }
    }

    #[inline(always)]
    fn lookup_turned(
        table: &[[B::Limbs; 4]],
        digits: [GaussianDigit; N],
        zeta: &Endomorphism,
    ) -> Self {
        // Outside the routine, this overlaps with the vector work before it.
        let index = B::pack_indices(per_lane(|i| digits[i].index));
        let turned = B::pack_masks(per_lane(|i| digits[i].turned));
        let negative = B::pack_masks(per_lane(|i| digits[i].negative));
        routine!(B, {
            let [e, z, u, t] = &B::lookup(table, index);
            Self {
                e: Gf::new(B::negate_if::<C>(e, negative)),
                z: Gf::new(*z),
                u: turn(u, turned, zeta),
                t: Gf::new(B::negate_if::<C>(t, turned)),
            }
        })
    }

    #[inline(always)]
    fn load_turned([e, u]: &[U256; 2], digit: GaussianDigit, zeta: &Endomorphism) -> Affine<B, C> {
        let (turned, negative) =
            (B::pack_masks([digit.turned; N]), B::pack_masks([digit.negative; N]));
        Affine {
            e: B::with_splat::<C, _>(e, |e| Gf::new(B::negate_if::<C>(e, negative))),
            u: B::with_splat::<C, _>(u, |u| turn(u, turned, zeta)),
        }
    }

    /// Of the element's two points, the one with an even e. Its u is the jq255 encoding.
    #[inline(always)]
    fn normalize(&self, inverse: &B::Limbs) -> [StoredAffine<C>; N] {
        routine!(B, {
            let (e, u) = (B::mul::<C>(&self.e.0, inverse), B::mul::<C>(&self.u.0, inverse));
            let odd = B::is_odd::<C>(&e);
            apart!({
                let (e, u) = (B::negate_if::<C>(&e, odd), B::negate_if::<C>(&u, odd));
                Affine::<B, C> { e: Gf::new(e), u: Gf::new(u) }.store()
            })
        })
    }
}

impl<B: Lanes<N>, C: Curve, const N: usize> InPlace<N> for Point<B, C> {
    type Cached = Self;

    #[inline(always)]
    fn identity() -> Sum<B, C> {
        Sum { e: Gf::small(1), d: Gf::small(1), f: Gf::small(0) }
    }

    #[inline(always)]
    fn blank() -> Self {
        Self::from_limbs([B::splat::<C>(&U256::ZERO); 4])
    }

    #[inline(always)]
    fn cache(sum: &Sum<B, C>) -> Self {
        sum.extend()
    }

    #[inline(always)]
    fn accumulate_cached(sum: &mut Sum<B, C>, doublings: u32, other: &Self) {
        double_and_add::<Self, N>(sum, doublings, |total| total.add(other));
    }

    #[inline(always)]
    fn accumulate_row(sum: &mut Sum<B, C>, doublings: u32, [e, u]: &[U256; 2]) {
        let row = || Affine { e: Gf::splat(e), u: Gf::splat(u) };
        double_and_add::<Self, N>(sum, doublings, |total| total.add_affine(&row()));
    }

    #[inline(always)]
    fn negate_sum(sum: &mut Sum<B, C>) {
        sum.f.0 = B::negate_if::<C>(&sum.f.0, B::pack_masks([!Mask::FALSE; N]));
    }

    #[inline(always)]
    fn turn_sum(sum: &mut Sum<B, C>, zeta: &Endomorphism) {
        sum.f.0 = B::with_splat::<C, _>(&zeta.i, |i| B::mul::<C>(&sum.f.0, i));
    }
}

/// u, or if `turned` i u. A digit's sign goes on e, since (-e, u) and (e, -u) are the same element.
#[inline(always)]
fn turn<B: Lanes<N>, C: Curve, const N: usize>(
    u: &B::Limbs,
    turned: B::Mask,
    zeta: &Endomorphism,
) -> Gf<B, C> {
    Gf::new(B::mul::<C>(u, &B::either::<C>(turned, &zeta.i, &U256::ONE)))
}
