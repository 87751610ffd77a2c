//! The backend in plain Rust, on 64-bit or 32-bit words. It is the reference for the others.
//!
//! Any 256-bit integer stands for its residue, and 2^256 = 2m modulo q.

use super::contract::reducing_at_once;
use super::machine::machine;
use super::u256::{WORDS, mul_add};
use super::{Arithmetic, Backend, Mask, Modulus, Prime, U256, Word, divsteps};

#[derive(Clone, Copy)]
pub struct Portable;

machine!(Portable, if cfg!(words64) { "portable" } else { "portable32" });

/// Reduces `low` + 2^256 `top`, for `top` below 2^16, to less than 2^255 + 2^32.
#[inline(always)]
fn fold_top<P: Prime>(mut low: U256, top: Word) -> U256 {
    let excess = (top << 1) | (low.0[WORDS - 1] >> (Word::BITS - 1));
    low.0[WORDS - 1] &= Word::MAX >> 1;
    low.wrapping_add(&U256::from_word(excess * P::M as Word))
}

/// Reduces `low` + 2^256 `high`.
#[inline(always)]
fn fold<P: Prime>((mut low, high): (U256, U256)) -> U256 {
    let mut top = 0;
    for i in 0..WORDS {
        (low.0[i], top) = mul_add(high.0[i], 2 * P::M as Word, low.0[i], top);
    }
    // low + 2m high < (2m + 1) 2^256, so top <= 2m.
    fold_top::<P>(low, top)
}

/// Like `a.mul_wide(a)`, with each cross product computed once.
#[inline(always)]
pub(super) fn square_wide(a: &U256) -> (U256, U256) {
    let mut product = [0; 2 * WORDS];
    for i in 0..WORDS {
        let mut carry = 0;
        for j in i + 1..WORDS {
            (product[i + j], carry) = mul_add(a.0[i], a.0[j], product[i + j], carry);
        }
        product[i + WORDS] = carry;
    }
    let (mut shifted_out, mut carry) = (0, 0);
    for i in 0..WORDS {
        let (low, high) = (product[2 * i], product[2 * i + 1]);
        let twice_low = (low << 1) | shifted_out;
        let twice_high = (high << 1) | (low >> (Word::BITS - 1));
        shifted_out = high >> (Word::BITS - 1);
        (product[2 * i], carry) = mul_add(a.0[i], a.0[i], twice_low, carry);
        (product[2 * i + 1], carry) = mul_add(1, twice_high, carry, 0);
    }
    U256::split(&product)
}

impl Portable {
    /// The value of the residue in [0, q).
    #[inline]
    pub fn canonical<P: Prime>(a: &U256) -> U256 {
        fold_top::<P>(*a, 0).reduce_once(&P::VALUE)
    }
}

impl Arithmetic for Portable {
    reducing_at_once!();

    #[inline]
    fn add<P: Prime>(a: &U256, b: &U256) -> U256 {
        let (sum, carry) = a.overflowing_add(b);
        fold_top::<P>(sum, carry)
    }

    #[inline]
    fn sub<P: Prime>(a: &U256, b: &U256) -> U256 {
        let wrapped = |borrow| Mask::from_low_bit(borrow).word() & (2 * P::M as Word);
        let (difference, borrow) = a.overflowing_sub(b);
        let (mut difference, borrow) =
            difference.overflowing_sub(&U256::from_word(wrapped(borrow)));
        // After a second borrow the low word is within 2m of its maximum.
        difference.0[0] -= wrapped(borrow);
        difference
    }

    #[inline]
    fn mul<P: Prime>(a: &U256, b: &U256) -> U256 {
        fold::<P>(a.mul_wide(b))
    }

    #[inline]
    fn square<P: Prime>(a: &U256) -> U256 {
        fold::<P>(square_wide(a))
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &U256, bits: u32) -> U256 {
        fold_top::<P>(a.shl(bits as usize), a.bits_from(256 - bits as usize))
    }
}

impl Backend for Portable {
    type Mask = Mask;
    type Index = u8;

    #[inline(always)]
    fn select(mask: Mask, a: &U256, b: &U256) -> U256 {
        U256::select(mask, a, b)
    }

    #[cfg(simd128)]
    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        // SAFETY: words are integers.
        unsafe { super::wasm32::scan::scan(table, index) }
    }

    #[cfg(not(simd128))]
    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        let mut found = [U256::ZERO; K];
        for (position, entry) in table.iter().enumerate() {
            let wanted = Mask::from_zero(position as Word ^ Word::from(index)).word();
            for (kept, value) in found.iter_mut().zip(entry) {
                for i in 0..WORDS {
                    kept.0[i] |= value.0[i] & wanted;
                }
            }
        }
        found
    }

    #[inline]
    fn is_zero<P: Prime>(a: &U256) -> Mask {
        Self::canonical::<P>(a).is_zero()
    }

    #[inline]
    fn is_odd<P: Prime>(a: &U256) -> Mask {
        Mask::from_low_bit(Self::canonical::<P>(a).0[0])
    }

    fn is_square<P: Prime>(a: &U256) -> Option<Mask> {
        Some(divsteps::is_square::<P>(&Self::canonical::<P>(a)))
    }

    fn invert<P: Prime>(a: &U256) -> U256 {
        divsteps::invert::<P>(&Self::canonical::<P>(a))
    }
}
