//! Scalar multiplication, written once for every [`Law`].

pub mod comb;
pub mod pippenger;
pub mod sliding;
pub mod windows;

use super::law::{Addend, Law};
use super::model::StoredBy;
use crate::backend::routine;

/// The sum of 2^(`doublings` row) `term(row, column)` over a grid that is not empty, by Horner's
/// rule.
#[inline(always)]
pub fn horner<L: Law<N>, A: Addend<L, N>, const N: usize>(
    [rows, columns]: [usize; 2],
    doublings: usize,
    term: impl Fn(usize, usize) -> A,
) -> L {
    routine!(L::Backend, {
        let mut sum = term(rows - 1, 0).add_to(None);
        for row in (0..rows).rev() {
            for column in usize::from(row == rows - 1)..columns {
                // Fetched first, so that the processor can overlap it with the last addition.
                let term = term(row, column);
                let total = L::finish(&sum, if column == 0 { doublings as u32 } else { 0 });
                sum = term.add_to(Some(&total));
            }
        }
        L::finish(&sum, 0)
    })
}

/// The sum of 2^(`doublings` i) `points[i]`.
pub fn combine<L: Law<1>>(
    backend: L::Backend,
    points: &[StoredBy<L>],
    doublings: usize,
) -> StoredBy<L> {
    let sum: L = horner([points.len(), 1], doublings, |i, _| L::load(backend, [&points[i]]));
    let [sum] = sum.store();
    sum
}
