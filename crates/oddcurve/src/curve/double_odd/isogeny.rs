//! k P on curve e, straight from the encoding of P, for a machine with four lanes and with more.
//!
//! In Jacobian coordinates with X = b^2 and W = a, a doubling is twice the same step, an isogeny
//! of degree two: (a, b, J) -> (a^2 - 2 b^2, a^2, J a). The second time, J is also doubled. So three
//! lanes double a point, and the fourth does the squarings of the root that decoding takes. The
//! doublings need not wait for that root, since it is only a factor of J.
//!
//! Nor do they wait for additions. The points 4^i P are kept, and the wider lanes then add them
//! into four buckets by their digits, as in Yao's method.

use super::encoding::{Coordinate, quartic};
use super::point::Sum;
use super::spread::isogeny;
use super::{Curve, Point, Stored};
use crate::backend::{Lanes, Mask, Quad, Serial, U256, Word, at, per_lane, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::{InLanes, Law};
use crate::curve::model::Multiplier;
use crate::curve::mul::compact::digit;
use crate::curve::spread::Spread;
use crate::field::Gf;

/// The digits in base 4 of each half of a scalar.
const DIGITS: usize = 64;

/// A point as -E, D and F of a [`Sum`], and what the fourth lane held beside it.
type Record = [U256; 4];

/// The points 4^i P, given the lanes of P. By the last, the fourth lane has been squared 252 times.
#[inline(always)]
fn powers<B: Quad, C: Curve>(lanes: [U256; 4], records: &mut [Record; DIGITS]) {
    routine!(B, {
        let mut p = Gf::<B, C>::pack(lanes);
        for doublings in 0..2 * DIGITS - 1 {
            let halfway = isogeny::<B, C, 1>(p);
            if doublings % 2 == 0 {
                // -E = W^2 - 2X, D = W and F = J.
                records[doublings / 2] = halfway.permute_with(p, [0, 4, 6, 7]).unpack();
            }
            p = isogeny::<B, C, 2>(halfway);
        }
    });
}

/// For each of the digits 1 + mu, 3 + mu, 1 + 3 mu and 3 + 3 mu, the sum in each lane of the points
/// that have it, times their units. `factors` are what F lacks, and that times i.
#[inline(always)]
fn fill_buckets<B: Lanes<N>, C: Curve, const N: usize>(
    lanes: B,
    records: &[Record; DIGITS],
    [plain, turned]: &[U256; 2],
    halves: &[U256; 2],
) -> [[Stored<C>; N]; 4] {
    routine!(B, {
        let mut buckets: [Point<B, C>; 4] = [Law::load(lanes, [&Stored::IDENTITY; N]); 4];
        for (group, records) in records.as_chunks::<N>().0.iter().enumerate() {
            let digits: [_; N] = per_lane(|lane| digit(halves, group * N + lane));
            let factor =
                B::either::<C>(B::pack_masks(per_lane(|i| digits[i].turned)), turned, plain);
            let negative = B::pack_masks(per_lane(|i| digits[i].negative));
            let e = Gf::<B, C>::pack(per_lane(|lane| records[lane][0])).negate_if(negative);
            let d = Gf::pack(per_lane(|lane| records[lane][1]));
            let f = Gf::pack(per_lane(|lane| records[lane][2])) * Gf::new(factor);
            let mut sum = Sum { e, d, f }.extend();

            let bit = |n: u32| per_lane(|i| Mask::from_low_bit(Word::from(digits[i].index) >> n));
            let (odd, high) = (B::pack_masks(bit(0)), B::pack_masks(bit(1)));
            if group > 0 {
                let [b0, b1, b2, b3] = &buckets;
                let before =
                    Point::select(high, &Point::select(odd, b3, b2), &Point::select(odd, b1, b0));
                sum = sum.add(&before).extend();
            }
            for (bucket, is_its) in
                buckets.iter_mut().zip([!high & !odd, !high & odd, high & !odd, high & odd])
            {
                *bucket = Point::select(is_its, &sum, bucket);
            }
        }
        per_lane(|i| buckets[i].store())
    })
}

/// The sum of the lanes of each bucket.
#[inline(never)]
fn join_lanes<B: Lanes<N>, C: Curve, const N: usize>(
    lanes: B,
    buckets: &mut [[Stored<C>; N]; 4],
) -> [Stored<C>; 4] {
    let points = buckets.as_flattened_mut();
    for count in (0..N.ilog2()).rev().map(|level| 4 << level) {
        // Neighbours are in one bucket, and their sums move to the front.
        for first in (0..count).step_by(N) {
            let side = |side: usize| -> Point<B, C> {
                Law::load(lanes, per_lane::<_, N>(|lane| at(points, 2 * (first + lane) + side)))
            };
            let sums: [_; N] = side(0).add(&side(1)).extend().store();
            points[first..][..N].copy_from_slice(&sums);
        }
    }
    per_lane(|i| points[i])
}

/// The sum of the buckets times their digits.
#[inline(never)]
fn weigh<L: Law<1>>([b0, b1, b2, b3]: [L; 4], zeta: &Endomorphism) -> L {
    // The buckets whose digits have a 3 in the first half, and in the second.
    let (first, second) = (b1.plus(&b3), b2.plus(&b3));
    let all = b0.plus(&b2).plus(&first);
    L::finish(&first.add(&second.zeta(zeta)), 1).plus(&all.plus(&all.zeta(zeta)))
}

/// The encoding of k P, given that of P, and whether that is an encoding.
pub fn mul<C: Curve, S: Serial, Q: Quad, B: Lanes<N>, const N: usize>(
    (serial, quad, lanes): (S, Q, B),
    zeta: &Endomorphism,
    u: &Coordinate<C>,
    k: &Multiplier<C>,
) -> (Coordinate<C>, Mask) {
    let (u, one) = (Gf::<S, C>::new(u.0), Gf::small(1));
    let ee = quartic(&u, &one);
    let root = ee.start_root();
    // With e = n/d, 2P is (d (2 - e^2), d e^2, 2 u n). Records have -E, which -J makes up for.
    let (d, b) = (root.denominator, root.denominator * ee);
    let records = &mut [[U256::ZERO; 4]; DIGITS];
    powers::<Q, C>([(d + d - b).0, b.0, (-(u + u)).0, root.base.0], records);
    let (n, valid) = root.numerator(Gf::new(records[DIGITS - 1][3]));

    let (factors, halves) =
        ([n.0, (n * Gf::new(zeta.i)).0], zeta.split_signs(&k.half(), 2 * DIGITS));
    let buckets =
        join_lanes(lanes, &mut fill_buckets::<B, C, N>(lanes, records, &factors, &halves));
    let [product] = weigh(per_lane(|i| Spread::<Q, C>::load(quad, [&buckets[i]])), zeta).store();

    // If n/d is the odd root, all of this was for -P. One inversion tells, and gives 1/Z too.
    let product: Point<S, C> = Law::load(serial, [&product]);
    let inverse = (product.z * d).invert();
    let [normal] = product.normalize(&(inverse * d).0);
    (normal.u.negate_if((n * product.z * inverse).is_odd()), valid)
}
