//! The thin layer between the algorithms and the instructions.

use crate::backend::Serial;

/// 64-bit lanes. Each method is one AVX-512 instruction; sums wrap.
///
/// A mask has one bit for each lane. Masks and lane indices may be secret.
pub trait Vector52: Copy + 'static {
    /// The backend that takes the work that has only one lane.
    type Serial: Serial;

    /// See [`Arithmetic::routine`](crate::backend::Arithmetic::routine).
    fn routine<R>(body: impl FnOnce() -> R) -> R;

    /// Runs a field product or the like, which is inlined only where that is worth the build time.
    #[inline(always)]
    fn long_operation<R>(body: impl FnOnce() -> R) -> R {
        Self::routine(body)
    }

    fn splat(value: u64) -> Self;
    /// Lane i is byte i of `bytes`.
    fn widen(bytes: u64) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// A count of 64 or more gives zero.
    fn shl_each(self, counts: Self) -> Self;
    fn shr_each(self, counts: Self) -> Self;

    /// Adds bits 0 to 51 of the product of the low 52 bits of `a` and of `b`.
    fn mul_add_low(self, a: Self, b: Self) -> Self;
    /// Adds bits 52 to 103 of that product.
    fn mul_add_high(self, a: Self, b: Self) -> Self;

    fn equals(self, other: Self) -> u8;
    /// `a` in the lanes of `mask`, `b` in the others.
    fn select(mask: u8, a: Self, b: Self) -> Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.shl_each(Self::splat(count.into()))
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.shr_each(Self::splat(count.into()))
    }
}

/// A vector of `N` lanes.
pub trait Width<const N: usize>: Vector52 {
    fn load(lanes: &[u64; N]) -> Self;
    fn store(self) -> [u64; N];
    /// Lane i gets lane `from[i]` modulo 2 `N` of `low` followed by `high`.
    fn permute(low: Self, high: Self, from: Self) -> Self;
}

/// The widest vector, which also hashes.
pub trait Widest: Width<8> {
    fn xor(self, other: Self) -> Self;
    /// Adds each 32-bit half by itself.
    fn add32(self, other: Self) -> Self;
    /// Rotates each 32-bit half to the right.
    fn rotate32(self, count: u32) -> Self;
}

/// Like `core::array::from_fn`, but always inlined: vector instructions must not end up in a
/// function that is compiled without them.
macro_rules! vectors {
    ($count:expr, |$i:ident| $value:expr) => {{
        let mut array = [V::splat(0); $count];
        let mut $i = 0;
        while $i < $count {
            array[$i] = $value;
            $i += 1;
        }
        array
    }};
}
pub(super) use vectors;

/// From `N` records of `R` words, one after another, to one vector for each word.
#[inline(always)]
pub fn to_lanes<V: Width<N>, const N: usize, const R: usize>(records: &[[u64; R]; N]) -> [V; R] {
    let words = records.as_flattened().as_chunks().0;
    let mut rows = vectors!(R, |i| V::load(&words[i]));
    // Each round moves the lowest bit of a word's position to the top.
    let even = V::widen(u64::from_le_bytes([0, 2, 4, 6, 8, 10, 12, 14]));
    let parities = [even, even.add(V::splat(1))];
    for _ in 0..R.ilog2() {
        rows = vectors!(R, |i| {
            V::permute(rows[2 * i % R], rows[2 * i % R + 1], parities[2 * i / R])
        });
    }
    rows
}

/// The inverse of [`to_lanes`], for records of four words.
#[inline(always)]
pub fn from_lanes<V: Width<N>, const N: usize>(mut rows: [V; 4]) -> [[u64; 4]; N] {
    let n = N as u8;
    let first = V::widen(u64::from_le_bytes([0, n, 1, n + 1, 2, n + 2, 3, n + 3]));
    let halves = [first, first.add(V::splat(N as u64 / 2))];
    for _ in 0..2 {
        rows = vectors!(4, |i| V::permute(rows[i / 2], rows[i / 2 + 2], halves[i % 2]));
    }
    let mut records = [[0; 4]; N];
    for (words, row) in records.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(rows) {
        *words = row.store();
    }
    records
}
