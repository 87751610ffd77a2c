//! Sixteen lanes, as two values of a backend with eight.
//!
//! An exponentiation is one long chain of squarings, each of which waits for the last. Two chains
//! side by side keep the multiplier busy.

use crate::backend::{Arithmetic, Backend, Lanes, Mask, Pack, Prime, U256, per_lane};

#[derive(Clone, Copy)]
pub struct Twice<B>(pub B);

/// Defines methods that apply their namesake to each half of the arguments before the semicolon.
macro_rules! on_both {
    ($(fn $name:ident($($value:ident: $type:ident),*; $($shared:ident)?) -> $output:ident;)*) => {$(
        #[inline(always)]
        fn $name<P: Prime>($($value: &Self::$type,)* $($shared: u32)?) -> Self::$output {
            [B::$name::<P>($(&$value[0],)* $($shared)?), B::$name::<P>($(&$value[1],)* $($shared)?)]
        }
    )*};
}

#[inline(always)]
fn halves<T: Copy>(lanes: [T; 16]) -> [[T; 8]; 2] {
    [per_lane(|i| lanes[i]), per_lane(|i| lanes[8 + i])]
}

#[inline(always)]
fn joined<T: Copy>(halves: [[T; 8]; 2]) -> [T; 16] {
    per_lane(|i| halves[i / 8][i % 8])
}

impl<B: Lanes<8, Mask = u8>> Arithmetic for Twice<B> {
    type Limbs = [B::Limbs; 2];
    type Lazy = [B::Lazy; 2];

    #[inline(always)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        B::routine(body)
    }

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Self::Limbs {
        [B::splat::<P>(value); 2]
    }

    #[inline(always)]
    fn lazy([low, high]: &Self::Limbs) -> Self::Lazy {
        [B::lazy(low), B::lazy(high)]
    }

    on_both! {
        fn add(a: Limbs, b: Limbs;) -> Limbs;
        fn sub(a: Limbs, b: Limbs;) -> Limbs;
        fn mul(a: Limbs, b: Limbs;) -> Limbs;
        fn square(a: Limbs;) -> Limbs;
        fn mul_lazy(a: Limbs, b: Limbs;) -> Lazy;
        fn square_lazy(a: Limbs;) -> Lazy;
        fn add_lazy(a: Lazy, b: Lazy;) -> Lazy;
        fn sub_lazy(a: Lazy, b: Lazy;) -> Lazy;
        fn shift_lazy(a: Lazy; bits) -> Lazy;
        fn reduce(a: Lazy;) -> Limbs;
    }
}

impl<B: Lanes<8, Mask = u8>> Backend for Twice<B> {
    type Mask = u16;
    type Index = [B::Index; 2];

    #[inline(always)]
    fn select(mask: u16, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let [low, high] = mask.to_le_bytes();
        [B::select(low, &a[0], &b[0]), B::select(high, &a[1], &b[1])]
    }

    fn lookup<const K: usize>(_: &[[Self::Limbs; K]], _: Self::Index) -> [Self::Limbs; K] {
        const { panic!("sixteen lanes are for roots, which need no tables") }
    }

    #[inline(always)]
    fn is_zero<P: Prime>([low, high]: &Self::Limbs) -> u16 {
        u16::from_le_bytes([B::is_zero::<P>(low), B::is_zero::<P>(high)])
    }

    #[inline(always)]
    fn is_odd<P: Prime>([low, high]: &Self::Limbs) -> u16 {
        u16::from_le_bytes([B::is_odd::<P>(low), B::is_odd::<P>(high)])
    }

    #[inline(always)]
    fn is_square<P: Prime>([low, high]: &Self::Limbs) -> Option<u16> {
        Some(u16::from_le_bytes([B::is_square::<P>(low)?, B::is_square::<P>(high)?]))
    }

    on_both! {
        fn invert(a: Limbs;) -> Limbs;
    }
}

impl<B: Lanes<8, Mask = u8>> Pack<16> for Twice<B> {
    #[inline(always)]
    fn pack<P: Prime>(values: [U256; 16]) -> Self::Limbs {
        let [low, high] = halves(values);
        [B::pack::<P>(low), B::pack::<P>(high)]
    }

    #[inline(always)]
    fn unpack<P: Prime>([low, high]: &Self::Limbs) -> [U256; 16] {
        joined([B::unpack::<P>(low), B::unpack::<P>(high)])
    }
}

impl<B: Lanes<8, Mask = u8>> Lanes<16> for Twice<B> {
    #[inline(always)]
    fn pack_masks(masks: [Mask; 16]) -> u16 {
        u16::from_le_bytes(halves(masks).map(B::pack_masks))
    }

    #[inline(always)]
    fn unpack_masks(mask: u16) -> [Mask; 16] {
        joined(mask.to_le_bytes().map(B::unpack_masks))
    }

    #[inline(always)]
    fn pack_indices(indices: [u8; 16]) -> Self::Index {
        halves(indices).map(B::pack_indices)
    }
}
