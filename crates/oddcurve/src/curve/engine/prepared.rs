//! A public key with combs of its own, so that s G - c Q takes only 7 doublings.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::{Challenges, Layout, add, double_times, normalize_each};
use crate::backend::{Lanes, Machine, Mask, U256, dispatch, per_lane};
use crate::curve::law::{InLanes, Law, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::comb::Digits;
use crate::curve::mul::{combine, horner};
use crate::curve::tables::{PUBLIC_COMB, WIDE_COMB};
use crate::curve::{CHUNK, Chunk, in_lanes};

/// The generator's combs and the key's make their passes together.
const PASSES: usize = 8;
const _: () = assert!(PUBLIC_COMB.spacing == PASSES && WIDE_COMB.spacing == PASSES);
const BITS_PER_COMB: usize = WIDE_COMB.teeth * PASSES;

/// A challenge c and a response s.
type Pair<M> = (Multiplier<M>, Multiplier<M>);

/// The digits of the generator's combs, and then those of the key's.
type Terms = [Digits; PUBLIC_COMB.combs + WIDE_COMB.combs];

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

    fn own_combs(&self) -> usize {
        self.table.len() / WIDE_COMB.entries_per_comb()
    }

    /// The terms of s G - (c | 1) Q: bits that count ±1 can only make odd numbers.
    fn terms(&self, (c, s): &Pair<M>) -> Terms {
        let c = c.value().shr(1).wrapping_add(&U256::bit(self.own_combs() * BITS_PER_COMB - 1));
        let s = s.add(&const { PUBLIC_COMB.offset() });
        let mut terms = Terms::default();
        let (generator, own) = terms.split_at_mut(PUBLIC_COMB.combs);
        for (comb, digits) in generator.iter_mut().enumerate() {
            *digits = PUBLIC_COMB.digits(s.value(), comb);
        }
        for (comb, digits) in own.iter_mut().enumerate().take(self.own_combs()) {
            *digits = WIDE_COMB.digits(&c, comb);
        }
        terms
    }

    /// [`horner`] over all combs in `rows` rows, with `doublings` between rows. `term` gives the
    /// terms and the pass for each row and lane.
    fn sum_vartime<'t, B: Lanes<N>, const N: usize>(
        &self,
        _: B,
        [rows, doublings]: [usize; 2],
        term: impl Fn(usize, usize) -> (&'t Terms, usize),
    ) -> M::Points<B, N> {
        horner(
            [rows, PUBLIC_COMB.combs + self.own_combs()],
            doublings,
            #[inline(always)]
            |row, comb| {
                let table = match comb.checked_sub(PUBLIC_COMB.combs) {
                    None => &M::TABLES.public_comb[comb * PUBLIC_COMB.entries_per_comb()..],
                    Some(own) => &self.table[own * WIDE_COMB.entries_per_comb()..],
                };
                let entries: [_; N] = per_lane(|lane| {
                    let (terms, pass) = term(row, lane);
                    let Digits { magnitudes, negative } = &terms[comb];
                    let entry = &table[usize::from(magnitudes[pass])];
                    (entry.as_ref(), Mask::from_low_bit((negative >> pass).into()))
                });
                Tabled(<M::Points<B, N>>::affine(
                    #[inline(always)]
                    |i| B::pack::<M>(per_lane(|lane| entries[lane].0[i])),
                    per_lane(|lane| entries[lane].1),
                ))
            },
        )
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let terms = &self.terms(pair);
        let total =
            dispatch!(|machine| self.one_vartime(machine.points(), machine.spread(), terms));
        self.correction(pair).map_or(total, |key| add::<M>(&total, key))
    }

    /// Lane i takes the passes i, i + `N` and so on.
    fn one_vartime<B: Lanes<N>, L: Layout, const N: usize>(
        &self,
        lanes: B,
        layout: L,
        terms: &Terms,
    ) -> M::Stored {
        const { assert!(PASSES.is_multiple_of(N)) };
        let passes =
            self.sum_vartime(lanes, [PASSES / N, N], |row, i| (terms, row * N + i)).store();
        if const { N == 1 } {
            passes[0]
        } else {
            combine::<L::Point<M>, _>(layout.backend(), &passes, 1)
        }
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[Pair<M>]) -> Chunk<M::Stored> {
        dispatch!(|machine| self.each_vartime(machine.points(), pairs))
    }

    fn each_vartime<B: Lanes<N>, const N: usize>(
        &self,
        lanes: B,
        pairs: &[Pair<M>],
    ) -> Chunk<M::Stored> {
        if const { N == 1 } {
            return pairs.iter().map(|pair| self.commitment_vartime(pair)).collect();
        }
        in_lanes(pairs, |pairs| {
            let terms = pairs.map(|pair| self.terms(pair));
            let sums = self.sum_vartime(lanes, [PASSES, 1], |pass, i| (&terms[i], pass));
            let nothing = &M::IDENTITY;
            let corrections = pairs.map(|pair| self.correction(pair).unwrap_or(nothing));
            sums.plus(&Law::load(lanes, corrections)).store()
        })
    }
}
