//! The formulas have no exceptional case: they are run on every pair of points of tiny curves.
//!
//! Each tiny curve has a real curve's equation, over a field in which the same constants are
//! non-squares. That is all that the proofs of completeness use.

use core::array::from_fn;

use super::textbook::{Field, N, Point, Textbook};
use crate::backend::testing::tiny::{self, Residues, SERIAL};
use crate::backend::{Mask, U256, Word};
use crate::curve::double_odd::{self, Curve, CurveE, CurveS, ladder};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};

/// How a model writes the points of a textbook curve.
pub trait Coordinates: Model {
    /// The coordinates in their stored order, with Z = 1.
    fn affine(curve: &Textbook, p: Point) -> [i64; 4];
    fn row(curve: &Textbook, p: Point) -> Self::Row;
    fn from_limbs(limbs: [U256; 4]) -> Self::Stored;
    fn to_limbs(point: Self::Stored) -> [U256; 4];
}

pub fn limbs(curve: &Textbook, value: i64) -> U256 {
    U256::from_word(value.rem_euclid(curve.field.q) as Word)
}

pub fn value(limbs: &U256) -> i64 {
    limbs.lane(0).into()
}

pub fn scaled<M: Coordinates>(curve: &Textbook, p: Point, z: i64) -> M::Stored {
    M::from_limbs(M::affine(curve, p).map(|coordinate| limbs(curve, z * coordinate)))
}

/// All four coordinates must be right, and Z must not be zero.
#[track_caller]
pub fn assert_is<M: Coordinates>(curve: &Textbook, [actual]: [M::Stored; 1], expected: Point) {
    let z = value(M::z(&actual));
    let actual = M::to_limbs(actual).map(|coordinate| curve.field.div(value(&coordinate), z));
    let expected = M::affine(curve, expected).map(|value| value.rem_euclid(curve.field.q));
    assert_eq!(actual, expected, "modulo {}", curve.field.q);
}

/// A run of doublings may add `offset`. Returns the number of pairs.
fn every_pair<L: Law<1, Model: Coordinates>>(
    backend: L::Backend,
    curve: &Textbook,
    offset: Point,
) -> usize {
    let (points, mut rng) = (curve.points(), fastrand::Rng::with_seed(2));
    let mut load = |p| L::load(backend, [&scaled::<L::Model>(curve, p, rng.i64(1..curve.field.q))]);
    let doubled = |p, n| curve.add(curve.double_times(p, n), offset.filter(|_| n > 0));
    let check = |actual: L, expected| assert_is::<L::Model>(curve, actual.store(), expected);
    for &p in &points {
        let (ours, row) = (load(p), L::Model::row(curve, p));
        let [affine, opposite] = [Mask::FALSE, !Mask::FALSE].map(|sign| L::load_affine(&row, sign));
        check(ours.negate_if([!Mask::FALSE]), curve.neg(p));
        for n in 0..6 {
            check(ours.double_times(n), doubled(p, n));
            check(L::finish(&ours.to_sum(), n), doubled(p, n));
            check(L::finish(&L::affine_to_sum(&affine), n), doubled(p, n));
        }
        for &q in &points {
            let (other, sum) = (load(q), curve.add(p, q));
            let (mut full, mixed) = (ours.add(&other), other.add_affine(&affine));
            for n in 0..3 {
                check(L::finish(&full, n), doubled(sum, n));
                check(L::finish(&mixed, n), doubled(sum, n));
            }
            L::accumulate_affine(&mut full, 0, &opposite);
            check(L::finish(&full, 0), q);
        }
    }
    points.len().pow(2)
}

fn both_layouts<M: Coordinates>(curve: &Textbook, offset: Point) -> usize {
    every_pair::<M::Spread<_>>(tiny::QUAD, curve, None);
    every_pair::<M::Points<_, 1>>(SERIAL, curve, offset)
}

impl<C: Curve> Coordinates for C {
    fn affine(&Textbook { ref field, a, b, .. }: &Textbook, p: Point) -> [i64; 4] {
        let (e, u) = match p {
            None => (1, 0),
            N => (-1, 0),
            Some((x, y)) => (field.div(x * x - b, x * x + a * x + b), field.div(x, y)),
        };
        [e, 1, u, u * u]
    }

    fn row(curve: &Textbook, p: Point) -> [U256; 2] {
        from_fn(|i| limbs(curve, Self::affine(curve, p)[2 * i]))
    }

    fn from_limbs(limbs: [U256; 4]) -> Self::Stored {
        double_odd::Point::from_limbs(limbs)
    }

    fn to_limbs(point: Self::Stored) -> [U256; 4] {
        point.to_limbs()
    }
}

/// Makes the formulas of `C` describe `curve`. Returns the square root of -1, if there is one.
pub fn enter<C: Curve>(curve: &Textbook) -> i64 {
    let i = curve.field.sqrt(-1).unwrap_or(0);
    let mut constants = std::vec![(C::B, curve.b.rem_euclid(curve.field.q) as u32)];
    constants.extend(<C as Curve>::ENDOMORPHISM.map(|zeta| (zeta.i, i as u32)));
    tiny::set_field(curve.field.q as u32, &constants);
    i
}

pub fn like_e() -> impl Iterator<Item = Textbook> {
    Field::all(110, 5, 8).map(|field| Textbook { field, a: 0, b: -2, c: 1 })
}

pub fn like_s() -> impl Iterator<Item = Textbook> {
    Field::all(110, 3, 8).map(|field| Textbook { a: -1, b: field.div(1, 2), c: 1, field })
}

/// Returns the number of pairs.
fn double_odd<C: Curve>(curve: &Textbook) -> usize {
    let (field, points) = (&curve.field, curve.points());
    assert_eq!(points.len() % 4, 2);
    let (i, zeta) = (enter::<C>(curve), <C as Curve>::ENDOMORPHISM);

    let stored = |p| scaled::<C>(curve, p, 2);
    let load = |p| <double_odd::Point<_, C> as Law<1>>::load(SERIAL, [&stored(p)]);
    for &p in &points {
        assert_eq!(load(p).is_identity().is_set_vartime(), p.is_none() || p == N);
        for &q in &points {
            assert_eq!(load(p).equals(&load(q)).is_set_vartime(), q == p || q == curve.add(p, N));
        }
        if let Some(zeta) = &zeta {
            let image = p.map(|(x, y)| ((field.q - x) % field.q, i * y % field.q));
            assert_is::<C>(curve, Law::<1>::zeta(&load(p), zeta).store(), image);
            {
                let spread = <<C as Model>::Spread<_>>::load(tiny::QUAD, [&stored(p)]);
                assert_is::<C>(curve, spread.zeta(zeta).store(), image);
            }
        }
    }

    // The ladder takes 255 steps however small the curve is. It runs on half of its multiplier.
    for p in points.into_iter().filter(|&p| p.is_some() && p != N && field.q < 60) {
        let point = double_odd::Affine::from_limbs(C::row(curve, p));
        for (k, product) in curve.even_multiples(p) {
            let u = ladder::mul::<_, C>(SERIAL, &point, &Multiplier::<C>::from_u128(k.into()));
            let [e, expected] = C::row(curve, product).each_ref().map(value);
            let expected = if e % 2 == 0 { expected } else { (field.q - expected) % field.q };
            assert_eq!(value(&u.0), expected, "{k} times {p:?} modulo {}", field.q);
        }
    }
    both_layouts::<C>(curve, N.filter(|_| C::DOUBLING_ADDS_N))
}

#[test]
fn curve_e() {
    assert_eq!(like_e().map(|curve| double_odd::<CurveE>(&curve)).sum::<usize>(), 39904);
}

#[test]
fn curve_s() {
    assert_eq!(like_s().map(|curve| double_odd::<CurveS>(&curve)).sum::<usize>(), 27644);
}

#[cfg(curve25519)]
mod curve25519 {
    use super::*;
    use crate::curve::edwards::{self, D, Edwards};

    /// The d of the Edwards form of a Montgomery curve whose c is -(a + 2).
    fn d(curve: &Textbook) -> i64 {
        curve.field.div(2 - curve.a, 2 + curve.a)
    }

    impl Coordinates for Edwards {
        fn affine(Textbook { field, .. }: &Textbook, p: Point) -> [i64; 4] {
            let (x, y) = match p {
                None => (0, 1),
                N => (0, -1),
                Some((u, v)) => (field.div(u, v), field.div(u - 1, u + 1)),
            };
            [x, y, 1, x * y]
        }

        fn row(curve: &Textbook, p: Point) -> [U256; 3] {
            let [x, y, _, t] = Self::affine(curve, p);
            [y + x, y - x, 2 * d(curve) * t].map(|value| limbs(curve, value))
        }

        fn from_limbs(limbs: [U256; 4]) -> edwards::Stored {
            edwards::Point::from_limbs(limbs)
        }

        fn to_limbs(point: edwards::Stored) -> [U256; 4] {
            point.to_limbs()
        }
    }

    /// Curve25519's equation over the fields where -1 is a square and d is not.
    fn curves(most: i64) -> impl Iterator<Item = Textbook> {
        let curve = |field| Textbook { field, a: 486662, b: 1, c: -486664 };
        let complete = |curve: &Textbook| curve.field.sqrt(-121665 * 121666).is_none();
        Field::all(most, 1, 4).map(curve).filter(complete)
    }

    #[test]
    fn edwards() {
        let pairs = curves(110).map(|curve| {
            let d = d(&curve) as u32;
            tiny::set_field(curve.field.q as u32, &[(D, d), (D.shl(1), 2 * d)]);
            both_layouts::<Edwards>(&curve, None)
        });
        assert_eq!(pairs.sum::<usize>(), 28608);
    }

    /// Every u is on the curve or on its twist. Infinity comes out as u = 0.
    #[cfg(feature = "x25519")]
    #[test]
    fn montgomery() {
        use crate::curve::montgomery;
        let twist = |curve: Textbook| Textbook { c: curve.c * d(&curve), ..curve };
        let mut products = 0;
        for curve in curves(55).chain(curves(55).map(twist)) {
            tiny::set_field(curve.field.q as u32, &[]);
            // P and -P have the same u.
            for (u, v) in curve.points().into_iter().flatten().filter(|p| 2 * p.1 < curve.field.q) {
                for (k, product) in curve.even_multiples(Some((u, v))) {
                    let (u, k) = (&limbs(&curve, u), &U256::from_word(k as Word));
                    let check = |[x, z]: [U256; 2]| {
                        let affine =
                            (value(&z) != 0).then(|| curve.field.div(value(&x), value(&z)));
                        assert_eq!(affine, product.map(|(u, _)| u), "modulo {}", curve.field.q);
                    };
                    check(montgomery::ladder::mul(SERIAL, [u], k)[0]);
                    check(montgomery::spread::mul(tiny::QUAD, u, k));
                    products += 1;
                }
            }
        }
        assert_eq!(products, 1254);
    }
}
