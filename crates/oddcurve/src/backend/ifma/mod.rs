//! The backends with eight lanes and with four, on 52-bit multiply-add instructions.
//!
//! They are written over the [`Vector`] trait, which both AVX-512 and a software model implement.

mod base51;
mod base52;
mod blake2s;
#[cfg(test)]
pub mod bounds;
#[cfg(test)]
mod intervals;
mod limbs;
#[cfg(any(test, ifma_model))]
mod model;
mod quad;
mod vector;

use core::marker::PhantomData;

#[cfg(ifma_model)]
pub use model::Model;
pub use vector::{Vector, Wide, Width};

use super::{
    Arithmetic, Backend, Column, Lanes, Mask, Pack, Parallel, Prime, U256, invert_each, routine,
};
use base51::Base51;
use base52::Base52;
use limbs::{Base, Limbs};
use vector::{from_lanes, to_lanes, vectors};

/// Proof that `V`'s instructions can run. `R` is the base of the limbs.
#[derive(Clone, Copy)]
pub struct Ifma<V, R = Base52>(pub(super) PhantomData<(V, R)>);

#[cfg(any(test, ifma_model))]
pub const MODEL: Ifma<model::Model<8>> = Ifma(PhantomData);

impl<V: Vector, R: Base> Arithmetic for Ifma<V, R> {
    type Limbs = Limbs<V>;
    type Lazy = Limbs<V>;

    #[inline(always)]
    fn routine<T>(body: impl FnOnce() -> T) -> T {
        V::routine(body)
    }

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Limbs<V> {
        R::from_words(&vectors!(4, |i| V::splat(value.0[i])))
    }

    #[inline(always)]
    fn add<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        R::carry::<V, P>(&Self::add_lazy::<P>(a, b))
    }

    #[inline(always)]
    fn sub<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        Self::reduce::<P>(&Self::sub_lazy::<P>(a, b))
    }

    #[inline(always)]
    fn mul<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        R::carry::<V, P>(&Self::mul_lazy::<P>(a, b))
    }

    #[inline(always)]
    fn square<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        R::carry::<V, P>(&Self::square_lazy::<P>(a))
    }

    #[inline(always)]
    fn lazy(a: &Limbs<V>) -> Limbs<V> {
        *a
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        V::long_operation(
            #[inline(always)]
            || R::mul::<V, P>(a, b),
        )
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        V::long_operation(
            #[inline(always)]
            || R::square::<V, P>(a),
        )
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &Limbs<V>, factor: u32) -> Limbs<V> {
        R::mul_small::<V, P>(a, V::splat(factor.into()))
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| a[i].add(b[i]))
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| a[i].sub(b[i]))
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Limbs<V>, bits: u32) -> Limbs<V> {
        vectors!(5, |i| a[i].shl(bits))
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        R::carry_signed::<V, P>(a)
    }
}

impl<V: Wide> Backend for Ifma<V> {
    type Mask = u8;
    /// One byte for each lane.
    type Index = u64;

    #[inline(always)]
    fn select(mask: u8, a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| V::select(mask, a[i], b[i]))
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[Limbs<V>; K]], index: u64) -> [Limbs<V>; K] {
        let index = V::widen(index);
        let mut found = [[V::splat(0); 5]; K];
        for (position, entry) in table.iter().enumerate() {
            let wanted = index.equals(V::splat(position as u64));
            for (kept, value) in found.iter_mut().zip(entry) {
                *kept = Self::select(wanted, value, kept);
            }
        }
        found
    }

    #[inline(always)]
    fn is_zero<P: Prime>(a: &Limbs<V>) -> u8 {
        let [l0, l1, l2, l3, l4] = base52::canonical::<V, P>(a);
        l0.or(l1).or(l2).or(l3).or(l4).equals(V::splat(0))
    }

    #[inline(always)]
    fn is_odd<P: Prime>(a: &Limbs<V>) -> u8 {
        base52::canonical::<V, P>(a)[0].and(V::splat(1)).equals(V::splat(1))
    }

    #[inline(always)]
    fn is_square<P: Prime>(_: &Limbs<V>) -> Option<u8> {
        None
    }

    #[inline(always)]
    fn invert<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        let mut lanes = <Self as Pack<8>>::unpack::<P>(a).into();
        invert_each::<V::Serial, P, 8>(&mut lanes);
        <Self as Pack<8>>::pack::<P>(core::array::from_fn(|i| lanes[i]))
    }
}

impl<V: Width<N>, R: Base, const N: usize> Pack<N> for Ifma<V, R> {
    #[inline(always)]
    fn pack<P: Prime>(values: [U256; N]) -> Limbs<V> {
        R::from_words(&to_lanes(&values.map(|value| value.0)))
    }

    #[inline(always)]
    fn unpack<P: Prime>(a: &Limbs<V>) -> [U256; N] {
        from_lanes(R::to_words::<V, P>(a)).map(U256)
    }
}

impl<V: Wide> Lanes<8> for Ifma<V> {
    #[inline(always)]
    fn pack_masks(masks: [Mask; 8]) -> u8 {
        (0..8).fold(0, |bits, i| bits | (masks[i].word() as u8 & (1 << i)))
    }

    #[inline(always)]
    fn unpack_masks(mask: u8) -> [Mask; 8] {
        core::array::from_fn(|i| Mask::from_low_bit(u64::from(mask) >> i))
    }

    #[inline(always)]
    fn pack_indices(indices: [u8; 8]) -> u64 {
        u64::from_le_bytes(indices)
    }
}

impl<V: Wide> Parallel for Ifma<V> {
    type Quad = Ifma<V::Half, Base51>;

    #[inline(always)]
    fn quad(self) -> Self::Quad {
        Ifma(PhantomData)
    }

    #[inline(always)]
    fn lookup_column<P: Prime>(table: &Column, index: u64) -> Limbs<V> {
        // A permutation picks among 16 entries, by the index's low bits. The rest pick among those.
        let index = V::widen(index);
        let [b4, b5, b6] = vectors!(3, |i| index.and(V::splat(16 << i)));
        let zero = V::splat(0);
        let clear = [b4.equals(zero), b5.equals(zero), b6.equals(zero)];
        let words = vectors!(4, |word| {
            let row = table.0[word].as_chunks().0;
            let of8 = vectors!(8, |i| {
                V::permute(V::load(&row[2 * i]), V::load(&row[2 * i + 1]), index)
            });
            let of4 = vectors!(4, |i| V::select(clear[0], of8[2 * i], of8[2 * i + 1]));
            let of2 = vectors!(2, |i| V::select(clear[1], of4[2 * i], of4[2 * i + 1]));
            V::select(clear[2], of2[0], of2[1])
        });
        Base52::from_words(&words)
    }

    fn blake2s(self, inputs: [&[&[u8]]; 8]) -> [[u8; 32]; 8] {
        routine!(Self, blake2s::hash::<V>(inputs))
    }
}
