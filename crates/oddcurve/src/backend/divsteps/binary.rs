//! Inversion of public values by the binary GCD, in rounds on single words as in Pornin's
//! "Optimized Binary GCD for Modular Inversion" (ePrint 2020/972).
//!
//! A step takes the smaller of two odd numbers from the larger, and strips all zeros from the
//! difference at once. About 180 steps do the work of 600 division steps.

use core::hint::select_unpredictable;

use super::{LIMBS, Matrix, ROUNDS, STEPS, Signed};
use crate::backend::{Mask, Modulus, U256};

/// What a round knows of f or g.
#[derive(Clone, Copy)]
struct Outline {
    /// The leading bits, which decide comparisons.
    top: u64,
    /// The low word, which decides halvings.
    low: u64,
    /// Its row (a, b) of the matrix, as a + 2^32 b. With a word for each, registers would run out.
    row: i64,
}

impl Outline {
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self {
            top: self.top.wrapping_sub(other.top),
            low: self.low.wrapping_sub(other.low),
            row: self.row - other.row,
        }
    }

    /// Word by word, so that all stays in registers.
    #[inline(always)]
    fn select(first: bool, a: Self, b: Self) -> Self {
        Self {
            top: select_unpredictable(first, a.top, b.top),
            low: select_unpredictable(first, a.low, b.low),
            row: select_unpredictable(first, a.row, b.row),
        }
    }
}

/// The steps that halve [`STEPS`]/2 times.
#[inline(always)]
fn half_round(f: &mut Outline, g: &mut Outline) -> Matrix {
    (f.row, g.row) = (1, 1 << 32);
    let (mut left, mut zeros) = (STEPS as u32 / 2, g.low.trailing_zeros());
    while zeros < left {
        left -= zeros;
        (g.top, g.low, f.row) = (g.top >> zeros, g.low >> zeros, f.row << zeros);
        zeros = g.low.wrapping_sub(f.low).trailing_zeros();
        let swap = g.top < f.top;
        (*f, *g) = (Outline::select(swap, *g, *f), Outline::select(swap, f.minus(*g), g.minus(*f)));
    }
    (g.top, g.low, f.row) = (g.top >> left, g.low >> left, f.row << left);
    let split = |row: i64| (i64::from(row as i32), (row + (1 << 31)) >> 32);
    let ((u, v), (q, r)) = (split(f.row), split(g.row));
    Matrix { u, v, q, r }
}

/// Twice as many, for an odd f. Neither number is negative.
#[inline(always)]
fn round(f: &Signed, g: &Signed) -> Matrix {
    let limb = (0..LIMBS).rfind(|&i| f.0[i] | g.0[i] != 0).unwrap_or(0).max(1);
    let length = 64 - (f.0[limb] | g.0[limb]).leading_zeros();
    let top = |x: &Signed| (x.0[limb] << (STEPS as u32 - length) | x.0[limb - 1] >> length) as u64;
    let [mut f, mut g] = [f, g].map(|x| Outline { top: top(x), low: x.word(0), row: 0 });
    let first = half_round(&mut f, &mut g);
    half_round(&mut f, &mut g).after(&first)
}

/// 1/x in [0, M), or 0 if x is 0. M is prime and x is below it.
///
/// A comparison that goes wrong costs only progress. The result is `None` if the rounds run out,
/// which no known value makes them do.
#[inline(always)]
pub fn invert_vartime<M: Modulus>(x: &U256) -> Option<U256> {
    // f = d x and g = e x modulo M throughout.
    let (mut f, mut g) = (Signed::new(&M::VALUE), Signed::new(x));
    let (mut d, mut e) = (Signed::ZERO, Signed::new(&U256::ONE));
    for _ in 0..=ROUNDS {
        if g.0.iter().all(|&limb| limb == 0) {
            let inverse = d.lift::<M>(Mask::FALSE).lift::<M>(Mask::FALSE);
            return Some(U256(core::array::from_fn(|i| inverse.word(i))));
        }
        let mut matrix = round(&f, &g);
        (f, g) = matrix.apply::<M>(&f, &g);
        let Matrix { u, v, q, r } = &mut matrix;
        for (x, a, b) in [(&mut f, u, v), (&mut g, q, r)] {
            if x.0[LIMBS - 1] < 0 {
                (*x, *a, *b) = (Signed(x.0.map(|limb| -limb)).carried(), -*a, -*b);
            }
        }
        (d, e) = matrix.apply_modulo::<M>(&d, &e);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::divsteps::invert;
    use crate::backend::testing::Q;

    /// Values near a simple fraction of the modulus soon have leading bits that agree.
    #[test]
    fn agrees_with_division_steps() {
        type P = Q<18651>;
        let mut rng = fastrand::Rng::with_seed(60);
        for (shift, n) in (0..255).flat_map(|shift| (0..8).map(move |n| (shift, n))) {
            let random = U256::from_u64s([(); 4].map(|()| rng.u64(..))).shr(shift + 1);
            let odd = U256::from_word(2 * n + 3);
            let fraction = P::VALUE.shl_div_rem_vartime(0, &odd).0;
            let sparse = U256::from_word(n).shl(shift).low_bits(254);
            for x in [random, sparse, fraction.wrapping_add(&sparse), P::VALUE.shr(shift + 1)] {
                let opposite = P::VALUE.wrapping_sub(&x).reduce_once(&P::VALUE);
                for x in [x, opposite] {
                    assert_eq!(invert_vartime::<P>(&x).map(|x| x.0), Some(invert::<P>(&x).0));
                }
            }
        }
    }
}
