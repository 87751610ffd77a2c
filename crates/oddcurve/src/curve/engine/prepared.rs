//! A public key with combs of its own, so that s G - c Q takes only 7 doublings, or 3.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::{Challenges, Layout, add, double_times, summands_each};
use crate::backend::{
    Bounded, Lanes, Machine, Mask, U256, at, dispatch, per_lane, prefetch, routine,
};
use crate::curve::chunk::{CHUNK, Long, lanes_and_rest};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::chords::{self, Chord, Sums, Term};
use crate::curve::mul::comb::Comb;
use crate::curve::mul::public_comb::{PublicComb, entry_vartime};
use crate::curve::mul::{horner, horner_stored};
use crate::curve::tables::PUBLIC_COMB;
use crate::field::Gf;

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

/// A table's entry, and whether to negate it.
type Entry<'t, M> = (&'t <M as Model>::Row, Mask);

/// The most combs of a key and of the generator together.
const MOST_COMBS: usize = 12;

/// Q need not be in the generator's subgroup: c counts as an integer.
#[derive(Clone)]
pub struct Prepared<M: Model> {
    key: M::Stored,
    pub size: Table,
    shape: PublicComb,
    /// The combs of -Q, as summands.
    table: Box<[M::Row]>,
    /// The first tooth and the entries of each of the generator's combs, and then of the key's.
    combs: Bounded<[u16; 3], MOST_COMBS>,
}

impl<M: Model> Prepared<M> {
    pub fn new(challenges: Challenges, size: Table, key: &M::Stored) -> Self {
        let bytes = if challenges == Challenges::Half { 16 } else { 32 };
        let shape = match size {
            Table::Small => PublicComb { bytes, passes: 8, teeth: 4 },
            Table::Medium => PublicComb { bytes, passes: 8, teeth: 8 },
            Table::Large => PublicComb { bytes, ..PUBLIC_COMB },
        };
        let combs = [PublicComb { passes: shape.passes, ..PUBLIC_COMB }, shape].map(|shape| {
            shape.teeth_of_each().scan(0, |end, teeth| {
                let start = core::mem::replace(end, *end + (1 << (teeth.len() - 1)));
                Some([teeth.start as u16, start, *end])
            })
        });
        Self {
            key: *key,
            size,
            shape,
            table: Self::table(shape, M::neg(key)),
            combs: combs.into_iter().flatten().collect(),
        }
    }

    /// The combs of a point, as summands.
    fn table(shape: PublicComb, point: M::Stored) -> Box<[M::Row]> {
        let next = |power: &_| Some(double_times::<M>(power, shape.passes as u32));
        let powers = core::iter::successors(Some(point), next);
        let powers: Vec<_> = powers.take(8 * shape.bytes / shape.passes).collect();

        let entries = shape.teeth_of_each().map(|teeth| 1 << (teeth.len() - 1)).sum();
        let mut table = Vec::with_capacity(entries);
        for teeth in shape.teeth_of_each() {
            let teeth = teeth.map(|tooth| powers[shape.position(tooth) / shape.passes]);
            table.extend(Self::comb(teeth.collect()).chunks(CHUNK).flat_map(summands_each::<M>));
        }
        table.into()
    }

    #[cfg(not(computed_tables))]
    #[inline(always)]
    fn generator_table() -> &'static [M::Row] {
        M::TABLES.public_comb
    }

    /// Computing it takes about as long as preparing a key, and far less than downloading it.
    #[cfg(computed_tables)]
    fn generator_table() -> &'static [M::Row] {
        (M::TABLES.public_comb)().get_or_init(|| {
            let half = super::mul_base::<M>(&Multiplier::<M>::from_u128(1).half());
            Box::new(Self::table(PUBLIC_COMB, half))
        })
    }

    fn comb(mut teeth: Vec<M::Stored>) -> Vec<M::Stored> {
        let last = teeth.pop().unwrap_or(M::IDENTITY);
        // Entry 0 subtracts every lower tooth. Setting a bit adds its tooth twice.
        let mut entries =
            vec![teeth.iter().fold(last, |sum, tooth| add::<M>(&sum, &M::neg(tooth)))];
        for tooth in &teeth {
            let twice = double_times::<M>(tooth, 1);
            for i in 0..entries.len() {
                entries.push(add::<M>(&entries[i], &twice));
            }
        }
        entries
    }

    /// Gives the terms of s G - (c | 1) Q, comb by comb and pass by pass. Bits that count ±1 can
    /// only make odd numbers.
    #[inline(always)]
    fn terms<'t>(&'t self, (c, s): &Pair<M>, mut take: impl FnMut(Entry<'t, M>)) {
        let c = c.value().shr(1).wrapping_add(&U256::bit(8 * self.shape.bytes - 1));
        let s = s.add(&const { Comb { combs: 1, teeth: 32, spacing: 8 }.offset() });
        let generator = PublicComb { passes: self.shape.passes, ..PUBLIC_COMB };
        let (first, own) = self.combs.split_at(self.combs.len() - self.shape.combs());
        for (table, combs, bits) in [
            (Self::generator_table(), first, generator.under_teeth(s.value())),
            (&self.table, own, self.shape.under_teeth(&c)),
        ] {
            for &[tooth, start, end] in combs {
                for bits in &bits[..self.shape.passes] {
                    let entry = entry_vartime(&table[start.into()..end.into()], bits >> tooth);
                    // A server with many keys has few of them in its caches.
                    prefetch(entry.0);
                    take(entry);
                }
            }
        }
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    fn corrected(&self, pair: &Pair<M>, total: M::Stored) -> M::Stored {
        self.correction(pair).map_or(total, |key| add::<M>(&total, key))
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let mut terms = Bounded::<_, { 8 * MOST_COMBS }>::new();
        self.terms(pair, |entry| terms.push(entry));
        let passes = self.shape.passes;
        let total = dispatch!(|machine| {
            one_vartime::<M, _, _, _>(machine.points(), machine.spread(), passes, &terms)
        });
        self.corrected(pair, total)
    }

    /// [`Self::commitment_vartime`] for each key and pair.
    pub fn commitments_vartime(items: &[(&Self, Pair<M>)]) -> Long<M::Stored> {
        let mut results: Long<_> = items.iter().map(|_| M::IDENTITY).collect();
        // The items of a round must have the same number of terms.
        let mut order: Long<_> = (0..items.len()).collect();
        order.sort_unstable_by_key(|&i| (items[i].0.shape.passes, items[i].0.combs.len()));
        for alike in order.chunk_by(|&i, &j| items[i].0.shape == items[j].0.shape) {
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
        let first = items[places[0]].0;
        let (passes, combs) = (first.shape.passes, first.combs.len());
        let room = M::CHORD_A.map_or(0, |_| room.min(places.len().div_ceil(N) * passes * combs));
        let mut chords = vec![routine!(B, Chord::<B, M>::new([Gf::small(0); 2])); room];
        let mut terms = Vec::with_capacity(places.len().min(at_once) * passes * combs);

        for places in places.chunks(at_once) {
            let (places, few) = lanes_and_rest::<_, N>(places);
            for &place in few {
                results[place] = items[place].0.commitment_vartime(&items[place].1);
            }
            terms.clear();
            for &place in places {
                items[place].0.terms(&items[place].1, |entry| terms.push(entry));
            }
            // There is a sum for each pass of each group. Spare lanes repeat the last item.
            let mut sums = Sums::new(
                &mut chords,
                [places.len().div_ceil(N) * passes, combs],
                #[inline(always)]
                |sum: usize, comb: usize| {
                    let (group, pass) = (sum >> passes.trailing_zeros(), sum & (passes - 1));
                    Term::<_, N>(per_lane(|lane| {
                        let item = (group * N + lane).min(places.len() - 1);
                        *at(&terms, (item * combs + comb) * passes + pass)
                    }))
                },
            );
            sums.shorten(
                #[inline(always)]
                |runs| chords::has_chords_vartime(runs),
            );
            for (group, places) in places.chunks(N).enumerate() {
                let totals: M::Points<B, N> = horner(
                    [passes, sums.parts()],
                    1,
                    #[inline(always)]
                    |pass, part| sums.part(group * passes + pass, part),
                );
                let nothing = &M::IDENTITY;
                let corrections: [_; N] = per_lane(|lane| {
                    let (key, pair) = &items[*places.get(lane)?];
                    key.correction(pair)
                });
                let totals = match corrections.iter().any(Option::is_some) {
                    true => totals
                        .plus(&Law::load(lanes, corrections.map(|key| key.unwrap_or(nothing)))),
                    false => totals,
                };
                places
                    .iter()
                    .zip(totals.store())
                    .for_each(|(&place, total)| results[place] = total);
            }
        }
    }
}

/// The sum of one item's terms. A lane takes every `N`th pass, or a share of the combs of one pass.
fn one_vartime<M: Model, B: Lanes<N>, L: Layout, const N: usize>(
    _: B,
    layout: L,
    passes: usize,
    terms: &[Entry<'_, M>],
) -> M::Stored {
    let (rows, nothing) = (passes.div_ceil(N), (&M::NEUTRAL_SUMMAND, Mask::FALSE));
    let sums: M::Points<B, N> = horner(
        [rows, terms.len().div_ceil(rows * N)],
        N,
        #[inline(always)]
        |row, column| {
            let term = |lane| *terms.get((column * rows + row) * N + lane).unwrap_or(&nothing);
            Term::<_, N>(per_lane(term)).to_summand::<M::Points<B, N>>()
        },
    );
    let sums = sums.store();
    if const { N == 1 } {
        return sums[0];
    }
    horner_stored([passes.min(N), N.div_ceil(passes)], 1, |pass, share| {
        <L::Point<M>>::load(layout.backend(), [at(&sums, share * passes + pass)])
    })
}
