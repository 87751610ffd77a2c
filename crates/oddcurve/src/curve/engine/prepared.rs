//! A public key with combs of its own, so that s G - c Q takes only 7 doublings.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::{Challenges, add, double_times, normalize_each, store};
use crate::backend::{Lanes, U256, dispatch, per_lane, routine};
use crate::curve::law::{InLanes, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::horner;
use crate::curve::tables::{PUBLIC_COMB, WIDE_COMB};
use crate::curve::{CHUNK, Chunk};
#[cfg(parallel)]
use crate::curve::{in_lanes, law::Law, mul::combine};

/// The generator's combs and the key's make their passes together.
const PASSES: usize = {
    assert!(PUBLIC_COMB.spacing == WIDE_COMB.spacing);
    WIDE_COMB.spacing
};
const BITS_PER_COMB: usize = WIDE_COMB.teeth * PASSES;

/// A challenge c and a response s.
type Pair<M> = (Multiplier<M>, Multiplier<M>);

/// The bits that drive the combs for one pair. As each counts ±1, they make s G - (c | 1) Q.
struct Bits {
    generator: U256,
    key: U256,
}

/// Q need not be in the generator's subgroup: c counts as an integer.
#[derive(Clone)]
pub struct Prepared<M: Model> {
    key: M::Stored,
    /// The combs of -Q, with the teeth of [`WIDE_COMB`]. There are as many as c needs.
    table: Box<[M::Row]>,
}

impl<M: Model> Prepared<M> {
    pub fn new(challenges: Challenges, key: &M::Stored) -> Self {
        let combs = if challenges == Challenges::Half { 128 } else { 256 } / BITS_PER_COMB;
        let mut table = Vec::with_capacity(combs * WIDE_COMB.entries_per_comb());
        let mut tooth = M::neg(key);
        for _ in 0..combs {
            let teeth = core::array::from_fn(|_| {
                let next = double_times::<M>(&tooth, PASSES as u32);
                core::mem::replace(&mut tooth, next)
            });
            let entries = Self::comb(&teeth);
            table
                .extend(entries.chunks(CHUNK).flat_map(normalize_each::<M>).map(|p| M::to_row(&p)));
        }
        Self { key: *key, table: table.into() }
    }

    fn comb([lower @ .., last]: &[M::Stored; WIDE_COMB.teeth]) -> Vec<M::Stored> {
        // Entry 0 subtracts every lower tooth. Setting a bit adds its tooth twice.
        let mut entries =
            vec![lower.iter().fold(*last, |sum, tooth| add::<M>(&sum, &M::neg(tooth)))];
        for tooth in lower {
            let twice = double_times::<M>(tooth, 1);
            for i in 0..entries.len() {
                entries.push(add::<M>(&entries[i], &twice));
            }
        }
        entries
    }

    fn own_combs(&self) -> usize {
        self.table.len() / WIDE_COMB.entries_per_comb()
    }

    fn bits(&self, (c, s): &Pair<M>) -> Bits {
        Bits {
            generator: *s.add(&const { PUBLIC_COMB.offset() }).value(),
            key: c.value().shr(1).wrapping_add(&U256::bit(self.own_combs() * BITS_PER_COMB - 1)),
        }
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    /// Horner's rule over `rounds` rounds of all combs. `job` gives the bits and the pass of each
    /// round and lane.
    fn sum_vartime<'a, B: Lanes<N>, const N: usize>(
        &self,
        _: B,
        rounds: usize,
        job: impl Fn(usize, usize) -> (&'a Bits, usize),
    ) -> M::Points<B, N> {
        horner(
            [rounds, PUBLIC_COMB.combs + self.own_combs()],
            1,
            #[inline(always)]
            |round, comb| {
                let found: [_; N] = per_lane(|lane| {
                    let (bits, pass) = job(round, lane);
                    match comb.checked_sub(PUBLIC_COMB.combs) {
                        None => {
                            let table = M::TABLES.public_comb;
                            PUBLIC_COMB.entry_vartime(table, &bits.generator, comb, pass)
                        }
                        Some(comb) => WIDE_COMB.entry_vartime(&self.table, &bits.key, comb, pass),
                    }
                });
                Tabled(routine!(
                    B,
                    <M::Points<B, N>>::affine(
                        #[inline(always)]
                        |i| B::pack::<M>(per_lane(|lane| found[lane].0.as_ref()[i])),
                        per_lane(|lane| found[lane].1),
                    )
                ))
            },
        )
    }

    /// s G - c Q, for a public pair (c, s). With eight lanes, each takes one pass.
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let bits = &self.bits(pair);
        let sum = dispatch! {
            |serial| store(self.sum_vartime(serial, PASSES, |pass, _| (bits, pass))),
            |parallel| {
                let passes = self.sum_vartime::<_, PASSES>(parallel, 1, |_, pass| (bits, pass));
                combine::<M::Spread<_>, _>(parallel, &passes.store(), 1)
            },
        };
        self.correction(pair).map_or(sum, |key| add::<M>(&sum, key))
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[Pair<M>]) -> Chunk<M::Stored> {
        dispatch! {
            |_serial| pairs.iter().map(|pair| self.commitment_vartime(pair)).collect(),
            |parallel| in_lanes(pairs, |pairs| {
                let bits = pairs.map(|pair| self.bits(pair));
                let sums = self.sum_vartime(parallel, PASSES, |pass, lane| (&bits[lane], pass));
                let corrections = pairs.map(|pair| *self.correction(pair).unwrap_or(&M::IDENTITY));
                sums.plus(&Law::load(parallel, corrections.each_ref())).store()
            }),
        }
    }
}
