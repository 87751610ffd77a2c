//! Shows that no limb can overflow, by running the code on an [`Interval`].

use core::array::from_fn;

use num_bigint::BigInt;

use super::limbs::{self, BITS, Integer, OPERAND, UNIT};
use super::{Signed29, Weighed, join};
use crate::backend::testing::interval::{Interval, witness};
use crate::backend::testing::{Q, big};
use crate::backend::{Arithmetic, Modulus, Portable, Prime};

type Limbs = limbs::Limbs<Interval>;

fn signed(value: Interval) -> Interval {
    let fits = value.low >= i64::MIN.into() && value.high <= i64::MAX.into();
    assert!(fits, "a limb overflows: {value:x?}");
    value
}

impl Integer for Interval {
    fn constant(value: i64) -> Self {
        Self::exact(value.into())
    }

    fn add(self, other: Self) -> Self {
        signed(self.add(other))
    }

    // Keeping it a call keeps the build time down.
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        signed(self.mul(other))
    }

    fn low(self, bits: u32) -> Self {
        self.below(bits.into())
    }

    fn high(self, bits: u32) -> Self {
        self.above(bits.into())
    }
}

/// Independent unknowns of up to `weight` units.
fn any(name: usize, weight: u32) -> Limbs {
    let most = i128::from(weight) * i128::from(UNIT);
    from_fn(|i| Interval::unknown(-most, most, (1 << 40) + (9 * name + i) as i128))
}

fn value(limbs: &Limbs) -> BigInt {
    witness(limbs, BITS)
}

/// `actual` must be within `weight`, and congruent to `expected` as a polynomial identity.
#[track_caller]
fn assert_exact<P: Prime>(actual: Limbs, weight: u32, expected: BigInt) {
    let most = any(0, weight)[0].high;
    assert!(actual.iter().all(|limb| -most <= limb.low && limb.high <= most), "{actual:x?}");
    assert!((value(&actual) - expected) % big(&P::VALUE) == BigInt::ZERO, "bits are lost");
}

#[test]
fn operations_lose_no_bits_for_any_operands() {
    fn check<P: Prime>() {
        let (a, b, lazy) = (&any(0, OPERAND), &any(1, OPERAND), &any(2, 32 * OPERAND));
        assert_exact::<P>(limbs::mul::<_, P>(a, b), 1, value(a) * value(b));
        assert_exact::<P>(limbs::square::<_, P>(a), 1, value(a).pow(2));
        let scaled = limbs::mul_small::<_, P>(a, Interval::exact(131071));
        assert_exact::<P>(scaled, 1, value(a) * 131071);
        assert_exact::<P>(limbs::reduce::<_, P>(lazy), OPERAND, value(lazy));

        let tight = limbs::tighten::<_, P>(a);
        assert_exact::<P>(tight, OPERAND, value(a));
        tight.iter().for_each(|limb| limb.assert_below(BITS));
        tight[8].assert_below(256 - 8 * BITS);
    }
    check::<Q<18651>>();
    check::<Q<3957>>();
    check::<Q<19>>();
}

#[test]
#[should_panic = "a limb overflows"]
fn a_planted_heavy_operand_is_caught() {
    limbs::square::<_, Q<19>>(&any(0, OPERAND + 1));
}

/// A sum's weight is its bound, and whatever `reduce` lets through can be multiplied. No value that
/// is cut from words has such limbs, so the tests of the field would not reach them.
#[test]
fn the_heaviest_limbs_agree_with_the_portable_backend() {
    type P = Q<18651>;
    type B = Signed29;
    let canonical = |a: &super::Limbs| big(&Portable::canonical::<P>(&join::<P>(a)));
    for signs in 0..1 << 9 {
        let limbs = from_fn(|i| if signs >> i & 1 == 1 { UNIT } else { -UNIT });
        let product = Weighed { limbs, weight: 1 };
        let opposite = Weighed { limbs: limbs.map(|limb| -limb), weight: 1 };
        let twice = B::sub_lazy::<P>(&product, &opposite);
        let operand = B::lazy(&B::reduce::<P>(&B::add_lazy::<P>(&twice, &product)));
        let shifted = [1, 2, 4].map(|bits| (B::shift_lazy::<P>(&product, bits), 1 << bits));
        let most = B::shift_lazy::<P>(&B::add_lazy::<P>(&operand, &operand), 4);
        for (sum, times) in [(twice, 2), (operand, 3), (most, 96)].into_iter().chain(shifted) {
            assert!(sum.limbs.iter().all(|limb| limb.abs() == i64::from(sum.weight) * UNIT));
            let (a, words) = (&B::reduce::<P>(&sum), &join::<P>(&limbs));
            let expected = big(&Portable::square::<P>(words)) * times * times % big(&P::VALUE);
            assert_eq!(canonical(&B::square::<P>(a)), expected);
            assert_eq!(canonical(&B::mul::<P>(a, a)), expected);
        }
    }
}
