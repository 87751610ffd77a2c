//! Four lanes that work together.

use super::limbs::{Base, Limbs};
use super::vector::vectors;
use super::{Base51, Mul52, Width};
use crate::backend::lanes::quad::Term;
use crate::backend::{Mask, Mix, Prime, Quad};

#[inline(always)]
fn widen<V: Width<4>>(bytes: [u8; 4]) -> V {
    V::widen(u32::from_le_bytes(bytes).into())
}

impl Term {
    #[inline(always)]
    fn of<V: Width<4>>(&self, a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| V::permute(a[i], b[i], widen(self.from)).shl_each(widen(self.shift)))
    }
}

impl<V: Width<4>> Quad for Mul52<V, Base51> {
    #[inline(always)]
    fn permute(a: &Limbs<V>, b: &Limbs<V>, from: [u8; 4]) -> Limbs<V> {
        vectors!(5, |i| V::permute(a[i], b[i], widen(from)))
    }

    #[inline(always)]
    fn mix(a: &Limbs<V>, b: &Limbs<V>, mix: &Mix) -> Limbs<V> {
        mix.fold(
            [V::splat(0); 5],
            #[inline(always)]
            |sum, term, negative| {
                let term = term.of(a, b);
                vectors!(5, |i| if negative { sum[i].sub(term[i]) } else { sum[i].add(term[i]) })
            },
        )
    }

    #[inline(always)]
    fn scale<P: Prime>(a: &Limbs<V>, factors: [u32; 4]) -> Limbs<V> {
        Base51::mul_small::<V, P>(a, V::load(&factors.map(u64::from)))
    }

    #[inline(always)]
    fn select(mask: Mask, a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| V::select(mask.word() as u8, a[i], b[i]))
    }

    #[inline(always)]
    fn lookup(table: &[Limbs<V>], index: u8, otherwise: &Limbs<V>) -> Limbs<V> {
        let (index, mut found) = (V::splat(index.into()), *otherwise);
        for (position, entry) in table.iter().enumerate() {
            let wanted = index.equals(V::splat(position as u64));
            found = vectors!(5, |i| V::select(wanted, entry[i], found[i]));
        }
        found
    }
}
