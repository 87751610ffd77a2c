//! The group law as the multiplication methods use it, with one point in each lane.

use super::point::{Cached, Niels, Sum};
use super::{Affine, Edwards, Point};
use crate::backend::{Backend, Lanes, Mask, U256, apart, per_lane, routine};
use crate::curve::law::{InLanes, InPlace, Law, Tabled, moves};
use crate::curve::recode::Digit;
use crate::field::Gf;
use crate::profile::PROFILE;

impl<B: Lanes<N>, const N: usize> Law<N> for Point<B> {
    type Backend = B;
    type Model = Edwards;
    type Sum = Sum<B>;
    type Affine = Niels<B>;

    moves!(x, y, z, t);

    #[inline(always)]
    fn add(&self, other: &Self) -> Sum<B> {
        self.add(other)
    }

    #[inline(always)]
    fn add_affine(&self, other: &Niels<B>) -> Sum<B> {
        self.add_niels(other)
    }

    #[inline(always)]
    fn accumulate_affine(sum: &mut Sum<B>, doublings: u32, other: &Niels<B>) {
        if const { !B::FUSES } {
            *sum = sum.double_times(doublings).add_niels(other);
        } else {
            sum.double_in_place(doublings);
            sum.add_niels(other);
        }
    }

    #[inline(always)]
    fn to_sum(&self) -> Sum<B> {
        Sum { e: self.x, f: self.z, g: self.z, h: self.y }
    }

    #[inline(always)]
    fn affine_to_sum(&Niels { y_plus_x, y_minus_x, .. }: &Niels<B>) -> Sum<B> {
        let two = Gf::small(2);
        Sum { e: y_plus_x - y_minus_x, f: two, g: two, h: y_plus_x + y_minus_x }
    }

    #[inline(always)]
    fn finish(sum: &Sum<B>, doublings: u32) -> Self {
        sum.double_times(doublings)
    }

    #[inline(always)]
    fn double_times(&self, count: u32) -> Self {
        match count {
            0 => *self,
            _ => self.double().double_times(count - 1),
        }
    }

    #[inline(always)]
    fn negate_if(&self, masks: [Mask; N]) -> Self {
        let mask = B::pack_masks(masks);
        Self { x: self.x.negate_if(mask), t: self.t.negate_if(mask), ..*self }
    }

    #[inline(always)]
    fn lookup(table: &[[B::Limbs; 4]], digits: [Digit; N]) -> Self {
        let (index, zero, negative) = Digit::pack::<B, N>(digits);
        routine!(B, {
            let Self { x, mut y, mut z, t } = Self::from_limbs(B::lookup(table, index));
            // A zero digit finds zeros, and the identity is (0 : 1 : 1 : 0).
            B::one_if_blank::<Edwards>(zero, &mut y.0);
            B::one_if_blank::<Edwards>(zero, &mut z.0);
            Self { x: x.negate_if(negative), y, z, t: t.negate_if(negative) }
        })
    }

    #[inline(always)]
    fn load_affine([plus, minus, twice_dxy]: &[U256; 3], negative: Mask) -> Niels<B> {
        let negative = B::pack_masks([negative; N]);
        Niels {
            y_plus_x: Gf::new(B::either::<Edwards>(negative, minus, plus)),
            y_minus_x: Gf::new(B::either::<Edwards>(negative, plus, minus)),
            twice_dxy: B::with_splat::<Edwards, _>(
                twice_dxy,
                #[inline(always)]
                |t| Gf::new(B::negate_if::<Edwards>(t, negative)),
            ),
        }
    }
}

impl<B: Lanes<N>, const N: usize> InLanes<N> for Point<B> {
    type Summand = Tabled<Self, N>;

    #[inline(always)]
    fn summand(
        coordinate: impl Fn(usize) -> B::Limbs,
        negative: Option<B::Mask>,
    ) -> Tabled<Self, N> {
        Tabled(signed(coordinate, negative.unwrap_or(B::mask_of_bits(0))))
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn to_summands(&self, inverse: &B::Limbs) -> [[U256; 3]; N] {
        routine!(B, {
            let (x, y) = (self.x * Gf::new(*inverse), self.y * Gf::new(*inverse));
            let (plus, minus) = ((y + x).unpack(), (y - x).unpack());
            let twice_dxy = (x * y * Gf::splat(&super::TWICE_D)).unpack();
            per_lane(|lane| [plus[lane], minus[lane], twice_dxy[lane]])
        })
    }

    #[inline(always)]
    fn affine(coordinate: impl Fn(usize) -> B::Limbs, negative: [Mask; N]) -> Niels<B> {
        signed(coordinate, B::pack_masks(negative))
    }

    #[inline(always)]
    fn scan(table: &[[B::Limbs; 4]], index: B::Index, negative: B::Mask) -> Self {
        let Self { x, y, z, t } = Self::from_limbs(B::lookup(table, index));
        Self { x: x.negate_if(negative), y, z, t: t.negate_if(negative) }
    }

    #[inline(always)]
    fn normalize(&self, inverse: &B::Limbs) -> [Affine; N] {
        routine!(B, {
            let (x, y) =
                (B::mul::<Edwards>(&self.x.0, inverse), B::mul::<Edwards>(&self.y.0, inverse));
            let (x, y) = (B::unpack::<Edwards>(&x), B::unpack::<Edwards>(&y));
            per_lane(|lane| Affine { x: Gf::new(x[lane]), y: Gf::new(y[lane]) })
        })
    }
}

impl<B: Lanes<N>, const N: usize> InPlace<N> for Point<B> {
    type Cached = Cached<B>;

    #[inline(always)]
    fn identity() -> Sum<B> {
        Sum { e: Gf::small(0), f: Gf::small(1), g: Gf::small(1), h: Gf::small(1) }
    }

    #[inline(always)]
    fn blank() -> Cached<B> {
        let z = Gf::splat(&U256::ZERO);
        Cached { numerators: Niels { y_plus_x: z, y_minus_x: z, twice_dxy: z }, z }
    }

    #[inline(always)]
    fn cache(sum: &Sum<B>) -> Cached<B> {
        sum.extend().cached()
    }

    #[inline(always)]
    fn accumulate_cached(sum: &mut Sum<B>, doublings: u32, other: &Cached<B>) {
        sum.double_in_place(doublings);
        sum.add_cached(other);
    }

    #[inline(always)]
    fn accumulate_row(sum: &mut Sum<B>, doublings: u32, row: &[U256; 3]) {
        sum.double_in_place(doublings);
        if const { B::FUSES && !PROFILE.spare_flash } {
            // One product more, but a verifier then needs one formula less.
            sum.add_cached(&apart!(Cached { numerators: splat(row), z: Gf::small(1) }));
        } else {
            sum.add_niels(&splat(row));
        }
    }

    #[inline(always)]
    fn negate_sum(sum: &mut Sum<B>) {
        sum.e.0 = B::negate_if::<Edwards>(&sum.e.0, B::pack_masks([!Mask::FALSE; N]));
    }
}

#[inline(always)]
fn signed<B: Backend>(coordinate: impl Fn(usize) -> B::Limbs, negative: B::Mask) -> Niels<B> {
    let (plus, minus) = (Gf::new(coordinate(0)), Gf::new(coordinate(1)));
    Niels {
        y_plus_x: Gf::select(negative, minus, plus),
        y_minus_x: Gf::select(negative, plus, minus),
        twice_dxy: Gf::new(coordinate(2)).negate_if(negative),
    }
}

#[inline(always)]
fn splat<B: Lanes<N>, const N: usize>([plus, minus, twice_dxy]: &[U256; 3]) -> Niels<B> {
    Niels {
        y_plus_x: Gf::splat(plus),
        y_minus_x: Gf::splat(minus),
        twice_dxy: Gf::splat(twice_dxy),
    }
}
