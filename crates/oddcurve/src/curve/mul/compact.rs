//! Constant-time multiplication with a table of only four entries: for small stacks, and for
//! lanes, where scanning a larger table costs more than the additions that it saves.

use super::{horner_stored, windows};
use crate::backend::{Mask, U256, apart, at, at_mut, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::InLanes;
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode::{self, GaussianDigit};

/// k P. An addition covers four bits of the scalar with an endomorphism, and three without.
#[inline(always)]
pub fn mul<L: InLanes<1>>(
    backend: L::Backend,
    point: &StoredBy<L>,
    k: &Multiplier<L::Model>,
) -> StoredBy<L> {
    let mut table = apart!([L::load(backend, [point]).to_entry(); 4]);
    let Some(zeta) = &L::Model::ENDOMORPHISM else {
        windows::fill::<L, 1, _>(&mut table);
        let k = k.centered();
        return horner_stored([85, 1], 3, |i, _| L::lookup(&table, [recode::window(&k, 3 * i, 3)]));
    };
    fill_quadrant::<L, 1>(&mut table, zeta);
    let halves = &zeta.split_signs(k, 128);
    horner_stored([64, 1], 2, |i, _| apart!(L::lookup_turned(&table, [digit(halves, i)], zeta)))
}

/// Each lane's point times its scalar.
pub fn mul_in_lanes<L: InLanes<N>, const N: usize>(point: L, k: [&Multiplier<L::Model>; N]) -> L {
    let Some(zeta) = &L::Model::ENDOMORPHISM else { return windows::mul(point, k) };
    let mut table = [point.to_entry(); 4];
    fill_quadrant::<L, N>(&mut table, zeta);
    let halves = k.map(|k| zeta.split_signs(k, 128));
    super::horner(
        [64, 1],
        2,
        #[inline(always)]
        |i, _| {
            L::lookup_turned(&table, crate::backend::per_lane(|lane| digit(&halves[lane], i)), zeta)
        },
    )
}

/// Digit `i` in base 4.
#[inline(always)]
pub fn digit([k0, k1]: &[U256; 2], i: usize) -> GaussianDigit {
    GaussianDigit::new(k0.bits_from(2 * i), k1.bits_from(2 * i), 2)
}

/// Turns four copies of P into (1 + mu) P, (3 + mu) P, (1 + 3 mu) P and (3 + 3 mu) P.
#[inline(always)]
fn fill_quadrant<L: InLanes<N>, const N: usize>(table: &mut [L::Entry; 4], zeta: &Endomorphism) {
    routine!(L::Backend, {
        // An entry becomes the sum of two, the second of them perhaps times mu. The last entry holds
        // 2P meanwhile.
        const STEPS: [[u8; 4]; 5] =
            [[3, 0, 0, 0], [0, 0, 0, 1], [1, 0, 3, 0], [2, 0, 3, 1], [3, 1, 3, 1]];
        for &[to, first, index, turn] in &STEPS {
            let (negative, turned) = (Mask::FALSE, Mask::from_low_bit(turn.into()));
            let second =
                L::lookup_turned(table, [GaussianDigit { index, negative, turned }; N], zeta);
            let sum = apart!(L::from_entry(at(table, first.into()))).add(&second);
            apart!(*at_mut(table, to.into()) = L::finish(&sum, 0).to_entry());
        }
    });
}
