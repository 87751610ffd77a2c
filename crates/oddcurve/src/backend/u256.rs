//! 256-bit integers in the widest words that the build uses.

use zeroize::Zeroize;

use super::Mask;

#[cfg(words64)]
mod width {
    pub type Word = u64;
    pub type DoubleWord = u128;
    pub type SignedWord = i64;
    pub type SignedDoubleWord = i128;
}
#[cfg(not(words64))]
mod width {
    pub type Word = u32;
    pub type DoubleWord = u64;
    pub type SignedWord = i32;
    pub type SignedDoubleWord = i64;
}
pub use width::*;

const BITS: usize = Word::BITS as usize;
const BYTES: usize = BITS / 8;
pub const WORDS: usize = 256 / BITS;

/// The whole product.
#[cfg(not(short_multiply))]
#[inline(always)]
fn widening_mul(a: Word, b: Word) -> DoubleWord {
    a as DoubleWord * b as DoubleWord
}

/// The whole product, from 16-bit halves: the Cortex-M3's long multiplications stop early on small
/// operands, and the Cortex-M0+ has none.
#[cfg(short_multiply)]
fn widening_mul(a: Word, b: Word) -> DoubleWord {
    let mul = |a: Word, b: Word| super::mask::opaque(a * b) as DoubleWord;
    // Hidden too, or a constant with equal halves lets the compiler rebuild a long multiplication.
    let (a, b) = (super::mask::opaque(a), super::mask::opaque(b));
    let [a0, a1, b0, b1] = [a & 0xffff, a >> 16, b & 0xffff, b >> 16];
    mul(a0, b0) + ((mul(a0, b1) + mul(a1, b0)) << 16) + (mul(a1, b1) << 32)
}

/// The whole product of signed words.
#[inline(always)]
pub fn widening_mul_signed(a: SignedWord, b: SignedWord) -> SignedDoubleWord {
    if !cfg!(short_multiply) {
        return a as SignedDoubleWord * b as SignedDoubleWord;
    }
    let (a, b) = (a as Word, b as Word);
    let excess =
        (Mask::from_high_bit(a).word() & b).wrapping_add(Mask::from_high_bit(b).word() & a);
    widening_mul(a, b).wrapping_sub((excess as DoubleWord) << BITS) as SignedDoubleWord
}

/// The low and high words of a b + c + d, which cannot overflow.
#[cfg(not(fused))]
#[inline(always)]
pub fn mul_add(a: Word, b: Word, c: Word, d: Word) -> (Word, Word) {
    let sum = widening_mul(a, b) + c as DoubleWord + d as DoubleWord;
    (sum as Word, (sum >> BITS) as Word)
}

// With 32-bit words, carries come from wide sums: on Thumb, a comparison can become a branch.

#[inline(always)]
const fn add_with_carry(a: Word, b: Word, carry: Word) -> (Word, Word) {
    if !cfg!(words64) {
        let sum = a as DoubleWord + b as DoubleWord + carry as DoubleWord;
        return (sum as Word, (sum >> BITS) as Word);
    }
    let (word, first) = a.overflowing_add(b);
    let (word, second) = word.overflowing_add(carry);
    (word, (first | second) as Word)
}

#[inline(always)]
const fn sub_with_borrow(a: Word, b: Word, borrow: Word) -> (Word, Word) {
    if !cfg!(words64) {
        let (word, carry) = add_with_carry(a, !b, 1 - borrow);
        return (word, 1 - carry);
    }
    let (word, first) = a.overflowing_sub(b);
    let (word, second) = word.overflowing_sub(borrow);
    (word, (first | second) as Word)
}

/// An integer, least significant word first. Methods say where they read it as two's complement.
///
/// All methods take constant time, except that positions and shift counts are public.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct U256(pub [Word; WORDS]);

impl U256 {
    pub const ZERO: Self = Self::from_word(0);
    pub const ONE: Self = Self::from_word(1);

    /// From four 64-bit words, whatever the build's words are.
    #[inline(always)]
    pub const fn from_u64s(words: [u64; 4]) -> Self {
        let (mut own, mut i) = ([0; WORDS], 0);
        while i < WORDS {
            own[i] = (words[i * BITS / 64] >> (i * BITS % 64)) as Word;
            i += 1;
        }
        Self(own)
    }

    #[inline(always)]
    #[allow(clippy::unnecessary_cast, reason = "only with 64-bit words")]
    pub const fn to_u64s(self) -> [u64; 4] {
        let (mut words, mut i) = ([0; 4], 0);
        while i < WORDS {
            words[i * BITS / 64] |= (self.0[i] as u64) << (i * BITS % 64);
            i += 1;
        }
        words
    }

    pub const fn from_word(word: Word) -> Self {
        let mut words = [0; WORDS];
        words[0] = word;
        Self(words)
    }

    /// 2^`position`.
    pub const fn bit(position: usize) -> Self {
        let mut words = [0; WORDS];
        words[position / BITS] = 1 << (position % BITS);
        Self(words)
    }

    /// 2^128 `high` + `low`.
    pub const fn from_halves(mut high: u128, mut low: u128) -> Self {
        let mut words = [0; WORDS];
        let mut i = 0;
        while i < WORDS / 2 {
            (words[i], words[i + WORDS / 2]) = (low as Word, high as Word);
            (low, high) = (low >> BITS, high >> BITS);
            i += 1;
        }
        Self(words)
    }

    #[inline]
    pub const fn from_le_bytes(bytes: &[u8; 32]) -> Self {
        let chunks = bytes.as_chunks::<BYTES>().0;
        let mut words = [0; WORDS];
        let mut i = 0;
        while i < WORDS {
            words[i] = Word::from_le_bytes(chunks[i]);
            i += 1;
        }
        Self(words)
    }

    /// [`Self::from_le_bytes`] for a whole table. A loop would add seconds to each build.
    pub const fn rows_from_le_bytes<const K: usize, const N: usize>(
        bytes: &[u8],
    ) -> [[Self; K]; N] {
        assert!(bytes.len() == size_of::<[[Self; K]; N]>());
        // SAFETY: the length is right, and any bytes make valid words.
        let mut rows = unsafe { bytes.as_ptr().cast::<[[Self; K]; N]>().read_unaligned() };
        let mut i = 0;
        while cfg!(target_endian = "big") && i < K * N {
            rows[i / K][i % K] = Self::from_le_bytes(&bytes.as_chunks().0[i]);
            i += 1;
        }
        rows
    }

    #[inline]
    pub fn to_le_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *chunk = word.to_le_bytes();
        }
        bytes
    }

    /// The sum modulo 2^256, and the carry: 0 or 1.
    #[inline]
    pub const fn overflowing_add(&self, other: &Self) -> (Self, Word) {
        let (mut sum, mut carry) = (*self, 0);
        let mut i = 0;
        while i < WORDS {
            (sum.0[i], carry) = add_with_carry(self.0[i], other.0[i], carry);
            i += 1;
        }
        (sum, carry)
    }

    /// The difference modulo 2^256, and the borrow: 0 or 1.
    #[inline]
    pub const fn overflowing_sub(&self, other: &Self) -> (Self, Word) {
        let (mut difference, mut borrow) = (*self, 0);
        let mut i = 0;
        while i < WORDS {
            (difference.0[i], borrow) = sub_with_borrow(self.0[i], other.0[i], borrow);
            i += 1;
        }
        (difference, borrow)
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub const fn wrapping_add(&self, other: &Self) -> Self {
        self.overflowing_add(other.never_constant()).0
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub const fn wrapping_sub(&self, other: &Self) -> Self {
        self.overflowing_sub(other.never_constant()).0
    }

    /// If all of a firmware's calls add one constant, and the loop is unrolled, the compiler turns a
    /// carry into a comparison and a condition.
    #[inline(always)]
    const fn never_constant(&self) -> &Self {
        if cfg!(all(tiny, not(for_size))) { core::hint::black_box(self) } else { self }
    }

    /// The low and high halves of the product.
    #[cfg(not(fused))]
    #[inline]
    pub fn mul_wide(&self, other: &Self) -> (Self, Self) {
        let mut product = [0; 2 * WORDS];
        for i in 0..WORDS {
            let mut carry = 0;
            for j in 0..WORDS {
                (product[i + j], carry) = mul_add(self.0[i], other.0[j], product[i + j], carry);
            }
            product[i + WORDS] = carry;
        }
        Self::split(&product)
    }

    /// The low and high halves of a 512-bit integer.
    #[cfg(not(fused))]
    #[inline(always)]
    pub(super) fn split(words: &[Word; 2 * WORDS]) -> (Self, Self) {
        let half = |start: usize| Self(core::array::from_fn(|i| words[start + i]));
        (half(0), half(WORDS))
    }

    /// One word's worth of bits from `position` up, with zeros above bit 255.
    #[inline]
    pub const fn bits_from(&self, position: usize) -> Word {
        let (i, shift) = (position / BITS, position % BITS);
        let low = if i < WORDS { self.0[i] } else { 0 };
        let high = if i + 1 < WORDS { self.0[i + 1] } else { 0 };
        (low >> shift) | (high << 1 << (BITS - 1 - shift))
    }

    /// The bit at `position`, or 0 above bit 255.
    #[inline(always)]
    pub const fn bit_at(&self, position: usize) -> Word {
        if position < 256 { (self.0[position / BITS] >> (position % BITS)) & 1 } else { 0 }
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub const fn shr(&self, count: usize) -> Self {
        let (words, shift) = (count / BITS, count % BITS);
        let (mut shifted, mut carried) = (Self::ZERO, 0);
        let mut i = WORDS;
        while i > words {
            i -= 1;
            shifted.0[i - words] = (self.0[i] >> shift) | carried;
            carried = self.0[i] << 1 << (BITS - 1 - shift);
        }
        shifted
    }

    /// 2^`count` times this, modulo 2^256.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub const fn shl(&self, count: usize) -> Self {
        let (words, shift) = (count / BITS, count % BITS);
        let (mut shifted, mut carried) = (Self::ZERO, 0);
        let mut i = words;
        while i < WORDS {
            shifted.0[i] = (self.0[i - words] << shift) | carried;
            carried = self.0[i - words] >> 1 >> (BITS - 1 - shift);
            i += 1;
        }
        shifted
    }

    /// The low 128 bits for 0, and the high ones for 1.
    #[inline]
    pub fn half(&self, which: usize) -> Self {
        let mut half = Self::ZERO;
        half.0[..WORDS / 2].copy_from_slice(&self.0[which * WORDS / 2..][..WORDS / 2]);
        half
    }

    /// This modulo 2^`count`.
    #[cfg_attr(not(feature = "x25519"), allow(dead_code))]
    #[inline]
    pub fn low_bits(&self, count: usize) -> Self {
        let mut low = *self;
        for i in 0..WORDS {
            low.0[i] &= !Word::MAX.unbounded_shl(count.saturating_sub(i * BITS) as u32);
        }
        low
    }

    /// `a` if `mask` is set, else `b`.
    #[cfg(not(fused))]
    #[inline]
    pub fn select(mask: Mask, a: &Self, b: &Self) -> Self {
        let mut chosen = Self::ZERO;
        for i in 0..WORDS {
            chosen.0[i] = mask.select(a.0[i], b.0[i]);
        }
        chosen
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub fn is_zero(&self) -> Mask {
        Mask::from_zero(self.0.iter().fold(0, |any, word| any | word))
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub fn is_below(&self, bound: &Self) -> Mask {
        Mask::from_low_bit(self.overflowing_sub(bound).1)
    }

    /// Subtracts `modulus`, unless that would go below zero.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub fn reduce_once(&self, modulus: &Self) -> Self {
        let (difference, borrow) = self.overflowing_sub(modulus);
        Self::select(Mask::from_low_bit(borrow), self, &difference)
    }

    /// The position of the highest set bit, plus one.
    #[inline]
    pub const fn length_vartime(&self) -> usize {
        let mut i = WORDS - 1;
        while i > 0 && self.0[i] == 0 {
            i -= 1;
        }
        (i + 1) * BITS - self.0[i].leading_zeros() as usize
    }

    /// The quotient and remainder of 2^`count` times this by `divisor`, for deriving constants.
    /// This is below `divisor`, which is below 2^255. The quotient is taken modulo 2^256.
    pub const fn shl_div_rem_vartime(&self, mut count: usize, divisor: &Self) -> (Self, Self) {
        let (mut quotient, mut remainder) = (Self::ZERO, *self);
        while count > 0 {
            (quotient, remainder) = (quotient.shl(1), remainder.shl(1));
            if let (difference, 0) = remainder.overflowing_sub(divisor) {
                quotient.0[0] |= 1;
                remainder = difference;
            }
            count -= 1;
        }
        (quotient, remainder)
    }
}

impl Zeroize for U256 {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
