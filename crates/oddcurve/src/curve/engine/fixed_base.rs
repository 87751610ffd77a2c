//! Multiples of the generator, in constant time, by signed combs (see `mul/comb.rs`).
//!
//! The scalar's bits are laid under the teeth of a few combs. In one pass, each comb's teeth pick an
//! entry of its table, which is added; a doubling then moves all combs along by one bit. One lane
//! scans whole tables for each entry. Lanes pick theirs by permutations, from a comb of eight
//! passes, so that the passes of a single multiplication can take a lane each. A chunk on a
//! curve with chords takes `windows.rs`, where there are tables for it.

use super::Layout;
use super::windows::{by_windows, by_windows_in_lanes};
use crate::backend::{
    Lanes, Machine, Points, Serial, U256, apart, dispatch, halt, in_own_frame, per_lane, routine,
};
use crate::curve::chunk::{Chunk, in_lanes, lanes_and_rest};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::{InLanes, Law, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::comb::Comb;
use crate::curve::mul::{combine, horner, horner_stored, horner_stored_without};
use crate::curve::recode::Digit;
use crate::curve::table::Row;
use crate::curve::tables::{COMB, GAUSSIAN_COMB, WIDE_COMB, WIDE_WINDOWS, WINDOWS};

/// k G.
pub fn mul_base<M: Model>(k: &Multiplier<M>) -> M::Stored {
    #[inline(always)]
    fn on<M: Model, X, const N: usize>(machine: X, k: &Multiplier<M>) -> M::Stored
    where
        X: Machine<Spread: Layout, Points: Points<N>>,
    {
        match const { N == 1 } {
            true => by_scans::<M, X::Serial, _>(machine.single(), k),
            false => a_pass_in_each_lane::<M, X::Points, _, N>(machine.spread(), k),
        }
    }
    dispatch!(|machine| on::<M, _, _>(machine, k))
}

/// [`mul_base`] for a chunk.
pub fn mul_base_each<M: Model>(k: &[&Multiplier<M>]) -> Chunk<M::Stored> {
    /// Takes what this machine does better than single calls, and returns the rest.
    #[inline(always)]
    fn on<'k, 'm, M: Model, X: Machine<Points: Points<N>>, const N: usize>(
        _: X,
        k: &'k [&'m Multiplier<M>],
        products: &mut Chunk<M::Stored>,
    ) -> &'k [&'m Multiplier<M>] {
        let (full, rest) = lanes_and_rest::<_, N>(k);
        if const { N == 1 && WINDOWS.is_some() && M::CHORD_A.is_some() } {
            by_windows::<M, X::Serial>(full, products);
        } else if const { N == 1 } {
            return k;
        } else if const { WIDE_WINDOWS.is_some() && M::CHORD_A.is_some() } {
            by_windows_in_lanes::<M, X::Points, N>(full, products);
        } else {
            in_own_frame(|| {
                *products =
                    in_lanes(full, |k| one_in_each_lane::<M, X::Points, N>(k.map(|k| *k)).store());
            });
        }
        rest
    }
    let mut products = Chunk::new();
    let rest = dispatch!(|machine| on::<M, _, _>(machine, k, &mut products));
    in_own_frame(|| products.extend(rest.iter().map(|k| mul_base::<M>(k))));
    products
}

/// A table holds combs of `size` rows.
#[inline(always)]
pub(super) fn rows_of_comb<M: Model>(table: &[M::Row], comb: usize, size: usize) -> &[M::Row] {
    let start = comb * size;
    table.get(start..start + size).unwrap_or_else(|| halt())
}

/// `S` scans the tables, and `B` adds their entries.
fn by_scans<M: Model, S: Serial, B: Lanes<1>>(_: B, k: &Multiplier<M>) -> M::Stored {
    if let (Some(_), Some(zeta)) = (GAUSSIAN_COMB, &M::ENDOMORPHISM) {
        return by_scans_with_endomorphism::<M, S, B>(k, zeta);
    }
    let bits = k.add(&const { COMB.offset() });
    horner_stored::<M::Points<B, 1>, _>([COMB.spacing, COMB.combs], 1, |pass, comb| {
        Tabled(apart!({
            let digit = COMB.digit(bits.value(), comb, pass);
            let entries = rows_of_comb::<M>(M::TABLES.comb, comb, COMB.entries_per_comb());
            let entry = Row::scan::<S>(entries, digit.magnitude as u8);
            <M::Points<B, 1>>::load_affine(&entry, digit.negative)
        }))
    })
}

/// Each tooth takes a bit from both halves of the scalar, and a table serves four times its size.
#[inline(always)]
fn by_scans_with_endomorphism<M: Model, S: Serial, B: Lanes<1>>(
    k: &Multiplier<M>,
    zeta: &Endomorphism,
) -> M::Stored {
    const SHAPE: Comb = match GAUSSIAN_COMB {
        Some(shape) => shape,
        None => COMB,
    };
    let halves = &zeta.split_signs(k, SHAPE.gaussian_bits());
    horner_stored_without::<M::Points<B, 1>, _>(1, [SHAPE.spacing, SHAPE.combs], 1, |pass, comb| {
        Tabled(apart!({
            let (digit, size) =
                (SHAPE.gaussian_digit(halves, comb, pass), SHAPE.entries_per_comb().pow(2));
            let entry = Row::scan::<S>(rows_of_comb::<M>(M::TABLES.comb, comb, size), digit.index);
            <M::Points<B, 1>>::load_turned(&entry, digit, zeta)
        }))
    })
}

fn wide_bits<M: Model>(k: &Multiplier<M>) -> U256 {
    *k.add(&const { WIDE_COMB.offset() }).value()
}

#[inline(always)]
fn entries<M: Model, B: Points<N>, const N: usize>(
    comb: usize,
    digits: [Digit; N],
) -> Tabled<M::Points<B, N>, N> {
    routine!(B, {
        let columns = &M::TABLES.wide_comb[comb * M::Row::COORDINATES..];
        let index = B::pack_indices(digits.map(|digit| digit.magnitude as u8));
        Tabled(<M::Points<B, N>>::affine(
            #[inline(always)]
            |i| B::lookup_column::<M>(&columns[i], index),
            digits.map(|digit| digit.negative),
        ))
    })
}

fn one_in_each_lane<M: Model, B: Points<N>, const N: usize>(
    k: [&Multiplier<M>; N],
) -> M::Points<B, N> {
    let bits = k.map(wide_bits::<M>);
    horner(
        [WIDE_COMB.spacing, WIDE_COMB.combs],
        1,
        #[inline(always)]
        |pass, comb| entries::<M, B, N>(comb, per_lane(|i| WIDE_COMB.digit(&bits[i], comb, pass))),
    )
}

/// With fewer lanes than passes, lane i takes the passes i, i + `N` and so on.
fn a_pass_in_each_lane<M: Model, B: Points<N>, L: Layout, const N: usize>(
    layout: L,
    k: &Multiplier<M>,
) -> M::Stored {
    const { assert!(WIDE_COMB.spacing.is_multiple_of(N)) };
    let bits = wide_bits::<M>(k);
    let passes: M::Points<B, N> = horner(
        [WIDE_COMB.spacing / N, WIDE_COMB.combs],
        N,
        #[inline(always)]
        |row, comb| {
            entries::<M, B, N>(comb, per_lane(|i| WIDE_COMB.digit(&bits, comb, row * N + i)))
        },
    );
    combine::<L::Point<M>, _>(layout.backend(), &passes.store(), 1)
}

#[cfg(all(test, lanes))]
mod tests {
    use super::*;
    use crate::backend::Portable;
    use crate::curve::double_odd::CurveE;

    /// No machine has fewer lanes than passes, so one lane stands in.
    #[test]
    fn lanes_can_take_several_passes() {
        let k = Multiplier::<CurveE>::from_bytes(&[0x5a; 32]).0;
        let product = a_pass_in_each_lane::<CurveE, Portable, _, 1>(Portable, &k);
        assert!(product.equals(&by_scans::<CurveE, Portable, _>(Portable, &k)).is_set_vartime());
    }
}
