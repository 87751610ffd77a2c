//! Sums of products by public scalars, for small stacks. The digits are those of `sliding.rs`.
//!
//! One sum changes in place, and no entry of a table is copied to be negated or turned. The sum is
//! turned instead: S + w P is w (S/w + P), for w = ±1 or ±mu, and the factor w is owed until later.

use super::finish_stored;
use crate::backend::{Bounded, U256, apart, at, at_mut, per_lane};
use crate::curve::law::InLanes;
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode::SlidingVartime;
use crate::profile::PROFILE;

/// The terms that multiply G and 2^128 G come first.
const GENERATORS: usize = 2;

const ENTRIES: usize = PROFILE.sliding_entries;

/// s G - k P. If k is `short`, it is below 2^128.
#[inline(always)]
pub fn mul_sub_vartime<L: InLanes<1>>(
    backend: L::Backend,
    short: bool,
    point: impl Fn() -> StoredBy<L>,
    k: &Multiplier<L::Model>,
    s: &Multiplier<L::Model>,
) -> StoredBy<L> {
    let minus = |k: &U256| U256::ZERO.wrapping_sub(k);
    match &L::Model::ENDOMORPHISM {
        Some(zeta) if !short => {
            let part = |_, j| minus(at(&zeta.split(k), j));
            sum_vartime::<L, 1, ENTRIES, 4>(backend, |_| point(), part, s)
        }
        // Any k is below 2^255.
        _ => sum_vartime::<L, 1, ENTRIES, 3>(backend, |_| point(), |_, _| minus(k.value()), s),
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
    sum_vartime::<L, K, ENTRIES, TERMS>(backend, |i| *at(products, i).0, part, s)
}

/// s G, plus `POINTS` products. Product i is `point(i)` times k0 + mu k1, where kj is
/// `part(i, j)` in two's complement. They are made on demand, so as not to stay on the stack.
///
/// Each point has a table of `SIZE` entries. `TERMS` is 2, plus 1 for each point if every k1 is
/// zero, and else 2.
#[inline(always)]
pub fn sum_vartime<L: InLanes<1>, const POINTS: usize, const SIZE: usize, const TERMS: usize>(
    backend: L::Backend,
    point: impl Fn(usize) -> StoredBy<L>,
    part: impl Fn(usize, usize) -> U256,
    s: &Multiplier<L::Model>,
) -> StoredBy<L> {
    let mut sum = start::<L>(backend, &L::Model::IDENTITY);
    let doublings = apart!({
        let mut tables = [const { Bounded::<L::Cached, SIZE>::new() }; POINTS];
        for (i, table) in tables.iter_mut().enumerate() {
            apart!(fill::<L, SIZE>(table, &mut apart!(start::<L>(backend, &point(i)))));
        }
        apart!({
            let mut digits = apart!(per_lane::<_, TERMS>(|term| {
                let terms = (TERMS - GENERATORS) / POINTS;
                let (k, entries) = match term.checked_sub(GENERATORS) {
                    None => (s.value().half(term), rows::<L>(term).len()),
                    Some(i) => (part(i / terms, i % terms), SIZE),
                };
                SlidingVartime::new(&k, entries)
            }));
            add_terms::<L, POINTS, SIZE, TERMS>(&mut sum, &mut digits, &tables)
        })
    });
    finish_stored::<L>(&sum, doublings)
}

#[inline(never)]
fn start<L: InLanes<1>>(backend: L::Backend, point: &StoredBy<L>) -> L::Sum {
    L::load(backend, [point]).to_sum()
}

#[inline(always)]
fn rows<L: InLanes<1>>(half: usize) -> &'static [<L::Model as Model>::Row] {
    let [low, high] = L::Model::TABLES.odd_multiples;
    if half == 0 { low } else { high }
}

/// Appends P, 3P, 5P and so on, given P as `sum`.
#[inline(always)]
fn fill<L: InLanes<1>, const SIZE: usize>(table: &mut Bounded<L::Cached, SIZE>, sum: &mut L::Sum) {
    let twice = &cached::<L>(sum, 1);
    for i in 0..SIZE {
        if i > 0 {
            add_cached::<L>(sum, 0, twice);
        }
        apart!(table.push(cached::<L>(sum, 0)));
    }
}

#[inline(never)]
fn cached<L: InLanes<1>>(sum: &L::Sum, doublings: u32) -> L::Cached {
    L::finish(sum, doublings).cache()
}

#[inline(never)]
fn add_cached<L: InLanes<1>>(sum: &mut L::Sum, doublings: u32, term: &L::Cached) {
    L::accumulate_cached(sum, doublings, term);
}

/// Adds each digit's multiple to a sum that starts as the identity, highest digit first.
/// Returns the doublings that remain to be done.
#[inline(always)]
fn add_terms<L: InLanes<1>, const POINTS: usize, const SIZE: usize, const TERMS: usize>(
    sum: &mut L::Sum,
    digits: &mut [SlidingVartime; TERMS],
    tables: &[Bounded<L::Cached, SIZE>; POINTS],
) -> u32 {
    let terms = (TERMS - GENERATORS) / POINTS;
    // The true sum is mu^`owed` times `sum`, and mu^2 is -1.
    let (mut owed, mut reached) = (0, 0);
    loop {
        let (mut term, mut height) = (0, 0);
        for (i, digit) in digits.iter().enumerate() {
            (term, height) = if digit.height > height { (i, digit.height) } else { (term, height) };
        }
        let digit = at_mut(digits, term);
        let product = term.checked_sub(GENERATORS);
        let factor = match height {
            0 => 0,
            _ => 2 * usize::from(digit.negative.is_set_vartime()) + product.unwrap_or(0) % terms,
        };
        let turns = usize::wrapping_sub(owed, factor);
        if let (2, 1, Some(zeta)) = (terms, turns & 1, &L::Model::ENDOMORPHISM) {
            apart!(L::turn_sum(sum, zeta));
        }
        if turns & 2 != 0 {
            apart!(L::negate_sum(sum));
        }
        // Heights count from 1, and the identity needs no doubling.
        let doublings = usize::saturating_sub(reached, height.max(1)) as u32;
        match product {
            _ if height == 0 => return doublings,
            None => apart!({
                let row = at(rows::<L>(term), digit.index);
                L::accumulate_affine(sum, doublings, &L::row(row));
            }),
            Some(i) => add_cached::<L>(sum, doublings, at(&at(tables, i / terms)[..], digit.index)),
        }
        (owed, reached) = (factor, height);
        digit.advance();
    }
}
