//! A public key with combs of its own, so that s G - c Q takes only 7 doublings.

use alloc::boxed::Box;
use alloc::vec;

#[cfg(parallel)]
use super::wide_comb::{self, Product};
use super::{Challenges, add, double_times, normalize_each};
use crate::backend::{Column, Serial, U256, dispatch};
#[cfg(parallel)]
use crate::curve::in_lanes;
use crate::curve::law::{InLanes, Law, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::horner_stored;
use crate::curve::table::Row;
use crate::curve::tables::{PUBLIC_COMB, WIDE_COMB};
use crate::curve::{CHUNK, Chunk};

const BITS_PER_COMB: usize = WIDE_COMB.teeth * WIDE_COMB.spacing;

/// A challenge c and a response s.
type Pair<M> = (Multiplier<M>, Multiplier<M>);

/// Q need not be in the generator's subgroup: c counts as an integer.
#[derive(Clone)]
pub struct Prepared<M: Model> {
    key: M::Stored,
    /// How many bits of c the table covers.
    bits: usize,
    /// The combs of -Q.
    table: Box<[Column]>,
}

impl<M: Model> Prepared<M> {
    pub fn new(challenges: Challenges, key: &M::Stored) -> Self {
        let bits = if challenges == Challenges::Half { 128 } else { 256 };
        let mut table = vec![Column::EMPTY; bits / BITS_PER_COMB * M::Row::COORDINATES];
        let mut tooth = M::neg(key);
        for columns in table.chunks_mut(M::Row::COORDINATES) {
            let teeth = core::array::from_fn(|_| {
                let next = double_times::<M>(&tooth, WIDE_COMB.spacing as u32);
                core::mem::replace(&mut tooth, next)
            });
            Self::fill(columns, &teeth);
        }
        Self { key: *key, bits, table: table.into() }
    }

    fn fill(columns: &mut [Column], [lower @ .., last]: &[M::Stored; WIDE_COMB.teeth]) {
        // Entry 0 subtracts every lower tooth. Setting a bit adds its tooth twice.
        let mut entries =
            vec![lower.iter().fold(*last, |sum, tooth| add::<M>(&sum, &M::neg(tooth)))];
        for tooth in lower {
            let twice = double_times::<M>(tooth, 1);
            for i in 0..entries.len() {
                entries.push(add::<M>(&entries[i], &twice));
            }
        }
        for (index, entry) in entries.chunks(CHUNK).flat_map(normalize_each::<M>).enumerate() {
            for (column, coordinate) in columns.iter_mut().zip(M::to_row(&entry).as_ref()) {
                column.set(index, coordinate);
            }
        }
    }

    /// The bits that drive the key's combs. As each counts ±1, they make c | 1.
    fn bits(&self, c: &Multiplier<M>) -> U256 {
        c.value().shr(1).wrapping_add(&U256::bit(self.bits - 1))
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> Option<&M::Stored> {
        (c.value().bit_at(0) == 0).then_some(&self.key)
    }

    /// The products whose sum is s G - (c | 1) Q.
    #[cfg(parallel)]
    fn products<const N: usize>(&self, pairs: [&Pair<M>; N]) -> [Product<'_, N>; 2] {
        let bits = pairs.map(|(c, _)| self.bits(c));
        [wide_comb::generator::<M, N>(pairs.map(|(_, s)| s)), Product { table: &self.table, bits }]
    }

    /// s G - (c | 1) Q, in one lane.
    fn sum_vartime<B: Serial>(&self, _: B, (c, s): &Pair<M>) -> M::Stored {
        const { assert!(PUBLIC_COMB.spacing == WIDE_COMB.spacing) };
        let (c, s) = (self.bits(c), s.add(&const { PUBLIC_COMB.offset() }));
        let grid = [WIDE_COMB.spacing, PUBLIC_COMB.combs + self.bits / BITS_PER_COMB];
        horner_stored::<M::Points<B, 1>, _>(grid, 1, |pass, comb| {
            Tabled(if let Some(comb) = comb.checked_sub(PUBLIC_COMB.combs) {
                let digit = WIDE_COMB.digit(&c, comb, pass);
                let columns = &self.table[comb * M::Row::COORDINATES..];
                let coordinate = |i: usize| columns[i].get_vartime(digit.magnitude as usize);
                <M::Points<B, 1>>::affine(coordinate, [digit.negative])
            } else {
                let digit = PUBLIC_COMB.digit(s.value(), comb, pass);
                let index = comb * PUBLIC_COMB.entries_per_comb() + digit.magnitude as usize;
                <M::Points<B, 1>>::load_affine(&M::TABLES.public_comb[index], digit.negative)
            })
        })
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let sum = dispatch! {
            |serial| self.sum_vartime(serial, pair),
            |parallel| wide_comb::sum_across_lanes::<M, _>(parallel, &self.products([pair])),
        };
        self.correction(pair).map_or(sum, |key| add::<M>(&sum, key))
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[Pair<M>]) -> Chunk<M::Stored> {
        dispatch! {
            |_serial| pairs.iter().map(|pair| self.commitment_vartime(pair)).collect(),
            |parallel| in_lanes(pairs, |pairs| {
                let sums = wide_comb::sums_in_lanes::<M, _>(parallel, &self.products(pairs));
                let corrections = pairs.map(|pair| *self.correction(pair).unwrap_or(&M::IDENTITY));
                sums.plus(&Law::load(parallel, corrections.each_ref())).store()
            }),
        }
    }
}
