//! Inversion modulo q = 2^255 - m by division steps, with no work on limbs that cannot matter.
//!
//! Ten rounds of 60 steps give matrices M1 to M10, whose product takes (q, x) to 2^600 (±1, 0). So
//! 1/x is ±2^-600 times the product's upper right entry. That entry is the first row of M10 ... M6
//! times the last column of M5 ... M1. Both start with one limb and grow by one for each matrix.

use core::array::from_fn;

use super::Matrix;
use super::packed::{Steps, round};
use crate::backend::mask::opaque;
use crate::backend::{Mask, Modulus, Prime, Serial, U256};

const LOW_60: u64 = (1 << 60) - 1;

/// Two integers in base 2^60, limb by limb. The last limb in use is signed, and at most 2^60 in
/// magnitude. The others are not negative.
#[derive(Clone, Copy)]
struct Pair([[i64; 2]; 6]);

impl Pair {
    #[inline(always)]
    fn of_one_limb(limbs: [i64; 2]) -> Self {
        Self(from_fn(|i| if i == 0 { limbs } else { [0; 2] }))
    }

    /// The matrix times the first `N` limbs, in one limb more.
    #[inline(always)]
    fn times<const N: usize>(mut self, &Matrix { u, v, q, r }: &Matrix) -> Self {
        let mut carries = [0; 2];
        for limbs in &mut self.0[..N] {
            let [x, y] = limbs.map(i128::from);
            for (i, (a, b)) in [(u, v), (q, r)].into_iter().enumerate() {
                let sum = i128::from(a) * x + i128::from(b) * y + i128::from(carries[i]);
                // Hidden, or the compiler picks a longer product and a slow double-word shift.
                limbs[i] = opaque(sum as u64 & LOW_60) as i64;
                carries[i] = opaque(sum as u64 >> 60) as i64 | ((sum >> 64) as i64) << 4;
            }
        }
        self.0[N] = carries;
        self
    }

    /// Takes a round on (f, g), of which the first `N` limbs count.
    #[inline(always)]
    fn round<S: Steps, const N: usize>(&mut self, zeta: &mut i64) -> Matrix {
        let [f, g] = self.0[0];
        let matrix = round::<S>(zeta, f as u64, g as u64);
        let Self([_, a, b, c, d, e]) = self.times::<N>(&matrix);
        *self = Self([a, b, c, d, e, [0; 2]]);
        matrix
    }

    /// One of the integers, of five limbs, modulo q.
    #[inline(always)]
    fn residue<B: Serial, P: Prime>(&self, which: usize) -> U256 {
        let limb = |i: usize| self.0[i][which] as u64;
        let low = U256(from_fn(|i| limb(i) >> (4 * i) | limb(i + 1) << (60 - 4 * i)));
        // 2^256 is worth 2m. So is the excess of a negative number's two's complement.
        let twice_m = 2 * u64::from(P::M);
        let top = ((limb(4) as i64 >> 16) as u64).wrapping_mul(twice_m);
        let sign = Mask::from_high_bit(top).word();
        B::add::<P>(&low, &U256([top.wrapping_sub(sign & twice_m), sign, sign, sign]))
    }
}

/// 2^-600.
const fn scale<P: Prime>() -> U256 {
    let (mut power, mut count) = (U256::ONE, 0);
    while count < 600 {
        power = if power.bit_at(0) == 1 { power.wrapping_add(&P::VALUE) } else { power }.shr(1);
        count += 1;
    }
    power
}

/// 1/x, or 0 if x is 0. x is below q.
#[inline(always)]
pub fn invert<B: Serial, S: Steps, P: Prime>(x: &U256) -> U256 {
    let mut fg = Pair(from_fn(|i| [&P::VALUE, x].map(|n| (n.bits_from(60 * i) & LOW_60) as i64)));
    let zeta = &mut -1;
    // Each round uses up a limb, and the sign of the last f takes one more. Higher ones are dropped.
    let m = [
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 5>(zeta),
        fg.round::<S, 4>(zeta),
        fg.round::<S, 3>(zeta),
        fg.round::<S, 2>(zeta),
    ];
    let f_is_negative = Mask::from_low_bit(fg.0[0][0] as u64 >> 1);

    let column = Pair::of_one_limb([m[0].v, m[0].r]);
    let column = column.times::<1>(&m[1]).times::<2>(&m[2]).times::<3>(&m[3]).times::<4>(&m[4]);
    let t = |i: usize| Matrix { v: m[i].q, q: m[i].v, ..m[i] };
    let row = Pair::of_one_limb([m[9].u, m[9].v]);
    let row = row.times::<1>(&t(8)).times::<2>(&t(7)).times::<3>(&t(6)).times::<4>(&t(5));

    let product = |i| B::mul_lazy::<P>(&row.residue::<B, P>(i), &column.residue::<B, P>(i));
    let entry = B::reduce::<P>(&B::add_lazy::<P>(&product(0), &product(1)));
    B::negate_if::<P>(&B::mul::<P>(&entry, &const { scale::<P>() }), f_is_negative)
}
