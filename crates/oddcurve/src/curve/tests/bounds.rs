//! Every formula with a lazy sum, on intervals: no limb overflows, and no sum is too heavy.
//!
//! The weights do not depend on the backend, so they hold for `adx` and Cortex-M too. A formula
//! without lazy sums only passes operands from one operation to the next, which is always safe.

use crate::backend::testing::bounds::{Eight, Four, shapes};
use crate::backend::{Mask, U256};
use crate::curve::double_odd::{Affine, Curve, CurveE, CurveS, encoding, ladder};
use crate::curve::law::{InLanes, Law};
use crate::curve::model::Model;
use crate::curve::mul::chords::{Chord, Term};
use crate::curve::recode::Digit;
use crate::field::Gf;

/// Runs `formulas` with a number of rounds. A lazy sum can outlive a round, so more rounds must
/// bring no new sums. `heaviest` is the most that any sum's coefficients add up to.
#[track_caller]
fn assert_closed(heaviest: i128, formulas: impl Fn(u32)) {
    let found = shapes(|| formulas(3));
    assert!(found == shapes(|| formulas(6)), "a sum grows from round to round");
    assert_eq!(found.last().unwrap().0, heaviest);
}

fn law<L: Law<N>, const N: usize>(backend: L::Backend, rounds: u32) {
    let mut point = L::load(backend, [&L::Model::IDENTITY; N]);
    let affine = L::load_affine(&L::Model::TABLES.comb[0], Mask::FALSE);
    let digit = Digit { magnitude: 1, negative: Mask::FALSE };
    for doublings in 0..rounds {
        let other = L::lookup(&[point.double_times(doublings).to_entry()], [digit; N]);
        let sums = [
            point.add(&other),
            point.add_affine(&affine),
            point.to_sum(),
            L::affine_to_sum(&affine),
        ];
        for mut sum in sums {
            L::accumulate_affine(&mut sum, doublings, &affine);
            point = L::finish(&sum, doublings).negate_if([Mask::FALSE; N]);
        }
    }
    L::Model::ENDOMORPHISM.map_or(point, |zeta| point.zeta(&zeta)).store();
}

fn both_layouts<M: Model>(rounds: u32) {
    law::<M::Points<Eight, 8>, 8>(Eight::TOKEN, rounds);
    law::<M::Spread<Four>, 1>(Four::TOKEN, rounds);
    <M::Points<Eight, 8>>::load(Eight::TOKEN, [&M::IDENTITY; 8])
        .normalize(&Gf::<Eight, M>::new(()).invert().0);
}

fn double_odd<C: Curve>(rounds: u32) {
    both_layouts::<C>(rounds);
    let any = Gf::<Eight, C>::new(());
    let mut pair = [ladder::Fraction { t: any, z: any }; 2];
    (0..rounds).for_each(|_| ladder::step(&mut pair, &any));
    ladder::recover(&pair, &Affine { e: any, u: any }).double_times(rounds);
    let (mut chord, mut runs) = (Chord::blank(), any);
    let (x, y) = Term::<Eight, _>::new(0, |_| ()).to_xy();
    chord.aim(x, y, &mut runs);
    Chord::land(&mut [chord], runs);
    crate::curve::double_odd::spread::isogeny::<Four, C, 2>(Gf::new(()));
    let summand = <C as Model>::Points::<Eight, 8>::summand(|_| any.0, Some(0));
    Law::<8>::plus(&summand, &summand);
    #[cfg(feature = "alloc")]
    InLanes::<8>::to_summands(&summand, &any.0);
    encoding::quartic(&any, &any).sqrt();
    encoding::map::<_, C, 8>(Eight::TOKEN, [&Gf::new(U256::ZERO); 8]);
    #[cfg(feature = "do255")]
    crate::curve::double_odd::by_w::discriminant(any);
}

#[test]
fn curve_e() {
    assert_closed(17, double_odd::<CurveE>);
}

#[test]
fn curve_s() {
    assert_closed(7, double_odd::<CurveS>);
}

#[cfg(curve25519)]
#[test]
fn edwards() {
    assert_closed(4, both_layouts::<crate::curve::edwards::Edwards>);
}

/// The ladders always take 255 steps, so these runs leave nothing out.
#[cfg(feature = "x25519")]
#[test]
fn montgomery() {
    use crate::curve::montgomery::{ladder, spread};
    let found = shapes(|| {
        ladder::mul(Eight::TOKEN, [&U256::ZERO; 8], &U256::ZERO);
        spread::mul(Four::TOKEN, &U256::ZERO, &U256::ZERO);
    });
    assert_eq!(found.last().unwrap().0, 6);
}
