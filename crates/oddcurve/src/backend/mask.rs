//! Secret truth values, and the one way to make a secret public.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use subtle::Choice;

use super::Word;

/// Returns `word`, of which the optimiser then knows nothing. If it knew that a mask is all zeros
/// or all ones, it would be free to turn a masked selection into a branch, and it does.
#[inline(always)]
#[allow(unreachable_code)]
pub(super) fn opaque(word: Word) -> Word {
    #[cfg(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "loongarch64",
        target_arch = "s390x",
    ))]
    {
        let mut register = word as usize;
        // SAFETY: the assembly is only a comment.
        unsafe {
            core::arch::asm!(
                "/* {0} */",
                inout(reg) register,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        return register as Word;
    }
    // Stable Rust has no assembly here, and `black_box` would send the word through memory.
    #[cfg(target_arch = "wasm32")]
    {
        static ZERO: Word = 0;
        // SAFETY: it is a reference.
        return word ^ unsafe { core::ptr::read_volatile(&ZERO) };
    }
    core::hint::black_box(word)
}

/// A secret truth value: a word of all ones or all zeros.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Mask(Word);

impl Mask {
    pub const FALSE: Self = Self(0);

    /// True if the lowest bit of `word` is set.
    #[inline(always)]
    pub fn from_low_bit(word: Word) -> Self {
        // The bit is hidden too: from a comparison, even its negation can become a branch.
        Self(opaque(opaque(word & 1).wrapping_neg()))
    }

    /// True if the highest bit of `word` is set.
    #[inline(always)]
    pub fn from_high_bit(word: Word) -> Self {
        Self::from_low_bit(word >> (Word::BITS - 1))
    }

    /// True if `word` is zero.
    #[inline(always)]
    pub fn from_zero(word: Word) -> Self {
        Self::from_high_bit(!word & word.wrapping_sub(1))
    }

    #[inline(always)]
    pub fn word(self) -> Word {
        self.0
    }

    /// `a` if true, `b` if false.
    #[inline(always)]
    pub fn select(self, a: Word, b: Word) -> Word {
        b ^ (self.0 & (a ^ b))
    }

    /// The value as something to branch on. It must be public: see `declassify`.
    #[inline(always)]
    pub fn is_set_vartime(self) -> bool {
        self.0 != 0
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl From<Choice> for Mask {
    #[inline]
    fn from(choice: Choice) -> Self {
        Self::from_low_bit(choice.unwrap_u8().into())
    }
}

impl From<Mask> for Choice {
    #[inline]
    fn from(mask: Mask) -> Self {
        Self::from(mask.0 as u8 & 1)
    }
}

/// Declares that `value`, although computed from a secret, is public.
///
/// With `--cfg oddcurve_valgrind` it tells Valgrind so; otherwise it does nothing.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(oddcurve_valgrind)]
    let value = {
        const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
        let mut value = value;
        let address = (&raw mut value).expose_provenance();
        super::valgrind::request(MAKE_MEM_DEFINED, address, size_of::<T>());
        value
    };
    value
}
