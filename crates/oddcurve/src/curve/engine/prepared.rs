//! A public key with combs of its own, so that s G - c Q takes only 7 doublings, or 3.

use alloc::vec;
use alloc::vec::Vec;

use super::public_combs::{Picks, Terms, generator_bits, generator_combs};
use super::{Challenges, add, double_times, summands_each};
use crate::backend::{Aligned, Lanes, Machine, U256, dispatch, per_lane, prefetch};
use crate::curve::chunk::{CHUNK, LONG, Long, groups, lanes_and_rest};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::chords::Chord;
use crate::curve::mul::public_comb::{Combs, Pick, PublicComb};
use crate::curve::tables::PUBLIC_COMB;

/// How much memory a prepared key spends on speed. All sizes give the same verdicts.
///
/// | Size | jq255 | do255, and devices on jq255 | Ed25519, and devices on ristretto255 |
/// | --- | --: | --: | --: |
/// | `Small` | 2 KiB | 4 KiB | 6 KiB |
/// | `Medium` | 16 KiB | 32 KiB | 48 KiB |
/// | `Large` | 160 KiB | 320 KiB | 480 KiB |
///
/// `Large` needs the `large-tables` feature and a 64-bit host. Elsewhere it is `Medium`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Table {
    /// For very many keys, or for keys that verify only a few signatures.
    Small,
    /// What `prepare` gives.
    #[default]
    Medium,
    /// For a few keys that verify most signatures. Preparing takes about ten times as long.
    Large,
}

/// A challenge c and a response s.
pub type Pair<M> = (Multiplier<M>, Multiplier<M>);

/// Q need not be in the generator's subgroup: c counts as an integer.
#[derive(Clone)]
pub struct Prepared<M: Model> {
    key: M::Stored,
    pub size: Table,
    combs: &'static Combs,
    /// The combs of -Q, as summands.
    table: Aligned<M::Row>,
}

/// The combs for challenges of `BYTES` bytes.
fn combs<const BYTES: usize>(size: Table) -> &'static Combs {
    match size {
        Table::Small => &const { Combs::new(PublicComb { bytes: BYTES, passes: 8, teeth: 4 }) },
        Table::Medium => &const { Combs::new(PublicComb { bytes: BYTES, passes: 8, teeth: 8 }) },
        Table::Large => &const { Combs::new(PublicComb { bytes: BYTES, ..PUBLIC_COMB }) },
    }
}

/// The combs of a public point, as summands.
pub(super) fn table<M: Model>(combs: &Combs, point: M::Stored) -> Aligned<M::Row> {
    let shape = combs.shape;
    let next = |power: &_| Some(double_times::<M>(power, shape.passes as u32));
    let powers = core::iter::successors(Some(point), next);
    let powers: Vec<_> = powers.take(8 * shape.bytes / shape.passes).collect();

    let mut table = Aligned::with_capacity(combs.entries);
    for span in combs.spans() {
        let teeth = (span.first..).take(span.teeth);
        let teeth = teeth.map(|tooth| powers[shape.position(tooth) / shape.passes]);
        for points in comb::<M>(teeth.collect()).chunks(LONG) {
            table.extend(&summands_each::<M>(points));
        }
    }
    table
}

fn comb<M: Model>(mut teeth: Vec<M::Stored>) -> Vec<M::Stored> {
    let last = teeth.pop().unwrap_or(M::IDENTITY);
    // Entry 0 subtracts every lower tooth. Setting a bit adds its tooth twice.
    let mut entries = vec![teeth.iter().fold(last, |sum, tooth| add::<M>(&sum, &M::neg(tooth)))];
    for tooth in &teeth {
        let twice = double_times::<M>(tooth, 1);
        for i in 0..entries.len() {
            entries.push(add::<M>(&entries[i], &twice));
        }
    }
    entries
}

impl<M: Model> Prepared<M> {
    pub fn new(challenges: Challenges, size: Table, key: &M::Stored) -> Self {
        let combs =
            if challenges == Challenges::Half { combs::<16>(size) } else { combs::<32>(size) };
        Self { key: *key, size, combs, table: table::<M>(combs, M::neg(key)) }
    }

    /// The bits that make -(c | 1) Q from the combs. Bits that count ±1 can only make odd numbers.
    #[inline(always)]
    fn bits(combs: &Combs, c: &Multiplier<M>) -> U256 {
        c.value().shr(1).wrapping_add(&U256::bit(8 * combs.shape.bytes - 1))
    }

    /// What makes up for an even c.
    #[inline(always)]
    fn correction(&self, c: &Multiplier<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, (c, s): &Pair<M>) -> M::Stored {
        let passes = self.combs.shape.passes;
        let mut terms = Terms::<M>::new_vartime(passes, s);
        terms.push_vartime(self.combs, &self.table, Self::bits(self.combs, c));
        let total =
            dispatch!(|machine| terms.total_vartime((machine.points(), machine.spread()), passes));
        self.correction(c).map_or(total, |key| add::<M>(&total, key))
    }

    /// [`Self::commitment_vartime`] for each key and pair.
    pub fn commitments_vartime(items: &[(&Self, Pair<M>)]) -> Long<M::Stored> {
        items.iter().for_each(|&(key, _)| prefetch(key));
        let mut results: Long<_> = items.iter().map(|_| M::IDENTITY).collect();
        // The items of a round must have the same number of terms.
        let shape = |&i: &usize| items[i].0.combs.shape;
        let mut order: Long<_> = (0..items.len()).collect();
        order.sort_unstable_by_key(shape);
        for alike in order.chunk_by(|i, j| shape(i) == shape(j)) {
            dispatch!(|machine| Self::alike_vartime(machine.chains(), items, alike, &mut results));
        }
        results
    }

    /// Takes the items at `places`, whose keys have one shape.
    fn alike_vartime<B: Lanes<N>, const N: usize>(
        lanes: B,
        items: &[(&Self, Pair<M>)],
        places: &[usize],
        results: &mut [M::Stored],
    ) {
        // An inversion takes as long in lanes as without, so there it serves more items.
        let (at_once, room) = if N == 1 { (CHUNK, 16 * CHUNK) } else { (16 * N, 128) };
        let own = items[places[0]].0.combs;
        let (passes, generator) = (own.shape.passes, generator_combs(own.shape.passes));
        let terms = passes * (generator.spans().len() + own.spans().len());
        let most = terms * places.len().min(at_once).div_ceil(N);
        let mut chords = Chord::<B, M>::blanks(M::CHORD_A.map_or(0, |_| room.min(most / 2)));
        let mut picks = vec![Pick::BLANK; most];

        for places in places.chunks(at_once) {
            let (places, few) = lanes_and_rest::<_, N>(places);
            for &place in few {
                results[place] = items[place].0.commitment_vartime(&items[place].1);
            }
            if places.is_empty() {
                continue;
            }
            let all: Vec<_> =
                groups::<_, N>(places).map(|group| group.map(|&i| &items[i])).collect();
            let mut picks =
                Picks { picks: &mut picks[..all.len() * terms], groups: all.len(), passes };
            for (group, items) in all.iter().enumerate() {
                picks.set::<B>(
                    group,
                    0,
                    generator,
                    per_lane(|i| generator_bits::<M>(&items[i].1.1)),
                );
                let bits = per_lane(|i| Self::bits(own, &items[i].1.0));
                picks.set::<B>(group, generator.spans().len(), own, bits);
            }
            let tables: Vec<_> =
                all.iter().map(|items| items.map(|(key, _)| &key.table[..])).collect();
            picks.sum_vartime(&mut chords, &tables, |group, mut totals| {
                let corrections = all[group].map(|(key, (c, _))| key.correction(c));
                if corrections.iter().any(Option::is_some) {
                    let nothing = &M::IDENTITY;
                    let keys = corrections.map(|key| key.unwrap_or(nothing));
                    totals = totals.plus(&Law::load(lanes, keys));
                }
                for (&place, total) in places[group * N..].iter().zip(&totals.store()) {
                    results[place] = *total;
                }
            });
        }
    }
}
