//! A scalar as a ratio of two half-size integers (Antipa, Brown, Gallant, Lambert, Struik and
//! Vanstone, "Accelerated verification of ECDSA signatures", 2005).

use crate::backend::{Modulus, U256};
use crate::field::Residue;
use crate::profile::PROFILE;

/// c = ±`numerator`/`denominator`. The denominator is below 2^128, and not 0.
pub struct Ratio<R> {
    pub numerator: Residue<R>,
    pub denominator: Residue<R>,
    pub negative: bool,
}

/// (x, y) with x = ±y c.
type Vector = (U256, u128);

/// A basis of the lattice of (n, 0) and (c, 1), on its way through Euclid's algorithm.
///
/// The signs of the two vectors are opposite, and x1 y2 + x2 y1 stays n. So when the shorter x
/// drops below 2^limit, its y is at most n/2^limit.
struct Basis {
    long: Vector,
    short: Vector,
    /// The sign of `short`.
    negative: bool,
}

impl Basis {
    #[inline]
    fn reduced(n: &U256, c: &U256) -> Self {
        let mut basis = Self { long: (*n, 0), short: (*c, 1), negative: false };
        let limit = n.length_vartime() / 2;
        while basis.short.0.length_vartime() > limit {
            if PROFILE.compact || !basis.leap(limit) {
                basis.step();
            }
        }
        basis
    }

    /// Takes the top bit of the next quotient.
    #[inline]
    fn step(&mut self) {
        let Self { long, short, negative } = self;
        let mut shift = long.0.length_vartime() - short.0.length_vartime();
        shift -= long.0.overflowing_sub(&short.0.shl(shift)).1 as usize;
        *long = (long.0.wrapping_sub(&short.0.shl(shift)), long.1 + (short.1 << shift));
        if long.0.overflowing_sub(&short.0).1 == 1 {
            (*long, *short, *negative) = (*short, *long, !*negative);
        }
    }

    /// Takes the quotients that the top 64 bits decide, as Lehmer did. Returns whether there were any.
    fn leap(&mut self, limit: usize) -> bool {
        let shift = self.long.0.length_vartime() - 64;
        let [mut a, mut b] = [self.long.0, self.short.0].map(|x| x.shr(shift).to_u64s()[0]);
        // Each remainder is ±(u long - v short), and its top bits are off by less than v.
        let (mut first, mut second, mut odd) = ([1, 0], [0, 1], false);
        while b >= (1 << limit.saturating_sub(shift)) + second[1] {
            let (quotient, remainder) = (a / b, a % b);
            let third = [first[0] + quotient * second[0], first[1] + quotient * second[1]];
            // Jebelean's condition that the quotient is also that of the whole numbers.
            if remainder < third[1] || b - remainder < second[1] + third[1] {
                break;
            }
            (a, b, first, second, odd) = (b, remainder, second, third, !odd);
        }
        let vector = |[u, v]: [u64; 2], negated: bool| {
            let times = |x: &U256, factor| x.mul_wide(&U256::from_u64s([factor, 0, 0, 0])).0;
            let (long, short) = (times(&self.long.0, u), times(&self.short.0, v));
            let x = if negated { short.wrapping_sub(&long) } else { long.wrapping_sub(&short) };
            (x, u128::from(u) * self.long.1 + u128::from(v) * self.short.1)
        };
        (self.long, self.short) = (vector(first, odd), vector(second, !odd));
        self.negative ^= odd;
        first[1] != 0
    }
}

impl<R: Modulus> Ratio<R> {
    fn new((x, y): Vector, negative: bool) -> Self {
        let numerator = Residue::from_bytes(&x.to_le_bytes()).0;
        Self { numerator, denominator: Residue::from_u128(y), negative }
    }
}

/// The ratio modulo r. Its numerator is below 2^127.
#[cfg(feature = "do255")]
pub fn ratio_vartime<R: Modulus>(c: &Residue<R>) -> Ratio<R> {
    let Basis { short, negative, .. } = Basis::reduced(&R::VALUE, c.value());
    Ratio::new(short, negative)
}

/// The ratio modulo 8r, with an odd denominator: a unit modulo the order of every point of a curve
/// with cofactor 8. The numerator has about 129 bits, though no bound but c.
#[cfg(feature = "ed25519")]
pub fn odd_ratio_vartime<R: Modulus>(c: &Residue<R>) -> Ratio<R> {
    let Basis { long, short, negative } = Basis::reduced(&const { R::VALUE.shl(3) }, c.value());
    // The two y have no common factor.
    if short.1 % 2 == 1 { Ratio::new(short, negative) } else { Ratio::new(long, !negative) }
}
