//! The machine for WebAssembly. But for `scan` it is plain Rust, so the tests run it on any host.
//!
//! Stored values stay in words. A multiplication or a root converts them once, and works in `limbs`.

#[cfg(test)]
mod bounds;
mod limbs;
#[cfg(simd128)]
pub(super) mod scan;

use limbs::{BITS, Integer, OPERAND, limbs};

use super::U256;
use super::machine::machine;
use super::{Arithmetic, Backend, Column, Lanes, Mask, Pack, Points, Portable, Powers, Prime};

#[derive(Clone, Copy)]
#[cfg_attr(not(wasm32), allow(dead_code, reason = "a host tests only its backend"))]
pub struct Wasm32;

machine!(
    Wasm32, "wasm32", single: Signed29 = Signed29, |this|
    Portable = Portable, Signed29 = Signed29, Signed29 = Signed29, Signed29 = Signed29
);

/// One lane of signed limbs.
#[derive(Clone, Copy)]
pub struct Signed29;

type Limbs = limbs::Limbs<i64>;

/// Limbs of at most `weight` units. The weight depends only on the formula, so once that is inlined
/// the compiler knows it, and leaves out the carries of a light sum.
#[derive(Clone, Copy)]
pub struct Weighed {
    limbs: Limbs,
    weight: u32,
}

/// Nothing wraps: see `bounds.rs`. A checked operation would branch on secrets in a debug build.
impl Integer for i64 {
    #[inline(always)]
    fn constant(value: i64) -> Self {
        value
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn low(self, bits: u32) -> Self {
        self & ((1 << bits) - 1)
    }

    #[inline(always)]
    fn high(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn reload(&self) -> Self {
        // SAFETY: it is a reference.
        unsafe { core::ptr::read_volatile(self) }
    }
}

#[inline(always)]
fn widened(mask: Mask) -> i64 {
    (mask.word() as i32).into()
}

/// The module is downloaded, so whatever is long is a function of its own.
impl Arithmetic for Signed29 {
    type Limbs = Limbs;
    type Lazy = Weighed;

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Limbs {
        limbs!(|i| (value.bits_from(i * BITS as usize) as i64).low(BITS))
    }

    #[inline(never)]
    fn add<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        Self::reduce::<P>(&Self::add_lazy::<P>(&Self::lazy(a), &Self::lazy(b)))
    }

    #[inline(never)]
    fn sub<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        Self::reduce::<P>(&Self::sub_lazy::<P>(&Self::lazy(a), &Self::lazy(b)))
    }

    #[inline(never)]
    fn mul<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        limbs::mul::<_, P>(a, b)
    }

    #[inline(never)]
    fn square<P: Prime>(a: &Limbs) -> Limbs {
        limbs::square::<_, P>(a)
    }

    #[inline(always)]
    fn lazy(a: &Limbs) -> Weighed {
        Weighed { limbs: *a, weight: OPERAND }
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &Limbs, b: &Limbs) -> Weighed {
        Weighed { limbs: Self::mul::<P>(a, b), weight: 1 }
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &Limbs) -> Weighed {
        Weighed { limbs: Self::square::<P>(a), weight: 1 }
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &Limbs, factor: u32) -> Weighed {
        Weighed { limbs: limbs::mul_small::<_, P>(a, factor.into()), weight: 1 }
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Weighed, b: &Weighed) -> Weighed {
        let limbs = limbs!(|i| a.limbs[i].wrapping_add(b.limbs[i]));
        Weighed { limbs, weight: a.weight + b.weight }
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Weighed, b: &Weighed) -> Weighed {
        let limbs = limbs!(|i| a.limbs[i].wrapping_sub(b.limbs[i]));
        Weighed { limbs, weight: a.weight + b.weight }
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Weighed, bits: u32) -> Weighed {
        Weighed { limbs: limbs!(|i| a.limbs[i] << bits), weight: a.weight << bits }
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Weighed) -> Limbs {
        if a.weight <= OPERAND { a.limbs } else { limbs::reduce::<_, P>(&a.limbs) }
    }
}

impl Backend for Signed29 {
    type Mask = Mask;
    type Index = u8;

    #[inline(always)]
    fn select(mask: Mask, a: &Limbs, b: &Limbs) -> Limbs {
        limbs!(|i| b[i] ^ (widened(mask) & (a[i] ^ b[i])))
    }

    #[inline(never)]
    fn negate_if<P: Prime>(a: &Limbs, mask: Mask) -> Limbs {
        limbs!(|i| (a[i] ^ widened(mask)).wrapping_sub(widened(mask)))
    }

    #[cfg(simd128)]
    fn lookup<const K: usize>(table: &[[Limbs; K]], index: u8) -> [Limbs; K] {
        // SAFETY: limbs are integers.
        unsafe { scan::scan(table, index) }
    }

    #[cfg(not(simd128))]
    fn lookup<const K: usize>(table: &[[Limbs; K]], index: u8) -> [Limbs; K] {
        core::array::from_fn(|k| {
            table.iter().enumerate().fold([0; 9], |found, (position, entry)| {
                let wanted = widened(Mask::from_zero((position ^ usize::from(index)) as _));
                limbs!(|i| found[i] | (entry[k][i] & wanted))
            })
        })
    }

    fn is_zero<P: Prime>(a: &Limbs) -> Mask {
        Portable::is_zero::<P>(&join::<P>(a))
    }

    fn is_odd<P: Prime>(a: &Limbs) -> Mask {
        Portable::is_odd::<P>(&join::<P>(a))
    }

    fn is_square<P: Prime>(a: &Limbs) -> Option<Mask> {
        Portable::is_square::<P>(&join::<P>(a))
    }

    fn invert<P: Prime>(a: &Limbs) -> Limbs {
        cut::<P>(&Portable::invert::<P>(&join::<P>(a)))
    }
}

/// [`Arithmetic::splat`] for a value that is not a constant.
#[inline(never)]
fn cut<P: Prime>(value: &U256) -> Limbs {
    Signed29::splat::<P>(value)
}

#[inline(never)]
fn join<P: Prime>(a: &Limbs) -> U256 {
    let (a, mut words) = (limbs::tighten::<_, P>(a), [0; 4]);
    limbs!(|i| {
        let (word, offset) = (i * BITS as usize / 64, i as u32 * BITS % 64);
        words[word] |= (a[i] as u64) << offset;
        if offset + BITS > 64 && word < 3 {
            words[word + 1] = a[i] as u64 >> (64 - offset);
        }
    });
    U256::from_u64s(words)
}

impl Pack<1> for Signed29 {
    #[inline(always)]
    fn pack<P: Prime>([value]: [U256; 1]) -> Limbs {
        cut::<P>(&value)
    }

    #[inline(always)]
    fn unpack<P: Prime>(a: &Limbs) -> [U256; 1] {
        [join::<P>(a)]
    }
}

impl Lanes<1> for Signed29 {
    #[inline(always)]
    fn pack_masks([mask]: [Mask; 1]) -> Mask {
        mask
    }

    #[inline(always)]
    fn unpack_masks(mask: Mask) -> [Mask; 1] {
        [mask]
    }

    #[inline(always)]
    fn pack_indices([index]: [u8; 1]) -> u8 {
        index
    }

    #[inline(never)]
    fn either<P: Prime>(mask: Mask, a: &U256, b: &U256) -> Limbs {
        cut::<P>(&U256::select(mask, a, b))
    }

    #[inline(always)]
    fn with_splat<P: Prime, R>(value: &U256, body: impl FnOnce(&Limbs) -> R) -> R {
        body(&cut::<P>(value))
    }
}

impl Points<1> for Signed29 {
    fn lookup_column<P: Prime>(table: &Column, index: u8) -> Limbs {
        cut::<P>(&Portable::lookup_column::<P>(table, index))
    }
}

impl Powers for Signed29 {
    type ForPowers = Self;

    #[inline(always)]
    fn for_powers(self) -> Self {
        self
    }
}
