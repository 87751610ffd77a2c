//! Symbols in lanes.

use std::array::from_fn;

use oddcurve::hazmat::proofs::{Mask, Mix, Pack, Quad};
use oddcurve::hazmat::{Arithmetic, Prime, U256};

use crate::symbols::{integer, operation};

#[derive(Clone, Copy)]
pub struct Lanes<const N: usize>;

/// Lane i gets lane `from[i]`, where those of `b` follow those of `a`.
pub fn permute<const N: usize>(a: &[U256; N], b: &[U256; N], from: [u8; N]) -> [U256; N] {
    from.map(|lane| [*a, *b].as_flattened()[usize::from(lane)])
}

/// Defines methods that each print one operation for each lane.
macro_rules! operations {
    ($($method:ident $([$prime:ident])? ($($operand:ident),*) = $name:literal;)*) => {$(
        fn $method$(<$prime: Prime>)?($($operand: &[U256; N]),*) -> [U256; N] {
            from_fn(|i| operation($name, &[$($operand[i]),*]))
        }
    )*};
}

impl<const N: usize> Arithmetic for Lanes<N> {
    type Limbs = [U256; N];
    type Lazy = [U256; N];

    fn splat<P: Prime>(value: &U256) -> [U256; N] {
        [*value; N]
    }

    operations! {
        lazy(a) = "same";
        reduce[P](a) = "same";
        add[P](a, b) = "add";
        add_lazy[P](a, b) = "add";
        sub[P](a, b) = "sub";
        sub_lazy[P](a, b) = "sub";
        mul[P](a, b) = "mul";
        mul_lazy[P](a, b) = "mul";
        square[P](a) = "square";
        square_lazy[P](a) = "square";
    }

    fn shift_lazy<P: Prime>(a: &[U256; N], bits: u32) -> [U256; N] {
        Self::mul::<P>(a, &[integer(1 << bits); N])
    }
}

impl<const N: usize> Pack<N> for Lanes<N> {
    fn pack<P: Prime>(values: [U256; N]) -> [U256; N] {
        values
    }

    fn unpack<P: Prime>(a: &[U256; N]) -> [U256; N] {
        *a
    }
}

impl Quad for Lanes<4> {
    fn permute(a: &[U256; 4], b: &[U256; 4], from: [u8; 4]) -> [U256; 4] {
        permute(a, b, from)
    }

    fn mix(a: &[U256; 4], b: &[U256; 4], mix: &Mix) -> [U256; 4] {
        from_fn(|lane| {
            let row = mix.row(lane);
            let terms = row.iter().zip(permute(a, b, row.map(|(_, from)| from)));
            terms.fold(U256::ZERO, |sum, (&(coefficient, _), value)| {
                let term = operation("mul", &[value, integer(coefficient.unsigned_abs())]);
                operation(if coefficient < 0 { "sub" } else { "add" }, &[sum, term])
            })
        })
    }

    fn scale<P: Prime>(a: &[U256; 4], factors: [u32; 4]) -> [U256; 4] {
        Self::mul::<P>(a, &factors.map(integer))
    }

    fn select(mask: Mask, a: &[U256; 4], b: &[U256; 4]) -> [U256; 4] {
        if mask.is_set_vartime() { *a } else { *b }
    }

    fn lookup(_: &[[U256; 4]], _: u8, _: &[U256; 4]) -> [U256; 4] {
        unreachable!("a formula reads no table")
    }
}
