//! Large sums of products by public scalars: Pippenger's buckets.
//!
//! Each lane takes one window of all the scalars, and has buckets of its own. So no two lanes ever
//! want the same bucket.

use super::combine;
use crate::backend::{per_lane, routine};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode;

/// For all lanes together. They live on the stack.
const BUCKETS: usize = if cfg!(little_ram) { 16 } else { 512 };

/// A scalar below 2^255, and its sign.
const BITS: usize = 256;

/// The window width that takes the fewest additions for `count` products.
fn best_width<const N: usize>(count: usize) -> usize {
    let additions = |width: &usize| BITS.div_ceil(width * N).saturating_mul(count + (1 << width));
    (2..=(BUCKETS / N).ilog2() as usize + 1).min_by_key(additions).unwrap_or(0).max(2)
}

/// In each lane, the sum of the points times their digits in the window `first` + lane.
fn window_sums<'a, L: Law<N>, const N: usize>(
    backend: L::Backend,
    products: impl Iterator<Item = (&'a StoredBy<L, N>, &'a Multiplier<L::Model>)>,
    first: usize,
    width: usize,
) -> [StoredBy<L, N>; N] {
    // Row i, of `N` buckets, gathers the points whose digit is ±(i + 1).
    let mut buckets = [L::Model::IDENTITY; BUCKETS];
    routine!(L::Backend, {
        for (point, k) in products {
            let digits: [_; N] =
                per_lane(|lane| recode::window(k.value(), (first + lane) * width, width));
            let row = digits.map(|digit| (digit.magnitude as usize).checked_sub(1));
            // No digit reaches past the last row. Saying so spares a check.
            let slot = |lane: usize| (row[lane].unwrap_or(0) % (BUCKETS / N)) * N + lane;
            let before = L::load(backend, per_lane(|lane| &buckets[slot(lane)]));
            let point = L::load(backend, [point; N]).negate_if(digits.map(|digit| digit.negative));
            for (lane, after) in before.plus(&point).store().iter().enumerate() {
                if row[lane].is_some() {
                    buckets[slot(lane)] = *after;
                }
            }
        }
        // Row i is in i + 1 of the running sums.
        let mut running = L::load(backend, [&L::Model::IDENTITY; N]);
        let mut total = running;
        for row in buckets.as_chunks::<N>().0.iter().take(1 << (width - 1)).rev() {
            running = running.plus(&L::load(backend, row.each_ref()));
            total = total.plus(&running);
        }
        total.store()
    })
}

/// The sum of `count` products. `L` fills the buckets, and `One` joins the windows.
pub fn sum_of_products_vartime<'a, L, One, const N: usize>(
    (one, lanes): (One::Backend, L::Backend),
    products: impl Iterator<Item = (&'a StoredBy<L, N>, &'a Multiplier<L::Model>)> + Clone,
    count: usize,
) -> StoredBy<L, N>
where
    L: Law<N>,
    One: Law<1, Model = L::Model>,
{
    let width = best_width::<N>(count);
    (0..BITS.div_ceil(width * N)).rev().fold(L::Model::IDENTITY, |higher, group| {
        let sums = window_sums::<L, N>(lanes, products.clone(), group * N, width);
        let sum = combine::<One, _>(one, &sums, width);
        combine::<One, _>(one, &[sum, higher], width * N)
    })
}
