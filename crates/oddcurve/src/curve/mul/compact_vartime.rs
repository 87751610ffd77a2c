//! Sums of products by public scalars, for small stacks. The digits are those of `sliding.rs`.
//!
//! One sum changes in place, and no entry of a table is copied to be negated or turned. The sum is
//! turned instead: S + w P is w (S/w + P), for w = ±1 or ±mu, and the factor w is owed until later.
//! Points are made on demand, and the result is lent to `then`, so that neither stays on the stack.

use super::finish_stored;
use crate::backend::{U256, apart, at, at_mut, overwrite, per_lane};
use crate::curve::law::InLanes;
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode::SlidingVartime;
use crate::profile::PROFILE;

/// s G - k P, with a table of `ENTRIES` multiples of P. If k is `short`, it is below 2^128.
#[inline(always)]
pub fn mul_sub_vartime<L: InLanes<1>, const ENTRIES: usize, R>(
    backend: L::Backend,
    short: bool,
    point: impl Fn() -> StoredBy<L>,
    [k, s]: [&Multiplier<L::Model>; 2],
    then: impl FnOnce(&StoredBy<L>) -> R,
) -> R {
    let (point, minus) = (|_| point(), |k: &U256| U256::ZERO.wrapping_sub(k));
    let whole = |_, _| minus(k.value());
    match &L::Model::ENDOMORPHISM {
        _ if short => Shape::<L, 1, ENTRIES, 2, 3>::sum_vartime(backend, point, whole, s, then),
        Some(zeta) => {
            let half = |_, j| minus(at(&zeta.split(k), j));
            Shape::<L, 1, ENTRIES, 2, 4>::sum_vartime(backend, point, half, s, then)
        }
        // k takes all the doublings anyway, so s stays whole and needs only one table.
        None => Shape::<L, 1, ENTRIES, 1, 2>::sum_vartime(backend, point, whole, s, then),
    }
}

/// The sum of `K` products and s G. `TERMS` is 2 `K` + 2.
#[inline(always)]
pub fn sum_of_products_vartime<L: InLanes<1>, const K: usize, const TERMS: usize>(
    backend: L::Backend,
    products: &[(&StoredBy<L>, &Multiplier<L::Model>); K],
    s: &Multiplier<L::Model>,
) -> StoredBy<L> {
    let part = |i, j| {
        let k = at(products, i).1;
        match &L::Model::ENDOMORPHISM {
            Some(zeta) => *at(&zeta.split(k), j),
            None => *at(&[k.centered(), U256::ZERO], j),
        }
    };
    Shape::<L, K, { PROFILE.sliding_entries }, 2, TERMS>::sum_vartime(
        backend,
        |i| *at(products, i).0,
        part,
        s,
        |sum| *sum,
    )
}

/// A sum in which `POINTS` points each have a table of `SIZE` entries.
///
/// It has `TERMS` strings of digits. The first `BASES` multiply G and, if there are two, 2^128 G.
/// Each point then has one, or two if the second multiplies its image under the endomorphism.
struct Shape<L, const POINTS: usize, const SIZE: usize, const BASES: usize, const TERMS: usize>(L);

impl<L: InLanes<1>, const POINTS: usize, const SIZE: usize, const BASES: usize, const TERMS: usize>
    Shape<L, POINTS, SIZE, BASES, TERMS>
{
    const PARTS: usize = (TERMS - BASES) / POINTS;

    /// s G, plus each `point(i)` times k0 + mu k1, where kj is `part(i, j)` in two's complement.
    #[inline(always)]
    fn sum_vartime<R>(
        backend: L::Backend,
        point: impl Fn(usize) -> StoredBy<L>,
        part: impl Fn(usize, usize) -> U256,
        s: &Multiplier<L::Model>,
        then: impl FnOnce(&StoredBy<L>) -> R,
    ) -> R {
        let mut digits = apart!(per_lane(|term| {
            let (k, entries) = match term.checked_sub(BASES) {
                None if BASES == 1 => (*s.value(), rows::<L>(0).len()),
                None => (s.value().half(term), rows::<L>(term).len()),
                Some(i) => (part(i / Self::PARTS, i % Self::PARTS), SIZE),
            };
            SlidingVartime::new(&k, entries)
        }));
        let start = |i| L::load(backend, [&point(i)]).to_sum();
        let mut sum = apart!(start(0));
        let doublings = apart!({
            let mut tables = if const { POINTS == 1 } {
                // The other form would build the table twice.
                per_lane(|_| apart!([L::blank(); SIZE]))
            } else {
                apart!([[L::blank(); SIZE]; POINTS])
            };
            for (i, table) in tables.iter_mut().enumerate() {
                if i > 0 {
                    overwrite!(sum, start(i));
                }
                Self::fill(table, &mut sum);
            }
            overwrite!(sum, L::identity());
            Self::add_terms(&mut sum, &mut digits, &tables)
        });
        apart!(then(&apart!(finish_stored::<L>(&sum, doublings))))
    }

    /// Fills a table with P, 3P, 5P and so on, given P as `sum`. The last entry holds 2P meanwhile.
    #[inline(always)]
    fn fill(table: &mut [L::Cached; SIZE], sum: &mut L::Sum) {
        const { assert!(SIZE > 1) };
        overwrite!(table[0], cache::<L>(sum));
        for step in 0..SIZE {
            add_cached::<L>(sum, 0, &table[if step < 2 { 0 } else { SIZE - 1 }]);
            overwrite!(table[if step == 0 { SIZE - 1 } else { step }], cache::<L>(sum));
        }
    }

    /// Adds each digit's multiple to a sum that starts as the identity, highest digit first.
    /// Returns the doublings that remain to be done.
    #[inline(always)]
    fn add_terms(
        sum: &mut L::Sum,
        digits: &mut [SlidingVartime; TERMS],
        tables: &[[L::Cached; SIZE]; POINTS],
    ) -> u32 {
        // The true sum is mu^`owed` times `sum`, and mu^2 is -1.
        let (mut owed, mut reached) = (0, 0);
        loop {
            let (mut term, mut height) = (0, 0);
            for (i, digit) in digits.iter().enumerate() {
                (term, height) =
                    if digit.height > height { (i, digit.height) } else { (term, height) };
            }
            let (digit, product) = (at_mut(digits, term), term.checked_sub(BASES));
            let negative = height > 0 && digit.negative.is_set_vartime();
            let factor = 2 * usize::from(negative) + product.unwrap_or(0) % Self::PARTS;
            let turns = usize::wrapping_sub(owed, factor);
            if let (2, 1, Some(zeta)) = (Self::PARTS, turns & 1, &L::Model::ENDOMORPHISM) {
                apart!(L::turn_sum(sum, zeta));
            }
            if turns & 2 != 0 {
                apart!(L::negate_sum(sum));
            }
            // Heights count from 1, and the identity needs no doubling.
            let doublings = usize::saturating_sub(reached, height.max(1)) as u32;
            match product {
                _ if height == 0 => return doublings,
                None => add_row::<L>(sum, doublings, at(rows::<L>(term), digit.index)),
                Some(i) => {
                    let table: &[_; SIZE] = at(tables, i / Self::PARTS);
                    add_cached::<L>(sum, doublings, at(table, digit.index));
                }
            }
            (owed, reached) = (factor, height);
            digit.advance();
        }
    }
}

/// The odd multiples of G for 0, and else of 2^128 G.
#[inline(always)]
fn rows<L: InLanes<1>>(base: usize) -> &'static [<L::Model as Model>::Row] {
    let [low, high] = L::Model::TABLES.odd_multiples;
    if base == 0 { low } else { high }
}

// Each of these steps is compiled once, and has a frame of its own.

#[inline(never)]
fn cache<L: InLanes<1>>(sum: &L::Sum) -> L::Cached {
    L::cache(sum)
}

#[inline(never)]
fn add_cached<L: InLanes<1>>(sum: &mut L::Sum, doublings: u32, term: &L::Cached) {
    L::accumulate_cached(sum, doublings, term);
}

#[inline(never)]
fn add_row<L: InLanes<1>>(sum: &mut L::Sum, doublings: u32, row: &<L::Model as Model>::Row) {
    L::accumulate_row(sum, doublings, row);
}
