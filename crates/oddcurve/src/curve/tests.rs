//! Recoding and the endomorphism's split, against big integers.

use num_bigint::BigInt;

use super::double_odd::{Curve, CurveE};
use super::recode::{self, SlidingVartime};
use crate::backend::testing::{big, big_signed, modulo, pairs};
use crate::backend::{Mask, Modulus, U256};
use crate::field::Residue;

type Order = <CurveE as Curve>::Order;

fn scalars() -> impl Iterator<Item = U256> {
    pairs(&Order::VALUE, 1000).into_iter().map(|(_, k)| k)
}

fn signed(magnitude: impl Into<BigInt>, negative: Mask) -> BigInt {
    magnitude.into() * if negative.is_set_vartime() { -1 } else { 1 }
}

#[test]
fn windows_add_up() {
    for k in scalars() {
        let digits = (0..256).step_by(4).map(|position| {
            let digit = recode::window(&k, position, 4);
            assert!(digit.magnitude <= 8);
            signed(digit.magnitude, digit.negative) << position
        });
        assert_eq!(digits.sum::<BigInt>(), big_signed(&k));
    }
}

#[test]
fn sliding_digits_add_up() {
    for (k, entries) in scalars().zip([1, 2, 8, 1024].into_iter().cycle()) {
        let (mut digits, mut total) = (SlidingVartime::new(&k, entries), BigInt::from(0));
        while digits.height > 0 {
            assert!(digits.index < entries);
            total += signed(2 * digits.index + 1, digits.negative) << (digits.height - 1);
            digits.advance();
        }
        assert_eq!(total, big_signed(&k));
    }
}

#[test]
fn the_split_is_right_and_short() {
    let zeta = CurveE::ENDOMORPHISM.unwrap();
    let (r, [v1, v2]) = (big(&Order::VALUE), zeta.v.each_ref().map(big));
    let mu = &v1 * v2.modinv(&r).unwrap();
    let bound: BigInt = (v1 + v2) / 2 + 1;
    assert_eq!(bound.bits(), 127);
    for k in scalars() {
        let k = Residue::<Order>::from_bytes(&k.to_le_bytes()).0;
        let [k0, k1] = zeta.split(&k).each_ref().map(big_signed);
        assert!(k0.magnitude().max(k1.magnitude()) <= bound.magnitude());
        assert_eq!(modulo(&(k0 + &mu * k1), &r), big(k.value()));
    }
}
