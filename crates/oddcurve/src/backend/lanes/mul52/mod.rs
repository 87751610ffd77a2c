//! The backends with eight lanes and with four, on 52-bit multiply-add instructions.
//!
//! They are written over the [`Vector52`] trait, which both AVX-512 and a software model implement.

mod base51;
mod base52;
mod blake2s;
#[cfg(test)]
pub mod bounds;
#[cfg(test)]
mod intervals;
mod limbs;
mod quad;
#[cfg(feature = "ed25519")]
mod sha512;
#[cfg(any(test, ifma_model))]
mod software;
mod vector;

use core::marker::PhantomData;

pub use base51::Base51;
use base52::Base52;
use limbs::{Base, Limbs};
#[cfg(any(test, ifma_model))]
pub use software::Simulator;
pub use vector::{Vector52, Widest, Width};
use vector::{from_lanes, to_lanes, vectors};

use super::twice::Twice;
use crate::backend::{
    Arithmetic, Backend, Column, Lanes, Mask, Pack, Points, Powers, Prime, Reader, U256,
    invert_lanes, routine,
};

/// Proof that `V`'s instructions can run. `R` is the base of the limbs.
#[derive(Clone, Copy)]
pub struct Mul52<V, R = Base52>(PhantomData<(V, R)>);

impl<V, R> Mul52<V, R> {
    /// Only for a machine whose detection has seen the instructions.
    pub(in crate::backend) const TOKEN: Self = Self(PhantomData);
}

impl<V: Vector52, R: Base> Arithmetic for Mul52<V, R> {
    type Limbs = Limbs<V>;
    type Lazy = Limbs<V>;

    #[inline(always)]
    fn routine<T>(body: impl FnOnce() -> T) -> T {
        V::routine(body)
    }

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Limbs<V> {
        let words = value.to_u64s();
        R::from_words(&vectors!(4, |i| V::splat(words[i])))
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

impl<V: Widest> Backend for Mul52<V> {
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
    fn negate_lazy_if<P: Prime>(a: &Limbs<V>, mask: u8) -> Limbs<V> {
        vectors!(5, |i| V::select(mask, V::splat(0).sub(a[i]), a[i]))
    }

    #[inline(always)]
    fn invert<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        invert_lanes::<Self, V::Serial, P, 8>(a, V::Serial::invert::<P>)
    }

    #[inline(always)]
    fn invert_vartime<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        invert_lanes::<Self, V::Serial, P, 8>(a, V::Serial::invert_vartime::<P>)
    }
}

impl<V: Width<N>, R: Base, const N: usize> Pack<N> for Mul52<V, R> {
    #[inline(always)]
    fn pack<P: Prime>(values: [U256; N]) -> Limbs<V> {
        R::from_words(&to_lanes(&values.map(U256::to_u64s)))
    }

    #[inline(always)]
    fn unpack<P: Prime>(a: &Limbs<V>) -> [U256; N] {
        from_lanes(R::to_words::<V, P>(a)).map(U256::from_u64s)
    }
}

impl<V: Widest> Lanes<8> for Mul52<V> {
    #[inline(always)]
    fn pack_masks(masks: [Mask; 8]) -> u8 {
        Mask::pack(masks)
    }

    #[inline(always)]
    fn unpack_masks(mask: u8) -> [Mask; 8] {
        Mask::unpack(mask)
    }

    #[inline(always)]
    fn mask_of_bits(bits: u8) -> u8 {
        bits
    }

    #[inline(always)]
    fn pack_indices(indices: [u8; 8]) -> u64 {
        u64::from_le_bytes(indices)
    }
}

impl<V: Widest> Powers for Mul52<V> {
    type ForPowers = Twice<Self>;

    #[inline(always)]
    fn for_powers(self) -> Twice<Self> {
        Twice(self)
    }
}

impl<V: Widest> Points<8> for Mul52<V> {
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

    fn blake2s(self, inputs: &mut [Reader<'_>; 16]) -> Option<[[u8; 32]; 16]> {
        Some(routine!(Self, blake2s::hash::<V>(inputs)))
    }

    #[cfg(feature = "ed25519")]
    fn sha512(self, inputs: &mut [Reader<'_>; 8]) -> Option<[[[u8; 32]; 2]; 8]> {
        Some(routine!(Self, sha512::hash::<V>(inputs)))
    }
}
