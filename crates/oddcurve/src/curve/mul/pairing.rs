//! Adding up the points of Pippenger's buckets by chords.
//!
//! A point waits in its bucket for the next, chords add many such pairs at once, and each sum goes
//! back to the bucket. Repeated and opposite points spoil their round of chords, whose points are
//! then left to the complete formulas. So they cost at most one try more than they do without chords.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::chords::{Chord, FEWEST, Term, has_chords_vartime, of_rows};
use crate::backend::{Aligned, Lanes, U256, at, at_mut, per_lane, routine};
use crate::curve::model::Model;
use crate::field::Gf;

/// The chords that share one inversion, in all lanes together.
pub const CHORDS: usize = 1024;

/// A summand's place among the rows, above a bit that is set to negate it.
pub type Signed = u32;

/// The first row is the neutral element, which also stands for no point.
pub const NEUTRAL: Signed = 0;

/// A point for a bucket.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub bucket: u32,
    pub point: Signed,
}

#[inline(always)]
pub fn term<B: Lanes<N>, M: Model, const N: usize>(
    rows: &[M::Row],
    points: [Signed; N],
) -> Term<B, impl Fn(usize) -> B::Limbs> {
    let negative = (0..N).fold(0, |bits, lane| bits | (points[lane] % 2) << lane);
    of_rows::<B, M, N>(
        per_lane(|lane| at(rows, points[lane] as usize / 2)),
        B::mask_of_bits(negative as u8),
    )
}

/// The summand (x, y).
#[inline(always)]
pub fn row<M: Model>(x: U256, y: U256) -> M::Row {
    let mut row = M::NEUTRAL_SUMMAND;
    row.as_mut()[..2].copy_from_slice(&[x, y]);
    row
}

/// A list that is offered every item and keeps some, with no branch that a processor would mispredict.
struct Sieve<T> {
    items: Vec<T>,
    count: usize,
}

impl<T: Copy + Default> Sieve<T> {
    fn new(most: usize) -> Self {
        Self { items: vec![T::default(); most + 1], count: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, keep: bool, item: T) {
        *at_mut(&mut self.items, self.count) = item;
        self.count += usize::from(keep);
    }
}

/// An entry, and the point that waited for it.
type Pair = (Entry, Signed);

/// Puts a point into its bucket, or pairs it with the one that is there.
#[inline(always)]
fn offer(waiting: &mut [Signed], pairs: &mut Sieve<Pair>, entry: Entry) {
    let place = at_mut(waiting, entry.bucket as usize);
    let meets = *place != NEUTRAL;
    pairs.push_if(meets, (entry, *place));
    *place = select_unpredictable(meets, NEUTRAL, entry.point);
}

/// Fewer entries with the same sum in each bucket. The sums take rows after the first `kept`.
#[inline(always)]
pub fn add_vartime<B: Lanes<N>, M: Model, const N: usize>(
    (rows, kept): (&mut Aligned<M::Row>, usize),
    buckets: usize,
    mut entries: impl ExactSizeIterator<Item = [Entry; N]>,
) -> Vec<Entry> {
    let most = CHORDS.min(N * entries.len());
    let mut chords = Chord::<B, M>::blanks(most.div_ceil(N));
    let (mut waiting, mut left) = (vec![NEUTRAL; buckets], Vec::with_capacity(2 * buckets));
    let (mut pairs, mut round) = (Sieve::new(most), Sieve::new(most));
    // The rows that hold no sum.
    let mut free =
        Sieve { items: Vec::from_iter(kept as u32..=rows.len() as u32), count: rows.len() - kept };
    loop {
        while pairs.count + N <= most
            && let Some(entries) = entries.next()
        {
            for entry in entries.into_iter().filter(|entry| entry.point != NEUTRAL) {
                offer(&mut waiting, &mut pairs, entry);
            }
        }
        core::mem::swap(&mut round, &mut pairs);
        let round = &round.items[..core::mem::take(&mut round.count)];
        if round.len() < FEWEST * N || !add_pairs_vartime::<B, M, N>(rows, &mut chords, round) {
            left.extend(round.iter().flat_map(|&(entry, point)| [entry, Entry { point, ..entry }]));
            if entries.len() > 0 {
                continue;
            }
            let waiting = (0..).zip(waiting).map(|(bucket, point)| Entry { bucket, point });
            left.extend(waiting.filter(|entry| entry.point != NEUTRAL));
            return left;
        }

        for row in round.iter().flat_map(|(entry, point)| [entry.point / 2, point / 2]) {
            free.push_if(row as usize >= kept, row);
        }
        while free.count < round.len() {
            free.items.push(0);
            free.push_if(true, rows.len() as u32);
            rows.extend(&[M::NEUTRAL_SUMMAND]);
        }
        free.count -= round.len();
        let places = &free.items[free.count..][..round.len()];
        store_sums::<B, M, N>(rows.items_mut(), &chords, places);
        for (&(Entry { bucket, point }, _), row) in round.iter().zip(places) {
            offer(&mut waiting, &mut pairs, Entry { bucket, point: 2 * row + point % 2 });
        }
    }
}

/// Leaves in `chords` the sum of each pair, but for its entry's sign, unless a pair has no chord.
#[inline(always)]
fn add_pairs_vartime<B: Lanes<N>, M: Model, const N: usize>(
    rows: &[M::Row],
    chords: &mut [Chord<B, M>],
    pairs: &[Pair],
) -> bool {
    routine!(B, {
        let chords = &mut chords[..pairs.len().div_ceil(N)];
        let mut runs = Gf::<B, M>::small(1);
        for (chord, pairs) in chords.iter_mut().zip(pairs.chunks(N)) {
            // Spare lanes repeat a pair.
            let pairs =
                pairs.try_into().unwrap_or_else(|_| per_lane::<_, N>(|i| pairs[i % pairs.len()]));
            let second = per_lane(|i| pairs[i].1 ^ (pairs[i].0.point % 2));
            chord.point = term::<B, M, N>(rows, per_lane(|i| pairs[i].0.point)).to_unsigned_xy();
            let (x, y) = term::<B, M, N>(rows, second).to_xy();
            chord.aim(x, y, &mut runs);
        }
        if !has_chords_vartime(runs) {
            return false;
        }
        // Only the scalars of a sum have to be public, so this inversion takes constant time.
        Chord::land(chords, runs.invert());
        true
    })
}

#[inline(always)]
fn store_sums<B: Lanes<N>, M: Model, const N: usize>(
    rows: &mut [M::Row],
    chords: &[Chord<B, M>],
    places: &[u32],
) {
    routine!(B, {
        for (Chord { point: [x, y], .. }, places) in chords.iter().zip(places.chunks(N)) {
            let (x, y) = (x.unpack(), y.unpack());
            for (lane, &place) in places.iter().enumerate() {
                *at_mut(rows, place as usize) = row::<M>(x[lane], y[lane]);
            }
        }
    });
}
