//! A serial backend that prints each operation in place of doing it.
//!
//! A line is `[operation, operands...]`, and later lines refer to its result by the line's number.

use std::cell::Cell;

use oddcurve::hazmat::proofs::{Backend, Listener, Mask, Montgomery};
use oddcurve::hazmat::{Arithmetic, Elements, Formula, Prime, U256, flatten};

use crate::lanes::Lanes;

/// The top word of an integer that stands for a line. A constant is below 2^255.
const TAG: u64 = u64::MAX;

thread_local! {
    static LINES: Cell<u64> = const { Cell::new(0) };
    static WITHIN_FORMULA: Cell<bool> = const { Cell::new(false) };
}

fn print(line: String) -> U256 {
    println!("[{line}]");
    U256([LINES.replace(LINES.get() + 1), 0, 0, TAG])
}

fn lines(values: &[U256]) -> Vec<u64> {
    let line = |value: &U256| match value.0 {
        [line, 0, 0, TAG] => line,
        [a, b, c, d] => print(format!(r#""constant", "{d:016x}{c:016x}{b:016x}{a:016x}""#)).0[0],
    };
    values.iter().map(line).collect()
}

pub fn operation(name: &str, operands: &[U256]) -> U256 {
    print(format!("{name:?}, {:?}", lines(operands)))
}

pub fn integer(value: u32) -> U256 {
    U256([value.into(), 0, 0, 0])
}

fn symbol() -> U256 {
    operation("symbol", &[])
}

fn note(m: u32, name: &str, inputs: &[U256], body: impl FnOnce() -> Vec<U256>) {
    WITHIN_FORMULA.set(true);
    let (inputs, outputs) = (lines(inputs), lines(&body()));
    WITHIN_FORMULA.set(false);
    print(format!(r#""formula", {m}, {name:?}, {inputs:?}, {outputs:?}"#));
}

#[derive(Clone, Copy)]
pub struct Symbols;

impl Listener for Symbols {
    type Lanes = Lanes<4>;

    fn lanes(self) -> Lanes<4> {
        Lanes
    }

    fn hear<const N: usize, const K: usize>(
        m: u32,
        name: &[&str],
        body: impl FnOnce([U256; N]) -> [U256; K],
    ) {
        let inputs = [(); N].map(|()| symbol());
        note(m, &name.join(" "), &inputs, || body(inputs).to_vec());
    }
}

/// Defines methods that each print one operation.
macro_rules! operations {
    ($($method:ident $([$($generics:tt)*])? ($($operand:ident),*) = $name:literal;)*) => {$(
        fn $method$(<$($generics)*>)?($($operand: &U256),*) -> U256 {
            operation($name, &[$(*$operand),*])
        }
    )*};
}

impl Arithmetic for Symbols {
    type Limbs = U256;
    type Lazy = U256;

    /// Notes a fused formula on new symbols, unless it is part of another formula.
    fn formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>, R: Elements<Self>>(
        _: F,
        a: &X,
        b: &Y,
        body: impl Fn(&X, &Y) -> R,
    ) -> R {
        if !WITHIN_FORMULA.get() {
            let (mut a, mut b) = (*a, *b);
            let mut inputs = Vec::new();
            for place in
                flatten::<_, Self, _>(&mut a).iter_mut().chain(flatten::<_, Self, _>(&mut b))
            {
                *place = symbol();
                inputs.push(*place);
            }
            note(P::M, F::NAME, &inputs, || flatten::<_, Self, _>(&mut body(&a, &b)).to_vec());
        }
        body(a, b)
    }

    fn repeat_formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>>(
        name: F,
        count: u32,
        state: &mut X,
        b: &Y,
        body: impl Fn(&X, &Y) -> X,
    ) {
        let once = Self::formula::<P, _, _, _, _>(name, state, b, &body);
        if count > 0 {
            *state = (1..count).fold(once, |state, _| body(&state, b));
        }
    }

    operations! {
        splat[P: Prime](a) = "same";
        lazy(a) = "same";
        reduce[P: Prime](a) = "same";
        add[P: Prime](a, b) = "add";
        add_lazy[P: Prime](a, b) = "add";
        sub[P: Prime](a, b) = "sub";
        sub_lazy[P: Prime](a, b) = "sub";
        mul[P: Prime](a, b) = "mul";
        mul_lazy[P: Prime](a, b) = "mul";
        square[P: Prime](a) = "square";
        square_lazy[P: Prime](a) = "square";
    }

    fn shift_lazy<P: Prime>(a: &U256, bits: u32) -> U256 {
        operation("mul", &[*a, integer(1 << bits)])
    }
}

/// Each way of a choice is a formula of its own. No formula may ask about a value.
impl Backend for Symbols {
    type Mask = Mask;
    type Index = u8;

    fn select(mask: Mask, a: &U256, b: &U256) -> U256 {
        if mask.is_set_vartime() { *a } else { *b }
    }

    fn lookup<const K: usize>(_: &[[U256; K]], _: u8) -> [U256; K] {
        unreachable!("a formula reads no table")
    }

    fn is_zero<P: Prime>(_: &U256) -> Mask {
        unreachable!("a symbol has no value")
    }

    fn is_odd<P: Prime>(_: &U256) -> Mask {
        unreachable!("a symbol has no value")
    }

    fn is_square<P: Prime>(_: &U256) -> Option<Mask> {
        unreachable!("a symbol has no value")
    }

    fn invert<P: Prime>(_: &U256) -> U256 {
        unreachable!("a formula is a polynomial")
    }
}

/// A symbol is an element, not its Montgomery form. The formulas' only constants are multiples of p,
/// which are zero in both.
impl Montgomery for Symbols {
    operations! {
        plus(a, b) = "add";
        minus(a, b) = "sub";
        times[const LIFT: u32](a, b) = "mul";
        squared[const LIFT: u32](a) = "square";
    }

    fn times_minus_times<const LIFT: u32>(a: &U256, b: &U256, c: &U256, d: &U256) -> U256 {
        Self::minus(&Self::times::<LIFT>(a, b), &Self::times::<LIFT>(c, d))
    }

    fn times_minus_squared<const LIFT: u32>(a: &U256, b: &U256, c: &U256) -> U256 {
        Self::times_minus_times::<LIFT>(a, b, c, c)
    }

    fn inverse(_: &U256) -> U256 {
        unreachable!("a formula is a polynomial")
    }
}
