//! The carries of the `adx` backend. Its twin is its own source, with the assembly interpreted.

#![allow(clippy::duplicate_mod, reason = "this copy gets another `registers!`")]

#[allow(dead_code, reason = "selection has no carries")]
#[path = "../../../backend/x86_64/adx/carries.rs"]
mod carries;
#[path = "../../../backend/x86_64/adx/products.rs"]
mod products;

use carries::Unreduced;

use super::interpreter::registers;
use super::{Results, drive, hard_pairs, noted, on_each_prime, results, take_notes};
use crate::backend::{Arithmetic, Modulus, Prime, Serial, U256};

#[derive(Clone, Copy)]
struct Twin;

impl Arithmetic for Twin {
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
        noted("reduce product", noted("mul", products::mul(a, b)).reduce::<P>())
    }

    fn square<P: Prime>(a: &U256) -> U256 {
        noted("reduce product", noted("square", products::square(a)).reduce::<P>())
    }

    fn lazy(a: &U256) -> Unreduced {
        Unreduced(a.0, 0)
    }

    fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> Unreduced {
        noted("fold", noted("mul", products::mul(a, b)).fold::<P>())
    }

    fn square_lazy<P: Prime>(a: &U256) -> Unreduced {
        noted("fold", noted("square", products::square(a)).fold::<P>())
    }

    fn mul_small_lazy<P: Prime>(a: &U256, factor: u32) -> Unreduced {
        noted("mul small", products::mul_small(a, factor))
    }

    fn add_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        noted("add lazy", a.add(b))
    }

    fn sub_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        noted("sub lazy", a.sub(b))
    }

    fn shift_lazy<P: Prime>(a: &Unreduced, bits: u32) -> Unreduced {
        noted(if bits == 1 { "double" } else { "shift" }, a.shift(bits))
    }

    fn reduce<P: Prime>(a: &Unreduced) -> U256 {
        noted("reduce", a.reduce::<P>())
    }
}

fn each_carry_goes_both_ways<P: Prime>() {
    fn on<B: Serial, P: Prime>(_: B) -> fn(&U256, &U256) -> Results {
        results::<B, P>
    }
    let real = crate::backend::testing::adx().map(on::<_, P>);
    drive(&P::VALUE, &hard_pairs::<P>(1000), results::<Twin, P>, real);
    assert_eq!(take_notes(), (93, [].into()));
}
on_each_prime!(each_carry_goes_both_ways);
