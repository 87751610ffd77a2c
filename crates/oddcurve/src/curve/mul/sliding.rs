//! Sums of products by public scalars: Straus's interleaving of sliding windows.
//!
//! The generator's scalar is cut in two, with tables for G and 2^128 G. So when the other scalars
//! are half-size, or the endomorphism makes them so, there are only 128 doublings.

use arrayvec::ArrayVec;

use crate::backend::{U256, routine};
use crate::curve::law::{Addend, Law, Tabled};
use crate::curve::model::{Model, Multiplier, StoredBy};
use crate::curve::recode::SlidingVartime;

const ENTRIES: usize = 8;

/// One product in a sum.
struct Term<'a, L: Law<1>> {
    digits: SlidingVartime,
    table: Table<'a, L>,
}

/// P, 3P, 5P and so on.
enum Table<'a, L: Law<1>> {
    Plain(&'a [L; ENTRIES]),
    /// Their images under the endomorphism.
    Zeta(&'a [L; ENTRIES]),
    Affine(&'a [<L::Model as Model>::Row]),
}

impl<'a, L: Law<1>> Term<'a, L> {
    #[inline]
    fn new(k: &U256, table: Table<'a, L>) -> Self {
        let entries = match table {
            Table::Affine(entries) => entries.len(),
            _ => ENTRIES,
        };
        Self { digits: SlidingVartime::new(k, entries), table }
    }

    #[inline]
    fn generator(s: &Multiplier<L::Model>, half: usize) -> Self {
        Self::new(
            &s.value().shr(128 * half).low_bits(128),
            Table::Affine(L::Model::TABLES.odd_multiples[half]),
        )
    }

    /// Adds the current digit's multiple to `total`, if there is one yet, and moves on.
    #[inline(always)]
    fn add_to(&mut self, total: Option<&L>) -> L::Sum {
        let SlidingVartime { index, negative, .. } = self.digits;
        self.digits.advance();
        let multiple = match (&self.table, &L::Model::ENDOMORPHISM) {
            (Table::Affine(table), _) => {
                return Tabled(L::load_affine(&table[index], negative)).add_to(total);
            }
            (Table::Zeta(table), Some(zeta)) => table[index].zeta(zeta),
            (Table::Plain(table) | Table::Zeta(table), _) => table[index],
        };
        multiple.negate_if([negative]).add_to(total)
    }
}

/// Turns a table that starts with P into its odd multiples.
#[inline(always)]
fn fill<L: Law<1>>(table: &mut [L; ENTRIES]) {
    routine!(L::Backend, {
        let twice = table[0].double_times(1);
        for i in 1..ENTRIES {
            table[i] = table[i - 1].plus(&twice);
        }
    });
}

/// The sum of the terms, with one run of doublings for all.
fn sum_vartime<L: Law<1>>(terms: &mut [Term<'_, L>]) -> StoredBy<L> {
    let highest = |terms: &[Term<'_, L>]| {
        let heights = terms.iter().map(|term| term.digits.height).enumerate();
        heights.max_by_key(|&(_, height)| height).filter(|&(_, height)| height > 0)
    };
    let Some((first, mut height)) = highest(terms) else { return L::Model::IDENTITY };
    routine!(L::Backend, {
        let mut sum = terms[first].add_to(None);
        while let Some((next, lower)) = highest(terms) {
            let total = L::finish(&sum, (height - lower) as u32);
            (sum, height) = (terms[next].add_to(Some(&total)), lower);
        }
        let [total] = L::finish(&sum, height as u32 - 1).store();
        total
    })
}

/// k P + s G, for k below 2^128.
pub fn mul_short_add_vartime<L: Law<1>>(
    point: L,
    k: &Multiplier<L::Model>,
    generator: &Multiplier<L::Model>,
) -> StoredBy<L> {
    let mut table = [point; ENTRIES];
    fill(&mut table);
    let own = Term::new(k.value(), Table::Plain(&table));
    sum_vartime(&mut [own, Term::generator(generator, 0), Term::generator(generator, 1)])
}

/// The sum of up to `MOST` products, and at least one, plus the generator's if there is one.
/// `TERMS` is 2 `MOST` + 2.
pub fn sum_of_products_vartime<L: Law<1>, const MOST: usize, const TERMS: usize>(
    backend: L::Backend,
    products: &[(&StoredBy<L>, &Multiplier<L::Model>)],
    generator: Option<&Multiplier<L::Model>>,
) -> StoredBy<L> {
    let mut tables = ArrayVec::<[L; ENTRIES], MOST>::new();
    tables.extend(products.iter().map(|(point, _)| [L::load(backend, [point]); ENTRIES]));
    let mut terms = ArrayVec::<_, TERMS>::new();
    for (table, (_, k)) in tables.iter_mut().zip(products) {
        fill(table);
        match &L::Model::ENDOMORPHISM {
            Some(zeta) => {
                let [k0, k1] = zeta.split(k);
                terms.extend([
                    Term::new(&k0, Table::Plain(table)),
                    Term::new(&k1, Table::Zeta(table)),
                ]);
            }
            None => terms.push(Term::new(&k.centered(), Table::Plain(table))),
        }
    }
    if let Some(generator) = generator {
        terms.extend([0, 1].map(|half| Term::generator(generator, half)));
    }
    sum_vartime(&mut terms)
}
