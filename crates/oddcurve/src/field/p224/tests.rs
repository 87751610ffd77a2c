//! The field against big integers and fiat-crypto, on the portable backend and the best one here.

use std::path::Path;
use std::vec::Vec;

use fastrand::Rng;
use fiat_crypto::p224_64 as fiat;
use num_bigint::BigInt;
use serde_json::Value;

use super::Fp;
use crate::backend::p224::{Montgomery, P224};
use crate::backend::testing::{big, extreme, from_big, modulo};
use crate::backend::{Mask, Modulus, Portable, U256, dispatch};

fn two_to(exponent: usize) -> BigInt {
    BigInt::from(1) << exponent
}

fn p() -> BigInt {
    two_to(224) - two_to(96) + 1
}

/// Every integer of four 64-bit words from `words`.
fn patterns(words: &[u64]) -> Vec<BigInt> {
    let extend = |highs: Vec<BigInt>, _| {
        highs.iter().flat_map(|high| words.iter().map(move |word| (high << 64) + word)).collect()
    };
    (0..4).fold([BigInt::ZERO].into(), extend)
}

/// Both sides of each place where a word, or half of one, overflows.
const EDGES: [u64; 7] = [0, 1, 0xffff_ffff, 1 << 32, 1 << 63, 0xffff_ffff << 32, u64::MAX];

/// Factors up to the largest allowed: around multiples of p, with edges for words, and extreme.
fn factors() -> Vec<BigInt> {
    let (p, mut rng) = (p(), Rng::with_seed(224));
    let near = |k: i32| [-1, 0, 1].map(|offset| k * &p + offset);
    let mut all: Vec<_> = [0, 1, 2, 3, 4, 1 << 15].into_iter().flat_map(near).collect();
    all.retain(|a| *a >= BigInt::ZERO && *a < &p << 15);
    all.extend(patterns(&EDGES).iter().map(|a| a % two_to(238)));
    all.extend((0..3000).map(|i| big(&extreme(&mut rng)) % two_to([224, 238][i % 2])));
    all
}

/// `result` must be `t`/R modulo p, and within 2p of `lift` p.
#[track_caller]
fn check(result: U256, t: &BigInt, lift: u32) {
    let (result, p) = (big(&result), p());
    assert_eq!(((&result << 256) - t) % &p, BigInt::ZERO, "t = {t:#x}");
    assert!((lift - 2) * &p < result && result < (lift + 2) * &p, "t = {t:#x}");
}

fn products<B: Montgomery>(_: B) {
    let (factors, mut rng) = (factors(), Rng::with_seed(1));
    for (i, a) in factors.iter().enumerate() {
        let [b, c, d] = [(); 3].map(|_| &factors[rng.usize(..factors.len())]);
        let [x, y, z, w] = &[a, b, c, d].map(from_big);
        assert_eq!(big(&B::plus(x, y)), a + b);
        assert_eq!(big(&B::minus(x, y)), modulo(&(a - b), &two_to(256)));
        check(B::times::<2>(x, y), &(a * b), 2);
        check(B::times::<16384>(x, x), &(a * a), 16384);
        check(B::squared::<2>(x), &(a * a), 2);
        check(B::squared::<16384>(x), &(a * a), 16384);
        check(B::times_minus_times::<2>(x, y, z, w), &(a * b - c * d), 2);
        check(B::times_minus_squared::<2>(x, y, z), &(a * b - c * c), 2);
        // A borrow through every word, or through none.
        let next = &factors[(i + 1) % factors.len()];
        check(B::times_minus_squared::<2>(x, &from_big(next), x), &(a * next - a * a), 2);
    }
}

/// Hands the reduction a chosen t, as 2^238 b - d. The words of t, of its quotient m by p, and of
/// the result are edges in turn, which makes each carry and borrow both start and run through.
fn reductions<B: Montgomery>(_: B) {
    let (p, r) = (p(), two_to(256));
    let reduce = |t: BigInt| {
        let b: BigInt = (&t >> 238) + 1;
        let d = (&b << 238) - &t;
        let [a, b, d] = &[two_to(238), b, d].map(|factor| from_big(&factor));
        check(B::times_minus_times::<2>(a, b, &U256::ONE, d), &t, 2);
        check(B::times_minus_times::<2>(&U256::ONE, d, a, b), &-t, 2);
    };
    let highs = patterns(&[0, 1, u64::MAX]);
    for (i, low) in patterns(&EDGES).iter().enumerate() {
        for high in highs.iter().skip(i % 27).step_by(27) {
            let high = high % two_to(219);
            reduce(low + &high * &r);
            reduce(low * &p % &r + &high * &r);
            // With the lift of 2p, the result here is 2^225 + `high`.
            reduce(low % two_to(251) * &p + (two_to(225) + high - 2 * &p) * &r);
        }
    }
}

type FiatElement = fiat::fiat_p224_montgomery_domain_field_element;

fn to_fiat(value: &BigInt) -> FiatElement {
    let mut words = (value % p()).to_u64_digits().1;
    words.resize(4, 0);
    fiat::fiat_p224_montgomery_domain_field_element(words.try_into().unwrap())
}

/// fiat-crypto has the same R, so the held integers must agree, as must the two backends'.
fn against_fiat_and_portable<B: Montgomery>(_: B) {
    let factors = factors();
    for (a, b) in factors.iter().zip(factors.iter().rev()) {
        let [x, y] = &[a, b].map(from_big);
        let (mut product, mut square) = (to_fiat(a), to_fiat(a));
        fiat::fiat_p224_mul(&mut product, &to_fiat(a), &to_fiat(b));
        fiat::fiat_p224_square(&mut square, &to_fiat(a));
        for ours in [B::times::<2>(x, y), Portable::times::<2>(x, y)] {
            assert_eq!(big(&Fp::<B>::from_stored(ours).to_canonical()), from_fiat(product.0));
        }
        for ours in [B::squared::<2>(x), Portable::squared::<2>(x)] {
            assert_eq!(big(&Fp::<B>::from_stored(ours).to_canonical()), from_fiat(square.0));
        }
    }
}

fn from_fiat(words: [u64; 4]) -> BigInt {
    words.iter().rev().fold(BigInt::ZERO, |high, word| (high << 64) + word)
}

fn element<B: Montgomery>(value: &BigInt) -> Fp<B> {
    Fp::from_integer(&from_big(value))
}

fn elements<B: Montgomery>(_: B) {
    let p = p();
    assert_eq!(big(&P224::VALUE), p);
    // The first factors lie on both sides of each subtraction that brings an integer below p.
    for a in factors().iter().filter(|&a| *a < 4 * &p).take(400) {
        let (x, reduced) = (element::<B>(a), a % &p);
        assert_eq!(big(&Fp::<B>::from_stored(from_big(a)).to_canonical()), reduced);
        assert_eq!(big(&x.to_integer()), reduced);
        assert_eq!(big(&x.invert().to_integer()), reduced.modinv(&p).unwrap_or_default());
        assert_eq!(big(&x.negate_if(!Mask::FALSE).to_integer()), modulo(&-a, &p));
        assert_eq!(big(&x.negate_if(Mask::FALSE).to_integer()), reduced);
        assert_eq!(big(&(x.lift::<12>() - x.triple()).to_integer()), modulo(&(-2 * a), &p));
        assert!(x.equals(x.lift::<1>()).is_set_vartime());
        assert!(!x.equals(x + Fp::ONE).is_set_vartime());
    }
}

/// The even root, if there is one.
fn root<B: Montgomery>(u: &BigInt) -> Option<BigInt> {
    let root = big(&element::<B>(u).sqrt_vartime()?.to_integer());
    Some(if root.bit(0) { p() - root } else { root })
}

fn roots<B: Montgomery>(_: B) {
    let p = p();
    assert_eq!(root::<B>(&BigInt::ZERO), Some(BigInt::ZERO));
    let g = BigInt::from(11).modpow(&(two_to(128) - 1), &p);
    // Logarithms with one digit in every place, which between them read nearly all of a table.
    let repeated = |bits| (0..1 << bits).map(move |d| (two_to(96) - 1) / (two_to(bits) - 1) * d);
    let doubled = repeated(4).chain(repeated(6)).flat_map(|f: BigInt| [2 * &f, f]);
    let powers = doubled.chain((0..96).map(two_to)).map(|f| g.modpow(&f, &p));
    let mut rng = Rng::with_seed(2);
    let others = (0..200).map(|_| big(&extreme(&mut rng)) % (&p - 1) + 1);
    for u in powers.chain(others) {
        let is_square = u.modpow(&(&p >> 1), &p) == 1.into();
        assert_eq!(root::<B>(&u).map(|root| root.pow(2) % &p), is_square.then_some(u));
    }
}

fn root_vectors<B: Montgomery>(_: B) {
    let folder = std::env::var_os("ODDCURVE_VECTORS").expect("ODDCURVE_VECTORS is not set");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let text = std::fs::read(folder.join("nistp224.json")).unwrap();
    let file: Value = serde_json::from_slice(&text).unwrap();
    let integer = |hex: &Value| BigInt::parse_bytes(hex.as_str()?.as_bytes(), 16);
    let vectors = file["sqrt"].as_array().unwrap();
    assert_eq!(vectors.len(), 122);
    for vector in vectors {
        assert_eq!(root::<B>(&integer(&vector["u"]).unwrap()), integer(&vector["even_root"]));
    }
}

macro_rules! on_each_backend {
    ($($(#[$attribute:meta])* $test:ident),*) => {
        mod each_backend {
            use super::{Portable, dispatch};
            use crate::backend::Machine;
            $(#[test]
            $(#[$attribute])*
            fn $test() {
                super::$test(Portable);
                dispatch!(|machine| super::$test(machine.serial()));
            })*
        }
    };
}
on_each_backend!(
    products,
    reductions,
    against_fiat_and_portable,
    elements,
    roots,
    #[ignore = "needs ODDCURVE_VECTORS"]
    root_vectors
);

#[test]
#[cfg(check_bounds)]
#[should_panic = "a difference may be negative"]
fn a_missing_lift_is_caught_whatever_the_values() {
    let _ = Fp::<Portable>::ONE - Fp::ZERO;
}
