//! Inputs that drive each carry of the saturated backends both ways, and the proof that they do.
//!
//! Each backend has a twin that notes its carries. The twin must agree with the backend bit for
//! bit, although a residue has several forms, and with big integers.

#![cfg_attr(fused, allow(unused, reason = "the assembly's carries are seen in `mcu/tests`"))]

#[cfg(words64)]
mod aarch64;
#[cfg(adx)]
mod adx;
#[cfg(adx)]
mod interpreter;
#[cfg(not(fused))]
mod portable;

use core::cell::RefCell;
use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use num_bigint::BigInt;

use crate::backend::testing::{Q, big, from_big, modulo, pairs};
use crate::backend::{Arithmetic, Modulus, Portable, Prime, U256};
use crate::field::Gf;

/// The constant of the X25519 ladder.
const SMALL: u32 = 121665;

/// The pairs of `testing::pairs`, and pairs that are worked back from their product.
///
/// A product's last carries are rare even with extreme limbs. But if the reduced product is just
/// above a multiple of a word, the last addition must have carried through all the words below.
pub fn hard_pairs<P: Prime>(count: usize) -> Vec<(U256, U256)> {
    let (q, mut rng) = (big(&P::VALUE), fastrand::Rng::with_seed(P::M.into()));
    let mut all = pairs(&P::VALUE, count);
    let positions = (0..256).step_by(32).chain((51..=255).step_by(51)).chain([256]);
    let edges = positions.map(|n| BigInt::from(1) << n);
    for target in edges.flat_map(|edge| (-4..12).map(move |offset| &edge + offset)) {
        let a = U256::from_halves(rng.u128(..), rng.u128(..) | 1);
        // The same for the product's low half, which the reduction adds to.
        for modulus in [&q, &(BigInt::from(1) << 256)] {
            let quotient = &target * big(&a).modinv(modulus).unwrap();
            all.push((a, from_big(&modulo(&quotient, modulus))));
        }
        let (root, found) = Gf::<Portable, P>::new(from_big(&modulo(&target, &q))).sqrt();
        all.extend(found.is_set_vartime().then_some((root.0, root.0)));
        all.push((from_big(&(&target / SMALL + 1)), a));
    }
    all
}

#[derive(Default)]
struct Notes {
    /// The carries of the operation under way. The code is straight, so a position names one.
    current: Vec<(&'static str, bool)>,
    /// For each carry of each operation, whether it has been seen clear and seen set.
    seen: BTreeMap<&'static str, Vec<(&'static str, [bool; 2])>>,
}

std::thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

fn note(step: &'static str, carry: bool) {
    NOTES.with_borrow_mut(|notes| notes.current.push((step, carry)));
}

/// Files what has been noted under `operation`, which gave `result`.
fn noted<T>(operation: &'static str, result: T) -> T {
    NOTES.with_borrow_mut(|Notes { current, seen }| {
        let seen = seen.entry(operation).or_default();
        seen.resize(current.len(), ("", [false; 2]));
        for ((step, ways), (current_step, carry)) in seen.iter_mut().zip(current.drain(..)) {
            (*step, ways[usize::from(carry)]) = (current_step, true);
        }
    });
    result
}

/// How many carries were noted, and those that only ever went one way.
fn take_notes() -> (usize, Vec<String>) {
    let seen = NOTES.take().seen;
    let mut one_way = Vec::new();
    for (operation, carries) in &seen {
        let stuck = carries.iter().enumerate().filter(|(_, (_, ways))| *ways != [true; 2]);
        one_way
            .extend(stuck.map(|(position, (step, _))| format!("{operation} {position}: {step}")));
    }
    (seen.values().map(Vec::len).sum(), one_way)
}

type Results = [U256; 10];

/// Reaches every operation, and the lazy ones with sums of both signs.
fn results<B: Arithmetic<Limbs = U256>, P: Prime>(a: &U256, b: &U256) -> Results {
    let (a, b) = (Gf::<B, P>::new(*a), Gf::new(*b));
    let (x, y) = (a.lazy(), b.lazy());
    let results = [
        a + b,
        a - b,
        a * b,
        a.square(),
        (x + y).reduce(),
        (x - y).reduce(),
        x.times(2).reduce(),
        x.times(16).reduce(),
        (a.square_lazy() - a.mul_lazy(b)).reduce(),
        Gf::new(B::reduce::<P>(&B::mul_small_lazy::<P>(&a.0, SMALL))),
    ];
    results.map(|result| result.0)
}

/// Runs `twin`, and `real` if this processor can, on the hard pairs.
fn drive(
    q: &U256,
    inputs: &[(U256, U256)],
    twin: fn(&U256, &U256) -> Results,
    real: Option<fn(&U256, &U256) -> Results>,
) {
    let q = &big(q);
    for (x, y) in inputs {
        let (actual, a, b) = (twin(x, y), &big(x), &big(y));
        let expected =
            [a + b, a - b, a * b, a * a, a + b, a - b, 2 * a, 16 * a, a * (a - b), SMALL * a];
        let errors = actual.iter().zip(expected).map(|(actual, expected)| big(actual) - expected);
        let wrong = errors.map(|error| error % q).position(|error| error != BigInt::ZERO);
        assert_eq!(wrong, None, "a = {a:#x}, b = {b:#x}");
        if let Some(real) = real {
            assert_eq!(real(x, y).map(|r| r.0), actual.map(|r| r.0), "a = {a:#x}, b = {b:#x}");
        }
    }
}

/// Makes a test for each prime out of a generic function.
macro_rules! on_each_prime {
    ($check:ident) => {
        on_each_prime!($check, modulo_e 18651, modulo_s 3957, modulo_25519 19);
    };
    ($check:ident, $($test:ident $m:literal),*) => {$(
        #[test]
        fn $test() {
            $check::<super::Q<$m>>();
        }
    )*};
}
use on_each_prime;
