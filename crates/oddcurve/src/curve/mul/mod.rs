//! Scalar multiplication, written once for every [`Law`].

pub mod chords;
pub mod comb;
pub mod compact;
pub mod compact_vartime;
#[cfg(all(heap, not(tiny)))]
mod pairing;
pub mod pippenger;
pub mod public_comb;
pub mod short_vartime;
pub mod sliding;
#[cfg(all(heap, not(tiny)))]
pub mod sorted;
pub mod windows;

use super::law::{Addend, Law, finish_apart};
use super::model::StoredBy;
use crate::backend::{apart, at, routine};

/// The sum of 2^(`doublings` row) `term(row, column)` over a grid that is not empty, by Horner's
/// rule.
#[inline(always)]
pub fn horner<L: Law<N>, A: Addend<L, N>, const N: usize>(
    grid: [usize; 2],
    doublings: usize,
    term: impl Fn(usize, usize) -> A,
) -> L {
    routine!(L::Backend, L::finish(&accumulate(grid, 0, doublings, term), 0))
}

/// [`horner`] for one point, which is stored.
#[inline(always)]
pub fn horner_stored<L: Law<1>, A: Addend<L, 1>>(
    grid: [usize; 2],
    doublings: usize,
    term: impl Fn(usize, usize) -> A,
) -> StoredBy<L> {
    horner_stored_without(0, grid, doublings, term)
}

/// [`horner_stored`] without the first `missing` terms of the top row, which must keep one.
#[inline(always)]
pub fn horner_stored_without<L: Law<1>, A: Addend<L, 1>>(
    missing: usize,
    grid: [usize; 2],
    doublings: usize,
    term: impl Fn(usize, usize) -> A,
) -> StoredBy<L> {
    routine!(L::Backend, finish_stored::<L>(&accumulate(grid, missing, doublings, term), 0))
}

#[inline(always)]
fn accumulate<L: Law<N>, A: Addend<L, N>, const N: usize>(
    [rows, columns]: [usize; 2],
    missing: usize,
    doublings: usize,
    term: impl Fn(usize, usize) -> A,
) -> L::Sum {
    let mut sum = term(rows - 1, missing).add_to(None);
    for row in (0..rows).rev() {
        for column in (missing + 1) * usize::from(row == rows - 1)..columns {
            // Fetched first, so that the processor can overlap it with the last addition.
            let term = term(row, column);
            term.accumulate(&mut sum, if column == 0 { doublings as u32 } else { 0 });
        }
    }
    sum
}

#[inline(always)]
fn finish_stored<L: Law<1>>(sum: &L::Sum, doublings: u32) -> StoredBy<L> {
    let total = finish_apart::<L, 1>(sum, doublings);
    apart!({
        let [stored] = total.store();
        stored
    })
}

/// The sum of 2^(`doublings` i) `points[i]`.
pub fn combine<L: Law<1>, const K: usize>(
    backend: L::Backend,
    points: &[StoredBy<L>; K],
    doublings: usize,
) -> StoredBy<L> {
    horner_stored([K, 1], doublings, |i, _| L::load(backend, [at(points, i)]))
}
