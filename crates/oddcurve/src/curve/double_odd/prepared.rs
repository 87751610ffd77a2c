//! A public key with combs of its own, so that s G - c Q takes 7 doublings instead of 128.

use alloc::boxed::Box;

use super::wide_comb::{self, Product, SHAPE};
use super::{Curve, Multiplier, Stored, engine};
use crate::backend::{Columns, U256, dispatch};
use crate::curve::{CHUNK, Chunk};
#[cfg(parallel)]
use crate::curve::{in_lanes, law::Law};

/// The challenge has 128 bits.
const COMBS: usize = 128 / (SHAPE.teeth * SHAPE.spacing);

#[derive(Clone)]
pub struct Prepared<C> {
    key: Stored<C>,
    /// The combs of -Q.
    table: Box<[Columns]>,
}

impl<C: Curve> Prepared<C> {
    pub fn new(key: &Stored<C>) -> Self {
        let mut tooth = key.neg();
        let comb = |_| {
            let teeth: [_; SHAPE.teeth] = core::array::from_fn(|_| {
                let next = engine::double_times(&tooth, SHAPE.spacing as u32);
                core::mem::replace(&mut tooth, next)
            });
            Self::comb(&teeth)
        };
        Self { key: *key, table: (0..COMBS).map(comb).collect() }
    }

    fn comb([lower @ .., last]: &[Stored<C>; SHAPE.teeth]) -> Columns {
        // Entry 0 subtracts every lower tooth. Setting a bit adds its tooth twice.
        let first = lower.iter().fold(*last, |sum, tooth| engine::add(&sum, &tooth.neg()));
        let mut entries = alloc::vec![first];
        for tooth in lower {
            let twice = engine::double_times(tooth, 1);
            for i in 0..entries.len() {
                entries.push(engine::add(&entries[i], &twice));
            }
        }
        let mut table = Columns::EMPTY;
        for (index, entry) in entries.chunks(CHUNK).flat_map(engine::normalize_each).enumerate() {
            table.set(index, &entry.to_limbs());
        }
        table
    }

    /// The products whose sum is s G - (c | 1) Q: signs ±1 on 128 bits can only make odd numbers.
    fn products<const N: usize>(&self, pairs: [&(u128, Multiplier<C>); N]) -> [Product<'_, N>; 2] {
        let bits = pairs.map(|(c, _)| U256::from_halves(0, (c >> 1) | (1 << 127)));
        [Product::generator::<C>(pairs.map(|(_, s)| s)), Product { table: &self.table, bits }]
    }

    /// What makes up for an even c.
    fn correction(&self, c: u128) -> &Stored<C> {
        if c & 1 == 0 { &self.key } else { &Stored::IDENTITY }
    }

    /// s G - c Q, for a public pair (c, s).
    pub fn commitment_vartime(&self, pair: &(u128, Multiplier<C>)) -> Stored<C> {
        let products = self.products([pair]);
        let sum = dispatch!(|serial| wide_comb::sum_vartime(serial, &products), |parallel| {
            wide_comb::sum_across_lanes(parallel, &products)
        },);
        engine::add(&sum, self.correction(pair.0))
    }

    /// [`Self::commitment_vartime`] for a chunk of pairs.
    pub fn commitments_vartime(&self, pairs: &[(u128, Multiplier<C>)]) -> Chunk<Stored<C>> {
        dispatch!(
            |_serial| pairs.iter().map(|pair| self.commitment_vartime(pair)).collect(),
            |parallel| in_lanes(pairs, |pairs| {
                let sums = wide_comb::sums_in_lanes::<_, C>(parallel, &self.products(pairs));
                let corrections = Law::load(parallel, pairs.map(|(c, _)| self.correction(*c)));
                sums.add(&corrections).extend().store()
            }),
        )
    }
}
