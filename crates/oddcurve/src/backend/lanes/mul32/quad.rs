//! Four lanes that work together.

use super::limbs::{self, Limbs, limbs};
use super::{Mul32, Register};
use crate::backend::{Mask, Mix, Prime, Quad};

/// Four lanes that can change places. The patterns are public, and constant once inlined.
pub trait Shuffle: Register<4> {
    /// Lane i gets lane `from[i]`, where those of `a` are 0 to 3, and those of `b` 4 to 7.
    fn permute(a: Self, b: Self, from: [u8; 4]) -> Self;
    /// Lane i times 2^`counts[i]`. A count of 64 leaves zero.
    fn shl_each(self, counts: [u8; 4]) -> Self;
}

impl<V: Shuffle> Quad for Mul32<V, 4> {
    #[inline(always)]
    fn permute(a: &Limbs<V>, b: &Limbs<V>, from: [u8; 4]) -> Limbs<V> {
        limbs!(|i| V::permute(a[i], b[i], from))
    }

    #[inline(always)]
    fn mix(a: &Limbs<V>, b: &Limbs<V>, mix: &Mix) -> Limbs<V> {
        mix.fold(
            [V::splat(0); 9],
            #[inline(always)]
            |sum, term, negative| {
                let term = limbs!(|i| V::permute(a[i], b[i], term.from).shl_each(term.shift));
                limbs!(|i| if negative { sum[i].sub(term[i]) } else { sum[i].add(term[i]) })
            },
        )
    }

    #[inline(always)]
    fn scale<P: Prime>(a: &Limbs<V>, factors: [u32; 4]) -> Limbs<V> {
        let [factors, ..] = V::to_lanes(limbs!(|i| [factors[i].into(), 0, 0, 0], for 0 1 2 3));
        limbs::mul_small::<V, P>(a, factors)
    }

    #[inline(always)]
    fn select(mask: Mask, a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        let mask = V::splat((mask.word() as u8).into()).equals(V::splat(0xff));
        limbs!(|i| V::select(mask, a[i], b[i]))
    }

    #[inline(always)]
    fn lookup(table: &[Limbs<V>], index: u8, otherwise: &Limbs<V>) -> Limbs<V> {
        let (index, mut found) = (V::splat(index.into()), *otherwise);
        for (position, entry) in table.iter().enumerate() {
            let wanted = index.equals(V::splat(position as u64));
            found = limbs!(|i| V::select(wanted, entry[i], found[i]));
        }
        found
    }
}
