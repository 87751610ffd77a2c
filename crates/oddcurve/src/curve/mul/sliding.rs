//! Sums of products by public scalars: Straus's interleaving of sliding windows.
//!
//! The generator's scalar is cut in two, with tables for G and 2^128 G. So when the other scalars
//! are half-size, or the endomorphism makes them so, there are only 128 doublings.

use super::finish_stored;
use crate::backend::{Bounded, U256, apart, at, halt, overwrite, routine};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::law::{Addend, Law, Tabled, finish_apart};
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode::SlidingVartime;
use crate::profile::PROFILE;

const ENTRIES: usize = PROFILE.sliding_entries;

/// The generator's part of a sum.
#[derive(Clone, Copy)]
pub enum Generator<'a, M: Model> {
    Times(&'a Multiplier<M>),
    /// Points of which point i counts 2^i times. They join the last doublings.
    Passes(&'a [M::Stored]),
}

/// One product in a sum.
struct Term<'a, L: Law<1>> {
    digits: SlidingVartime,
    table: Table<'a, L>,
}

/// P, 3P, 5P and so on.
enum Table<'a, L: Law<1>> {
    /// With an endomorphism, the images of these under it.
    Points(&'a [L; ENTRIES], Option<&'a Endomorphism>),
    /// Of G, or if true of 2^128 G.
    Generator(bool),
    /// Not multiples, but a point for each of the lowest positions.
    Passes(L::Backend, &'a [StoredBy<L>]),
}

impl<'a, L: Law<1>> Term<'a, L> {
    #[inline]
    fn new(k: &U256, table: Table<'a, L>) -> Self {
        let entries = match table {
            Table::Generator(high) => Self::rows(high).len(),
            _ => ENTRIES,
        };
        Self { digits: SlidingVartime::new(k, entries), table }
    }

    #[inline(always)]
    fn generator(backend: L::Backend, generator: Generator<'a, L::Model>) -> [Self; 2] {
        [false, true].map(|high| match generator {
            Generator::Times(s) => Self::new(&s.value().half(high.into()), Table::Generator(high)),
            Generator::Passes(points) => {
                let digits = SlidingVartime::none_at(if high { 0 } else { points.len() });
                Self { digits, table: Table::Passes(backend, points) }
            }
        })
    }

    #[inline(always)]
    fn advance(&mut self) {
        match self.table {
            Table::Passes(..) if cfg!(lanes) => self.digits.height -= 1,
            _ => self.digits.advance(),
        }
    }

    #[inline(always)]
    fn rows(high: bool) -> &'static [<L::Model as Model>::Row] {
        let [low_rows, high_rows] = L::Model::TABLES.odd_multiples;
        if high { high_rows } else { low_rows }
    }

    /// Adds the current digit's multiple to `total`, if there is one yet.
    #[inline(always)]
    fn add_to(&self, total: Option<&L>) -> L::Sum {
        match self.table {
            Table::Generator(high) => self.add_row(high, total),
            Table::Points(table, zeta) => self.add_point(table, zeta, total),
            Table::Passes(backend, points) if cfg!(lanes) => {
                L::load(backend, [at(points, self.digits.height - 1)]).add_to(total)
            }
            Table::Passes(..) => halt(),
        }
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline(always))]
    fn add_row(&self, high: bool, total: Option<&L>) -> L::Sum {
        let row = at(Self::rows(high), self.digits.index);
        Tabled(L::load_affine(row, self.digits.negative)).add_to(total)
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline(always))]
    fn add_point(
        &self,
        table: &[L; ENTRIES],
        zeta: Option<&Endomorphism>,
        total: Option<&L>,
    ) -> L::Sum {
        let (point, negative) = (at(table, self.digits.index), [self.digits.negative]);
        let multiple = &apart!(match zeta {
            Some(zeta) => point.zeta(zeta).negate_if(negative),
            None => point.negate_if(negative),
        });
        multiple.add_to(total)
    }
}

/// Turns a table that starts with P into its odd multiples.
#[inline(always)]
fn fill<L: Law<1>>(table: &mut [L; ENTRIES]) {
    routine!(L::Backend, {
        // A microcontroller saves the flash for a formula that only this would use.
        let twice =
            if PROFILE.compact { table[0].plus(&table[0]) } else { table[0].double_times(1) };
        for i in 1..ENTRIES {
            table[i] = table[i - 1].plus(&twice);
        }
    });
}

/// The term whose next digit is highest, unless no digit is left.
#[inline(always)]
fn highest<'t, 'a, L: Law<1>>(terms: &'t mut [Term<'a, L>]) -> Option<&'t mut Term<'a, L>> {
    let mut best = (0, 0);
    for (i, term) in terms.iter().enumerate() {
        best = if term.digits.height >= best.1 { (i, term.digits.height) } else { best };
    }
    terms.get_mut(best.0).filter(|_| best.1 > 0)
}

/// The sum of the terms, with one run of doublings for all.
fn sum_vartime<L: Law<1>>(terms: &mut [Term<'_, L>]) -> StoredBy<L> {
    routine!(L::Backend, {
        let Some(first) = highest(terms) else { return L::Model::IDENTITY };
        let mut sum = apart!(first.add_to(None));
        let mut height = first.digits.height;
        first.advance();
        while let Some(next) = highest(terms) {
            let total = finish_apart::<L, 1>(&sum, (height - next.digits.height) as u32);
            overwrite!(sum, next.add_to(Some(&total)));
            height = next.digits.height;
            next.advance();
        }
        finish_stored::<L>(&sum, height as u32 - 1)
    })
}

/// The generator's part less k P, for k below 2^128.
pub fn mul_short_sub_vartime<L: Law<1>>(
    backend: L::Backend,
    point: impl Fn() -> StoredBy<L>,
    k: &Multiplier<L::Model>,
    generator: Generator<'_, L::Model>,
) -> StoredBy<L> {
    let mut table = apart!([L::load(backend, [&point()]); ENTRIES]);
    fill(&mut table);
    let product = Term::new(&U256::ZERO.wrapping_sub(k.value()), Table::Points(&table, None));
    let [low, high] = Term::generator(backend, generator);
    sum_vartime(&mut [product, low, high])
}

/// The sum of up to `MOST` products, and at least one, plus the generator's if there is one.
/// `TERMS` is 2 `MOST` + 2.
pub fn sum_of_products_vartime<L: Law<1>, const MOST: usize, const TERMS: usize>(
    backend: L::Backend,
    products: &[(&StoredBy<L>, &Multiplier<L::Model>)],
    generator: Option<Generator<'_, L::Model>>,
) -> StoredBy<L> {
    let mut tables = Bounded::<[L; ENTRIES], MOST>::new();
    for (point, _) in products {
        apart!(tables.push([L::load(backend, [point]); ENTRIES]));
    }
    tables.iter_mut().for_each(fill);
    let (mut terms, tables) = (Bounded::<_, TERMS>::new(), &tables);
    apart!({
        for (table, (_, k)) in tables.iter().zip(products) {
            match &L::Model::ENDOMORPHISM {
                Some(zeta) => {
                    let [k0, k1] = zeta.split(k);
                    terms.push(Term::new(&k0, Table::Points(table, None)));
                    terms.push(Term::new(&k1, Table::Points(table, Some(zeta))));
                }
                None => terms.push(Term::new(&k.centered(), Table::Points(table, None))),
            }
        }
        if let Some(generator) = generator {
            terms.extend(Term::generator(backend, generator));
        }
    });
    sum_vartime(&mut terms)
}
