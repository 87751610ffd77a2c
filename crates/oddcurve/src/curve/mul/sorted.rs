//! Pippenger's method on summands, with the buckets as runs of a sorted list.
//!
//! Chords halve all runs at once, round after round. What they leave goes straight into the running
//! sum, by the complete formulas. Repeated and opposite points end the rounds early, and so cost
//! at most what the method takes without chords.

use alloc::vec::Vec;

use super::chords::{Chord, FEWEST, Term, has_chords_vartime};
use super::pippenger::{best_width, join_windows};
use crate::backend::{Lanes, Mask, Modulus, Portable, U256, Word, at, at_mut, per_lane, routine};
use crate::curve::chunk::groups;
use crate::curve::law::{Addend, Law};
use crate::curve::model::{Model, Multiplier};
use crate::curve::recode;
use crate::field::Gf;

/// The chords that share one inversion, in all lanes together.
const CHORDS: usize = 1024;
const MOST_BUCKETS: usize = 1 << 14;

/// A point in a bucket.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The digit's magnitude less one, above the lane.
    bucket: u16,
    negative: bool,
    /// Its place among the rows.
    row: u32,
}

impl Entry {
    /// In place of a bucket, for a point that has been added to the one before.
    const SPENT: u16 = u16::MAX;
}

/// Products by public scalars.
pub struct Products<M: Model> {
    /// A summand for each scalar, and after them the sums that chords have made.
    rows: Vec<M::Row>,
    /// In two's complement.
    scalars: Vec<U256>,
}

impl<M: Model> Products<M> {
    /// With the sign. A window may reach past a whole scalar's last word, so that is not negative.
    const BITS: usize = match M::ENDOMORPHISM {
        Some(_) => 128,
        None => M::Order::VALUE.length_vartime() + 1,
    };

    pub fn new() -> Self {
        Self { rows: Vec::new(), scalars: Vec::new() }
    }

    pub fn push(&mut self, row: M::Row, k: &Multiplier<M>) {
        self.rows.push(row);
        let Some(zeta) = &M::ENDOMORPHISM else { return self.scalars.push(*k.value()) };
        // The endomorphism takes (x, y) to (-x, i y).
        let [x, y] = per_lane(|i| Gf::<Portable, M>::new(*at(row.as_ref(), i)));
        self.rows.push(Self::row(-x, y * Gf::new(zeta.i)));
        self.scalars.extend(zeta.split(k));
    }

    fn row(x: Gf<Portable, M>, y: Gf<Portable, M>) -> M::Row {
        let mut row = M::NEUTRAL_SUMMAND;
        row.as_mut()[..2].copy_from_slice(&[x.0, y.0]);
        row
    }

    /// The sum. `lanes` take a window each, and `One` joins the windows.
    pub fn sum_vartime<One: Law<1, Model = M>, B: Lanes<N>, const N: usize>(
        mut self,
        (one, lanes): (One::Backend, B),
    ) -> M::Stored {
        let width = best_width::<N>(self.scalars.len(), Self::BITS, MOST_BUCKETS);
        join_windows::<One, N>(one, Self::BITS, width, |first| {
            let mut entries = self.sorted::<N>(first, width);
            while M::CHORD_A.is_some() && self.halve::<B, N>(&mut entries) {}
            let sums = self.weigh(lanes, &entries);
            self.rows.truncate(self.scalars.len());
            sums
        })
    }

    /// The entries for `N` windows, by a counting sort.
    fn sorted<const N: usize>(&self, first: usize, width: usize) -> Vec<Entry> {
        let mut starts = alloc::vec![0u32; (N << (width - 1)) + 1];
        let mut entries = Vec::with_capacity(N * self.scalars.len());
        for (k, row) in self.scalars.iter().zip(0..) {
            for lane in (0..N).filter(|lane| (first + lane) * width < Self::BITS) {
                let digit = recode::window(k, (first + lane) * width, width);
                if let Some(magnitude) = (digit.magnitude as usize).checked_sub(1) {
                    let (bucket, negative) = (magnitude * N + lane, digit.negative.word() != 0);
                    starts[bucket + 1] += 1;
                    entries.push(Entry { bucket: bucket as u16, negative, row });
                }
            }
        }
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut sorted = alloc::vec![Entry::default(); entries.len()];
        for entry in entries {
            let place = &mut starts[usize::from(entry.bucket)];
            sorted[*place as usize] = entry;
            *place += 1;
        }
        sorted
    }

    /// One round: adds neighbours in the same bucket. Returns whether to try another.
    fn halve<B: Lanes<N>, const N: usize>(&mut self, entries: &mut Vec<Entry>) -> bool {
        let (mut pairs, mut i) = (Vec::with_capacity(entries.len() / 2), 0);
        while let Some([left, right, ..]) = entries.get(i..) {
            if left.bucket == right.bucket {
                pairs.push(i);
                i += 1;
            }
            i += 1;
        }
        let share = pairs.len().div_ceil(pairs.len().div_ceil(CHORDS).max(1));
        let more = pairs.len() >= FEWEST * N
            && pairs.chunks(share).all(|pairs| self.add_pairs::<B, N>(entries, pairs));
        entries.retain(|entry| entry.bucket != Entry::SPENT);
        more
    }

    /// Adds to the entry at each of `pairs` the next one, unless two of them have no chord.
    fn add_pairs<B: Lanes<N>, const N: usize>(
        &mut self,
        entries: &mut [Entry],
        pairs: &[usize],
    ) -> bool {
        routine!(B, {
            let mut chords = Vec::with_capacity(pairs.len().div_ceil(N));
            let mut runs = Gf::<B, M>::small(1);
            for group in groups::<_, N>(pairs) {
                // The sum keeps the first entry's sign, so the second's is taken relative to that.
                let (first, second) = (group.map(|&i| entries[i]), group.map(|&i| entries[i + 1]));
                let first_point = Term::<_, N>(per_lane(|i| self.term(first[i].row, false)));
                let second_point = Term::<_, N>(per_lane(|i| {
                    self.term(second[i].row, first[i].negative != second[i].negative)
                }));
                let mut chord = Chord::new(first_point.to_unsigned_xy());
                chord.aim(second_point.to_xy(), &mut runs);
                chords.push(chord);
            }
            if !has_chords_vartime(runs) {
                return false;
            }
            let mut inverse = runs.invert();
            for (chord, group) in chords.iter_mut().zip(pairs.chunks(N)).rev() {
                chord.land(&mut inverse);
                let (x, y) = (chord.point[0].unpack(), chord.point[1].unpack());
                for (lane, &i) in group.iter().enumerate() {
                    at_mut(entries, i).row = self.rows.len() as u32;
                    at_mut(entries, i + 1).bucket = Entry::SPENT;
                    self.rows.push(Self::row(Gf::new(x[lane]), Gf::new(y[lane])));
                }
            }
            true
        })
    }

    #[inline(always)]
    fn term(&self, row: u32, negative: bool) -> (&M::Row, Mask) {
        (at(&self.rows, row as usize), Mask::from_low_bit(Word::from(negative)))
    }

    /// In each lane, the sum of the entries times their magnitudes. An entry is in as many of the
    /// running sums as its magnitude says.
    fn weigh<B: Lanes<N>, const N: usize>(
        &self,
        lanes: B,
        mut entries: &[Entry],
    ) -> [M::Stored; N] {
        let magnitudes = entries.last().map_or(0, |entry| usize::from(entry.bucket) / N + 1);
        let nothing = (&M::NEUTRAL_SUMMAND, Mask::FALSE);
        routine!(B, {
            let mut running = <M::Points<B, N>>::load(lanes, [&M::IDENTITY; N]);
            let mut total = running;
            for magnitude in (0..magnitudes).rev() {
                let mut buckets: [&[Entry]; N] = [&[]; N];
                for (lane, bucket) in buckets.iter_mut().enumerate().rev() {
                    let is_lower = |entry: &Entry| usize::from(entry.bucket) < magnitude * N + lane;
                    let start = entries.iter().rposition(is_lower).map_or(0, |i| i + 1);
                    (entries, *bucket) = entries.split_at(start);
                }
                for i in 0..buckets.iter().map(|bucket| bucket.len()).fold(0, usize::max) {
                    let term = Term::<_, N>(per_lane(|lane| match buckets[lane].get(i) {
                        Some(entry) => self.term(entry.row, entry.negative),
                        None => nothing,
                    }));
                    let sum = term.to_summand::<M::Points<B, N>>().add_to(Some(&running));
                    running = Law::finish(&sum, 0);
                }
                total = total.plus(&running);
            }
            total.store()
        })
    }
}
