//! A public key with combs of its own, so that s G - c Q takes only 7 doublings.

use alloc::boxed::Box;
use alloc::vec;

use super::wide_comb::{self, Product, SHAPE};
use super::{Challenges, add, double_times, normalize_each};
use crate::backend::{Column, U256, dispatch};
use crate::curve::model::{Model, Multiplier};
use crate::curve::table::Row;
use crate::curve::{CHUNK, Chunk};
#[cfg(parallel)]
use crate::curve::{in_lanes, law::Law};

const BITS_PER_COMB: usize = SHAPE.teeth * SHAPE.spacing;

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
                let next = double_times::<M>(&tooth, SHAPE.spacing as u32);
                core::mem::replace(&mut tooth, next)
            });
            Self::fill(columns, &teeth);
        }
        Self { key: *key, bits, table: table.into() }
    }

    fn fill(columns: &mut [Column], [lower @ .., last]: &[M::Stored; SHAPE.teeth]) {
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

    /// The products whose sum is s G - (c | 1) Q: bits that count ±1 can only make odd numbers.
    fn products<const N: usize>(&self, pairs: [&Pair<M>; N]) -> [Product<'_, N>; 2] {
        let bits = pairs.map(|(c, _)| c.value().shr(1).wrapping_add(&U256::bit(self.bits - 1)));
        [wide_comb::generator::<M, N>(pairs.map(|(_, s)| s)), Product { table: &self.table, bits }]
    }

    /// What makes up for an even c.
    fn correction(&self, (c, _): &Pair<M>) -> M::Stored {
        if c.value().bits_from(0) & 1 == 0 { self.key } else { M::IDENTITY }
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, pair: &Pair<M>) -> M::Stored {
        let products = self.products([pair]);
        let sum = dispatch! {
            |serial| wide_comb::sum_vartime::<M, _>(serial, &products),
            |parallel| wide_comb::sum_across_lanes::<M, _>(parallel, &products),
        };
        add::<M>(&sum, &self.correction(pair))
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[Pair<M>]) -> Chunk<M::Stored> {
        dispatch! {
            |_serial| pairs.iter().map(|pair| self.commitment_vartime(pair)).collect(),
            |parallel| in_lanes(pairs, |pairs| {
                let sums = wide_comb::sums_in_lanes::<M, _>(parallel, &self.products(pairs));
                let corrections = pairs.map(|pair| self.correction(pair));
                sums.plus(&Law::load(parallel, corrections.each_ref())).store()
            }),
        }
    }
}
