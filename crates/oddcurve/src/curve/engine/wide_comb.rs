//! Multiples of the generator on eight lanes, in constant time. The comb makes eight passes, so
//! those of one multiplication can take a lane each.

use crate::backend::{Parallel, U256, per_lane, routine};
use crate::curve::law::{InLanes, Law, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{combine, horner};
use crate::curve::recode::Digit;
use crate::curve::table::Row;
use crate::curve::tables::WIDE_COMB;

fn bits<M: Model>(k: &Multiplier<M>) -> U256 {
    *k.add(&const { WIDE_COMB.offset() }).value()
}

#[inline(always)]
fn entries<M: Model, B: Parallel>(comb: usize, digits: [Digit; 8]) -> Tabled<M::Points<B, 8>, 8> {
    routine!(B, {
        let columns = &M::TABLES.wide_comb[comb * M::Row::COORDINATES..];
        let index = B::pack_indices(digits.map(|digit| digit.magnitude as u8));
        Tabled(<M::Points<B, 8>>::affine(
            #[inline(always)]
            |i| B::lookup_column::<M>(&columns[i], index),
            digits.map(|digit| digit.negative),
        ))
    })
}

/// Eight multiples, one in each lane.
pub fn mul_base_in_lanes<M: Model, B: Parallel>(_: B, k: [&Multiplier<M>; 8]) -> M::Points<B, 8> {
    let bits = k.map(bits::<M>);
    horner(
        [WIDE_COMB.spacing, WIDE_COMB.combs],
        1,
        #[inline(always)]
        |pass, comb| entries::<M, B>(comb, per_lane(|i| WIDE_COMB.digit(&bits[i], comb, pass))),
    )
}

/// One multiple, with one pass in each lane.
pub fn mul_base_across_lanes<M: Model, B: Parallel>(backend: B, k: &Multiplier<M>) -> M::Stored {
    let bits = bits::<M>(k);
    let passes: M::Points<B, 8> = horner(
        [1, WIDE_COMB.combs],
        0,
        #[inline(always)]
        |_, comb| entries::<M, B>(comb, per_lane(|pass| WIDE_COMB.digit(&bits, comb, pass))),
    );
    combine::<M::Spread<_>, _>(backend.quad(), &passes.store(), 1)
}
