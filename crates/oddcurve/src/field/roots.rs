//! Square roots.

use super::Gf;
use crate::backend::{Backend, Prime, apart, routine};

impl<B: Backend, P: Prime> Gf<B, P> {
    /// The even square root, and whether there is one.
    #[inline(always)]
    pub fn sqrt(&self) -> (Self, B::Mask) {
        const { assert!(P::M % 4 == 1 || P::M % 8 == 3) };
        routine!(B, {
            let root = if P::M % 4 == 1 {
                // q = 3 mod 4: the power (q + 1)/4.
                self.pow_below_two_to(253, (P::M - 1) / 4)
            } else {
                // q = 5 mod 8, by Atkin: with c = (2z)^((q - 5)/8), the root is z c (2 z c^2 - 1).
                let twice = self + self;
                let c = twice.pow_below_two_to(252, (P::M + 5) / 8);
                apart!(&(self * &c) * &(&(&twice * &c.square()) - &Self::small(1)))
            };
            apart!((root.negate_if(root.is_odd()), (&root.square() - self).is_zero()))
        })
    }

    /// This to the power 2^`bits` - `deficit`. The exponent is public and starts with 240 ones.
    #[inline(always)]
    pub fn pow_below_two_to(&self, bits: u32, deficit: u32) -> Self {
        let tail_bits = bits - 240;
        let tail = (1 << tail_bits) - deficit;
        let mut power = *self;
        power.append(1, None);
        power.append(1, Some(self));
        let three_ones = power;
        power.append(3, None);
        power.append(6, None);
        power.append(3, Some(&three_ones));
        for doublings in 0..4 {
            power.append(15 << doublings, None);
        }
        let mut zeros = 0;
        for bit in (0..tail_bits).rev() {
            zeros += 1;
            if (tail >> bit) & 1 == 1 {
                power.append(zeros, Some(self));
                zeros = 0;
            }
        }
        power.square_times(zeros)
    }

    /// Shifts this power's exponent by `bits`, and adds that of `other`, or else its own.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline(always))]
    fn append(&mut self, bits: u32, other: Option<&Self>) {
        routine!(B, {
            let shifted = B::square_times::<P>(&self.0, bits);
            self.0 = B::mul::<P>(&shifted, &other.unwrap_or(self).0);
        });
    }
}

/// Atkin's root as a fraction, for a caller that has a spare lane to square `base` 252 times.
///
/// With that power N and D = `base`^((m + 5)/8), his c is N/D.
#[cfg(lanes)]
pub struct Root<B: Backend, P> {
    square: Gf<B, P>,
    pub base: Gf<B, P>,
    /// D^2 and D^3.
    dd: Gf<B, P>,
    pub denominator: Gf<B, P>,
}

#[cfg(lanes)]
impl<B: Backend, P: Prime> Gf<B, P> {
    /// For q = 5 modulo 8, and an element that is not zero.
    #[inline(always)]
    pub fn start_root(&self) -> Root<B, P> {
        debug_assert!(P::M % 8 == 3);
        let (base, exponent) = (self + self, (P::M + 5) / 8);
        let d = (0..exponent.ilog2()).rev().fold(base, |power, bit| match exponent >> bit & 1 {
            0 => power.square(),
            _ => power.square() * base,
        });
        let dd = d.square();
        Root { square: *self, base, dd, denominator: dd * d }
    }
}

#[cfg(lanes)]
impl<B: Backend, P: Prime> Root<B, P> {
    /// The numerator of one of the two roots, given N, and whether there are any.
    #[inline(always)]
    pub fn numerator(&self, power: Gf<B, P>) -> (Gf<B, P>, B::Mask) {
        let numerator = self.square * power * (self.base * power.square() - self.dd);
        (numerator, numerator.square().equals(self.square * self.denominator.square()))
    }
}
