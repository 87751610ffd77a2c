//! Multiplication by public scalars: Straus's interleaving of sliding windows.
//!
//! The generator's scalar is cut in two, with tables for G and 2^128 G. So when the other scalars
//! are half-size, or the endomorphism makes them so, there are only 128 doublings.

use super::{Affine, Curve, Point, point::Sum};
use crate::backend::{Serial, U256};
use crate::curve::recode::SlidingVartime;
use crate::field::Residue;

const ENTRIES: usize = 8;

/// P, 3P, 5P and so on.
type OddMultiples<B, C> = [Point<B, C>; ENTRIES];

/// One product in a sum.
struct Term<'a, B: Serial, C> {
    digits: SlidingVartime,
    table: Table<'a, B, C>,
}

enum Table<'a, B: Serial, C> {
    Plain(&'a OddMultiples<B, C>),
    /// The images under zeta, which multiplies u by this.
    Zeta(&'a OddMultiples<B, C>, &'a U256),
    Affine(&'a [[U256; 2]]),
}

impl<'a, B: Serial, C: Curve> Term<'a, B, C> {
    #[inline]
    fn new(k: &U256, table: Table<'a, B, C>) -> Self {
        let entries = match table {
            Table::Affine(entries) => entries.len(),
            _ => ENTRIES,
        };
        Self { digits: SlidingVartime::new(k, entries), table }
    }

    /// Half number `half` of s, times its power of 2^128, times G.
    #[inline]
    fn generator(s: &Residue<C::Order>, half: usize) -> Self {
        let k = s.value().shr(128 * half).low_bits(128);
        Self::new(&k, Table::Affine(C::TABLES.odd_multiples[half]))
    }

    /// Adds the current digit's multiple to `total`, if there is one yet, and moves on.
    #[inline]
    fn add_to(&mut self, total: Option<&Point<B, C>>) -> Sum<B, C> {
        let SlidingVartime { index, negative, .. } = self.digits;
        self.digits.advance();
        let multiple = match self.table {
            Table::Plain(table) => table[index].negate_if(negative),
            Table::Zeta(table, i) => table[index].negate_if(negative).zeta(i),
            Table::Affine(table) => {
                let multiple = Affine::from_limbs(table[index]).negate_if(negative);
                return total.map_or(multiple.to_sum(), |total| total.add_affine(&multiple));
            }
        };
        total.map_or_else(|| Sum::from_point(&multiple), |total| total.add(&multiple))
    }
}

/// The sum of the terms, with one run of doublings for all.
fn sum_vartime<B: Serial, C: Curve>(backend: B, terms: &mut [Term<'_, B, C>]) -> Point<B, C> {
    let highest = |terms: &[Term<'_, B, C>]| {
        let heights = terms.iter().map(|term| term.digits.height).enumerate();
        heights.max_by_key(|&(_, height)| height).filter(|&(_, height)| height > 0)
    };
    let Some((first, mut height)) = highest(terms) else {
        return Point::IDENTITY.on(backend);
    };
    let mut sum = terms[first].add_to(None);
    while let Some((next, lower)) = highest(terms) {
        sum = terms[next].add_to(Some(&sum.double_times((height - lower) as u32)));
        height = lower;
    }
    sum.double_times(height as u32 - 1)
}

impl<B: Serial, C: Curve> Point<B, C> {
    fn odd_multiples(&self) -> OddMultiples<B, C> {
        let twice = self.double_times(1);
        let mut table = [*self; ENTRIES];
        for i in 1..ENTRIES {
            table[i] = table[i - 1].add(&twice).extend();
        }
        table
    }

    /// k P + s G, for public inputs and k in two's complement. Its time grows with k's length.
    pub fn mul_short_add_base_vartime(&self, backend: B, k: &U256, s: &Residue<C::Order>) -> Self {
        let table = self.odd_multiples();
        let own = Term::new(k, Table::Plain(&table));
        sum_vartime(backend, &mut [own, Term::generator(s, 0), Term::generator(s, 1)])
    }

    /// k P + s G, for public inputs.
    pub fn mul_add_base_vartime(
        &self,
        backend: B,
        k: &Residue<C::Order>,
        s: &Residue<C::Order>,
    ) -> Self {
        let Some(zeta) = &C::ENDOMORPHISM else {
            return self.mul_short_add_base_vartime(backend, &k.centered(), s);
        };
        let table = self.odd_multiples();
        let [k0, k1] = zeta.split(k);
        let mut terms = [
            Term::new(&k0, Table::Plain(&table)),
            Term::new(&k1, Table::Zeta(&table, &zeta.i)),
            Term::generator(s, 0),
            Term::generator(s, 1),
        ];
        sum_vartime(backend, &mut terms)
    }
}
