//! Recoding and the endomorphism's split, against big integers.

mod bounds;
#[cfg(all(feature = "alloc", not(tiny)))]
mod chords;
mod completeness;
mod textbook;

use num_bigint::BigInt;

use super::double_odd::{Curve, CurveE, CurveS, Stored};
use super::engine;
use super::mul::compact;
use super::recode::{self, SlidingVartime};
use crate::backend::testing::{big, big_signed, modulo, pairs};
use crate::backend::{Mask, Modulus, Portable, U256};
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

#[cfg(feature = "do255")]
#[test]
fn ratios_are_right_and_short() {
    type Order = <super::double_odd::CurveS as Curve>::Order;
    for c in scalars().map(|c| Residue::<Order>::from_bytes(&c.to_le_bytes()).0) {
        let ratio = super::lattice::ratio_vartime(&c);
        let [c0, c1] = [ratio.numerator, ratio.denominator].map(|x| big(x.value()));
        assert!(c0.bits() <= 127 && (1..=128).contains(&c1.bits()));
        let c1 = if ratio.negative { -c1 } else { c1 };
        assert_eq!(modulo(&(c1 * big(c.value())), &big(&Order::VALUE)), c0);
    }
}

#[cfg(feature = "ed25519")]
#[test]
fn odd_ratios_are_right_and_odd() {
    use super::edwards::Order;
    let (r, mut long) = (big(&Order::VALUE), 0);
    let near_halves = (2..200).map(|d| U256::from_le_bytes(&le_bytes(&(8 * &r / (8 * d + 2)))));
    for c in pairs(&Order::VALUE, 1000).into_iter().map(|(_, c)| c).chain(near_halves) {
        let c = Residue::<Order>::from_bytes(&c.to_le_bytes()).0;
        let ratio = super::lattice::odd_ratio_vartime(&c);
        let [c0, c1] = [ratio.numerator, ratio.denominator].map(|x| big(x.value()));
        assert!(c1.bit(0) && c1.bits() <= 128);
        long += usize::from(c0.bits() > 140);
        let c1 = if ratio.negative { -c1 } else { c1 };
        assert_eq!(modulo(&(c1 * big(c.value())), &(8 * &r)), c0);
    }
    assert!(long > 0, "no numerator was long");

    fn le_bytes(n: &BigInt) -> [u8; 32] {
        let bytes = n.to_bytes_le().1;
        core::array::from_fn(|i| bytes.get(i).copied().unwrap_or(0))
    }
}

/// No valid signature has these challenges, but anyone can present them.
#[test]
fn extreme_half_size_challenges() {
    use super::engine::{self, Challenges};
    let [d, s] = [3, 5].map(|n| Residue::<Order>::from_bytes(&[n; 32]).0);
    let q = engine::mul_base::<CurveE>(&d);
    #[cfg(feature = "alloc")]
    let prepared = engine::Prepared::<CurveE>::new(Challenges::Half, crate::Table::Medium, &q);
    for c in (0..20).flat_map(|n| [n, (1 << 127) + n - 10, u128::MAX - n]).map(Residue::from_u128) {
        let expected = engine::mul_base::<CurveE>(&s.sub(&c.mul(&d)));
        let check = |point| assert!(expected.equals(&point).is_set_vartime());
        check(engine::commitment_vartime::<CurveE, 2, _>(Challenges::Half, || q, &c, &s, |r| *r));
        check(engine::commitments_vartime::<CurveE>(Challenges::Half, &[(q, c, s)])[0]);
        #[cfg(feature = "alloc")]
        check(prepared.commitment_vartime(&(c, s)));
    }
}

/// Only microcontrollers choose this method, so no public call reaches it here.
#[test]
fn the_compact_product_agrees_with_windows() {
    fn check<C: Curve>() {
        let point = engine::double_times::<C>(&Stored::<C>::GENERATOR, 9);
        for k in pairs(&<C as Curve>::Order::VALUE, 100).into_iter().step_by(7) {
            let k = Residue::from_bytes(&k.1.to_le_bytes()).0;
            let product = compact::mul::<Stored<C>>(Portable, &point, &k);
            assert!(product.equals(&engine::mul::<C>(&point, &k)).is_set_vartime());
        }
    }
    check::<CurveE>();
    check::<CurveS>();
}

#[test]
fn the_signs_add_up() {
    let zeta = <CurveE as Curve>::ENDOMORPHISM.unwrap();
    let (r, [v1, v2]) = (big(&Order::VALUE), zeta.v.each_ref().map(big));
    let mu = &v1 * v2.modinv(&r).unwrap();
    for (k, n) in scalars().zip([128, 132].into_iter().cycle()) {
        let k = Residue::<Order>::from_bytes(&k.to_le_bytes()).0;
        let strings = zeta.split_signs(&k, n).each_ref().map(big);
        assert!(strings.iter().all(|bits| bits.bits() <= n as u64));
        let [k0, k1] = strings.map(|bits| 2 * bits + 1 - (BigInt::from(1) << n));
        assert_eq!(modulo(&(k0 + &mu * k1), &r), big(k.value()));
    }
}

/// With such keys, and short scalars, the terms of a sum repeat and cancel, so chords give up.
#[cfg(all(feature = "alloc", not(tiny)))]
#[test]
fn prepared_keys_that_are_small_multiples_of_the_generator() {
    use super::engine::{Challenges, Prepared};
    use super::model::{Model, Multiplier};
    use crate::Table;

    fn check<M: Model>(challenges: Challenges, equal: fn(&M::Stored, &M::Stored) -> Mask) {
        let small = |n: u128| Multiplier::<M>::from_u128(n);
        let sizes = [Table::Small, Table::Medium, Table::Large];
        let logarithms = [small(1), small(0).sub(&small(1)), small(2), small(1 << 64), small(0)];
        let keys = logarithms.iter().flat_map(|d| {
            sizes.map(|size| (*d, Prepared::<M>::new(challenges, size, &engine::mul_base::<M>(d))))
        });
        let (keys, mut rng) = (keys.collect::<std::vec::Vec<_>>(), fastrand::Rng::with_seed(3));
        let (mut items, mut expected) = (std::vec::Vec::new(), std::vec::Vec::new());
        for (d, key) in keys.iter().cycle().take(240) {
            let c = small(rng.u128(..) >> rng.u32(..128));
            let s = [c.mul(d), small(0).sub(&c.mul(d)), small(rng.u128(..4)), c.mul(&c)]
                [rng.usize(..4)];
            items.push((key, (c, s)));
            expected.push(engine::mul_base::<M>(&s.sub(&c.mul(d))));
        }
        let together = Prepared::commitments_vartime(&items);
        for (((key, pair), expected), together) in items.iter().zip(&expected).zip(&together) {
            assert!(equal(together, expected).is_set_vartime());
            assert!(equal(&key.commitment_vartime(pair), expected).is_set_vartime());
        }
        assert_eq!(together.len(), expected.len());
    }
    check::<CurveE>(Challenges::Half, |a, b| a.equals(b));
    check::<CurveS>(Challenges::Full, |a, b| a.equals(b));
}
