//! The carries of the AArch64 backends. Their twin is their own source, on instructions in software.

#![allow(clippy::duplicate_mod, reason = "this copy gets other instructions")]

#[path = "../../../../backend/aarch64/carries.rs"]
mod carries;
mod instructions;
#[path = "../../../../backend/aarch64/products.rs"]
mod products;

use core::array::from_fn;
use std::vec::Vec;

use carries::Unreduced;
use products::{Fast, Multiplier, Slow};

use super::{Results, drive, hard_pairs, noted, on_each_prime, results, take_notes};
use crate::backend::{Arithmetic, Machine, Modulus, Prime, Serial, U256, dispatch};

#[derive(Clone, Copy)]
struct Twin<M>(M);

impl<M: Multiplier> Arithmetic for Twin<M> {
    type Limbs = U256;
    type Lazy = Unreduced;

    fn splat<P: Prime>(value: &U256) -> U256 {
        *value
    }

    fn add<P: Prime>(a: &U256, b: &U256) -> U256 {
        noted("add", carries::add::<P>(a, b))
    }

    fn sub<P: Prime>(a: &U256, b: &U256) -> U256 {
        noted("sub", carries::sub::<P>(a, b))
    }

    fn mul<P: Prime>(a: &U256, b: &U256) -> U256 {
        noted("reduce product", Self::mul_lazy::<P>(a, b).reduce_product::<P>())
    }

    fn square<P: Prime>(a: &U256) -> U256 {
        noted("reduce product", Self::square_lazy::<P>(a).reduce_product::<P>())
    }

    fn lazy(a: &U256) -> Unreduced {
        Unreduced(a.0, 0)
    }

    fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> Unreduced {
        noted("fold", M::fold::<P>(noted("mul", M::mul(a, b))))
    }

    fn square_lazy<P: Prime>(a: &U256) -> Unreduced {
        noted("fold", M::fold::<P>(noted("square", M::square(a))))
    }

    fn mul_small_lazy<P: Prime>(a: &U256, factor: u32) -> Unreduced {
        noted("mul small", M::scale(a.0, factor))
    }

    fn add_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        noted("add lazy", a.add(b))
    }

    fn sub_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        noted("sub lazy", a.sub(b))
    }

    fn shift_lazy<P: Prime>(a: &Unreduced, bits: u32) -> Unreduced {
        a.shift(bits)
    }

    fn reduce<P: Prime>(a: &Unreduced) -> U256 {
        noted("reduce", a.reduce::<P>())
    }
}

/// Pairs for the carries that only these backends have.
fn rare_pairs<P: Prime>() -> Vec<(U256, U256)> {
    // Times 2^256 - 1, these words become the high half. The fold takes two of them close to 2^64.
    let edge = u64::MAX / (2 * u64::from(P::M));
    let word =
        |digits: usize, i: usize| [u64::MAX, edge, edge + 1][digits / 3usize.pow(i as u32) % 3];
    let folded = (0..81).map(|digits| U256(from_fn(|i| word(digits, i))));
    // The product of its halves, 2^96 - 1 and 2^96 + 1, has three words of ones.
    let squared = U256::from_halves((1 << 96) + 1, (1 << 96) - 1);
    folded.chain([squared]).map(|a| (a, U256([u64::MAX; 4]))).collect()
}

fn each_carry_goes_both_ways<P: Prime>() {
    fn on<B: Serial, P: Prime>(_: B) -> fn(&U256, &U256) -> Results {
        results::<B, P>
    }
    // Both multipliers give the same bits, so either twin must agree with either machine.
    let real = cfg!(aarch64).then(|| dispatch!(|machine| on::<_, P>(machine.serial())));
    let inputs = &[hard_pairs::<P>(2000), rare_pairs::<P>()].concat();
    drive(&P::VALUE, inputs, results::<Twin<Fast>, P>, real);
    let fast = take_notes();
    drive(&P::VALUE, inputs, results::<Twin<Slow>, P>, real);
    assert_eq!([fast, take_notes()], [(83, [].into()), (115, [].into())]);
}
on_each_prime!(each_carry_goes_both_ways);
