//! Shows that no limb can overflow, by running the vector code on an [`Interval`].

use core::array::from_fn;

use num_bigint::BigInt;

use super::limbs::{self, BITS, Vector32};
use crate::backend::testing::interval::{Interval, witness};
use crate::backend::testing::{Q, big};
use crate::backend::{Modulus, Prime};

type Limbs = limbs::Limbs<Interval>;

impl Vector32 for Interval {
    fn splat(value: u64) -> Self {
        Self::exact(value.into())
    }

    fn add(self, other: Self) -> Self {
        self.add(other).fitting()
    }

    fn sub(self, other: Self) -> Self {
        self.sub(other).fitting()
    }

    fn and(self, mask: Self) -> Self {
        self.and(mask)
    }

    fn or(self, other: Self) -> Self {
        self.or(other)
    }

    fn shl(self, count: u32) -> Self {
        self.shl(count)
    }

    fn shr(self, count: u32) -> Self {
        self.unsigned().above(count.into())
    }

    // Keeping it a call keeps the build time down.
    #[inline(never)]
    fn mul32(self, other: Self) -> Self {
        self.below(32).mul(other.below(32))
    }
}

/// Independent unknowns from `low` to `high`.
fn any<const K: usize>(name: usize, low: i128, high: i128) -> [Interval; K] {
    from_fn(|i| Interval::unknown(low, high, (1 << 40) + (K * name + i) as i128))
}

/// Everything that an operation must accept.
fn operand(name: usize) -> Limbs {
    any(name, 0, (1 << 30) - 1)
}

fn value(limbs: &Limbs) -> BigInt {
    witness(limbs, BITS)
}

/// `actual` must be an operand, congruent to `expected` as a polynomial identity.
#[track_caller]
fn assert_exact<P: Prime>(actual: Limbs, expected: BigInt) {
    actual.iter().for_each(|limb| limb.assert_below(30));
    assert!((value(&actual) - expected) % big(&P::VALUE) == BigInt::ZERO, "bits are lost");
}

#[test]
fn operations_lose_no_bits_for_any_operands() {
    fn check<P: Prime>() {
        let (a, b) = (&operand(0), &operand(1));
        let sum = &from_fn(|i| a[i].add(b[i]));
        assert_exact::<P>(limbs::reduce::<_, P>(sum), value(a) + value(b));
        assert_exact::<P>(limbs::mul::<_, P>(a, b), value(a) * value(b));
        assert_exact::<P>(limbs::square::<_, P>(a), value(a).pow(2));
        assert_exact::<P>(limbs::mul_small::<_, P>(a, Interval::splat(131071)), value(a) * 131071);

        // Any combination whose coefficients add up to 32.
        let lazy = &any(2, -1 << 35, 1 << 35);
        assert_exact::<P>(limbs::reduce_signed::<_, P>(lazy), value(lazy));

        let tight = limbs::tighten::<_, P>(a);
        assert_exact::<P>(tight, value(a));
        tight.iter().for_each(|limb| limb.assert_below(BITS));
        // What is shifted out of the other words is in the next one.
        limbs::join(&tight)[3].assert_below(64);
    }
    check::<Q<18651>>();
    check::<Q<3957>>();
    check::<Q<19>>();
    limbs::from_words(&any(0, 0, u64::MAX.into())).iter().for_each(|limb| limb.assert_below(BITS));
}

/// Every product, and what [`limbs::from_words`] returns.
fn product(name: usize) -> Limbs {
    let mut limbs = any(name, 0, (1 << BITS) - 1);
    limbs[8] = any::<9>(name, 0, TOP_OF_PRODUCT)[8];
    limbs
}

const TOP_OF_PRODUCT: i128 = (1 << BITS) + (1 << 27);

/// Each lane of the `Factors` of a trio is one of these three kinds.
#[test]
fn sums_of_two_products_need_no_reduction() {
    fn check<P: Prime>() {
        let factors = |name| {
            let (a, b) = (product(name), product(name + 1));
            let difference = limbs::difference::<_, P>(&a, &b);
            [
                (a, value(&a)),
                (limbs::sum(&a, &b), value(&a) + value(&b)),
                (difference, value(&a) - value(&b)),
            ]
        };
        let assert_product = |actual: Limbs, expected| {
            actual[..8].iter().for_each(|limb| limb.assert_below(BITS));
            assert!(actual[8].high <= TOP_OF_PRODUCT);
            assert_exact::<P>(actual, expected);
        };
        for (a, x) in &factors(0) {
            assert_product(limbs::square::<_, P>(a), x * x);
            assert_product(limbs::mul_small::<_, P>(a, Interval::splat(131071)), x * 131071);
            factors(2).iter().for_each(|(b, y)| assert_product(limbs::mul::<_, P>(a, b), x * y));
        }
    }
    check::<Q<18651>>();
    check::<Q<3957>>();
    check::<Q<19>>();
}

#[test]
#[should_panic = "a lane overflows"]
fn a_planted_difference_without_its_carries_is_caught() {
    limbs::square::<_, Q<19>>(&any(0, 0, 3 << BITS));
}

#[test]
#[should_panic = "a lane overflows"]
fn a_planted_wide_operand_is_caught() {
    limbs::mul::<_, Q<19>>(&any(0, 0, (1 << 31) - 1), &operand(1));
}

/// One limb can be 2^32 itself, which the multiplier reads as zero. No random test would find it.
#[test]
#[should_panic = "bits are lost"]
fn a_planted_wide_limb_is_caught() {
    let a = &any(0, 0, 1 << 32);
    assert_exact::<Q<19>>(limbs::mul_small::<_, Q<19>>(a, Interval::splat(3)), value(a) * 3);
}
