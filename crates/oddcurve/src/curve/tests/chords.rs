//! Chords on tiny curves, where points meet so often that every way of giving up is taken.

use core::cell::Cell;
use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::completeness::{assert_is, enter, like_e, like_s, limbs, scaled, value};
use super::textbook::{N, Point, Textbook};
use crate::backend::testing::tiny::{SERIAL, Tiny};
use crate::backend::{Mask, U256, Word};
use crate::curve::double_odd::{self, Curve, CurveE, CurveS};
use crate::curve::law::{InLanes, Law};
use crate::curve::model::Multiplier;
use crate::curve::mul::chords::{Chord, FEWEST, Sums, invert_runs_vartime, of_rows};
use crate::curve::mul::sorted::Products;
use crate::field::Gf;

type Small = Tiny<U256>;
type Ours<C> = double_odd::Point<Small, C>;

fn finite(curve: &Textbook) -> Vec<Point> {
    curve.points().into_iter().filter(Option::is_some).collect()
}

fn row(curve: &Textbook, p: Point) -> [U256; 2] {
    <[i64; 2]>::from(p.unwrap()).map(|coordinate| limbs(curve, coordinate))
}

fn every_pair<C: Curve>(curve: &Textbook) {
    enter::<C>(curve);
    let term = |p| of_rows::<Small, C, 1>([row(curve, p)], Mask::FALSE);
    let mut chords = 0;
    for p in finite(curve) {
        assert_is::<C>(curve, Law::<1>::store(&term(p).to_summand::<Ours<C>, 1>()), p);
        let ours = <Ours<C> as Law<1>>::load(SERIAL, [&scaled::<C>(curve, p, 3)]);
        let [summand] = InLanes::<1>::to_summands(&ours, &(ours.t + ours.t).invert().0);
        assert_eq!(summand.each_ref().map(value), row(curve, p).each_ref().map(value));

        for q in finite(curve) {
            let (mut chord, mut runs) = ([Chord::<Small, C>::blank()], Gf::small(2));
            chord[0].point = term(p).to_unsigned_xy();
            let (x, y) = term(q).to_xy();
            chord[0].aim(x, y, &mut runs);
            let inverse = invert_runs_vartime(runs);
            assert_eq!(inverse.is_some(), q != p && q != curve.neg(p));
            if let Some(inverse) = inverse {
                Chord::land(&mut chord, inverse);
                let [x, y] = chord[0].point.map(|coordinate| value(&coordinate.0));
                assert_eq!(Some((x, y)), curve.add(p, q));
                chords += 1;
            }
        }
    }
    // Each point lacks a chord to itself and to its opposite, and N is its own opposite.
    let count = finite(curve).len();
    assert_eq!(chords, count * (count - 2) + 1);
}

#[test]
fn every_chord() {
    like_e().for_each(|curve| every_pair::<CurveE>(&curve));
    like_s().for_each(|curve| every_pair::<CurveS>(&curve));
}

/// Counts in `ends` the sums that were given up at once, given up later, and never given up.
fn sums<C: Curve>(curve: &Textbook, ends: &mut [usize; 3]) {
    enter::<C>(curve);
    let (points, mut rng) = (finite(curve), Rng::with_seed(4));
    for _ in 0..50 {
        let (count, terms) = (rng.usize(10..24), rng.usize(2..9));
        let any = |_| (points[rng.usize(..points.len())], rng.bool());
        let all: Vec<_> = (0..count * terms).map(any).collect();
        let term = |sum: usize, i: usize| {
            let (p, negative) = all[sum * terms + i];
            of_rows::<Small, C, 1>([row(curve, p)], Mask::from_low_bit(Word::from(negative)))
        };
        let mut chords = vec![Chord::<Small, C>::blank(); rng.usize(20..80)];
        let mut sums = Sums::new(&mut chords, [count, terms], term);
        let (rounds, refused) = (Cell::new(0), Cell::new(false));
        sums.shorten(FEWEST, |runs| {
            rounds.set(rounds.get() + 1);
            let inverse = invert_runs_vartime(runs);
            refused.set(inverse.is_none());
            inverse
        });
        if rounds.get() > 0 {
            ends[if refused.get() { rounds.get().min(2) - 1 } else { 2 }] += 1;
        }
        for (sum, terms) in all.chunks(terms).enumerate() {
            let signed = |&(p, negative)| if negative { curve.neg(p) } else { p };
            let expected = terms.iter().map(signed).fold(None, |p, q| curve.add(p, q));
            let parts = (0..sums.parts()).map(|part| sums.part(sum, part));
            let total = parts.reduce(|p, q| Law::<1>::plus(&p, &q)).unwrap();
            assert_is::<C>(curve, Law::<1>::store(&total), expected);
        }
    }
}

#[test]
fn sums_are_right_wherever_chords_give_up() {
    let mut ends = [0; 3];
    like_e().for_each(|curve| sums::<CurveE>(&curve, &mut ends));
    like_s().for_each(|curve| sums::<CurveS>(&curve, &mut ends));
    assert!(ends.iter().all(|&count| count > 10), "{ends:?}");
}

/// On curve e the endomorphism would split the scalars by the real curve's order.
#[test]
fn buckets_are_right_wherever_chords_give_up() {
    let mut rng = Rng::with_seed(5);
    for curve in like_s() {
        enter::<CurveS>(&curve);
        let points = finite(&curve);
        for count in [1, 45, 60, 200] {
            let (mut products, mut expected) = (Products::<CurveS>::with_capacity(count), None);
            for _ in 0..count {
                let (p, k) = (points[rng.usize(..points.len())], rng.u128(..));
                products.push(row(&curve, p), &Multiplier::<CurveS>::from_u128(k));
                let times = k % (points.len() as u128 + 1);
                expected = (0..times).fold(expected, |sum, _| curve.add(sum, p));
            }
            let sum = products.sum_vartime::<Ours<CurveS>, Small, 1>((SERIAL, SERIAL));
            let load = |point| <Ours<CurveS> as Law<1>>::load(SERIAL, [&point]);
            // Doublings add N, which is neutral in the group.
            let expected = scaled::<CurveS>(&curve, curve.add(expected, N), 1);
            assert!(load(sum).equals(&load(expected)).is_set_vartime(), "modulo {}", curve.field.q);
        }
    }
}
