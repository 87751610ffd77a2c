//! Inversion and the Legendre symbol by division steps.
//!
//! The step is Bernstein and Yang's ("Fast constant-time gcd computation and modular inversion",
//! 2019), for odd f:
//!
//! ```text
//! (delta, f, g) -> (1 - delta, g, (g - f)/2)           if delta > 0 and g is odd
//!                  (1 + delta, f, (g + (g mod 2) f)/2) otherwise
//! ```
//!
//! From delta = 1/2 and 0 <= g <= f < 2^256, 590 steps reach g = 0 and f = ±gcd (Wuille's bound).
//! We take 600, in rounds. A round looks only at the low words of f and g, and yields the matrix
//! that then updates the full integers. The code keeps zeta = -(delta + 1/2), which is negative
//! when delta is positive.

#[cfg(adx)]
pub(super) mod binary;
#[cfg(any(adx, aarch64))]
pub(super) mod packed;
#[cfg(any(adx, aarch64))]
pub(super) mod trimmed;

use super::mask::opaque;
use super::u256::{SignedWord, WORDS, widening_mul_signed as mul};
use super::{Mask, Modulus, U256, Word};

/// Steps in a round, and bits in a limb: 60 or 30.
const STEPS: usize = Word::BITS as usize * 15 / 16;
const ROUNDS: usize = 600 / STEPS;
const LIMBS: usize = WORDS + 1;
const LIMB_MASK: Word = (1 << STEPS) - 1;

/// n steps take (f, g) to (u f + v g, q f + r g)/2^n, where |u| + |v| and |q| + |r| are at most 2^n.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    pub u: SignedWord,
    pub v: SignedWord,
    pub q: SignedWord,
    pub r: SignedWord,
}

/// An integer in base 2^STEPS. The top limb is signed; the others are in [0, 2^STEPS).
#[derive(Clone, Copy)]
struct Signed([SignedWord; LIMBS]);

impl Signed {
    const ZERO: Self = Self([0; LIMBS]);

    #[inline(always)]
    const fn new(value: &U256) -> Self {
        let mut limbs = [0; LIMBS];
        let mut i = 0;
        while i < LIMBS {
            limbs[i] = (value.bits_from(i * STEPS) & LIMB_MASK) as SignedWord;
            i += 1;
        }
        Self(limbs)
    }

    /// Word `i` of the two's complement form.
    #[inline(always)]
    fn word(&self, i: usize) -> Word {
        let shift = i * (Word::BITS as usize - STEPS);
        ((self.0[i] >> shift) | (self.0[i + 1] << (STEPS - shift))) as Word
    }

    #[inline(always)]
    fn is_negative(&self) -> Mask {
        Mask::from_high_bit(self.0[LIMBS - 1] as Word)
    }

    /// (a x + b y + c M)/2^STEPS, which must be an integer.
    #[inline(always)]
    fn combine<M: Modulus>([a, b, c]: [SignedWord; 3], x: &Self, y: &Self) -> Self {
        let modulus = const { Self::new(&M::VALUE).balanced() };
        let column = |x, y, m| mul(a, x) + mul(b, y) + mul(c, m);
        let mut result = Self::ZERO;
        let mut sum = column(x.0[0], y.0[0], modulus[0]) >> STEPS;
        #[allow(clippy::needless_range_loop, reason = "it indexes four arrays")]
        for i in 1..LIMBS {
            sum += column(x.0[i], y.0[i], modulus[i]);
            // A compiler that knows the limb is positive picks a longer way to multiply it.
            result.0[i - 1] = opaque(sum as Word & LIMB_MASK) as SignedWord;
            sum >>= STEPS;
        }
        result.0[LIMBS - 1] = sum as SignedWord;
        result
    }

    /// The same integer with limbs centred on zero. Most limbs of 2^255 - m become 0.
    const fn balanced(mut self) -> [SignedWord; LIMBS] {
        let mut i = 0;
        while i + 1 < LIMBS {
            if self.0[i] >= 1 << (STEPS - 1) {
                self.0[i] -= 1 << STEPS;
                self.0[i + 1] += 1;
            }
            i += 1;
        }
        self.0
    }

    /// Adds M if this is negative, after negating it if `negate` is set.
    #[inline(always)]
    fn lift<M: Modulus>(&self, negate: Mask) -> Self {
        let sign = negate.word() as SignedWord;
        let signed = Self(self.0.map(|limb| (limb ^ sign) - sign)).carried();
        let addend = signed.is_negative().word() as SignedWord;
        let modulus = const { Self::new(&M::VALUE) };
        Self(core::array::from_fn(|i| signed.0[i] + (modulus.0[i] & addend))).carried()
    }

    #[inline(always)]
    fn carried(mut self) -> Self {
        for i in 0..LIMBS - 1 {
            self.0[i + 1] += self.0[i] >> STEPS;
            self.0[i] &= LIMB_MASK as SignedWord;
        }
        self
    }
}

impl Matrix {
    /// The steps of `earlier`, and then these.
    #[cfg(any(adx, aarch64))]
    #[inline(always)]
    fn after(&self, earlier: &Self) -> Self {
        let dot = |a: i64, x, b: i64, y| a.wrapping_mul(x).wrapping_add(b.wrapping_mul(y));
        let Self { u, v, q, r } = *self;
        Self {
            u: dot(u, earlier.u, v, earlier.q),
            v: dot(u, earlier.v, v, earlier.r),
            q: dot(q, earlier.u, r, earlier.q),
            r: dot(q, earlier.v, r, earlier.r),
        }
    }

    /// The new (f, g).
    #[inline(always)]
    fn apply<M: Modulus>(&self, f: &Signed, g: &Signed) -> (Signed, Signed) {
        let row = |a, b| Signed::combine::<M>([a, b, 0], f, g);
        (row(self.u, self.v), row(self.q, self.r))
    }

    /// The same map modulo M, on integers in (-2M, M), where the results stay.
    #[inline(always)]
    fn apply_modulo<M: Modulus>(&self, d: &Signed, e: &Signed) -> (Signed, Signed) {
        // 1/M modulo the word size. Each of Newton's steps doubles the number of right bits.
        let inverse = const {
            let (m, mut inverse): (Word, Word) = (M::VALUE.0[0], 1);
            while m.wrapping_mul(inverse) != 1 {
                inverse = inverse.wrapping_mul((2 as Word).wrapping_sub(m.wrapping_mul(inverse)));
            }
            inverse as SignedWord
        };
        let [d_sign, e_sign] = [d, e].map(|x| x.is_negative().word() as SignedWord);
        // Adding M to a negative input puts it in (-M, M). Subtracting fewer than 2^STEPS more
        // multiples of M then makes the sum divisible by 2^STEPS.
        let multiple = |a: SignedWord, b: SignedWord| {
            let lifted = (a & d_sign) + (b & e_sign);
            let low = a.wrapping_mul(d.0[0]).wrapping_add(b.wrapping_mul(e.0[0]));
            lifted - (low.wrapping_mul(inverse).wrapping_add(lifted) & LIMB_MASK as SignedWord)
        };
        let Self { u, v, q, r } = *self;
        (
            Signed::combine::<M>([u, v, multiple(u, v)], d, e),
            Signed::combine::<M>([q, r, multiple(q, r)], d, e),
        )
    }
}

/// What the Legendre symbol needs to know of the steps taken.
#[derive(Default)]
pub(super) struct Signs {
    /// Bit 1 is the parity of the factors -1 that the low bits of f and g account for.
    pub flips: Word,
    /// How often the matrix entry v changed sign, modulo 4.
    pub turns: Word,
}

/// One round, from the low words of f and g.
#[inline(always)]
fn round(zeta: &mut SignedWord, mut f: Word, mut g: Word) -> (Matrix, Signs) {
    let mut signs = Signs::default();
    let [mut u, mut v, mut q, mut r]: [Word; 4] = [1, 0, 0, 1];
    for _ in 0..STEPS {
        let positive = Mask::from_high_bit(*zeta as Word).word();
        let odd = Mask::from_low_bit(g).word();
        let swap = positive & odd;
        signs.flips ^= swap & !f & g;
        signs.turns += (swap & (v ^ r)) >> (Word::BITS - 1);

        // y gains or loses x. In a swap, x then gains y - x and so becomes the old y.
        let update = |x: &mut Word, y: &mut Word| {
            *y = y.wrapping_add((*x ^ positive).wrapping_sub(positive) & odd);
            *x = x.wrapping_add(*y & swap);
        };
        update(&mut f, &mut g);
        update(&mut u, &mut q);
        update(&mut v, &mut r);
        *zeta = (*zeta ^ swap as SignedWord) - 1;
        (g, u, v) = (g >> 1, u << 1, v << 1);
        signs.flips ^= f ^ (f >> 1);
    }
    let [u, v, q, r] = [u, v, q, r].map(|entry| entry as SignedWord);
    (Matrix { u, v, q, r }, signs)
}

/// 1/x in [0, M), or 0 if x is 0. M is prime and x is below it.
pub fn invert<M: Modulus>(x: &U256) -> U256 {
    invert_with::<M>(x, |zeta, f, g| round(zeta, f, g).0)
}

/// [`invert`], with a backend's own way to take one round.
#[inline(always)]
pub(super) fn invert_with<M: Modulus>(
    x: &U256,
    round: impl Fn(&mut SignedWord, Word, Word) -> Matrix,
) -> U256 {
    // f = d x and g = e x modulo M throughout.
    let (mut f, mut g) = (Signed::new(&M::VALUE), Signed::new(x));
    let (mut d, mut e) = (Signed::ZERO, Signed::new(&U256::ONE));
    let mut zeta = -1;
    for _ in 0..ROUNDS {
        let matrix = round(&mut zeta, f.word(0), g.word(0));
        (f, g) = matrix.apply::<M>(&f, &g);
        (d, e) = matrix.apply_modulo::<M>(&d, &e);
    }
    let inverse = d.lift::<M>(Mask::FALSE).lift::<M>(f.is_negative());
    U256(core::array::from_fn(|i| inverse.word(i)))
}

/// Whether x, which is below the prime M, is a square. Zero is one.
///
/// This follows the Jacobi symbol (g / |f|) through the steps, by Hamburg's method ("Computing the
/// Jacobi symbol using Bernstein-Yang", 2021). It changes sign
///
/// - when g is halved and f is 3 or 5 modulo 8;
/// - in a swap, if f is 1 and g is 3 modulo 4;
/// - in a swap that takes f from positive to negative.
///
/// A round cannot see the sign of f. But each swap turns the row (u, v) the same way by less than
/// a half turn, so f changes sign as often as v does, or once more. The sign of f after the round
/// tells which.
#[cfg_attr(fused, allow(dead_code, reason = "the assembly has its own"))]
pub fn is_square<M: Modulus>(x: &U256) -> Mask {
    is_square_with::<M>(x, round)
}

/// [`is_square`], with a backend's own way to take one round.
#[inline(always)]
pub(super) fn is_square_with<M: Modulus>(
    x: &U256,
    round: impl Fn(&mut SignedWord, Word, Word) -> (Matrix, Signs),
) -> Mask {
    let (mut f, mut g) = (Signed::new(&M::VALUE), Signed::new(x));
    let mut zeta = -1;
    let mut signs = Signs::default();
    for _ in 0..ROUNDS {
        let (matrix, Signs { flips, turns }) = round(&mut zeta, f.word(0), g.word(0));
        (f, g) = matrix.apply::<M>(&f, &g);
        signs.flips ^= flips;
        signs.turns += turns;
        signs.turns += (signs.turns ^ f.is_negative().word()) & 1;
    }
    // Of n changes of sign, (n + 1)/2 go from positive to negative.
    !Mask::from_low_bit((signs.flips ^ (signs.turns + 1)) >> 1) | x.is_zero()
}
