//! What every backend provides.
//!
//! Nothing here may branch on a value, or use one to form an address.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Elements, Formula, Mask, U256, Word, routine};

/// An odd modulus below 2^255.
pub trait Modulus: Copy + Send + Sync + 'static {
    const VALUE: U256;
}

/// The prime q = 2^255 - m.
pub trait Prime: Copy + Send + Sync + 'static {
    /// m, which is below 2^15.
    const M: u32;
}

impl<P: Prime> Modulus for P {
    const VALUE: U256 = U256::bit(255).wrapping_sub(&U256::from_word(P::M as Word));
}

/// Ring operations modulo q: all that a point formula needs.
///
/// A value of the implementing type is a token, which only `dispatch!` hands out: see `safety.rs`.
pub trait Arithmetic: Copy + 'static {
    /// One residue in each lane, fit for any operation but not necessarily below q.
    type Limbs: Copy;

    /// A linear combination of residues and products whose reduction is put off. The magnitudes
    /// of its coefficients may add up to 32.
    type Lazy: Copy;

    /// Whether formulas run as routines that were compiled beforehand.
    const FUSES: bool = false;

    /// Runs `body` as a function of its own, compiled for this backend's instructions.
    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Evaluates a formula, which a backend may have compiled beforehand. See `fused!`.
    #[inline(always)]
    fn formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>, R: Elements<Self>>(
        _: F,
        a: &X,
        b: &Y,
        body: impl Fn(&X, &Y) -> R,
    ) -> R {
        body(a, b)
    }

    /// Applies a formula to `state`, `count` times. See `fused_times!`.
    #[inline(always)]
    fn repeat_formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>>(
        _: F,
        count: u32,
        state: &mut X,
        b: &Y,
        body: impl Fn(&X, &Y) -> X,
    ) {
        let mut current = *state;
        for _ in 0..count {
            current = body(&current, b);
        }
        *state = current;
    }

    /// `value` in every lane.
    fn splat<P: Prime>(value: &U256) -> Self::Limbs;

    fn add<P: Prime>(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    fn sub<P: Prime>(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    fn mul<P: Prime>(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    fn square<P: Prime>(a: &Self::Limbs) -> Self::Limbs;

    /// `a` to the power 2^`count`.
    #[inline(always)]
    fn square_times<P: Prime>(a: &Self::Limbs, count: u32) -> Self::Limbs {
        routine!(Self, {
            let mut power = *a;
            for _ in 0..count {
                power = Self::square::<P>(&power);
            }
            power
        })
    }

    fn lazy(a: &Self::Limbs) -> Self::Lazy;
    fn mul_lazy<P: Prime>(a: &Self::Limbs, b: &Self::Limbs) -> Self::Lazy;
    fn square_lazy<P: Prime>(a: &Self::Limbs) -> Self::Lazy;
    /// `a` times a public `factor` below 2^17. It counts as a product.
    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &Self::Limbs, factor: u32) -> Self::Lazy {
        Self::mul_lazy::<P>(a, &Self::splat::<P>(&U256::from_word(factor as Word)))
    }
    fn add_lazy<P: Prime>(a: &Self::Lazy, b: &Self::Lazy) -> Self::Lazy;
    fn sub_lazy<P: Prime>(a: &Self::Lazy, b: &Self::Lazy) -> Self::Lazy;
    /// 2^`bits` times `a`, for public `bits` from 1 to 4.
    fn shift_lazy<P: Prime>(a: &Self::Lazy, bits: u32) -> Self::Lazy;
    fn reduce<P: Prime>(a: &Self::Lazy) -> Self::Limbs;
}

/// The part of [`Arithmetic`] that is the same in each backend with one lane that reduces at once.
macro_rules! reducing_at_once {
    () => {
        type Limbs = U256;
        type Lazy = U256;

        #[inline(always)]
        fn splat<P: Prime>(value: &U256) -> U256 {
            *value
        }

        #[inline(always)]
        fn lazy(a: &U256) -> U256 {
            *a
        }

        #[inline(always)]
        fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> U256 {
            Self::mul::<P>(a, b)
        }

        #[inline(always)]
        fn square_lazy<P: Prime>(a: &U256) -> U256 {
            Self::square::<P>(a)
        }

        #[inline(always)]
        fn add_lazy<P: Prime>(a: &U256, b: &U256) -> U256 {
            Self::add::<P>(a, b)
        }

        #[inline(always)]
        fn sub_lazy<P: Prime>(a: &U256, b: &U256) -> U256 {
            Self::sub::<P>(a, b)
        }

        #[inline(always)]
        fn reduce<P: Prime>(a: &U256) -> U256 {
            *a
        }
    };
}
pub(super) use reducing_at_once;

/// Comparisons, choices and inversion, lane by lane.
pub trait Backend: Arithmetic {
    /// One secret truth value in each lane.
    type Mask: Copy
        + Not<Output = Self::Mask>
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + BitXor<Output = Self::Mask>;

    /// One secret table index in each lane.
    type Index: Copy;

    /// `a` where `mask` is set, `b` elsewhere.
    fn select(mask: Self::Mask, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;

    /// Exchanges `a` and `b` where `mask` is set.
    #[inline(always)]
    fn swap_if(mask: Self::Mask, a: &mut Self::Limbs, b: &mut Self::Limbs) {
        (*a, *b) = (Self::select(mask, b, a), Self::select(mask, a, b));
    }

    /// -`a` where `mask` is set, `a` elsewhere.
    #[inline(always)]
    fn negate_if<P: Prime>(a: &Self::Limbs, mask: Self::Mask) -> Self::Limbs {
        Self::select(mask, &Self::sub::<P>(&Self::splat::<P>(&U256::ZERO), a), a)
    }

    /// The same as a lazy combination of one residue.
    #[inline(always)]
    fn negate_lazy_if<P: Prime>(a: &Self::Limbs, mask: Self::Mask) -> Self::Lazy {
        Self::lazy(&Self::negate_if::<P>(a, mask))
    }

    /// Reads the whole table and keeps `table[index]`, or zeros if there is no such entry.
    fn lookup<const K: usize>(table: &[[Self::Limbs; K]], index: Self::Index) -> [Self::Limbs; K];

    fn is_zero<P: Prime>(a: &Self::Limbs) -> Self::Mask;

    /// Whether the residue's value in [0, q) is odd.
    fn is_odd<P: Prime>(a: &Self::Limbs) -> Self::Mask;

    /// Whether the Legendre symbol is 0 or 1. `None` if trying a square root is as fast.
    fn is_square<P: Prime>(a: &Self::Limbs) -> Option<Self::Mask>;

    /// 1/a, or 0 if a is 0.
    fn invert<P: Prime>(a: &Self::Limbs) -> Self::Limbs;

    /// The same for a public `a`. It alone may branch on a value.
    #[inline(always)]
    fn invert_vartime<P: Prime>(a: &Self::Limbs) -> Self::Limbs {
        Self::invert::<P>(a)
    }
}

/// The ways for residues into and out of `N` lanes.
pub trait Pack<const N: usize>: Arithmetic {
    fn pack<P: Prime>(values: [U256; N]) -> Self::Limbs;
    /// Integers congruent to the lanes, not necessarily below q.
    fn unpack<P: Prime>(a: &Self::Limbs) -> [U256; N];
}

/// A backend with `N` independent lanes.
pub trait Lanes<const N: usize>: Backend + Pack<N> {
    fn pack_masks(masks: [Mask; N]) -> Self::Mask;
    fn unpack_masks(mask: Self::Mask) -> [Mask; N];
    fn pack_indices(indices: [u8; N]) -> Self::Index;

    /// Lane i gets bit i. There are at most eight lanes.
    #[inline(always)]
    fn mask_of_bits(bits: u8) -> Self::Mask {
        Self::pack_masks(super::per_lane(|lane| Mask::from_low_bit(Word::from(bits) >> lane)))
    }

    /// The residue of `a` where `mask` is set, and of `b` elsewhere.
    #[inline(always)]
    fn either<P: Prime>(mask: Self::Mask, a: &U256, b: &U256) -> Self::Limbs {
        Self::select(mask, &Self::splat::<P>(a), &Self::splat::<P>(b))
    }

    /// Makes `a` 1 where `mask` is set. There it must be what [`Backend::lookup`] gives for no entry.
    #[inline(always)]
    fn one_if_blank<P: Prime>(mask: Self::Mask, a: &mut Self::Limbs) {
        *a = Self::select(mask, &Self::splat::<P>(&U256::ONE), a);
    }

    /// Lends `body` the residue of `value` in every lane.
    #[inline(always)]
    fn with_splat<P: Prime, R>(value: &U256, body: impl FnOnce(&Self::Limbs) -> R) -> R {
        body(&Self::splat::<P>(value))
    }
}

/// A backend with one lane, in which any 256-bit integer stands for its residue.
pub trait Serial: Backend<Limbs = U256, Mask = Mask, Index = u8> {}

impl<B: Backend<Limbs = U256, Mask = Mask, Index = u8>> Serial for B {}

impl<B: Serial> Pack<1> for B {
    fn pack<P: Prime>([value]: [U256; 1]) -> U256 {
        value
    }

    fn unpack<P: Prime>(a: &U256) -> [U256; 1] {
        [*a]
    }
}

impl<B: Serial> Lanes<1> for B {
    fn pack_masks([mask]: [Mask; 1]) -> Mask {
        mask
    }

    fn unpack_masks(mask: Mask) -> [Mask; 1] {
        [mask]
    }

    fn pack_indices([index]: [u8; 1]) -> u8 {
        index
    }

    /// Choosing first spares two copies, and their room on a small stack.
    #[inline(always)]
    fn either<P: Prime>(mask: Mask, a: &U256, b: &U256) -> U256 {
        U256::select(mask, a, b)
    }

    #[inline(always)]
    fn one_if_blank<P: Prime>(mask: Mask, a: &mut U256) {
        a.0[0] |= mask.word() & 1;
    }

    /// This spares a copy too.
    #[inline(always)]
    fn with_splat<P: Prime, R>(value: &U256, body: impl FnOnce(&U256) -> R) -> R {
        body(value)
    }
}
