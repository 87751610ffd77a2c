//! A chunk of multiples of the generator, in constant time: an entry from each window, added by
//! chords. Windows are combs with one pass, and each is read for the whole chunk at once.
//!
//! Two partial sums have the same x only if the sum or the difference of their digits is a multiple
//! of r. That number is not zero, since its lowest digit is odd. Without the top window it is also
//! below r. So only the top window needs the complete formulas, and nothing has to be tested.

use super::fixed_base::rows_of_comb;
use crate::backend::{Lanes, Modulus, Points, Serial, at, per_lane, routine};
use crate::curve::chunk::{CHUNK, Chunk, groups};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::chords::{Chord, FEWEST, Sums, Term, of_rows};
use crate::curve::mul::comb::Comb;
use crate::curve::mul::horner;
use crate::curve::table::Row;
use crate::curve::tables::{WIDE_WINDOWS, WINDOWS};

/// The shape of a table, or a stand-in where there is none.
const fn shape<M: Model>(windows: Option<Comb>) -> Comb {
    let Some(shape) = windows else { return Comb { combs: 1, teeth: 8, spacing: 1 } };
    assert!(
        M::CHORD_A.is_none() || (shape.combs - 1) * shape.teeth < M::Order::VALUE.length_vartime()
    );
    shape
}

/// Makes `count` products, given the term of each group of `N` in each window. It takes `ROOM` chords.
#[inline(always)]
fn sum<M: Model, B: Lanes<N>, C: Fn(usize) -> B::Limbs, const N: usize, const ROOM: usize>(
    count: usize,
    shape: Comb,
    term: impl Fn(usize, usize) -> Term<B, C> + Copy,
    products: &mut Chunk<M::Stored>,
) {
    let (groups, top) = (count.div_ceil(N), shape.combs - 1);
    routine!(B, {
        let mut chords = [Chord::<B, M>::blank(); ROOM];
        let mut sums = Sums::new(&mut chords, [groups, top], term);
        sums.shorten(
            FEWEST,
            #[inline(always)]
            |runs| Some(runs.invert()),
        );
        for group in 0..groups {
            let total: M::Points<B, N> = horner(
                [1, sums.parts() + 1],
                0,
                #[inline(always)]
                |_, part| match part {
                    0 => term(group, top).to_summand::<M::Points<B, N>, N>(),
                    _ => sums.part(group, part - 1),
                },
            );
            products.extend(total.store().iter().copied().take(count - group * N));
        }
    });
}

/// In one lane, which scans each window's rows.
#[inline(never)]
pub fn by_windows<M: Model, B: Serial>(k: &[&Multiplier<M>], products: &mut Chunk<M::Stored>) {
    let offset = &const { shape::<M>(WINDOWS).offset() };
    let bits: Chunk<_> = k.iter().map(|k| *k.add(offset).value()).collect();
    sum::<M, B, _, 1, { 6 * CHUNK }>(
        k.len(),
        const { shape::<M>(WINDOWS) },
        |item, window| {
            let shape = const { shape::<M>(WINDOWS) };
            let digit = shape.digit(at(&bits, item), window, 0);
            let entries = rows_of_comb::<M>(M::TABLES.windows, window, shape.entries_per_comb());
            of_rows::<B, M, 1>([Row::scan::<B>(entries, digit.magnitude as u8)], digit.negative)
        },
        products,
    );
}

/// In eight lanes, where a window is a byte.
#[inline(never)]
pub fn by_windows_in_lanes<M: Model, B: Points<N>, const N: usize>(
    k: &[&Multiplier<M>],
    products: &mut Chunk<M::Stored>,
) {
    const { assert!((N == 1 || N == 8) && shape::<M>(WIDE_WINDOWS).teeth == 8) };
    let offset = &const { shape::<M>(WIDE_WINDOWS).offset() };
    let mut windows = [[[0; N]; 32]; CHUNK.div_ceil(8)];
    for (windows, k) in windows.iter_mut().zip(groups::<_, N>(k)) {
        let bytes = k.map(|k| k.add(offset).to_bytes());
        *windows = per_lane(|window| per_lane(|lane| bytes[lane][window]));
    }
    sum::<M, B, _, N, CHUNK>(
        k.len(),
        const { shape::<M>(WIDE_WINDOWS) },
        #[inline(always)]
        |group, window| {
            let (index, negative) = Comb::digits_of_bytes(windows[group][window]);
            let columns = &M::TABLES.wide_windows[window * M::Row::COORDINATES..];
            let index = B::pack_indices(index);
            Term::<B, _>::new(
                B::mask_of_bits(negative),
                #[inline(always)]
                move |i| B::lookup_column::<M>(at(columns, i), index),
            )
        },
        products,
    );
}
