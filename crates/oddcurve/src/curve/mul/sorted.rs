//! Pippenger's method on summands, with the buckets as runs of a sorted list.
//!
//! Each lane takes a window, and goes down its list with one running sum. On a curve with chords,
//! `pairing.rs` first makes the lists short.

use alloc::vec;
use alloc::vec::Vec;

use super::pairing::{self, CHORDS, Entry, NEUTRAL, term};
use super::pippenger::{best_width, join_windows};
use crate::backend::{Aligned, Lanes, Modulus, Portable, U256, at, at_mut, per_lane, routine};
use crate::curve::law::{Addend, Law};
use crate::curve::model::{Model, Multiplier};
use crate::curve::recode;
use crate::field::Gf;

const MOST_BUCKETS: usize = 1 << 12;

/// Products by public scalars.
pub struct Products<M: Model> {
    /// The neutral element, a summand for each scalar, and then the sums that chords have made.
    rows: Aligned<M::Row>,
    /// In two's complement.
    scalars: Vec<U256>,
}

impl<M: Model> Products<M> {
    /// With the sign. A window may reach past a whole scalar's last word, so that is not negative.
    const BITS: usize = match M::ENDOMORPHISM {
        Some(_) => 128,
        None => M::Order::VALUE.length_vartime() + 1,
    };

    pub fn with_capacity(products: usize) -> Self {
        let scalars = if M::ENDOMORPHISM.is_some() { 2 * products } else { products };
        let sums = M::CHORD_A.map_or(0, |_| MOST_BUCKETS + 2 * CHORDS);
        let mut rows = Aligned::with_capacity(1 + scalars + sums);
        rows.extend(&[M::NEUTRAL_SUMMAND]);
        Self { rows, scalars: Vec::with_capacity(scalars) }
    }

    pub fn push(&mut self, row: M::Row, k: &Multiplier<M>) {
        self.rows.extend(&[row]);
        let Some(zeta) = &M::ENDOMORPHISM else { return self.scalars.push(*k.value()) };
        // The endomorphism takes (x, y) to (-x, i y).
        let [x, y] = per_lane(|i| Gf::<Portable, M>::new(*at(row.as_ref(), i)));
        self.rows.extend(&[pairing::row::<M>((-x).0, (y * Gf::new(zeta.i)).0)]);
        self.scalars.extend(zeta.split(k));
    }

    /// The sum. `lanes` take a window each, and `One` joins the windows.
    pub fn sum_vartime<One: Law<1, Model = M>, B: Lanes<N>, const N: usize>(
        self,
        (one, lanes): (One::Backend, B),
    ) -> M::Stored {
        let Self { mut rows, scalars } = self;
        // A bucket costs about two entries, but only one where lanes gather and store for each entry.
        let weight = if M::CHORD_A.is_some() || N == 1 { 1 } else { 2 };
        let width = best_width::<N>(weight * scalars.len(), Self::BITS, MOST_BUCKETS);
        let magnitudes = 1 << (width - 1);
        join_windows::<One, N>(one, Self::BITS, width, |first| {
            let all = (1..scalars.len() as u32 + 1).zip(&scalars);
            let all = all.map(|(row, k)| Self::entries::<N>(row, k, first, width));
            let entries = match const { M::CHORD_A.is_some() } {
                true => pairing::add_vartime::<B, M, N>(
                    (&mut rows, scalars.len() + 1),
                    N * magnitudes,
                    all,
                ),
                false => all.collect::<Vec<_>>().into_flattened(),
            };
            weigh_vartime::<M, B, N>(
                lanes,
                &rows,
                &Sorted::new(&entries, N * magnitudes),
                magnitudes,
            )
        })
    }

    /// A product's entries in the `N` windows from `first`. Each lane has a bucket for each magnitude,
    /// the highest first.
    #[inline(always)]
    fn entries<const N: usize>(row: u32, k: &U256, first: usize, width: usize) -> [Entry; N] {
        per_lane(|lane| {
            let position = (first + lane) * width;
            let digit =
                if position < Self::BITS { recode::window_vartime(k, position, width) } else { 0 };
            Entry {
                bucket: ((lane as u32 + 1) << (width - 1)) - digit.unsigned_abs(),
                point: if digit == 0 { NEUTRAL } else { 2 * row + u32::from(digit < 0) },
            }
        })
    }
}

/// Entries in the order of their buckets.
struct Sorted {
    entries: Vec<Entry>,
    /// Where each bucket starts, and the last one ends.
    starts: Vec<u32>,
}

impl Sorted {
    /// A counting sort, which drops what is neutral.
    fn new(entries: &[Entry], buckets: usize) -> Self {
        let entries = entries.iter().filter(|entry| entry.point != NEUTRAL);
        let mut starts = vec![0; buckets + 1];
        entries.clone().for_each(|entry| starts[entry.bucket as usize] += 1);
        (1..=buckets).for_each(|i| starts[i] += starts[i - 1]);
        let mut sorted = vec![Entry::default(); starts[buckets] as usize];
        for &entry in entries {
            let end = &mut starts[entry.bucket as usize];
            *end -= 1;
            sorted[*end as usize] = entry;
        }
        Self { entries: sorted, starts }
    }

    #[inline(always)]
    fn of(&self, first: usize, buckets: usize) -> &[Entry] {
        &self.entries[self.starts[first] as usize..self.starts[first + buckets] as usize]
    }
}

/// In each lane, the sum of the entries times their magnitudes. That is the sum of the running sums
/// after each bucket.
fn weigh_vartime<M: Model, B: Lanes<N>, const N: usize>(
    lanes: B,
    rows: &[M::Row],
    sorted: &Sorted,
    magnitudes: usize,
) -> [M::Stored; N] {
    let lists: [_; N] = per_lane(|lane| sorted.of(lane * magnitudes, magnitudes));
    let (mut after, nothing) = (vec![M::IDENTITY; N * magnitudes], &M::IDENTITY);
    routine!(B, {
        let mut running = <M::Points<B, N>>::load(lanes, [nothing; N]);
        let mut total = running;
        for i in 0..lists.iter().map(|list| list.len()).fold(0, usize::max) {
            let points = per_lane(|lane| lists[lane].get(i).map_or(NEUTRAL, |entry| entry.point));
            let summand = term::<B, M, N>(rows, points).to_summand::<M::Points<B, N>, N>();
            running = Law::finish(&summand.add_to(Some(&running)), 0);
            // One lane can tell when a sum is needed. Among several, a bucket ends at almost every step.
            if N == 1 && matches!(lists[0].get(i..), Some([a, b, ..]) if a.bucket == b.bucket) {
                continue;
            }
            for (list, sum) in lists.iter().zip(&running.store()) {
                if let Some(entry) = list.get(i) {
                    *at_mut(&mut after, entry.bucket as usize) = *sum;
                }
            }
        }
        let mut latest = [nothing; N];
        for i in 0..magnitudes {
            for (latest, bucket) in latest.iter_mut().zip((i..).step_by(magnitudes)) {
                if !sorted.of(bucket, 1).is_empty() {
                    *latest = at(&after, bucket);
                }
            }
            total = total.plus(&Law::load(lanes, latest));
        }
        total.store()
    })
}
