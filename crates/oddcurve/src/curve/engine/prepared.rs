//! A public key with combs of its own, so that s G - c Q takes only 7 doublings.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::{Challenges, add, double_times, normalize_each, store};
#[cfg(parallel)]
use crate::backend::Parallel;
use crate::backend::{Bounded, Lanes, Mask, U256, dispatch, per_lane};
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

/// For each comb and pass, the entry to add and whether to negate it.
type Terms<'a, M> =
    Bounded<[(&'a <M as Model>::Row, Mask); PASSES], { PUBLIC_COMB.combs + WIDE_COMB.combs }>;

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
            let affine = entries.chunks(CHUNK).flat_map(normalize_each::<M>);
            table.extend(affine.map(|point| M::to_row(&point)));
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

    /// The terms of s G - (c | 1) Q: bits that count ±1 can only make odd numbers.
    fn terms_vartime(&self, (c, s): &Pair<M>) -> Terms<'_, M> {
        let own_combs = self.table.len() / WIDE_COMB.entries_per_comb();
        let c = c.value().shr(1).wrapping_add(&U256::bit(own_combs * BITS_PER_COMB - 1));
        let s = s.add(&const { PUBLIC_COMB.offset() });
        let mut terms = Bounded::new();
        for comb in 0..PUBLIC_COMB.combs {
            terms.push(PUBLIC_COMB.entries_vartime(M::TABLES.public_comb, s.value(), comb));
        }
        for comb in 0..own_combs {
            terms.push(WIDE_COMB.entries_vartime(&self.table, &c, comb));
        }
        terms
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    /// s G - c Q, for a public pair (c, s). With eight lanes, each takes one pass.
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let terms = &self.terms_vartime(pair);
        let total = dispatch! {
            |serial| store(sum::<M, _, 1>(serial, [PASSES, terms.len()], |pass, comb, _| {
                terms[comb][pass]
            })),
            |parallel| {
                let grid = [1, terms.len()];
                let passes = sum::<M, _, PASSES>(parallel, grid, |_, comb, pass| terms[comb][pass]);
                combine::<M::Spread<_>, _>(parallel.quad(), &passes.store(), 1)
            },
        };
        self.correction(pair).map_or(total, |key| add::<M>(&total, key))
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[Pair<M>]) -> Chunk<M::Stored> {
        dispatch! {
            |_serial| pairs.iter().map(|pair| self.commitment_vartime(pair)).collect(),
            |parallel| in_lanes(pairs, |pairs| {
                let terms = pairs.map(|pair| self.terms_vartime(pair));
                let grid = [PASSES, terms[0].len()];
                let sums = sum::<M, _, 8>(parallel, grid, |pass, comb, i| terms[i][comb][pass]);
                let corrections = pairs.map(|pair| *self.correction(pair).unwrap_or(&M::IDENTITY));
                sums.plus(&Law::load(parallel, corrections.each_ref())).store()
            }),
        }
    }
}

/// [`horner`] with one doubling between rows, over the entries that `term` gives for each row,
/// column and lane.
fn sum<'a, M: Model, B: Lanes<N>, const N: usize>(
    _: B,
    grid: [usize; 2],
    term: impl Fn(usize, usize, usize) -> (&'a M::Row, Mask),
) -> M::Points<B, N> {
    horner(
        grid,
        1,
        #[inline(always)]
        |row, column| {
            let terms: [_; N] = per_lane(|lane| term(row, column, lane));
            Tabled(<M::Points<B, N>>::affine(
                #[inline(always)]
                |i| B::pack::<M>(per_lane(|lane| terms[lane].0.as_ref()[i])),
                per_lane(|lane| terms[lane].1),
            ))
        },
    )
}
