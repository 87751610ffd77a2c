//! Constant-time multiplication, by windows whose digits are all odd.
//!
//! For an odd k below n, let k_i be k/2^(wi) rounded down, with its lowest bit set. The digit
//! d_i = k_i - 2^w k_(i+1) is odd and smaller than 2^w. A step starts from A = 2^(w-1) k_(i+1) P
//! and computes (A + d_i P) + A. Neither addition has an exception, as P has prime order n:
//!
//! - A is an even multiple of P, little over n/2 at most, so it is not ±d_i P.
//! - A + d_i P is not A, as d_i is not zero. Nor is it -A, as k_i is between 0 and n.

use super::Order;
use super::point::{Jacobian, Pair};
use crate::backend::p224::Montgomery;
use crate::backend::{Mask, Modulus, U256, routine};
use crate::field::p224::Fp;

/// w. With 5, the larger table costs what the fewer additions save.
const WIDTH: usize = 4;
const ENTRIES: usize = 1 << (WIDTH - 1);
const WINDOWS: usize = 224usize.div_ceil(WIDTH);

/// P, 3P, 5P and so on, affine.
type Table = [[U256; 2]; ENTRIES];

/// [`Pair::rescale`], by a call.
#[inline(never)]
fn rescale<B: Montgomery>(pair: &Pair<B>, factor: &Fp<B>) -> Pair<B> {
    pair.rescale(factor)
}

/// Each sum shares its Z with 2P, so one inversion and the ratios give every 1/Z.
fn odd_multiples<B: Montgomery>(point: &Pair<B>) -> Table {
    let mut twice = Jacobian::from_affine(*point);
    twice.double_times(1);
    let Jacobian { pair: mut twice, mut z } = twice;
    let mut sums = [(rescale(point, &z), z); ENTRIES];
    for i in 1..ENTRIES {
        let previous = &sums[i - 1].0;
        sums[i] = routine!(B, twice.add_and_rescale(previous));
        z = z.mul_apart(&sums[i].1);
    }

    let store = |pair: &Pair<B>| [pair.x.to_stored(), pair.v.to_stored()];
    let mut table = [[U256::ZERO; 2]; ENTRIES];
    let mut inverse = z.invert();
    for (entry, (sum, ratio)) in table.iter_mut().zip(&sums).rev() {
        *entry = store(&rescale(sum, &inverse));
        inverse = inverse.mul_apart(ratio);
    }
    table
}

/// The digit of `window` times P. The whole table is read.
#[inline(always)]
fn lookup<B: Montgomery>(table: &Table, k: &U256, window: usize) -> Pair<B> {
    // The digit is 2 bits + 1 - 2^WIDTH, and the first is k_i itself.
    let bits = k.bits_from(window * WIDTH + 1);
    let negative = match window == WINDOWS - 1 {
        true => Mask::FALSE,
        false => !Mask::from_low_bit(bits >> (WIDTH - 1)),
    };
    let [x, v] = B::lookup(table, (bits ^ negative.word()) as u8 % ENTRIES as u8);
    Pair { x: Fp::from_stored(x), v: Fp::from_stored(v).negate_if(negative) }
}

/// k times a point, affine, given a way to multiply that point by an odd integer below n.
#[inline(always)]
fn by_odd<B: Montgomery>(k: &U256, mul: impl FnOnce(&U256) -> Jacobian<B>) -> Pair<B> {
    // n is odd, so if k is even then n - k is odd.
    let even = !Mask::from_low_bit(k.0[0]);
    let total = mul(&U256::select(even, &Order::VALUE.wrapping_sub(k), k));
    let Pair { x, v } = rescale(&total.pair, &total.z.invert());
    Pair { x, v: v.negate_if(even) }
}

/// k P, affine like P, for k from 1 to n - 1.
pub fn mul<B: Montgomery>(point: &Pair<B>, k: &U256) -> Pair<B> {
    let table = odd_multiples(point);
    by_odd(k, |k| {
        let mut total = Jacobian::from_affine(lookup(&table, k, WINDOWS - 1));
        for window in (0..WINDOWS - 1).rev() {
            let term = lookup(&table, k, window);
            total.double_times(WIDTH - 1);
            total.double_and_add(&term);
        }
        total
    })
}

/// k G, affine, for k from 1 to n - 1.
///
/// Window i > 0 has a table of its own, on 2^(wi - 1) G, and needs no doubling. It adds d_i to the
/// even 2^w k_(i+1), which is far below n, so it has no exception. Window 0 is a step as in [`mul`].
#[cfg(large_tables)]
pub fn mul_base<B: Montgomery>(_: B, k: &U256) -> Pair<B> {
    use crate::curve::table::Table as Generated;
    static MULTIPLES: Generated<2, { WINDOWS * ENTRIES }> =
        Generated::parse(include_bytes!("multiples.bin"));

    let tables = MULTIPLES.0.as_chunks().0;
    by_odd(k, |k| {
        let term = |window: usize| lookup(&tables[window], k, window);
        let mut total = Jacobian::from_affine(term(WINDOWS - 1));
        for window in (1..WINDOWS - 1).rev() {
            total.add_affine(&term(window));
        }
        total.double_and_add(&term(0));
        total
    })
}
