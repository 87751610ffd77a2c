//! Large sums of products by public scalars: Pippenger's buckets.
//!
//! Each lane takes one window of all the scalars, and has buckets of its own. So no two lanes ever
//! want the same bucket.

use super::combine;
use crate::backend::{per_lane, routine};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode;

/// A scalar below 2^255, and its sign.
const BITS: usize = 256;

/// The window width that takes the fewest additions for `count` scalars of `bits` bits.
pub fn best_width<const N: usize>(count: usize, bits: usize, buckets: usize) -> usize {
    let additions = |width: &usize| bits.div_ceil(width * N).saturating_mul(count + (1 << width));
    (2..=(buckets / N).ilog2() as usize + 1).min_by_key(additions).unwrap_or(0).max(2)
}

/// In each lane, the sum of the points times their digits in the window `first` + lane. Never
/// inlined, so that buckets on the stack burden no short sum.
#[inline(never)]
fn window_sums<'a, L: Law<N>, const N: usize, const BUCKETS: usize>(
    backend: L::Backend,
    products: impl Iterator<Item = (&'a StoredBy<L, N>, &'a Multiplier<L::Model>)>,
    first: usize,
    width: usize,
) -> [StoredBy<L, N>; N] {
    // Row i, of `N` buckets, gathers the points whose digit is ±(i + 1).
    #[cfg(heap)]
    let mut buckets = alloc::vec::Vec::new();
    #[cfg(not(heap))]
    let mut buckets = crate::backend::Bounded::<_, BUCKETS>::new();
    buckets.extend(core::iter::repeat_n(L::Model::IDENTITY, N << (width - 1)));
    let (buckets, nothing) = (&mut buckets[..], &L::Model::IDENTITY);
    routine!(L::Backend, {
        for (point, k) in products {
            let digits: [_; N] =
                per_lane(|lane| recode::window(k.value(), (first + lane) * width, width));
            if digits.iter().all(|digit| digit.magnitude == 0) {
                continue;
            }
            // A zero digit has no bucket.
            let slots: [_; N] =
                per_lane(|lane| (digits[lane].magnitude as usize * N + lane).wrapping_sub(N));
            let before =
                L::load(backend, per_lane(|lane| buckets.get(slots[lane]).unwrap_or(nothing)));
            let point = L::load(backend, [point; N]).negate_if(per_lane(|i| digits[i].negative));
            for (&slot, after) in slots.iter().zip(&before.plus(&point).store()) {
                if let Some(bucket) = buckets.get_mut(slot) {
                    *bucket = *after;
                }
            }
        }
        // Row i is in i + 1 of the running sums.
        let mut running = L::load(backend, [nothing; N]);
        let mut total = running;
        for row in buckets.as_chunks::<N>().0.iter().rev() {
            running = running.plus(&L::load(backend, row.each_ref()));
            total = total.plus(&running);
        }
        total.store()
    })
}

/// The sum of `count` products. `L` fills the buckets, and `One` joins the windows. `BUCKETS` is
/// for all lanes together.
pub fn sum_of_products_vartime<'a, L, One, const N: usize, const BUCKETS: usize>(
    (one, lanes): (One::Backend, L::Backend),
    products: impl Iterator<Item = (&'a StoredBy<L, N>, &'a Multiplier<L::Model>)> + Clone,
    count: usize,
) -> StoredBy<L, N>
where
    L: Law<N>,
    One: Law<1, Model = L::Model>,
{
    let width = best_width::<N>(count, BITS, BUCKETS);
    join_windows::<One, N>(one, BITS, width, |first| {
        window_sums::<L, N, BUCKETS>(lanes, products.clone(), first, width)
    })
}

/// The whole sum, given the sums of the `N` windows from any first one.
pub fn join_windows<One: Law<1>, const N: usize>(
    one: One::Backend,
    bits: usize,
    width: usize,
    mut window_sums: impl FnMut(usize) -> [StoredBy<One>; N],
) -> StoredBy<One> {
    (0..bits.div_ceil(width * N)).rev().fold(One::Model::IDENTITY, |higher, group| {
        let sum = combine::<One, _>(one, &window_sums(group * N), width);
        combine::<One, _>(one, &[sum, higher], width * N)
    })
}
