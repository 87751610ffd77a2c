//! Lanes on a multiplier of 32 by 32 bits, as AVX2, NEON and WebAssembly have.

#[cfg(test)]
mod bounds;
mod limbs;
#[cfg(any(avx2, test))]
mod quad;
#[cfg(test)]
pub mod software;
#[allow(dead_code, reason = "only X25519 on `neon` needs all of it")]
mod trio;

use core::marker::PhantomData;

pub use limbs::Vector32;
use limbs::{Limbs, limbs};
#[cfg(any(avx2, test))]
pub use quad::Shuffle;
#[allow(unused_imports, reason = "only X25519 and `neon` need these")]
pub use trio::{Factors, Products, ThreeLanes, Trio};

use crate::backend::{
    Arithmetic, Backend, Lanes, Mask, Pack, Powers, Prime, Serial, U256, invert_lanes, per_lane,
    routine,
};

/// A vector of `N` lanes, at most 8: what the backend needs beyond the arithmetic of limbs.
pub trait Register<const N: usize>: Vector32 + 'static {
    /// The backend that takes what is rare in a batch, one lane at a time.
    type Serial: Serial;

    /// See [`Arithmetic::routine`].
    fn routine<R>(body: impl FnOnce() -> R) -> R;

    /// A routine on two operands. The compiler sees that it only reads them, and copies neither.
    #[inline(always)]
    fn operation<T>(a: &T, b: &T, body: impl FnOnce(&T, &T) -> T) -> T {
        Self::routine(
            #[inline(always)]
            || body(a, b),
        )
    }

    /// Lane i is `bytes[i]`.
    fn widen(bytes: [u8; N]) -> Self;
    /// All ones in the lanes that are equal, and zeros in the others. The optimiser must not know it.
    fn equals(self, other: Self) -> Self;
    /// `a` where the bits of `mask` are set, and `b` elsewhere.
    fn select(mask: Self, a: Self, b: Self) -> Self;
    /// From a record for each lane to a vector for each word.
    fn to_lanes(records: [[u64; 4]; N]) -> [Self; 4];
    fn from_lanes(words: [Self; 4]) -> [[u64; 4]; N];
}

/// Proof that `V`'s instructions can run.
#[derive(Clone, Copy)]
pub struct Mul32<V, const N: usize>(pub(in crate::backend) PhantomData<V>);

/// Products are routines of their own: a formula with all of them inlined is slower.
impl<V: Register<N>, const N: usize> Arithmetic for Mul32<V, N> {
    type Limbs = Limbs<V>;
    type Lazy = Limbs<V>;

    #[inline(always)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        V::routine(body)
    }

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Limbs<V> {
        let words = value.to_u64s();
        limbs::from_words(&limbs!(|i| V::splat(words[i]), for 0 1 2 3))
    }

    #[inline(always)]
    fn add<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        V::operation(
            a,
            b,
            #[inline(always)]
            |a, b| limbs::reduce::<_, P>(&Self::add_lazy::<P>(a, b)),
        )
    }

    #[inline(always)]
    fn sub<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        V::operation(
            a,
            b,
            #[inline(always)]
            |a, b| Self::reduce::<P>(&Self::sub_lazy::<P>(a, b)),
        )
    }

    #[inline(always)]
    fn mul<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        V::operation(
            a,
            b,
            #[inline(always)]
            |a, b| limbs::mul::<_, P>(a, b),
        )
    }

    #[inline(always)]
    fn square<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        V::operation(
            a,
            a,
            #[inline(always)]
            |a, _| limbs::square::<_, P>(a),
        )
    }

    #[inline(always)]
    fn square_times<P: Prime>(a: &Limbs<V>, count: u32) -> Limbs<V> {
        routine!(Self, {
            let mut power = *a;
            for _ in 0..count {
                power = limbs::square::<_, P>(&power);
            }
            power
        })
    }

    #[inline(always)]
    fn lazy(a: &Limbs<V>) -> Limbs<V> {
        *a
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        Self::mul::<P>(a, b)
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        Self::square::<P>(a)
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &Limbs<V>, factor: u32) -> Limbs<V> {
        limbs::mul_small::<_, P>(a, V::splat(factor.into()))
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        limbs::sum(a, b)
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        limbs!(|i| a[i].sub(b[i]))
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Limbs<V>, bits: u32) -> Limbs<V> {
        limbs!(|i| a[i].shl(bits))
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        limbs::reduce_signed::<_, P>(a)
    }
}

impl<V: Register<N>, const N: usize> Backend for Mul32<V, N> {
    /// The low `N` bits count.
    type Mask = u8;
    type Index = [u8; N];

    #[inline(always)]
    fn select(mask: u8, a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        let bits = V::widen(per_lane(|lane| 1 << lane));
        let mask = V::splat(mask.into()).and(bits).equals(bits);
        limbs!(|i| V::select(mask, a[i], b[i]))
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[Limbs<V>; K]], index: [u8; N]) -> [Limbs<V>; K] {
        let index = V::widen(index);
        let mut found = [[V::splat(0); 9]; K];
        for (position, entry) in table.iter().enumerate() {
            let wanted = index.equals(V::splat(position as u64));
            for (found, entry) in found.iter_mut().zip(entry) {
                *found = limbs!(|i| V::select(wanted, entry[i], found[i]));
            }
        }
        found
    }

    fn is_zero<P: Prime>(a: &Limbs<V>) -> u8 {
        Self::pack_masks(Self::unpacked::<P>(a).map(|lane| V::Serial::is_zero::<P>(&lane)))
    }

    fn is_odd<P: Prime>(a: &Limbs<V>) -> u8 {
        Self::pack_masks(Self::unpacked::<P>(a).map(|lane| V::Serial::is_odd::<P>(&lane)))
    }

    fn is_square<P: Prime>(a: &Limbs<V>) -> Option<u8> {
        let mut masks = [Mask::FALSE; N];
        for (mask, lane) in masks.iter_mut().zip(&Self::unpacked::<P>(a)) {
            *mask = V::Serial::is_square::<P>(lane)?;
        }
        Some(Self::pack_masks(masks))
    }

    fn invert<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        invert_lanes::<Self, V::Serial, P, N>(a, V::Serial::invert::<P>)
    }

    fn invert_vartime<P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        invert_lanes::<Self, V::Serial, P, N>(a, V::Serial::invert_vartime::<P>)
    }
}

impl<V: Register<N>, const N: usize> Mul32<V, N> {
    fn unpacked<P: Prime>(a: &Limbs<V>) -> [U256; N] {
        routine!(Self, <Self as Pack<N>>::unpack::<P>(a))
    }
}

impl<V: Register<N>, const N: usize> Pack<N> for Mul32<V, N> {
    #[inline(always)]
    fn pack<P: Prime>(values: [U256; N]) -> Limbs<V> {
        limbs::from_words(&V::to_lanes(per_lane(|i| values[i].to_u64s())))
    }

    #[inline(always)]
    fn unpack<P: Prime>(a: &Limbs<V>) -> [U256; N] {
        let records = V::from_lanes(limbs::join(&limbs::tighten::<_, P>(a)));
        per_lane(|i| U256::from_u64s(records[i]))
    }
}

impl<V: Register<N>, const N: usize> Lanes<N> for Mul32<V, N> {
    #[inline(always)]
    fn pack_masks(masks: [Mask; N]) -> u8 {
        Mask::pack(masks)
    }

    #[inline(always)]
    fn unpack_masks(mask: u8) -> [Mask; N] {
        Mask::unpack(mask)
    }

    #[inline(always)]
    fn pack_indices(indices: [u8; N]) -> [u8; N] {
        indices
    }
}

impl<V: Register<N>, const N: usize> Powers for Mul32<V, N> {
    type ForPowers = Self;

    #[inline(always)]
    fn for_powers(self) -> Self {
        self
    }
}
