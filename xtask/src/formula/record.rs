//! A backend that computes nothing, and records each of the library's fused formulas as a program.

use std::cell::RefCell;
use std::collections::BTreeMap;

use oddcurve::hazmat::{Arithmetic, Elements, Formula, Prime, U256, flatten, run_formulas};

use super::program::{Program, Value};

/// Every fused formula, with its name and its field's m.
pub fn recorded() -> Vec<(&'static str, u32, Program)> {
    run_formulas::<Recorder>();
    RECORDED.take().into_iter().map(|((m, name), program)| (name, m, program)).collect()
}

thread_local! {
    /// The formula being recorded, if any.
    static CURRENT: RefCell<Option<Program>> = const { RefCell::new(None) };
    static RECORDED: RefCell<BTreeMap<(u32, &'static str), Program>> = RefCell::default();
}

#[derive(Clone, Copy)]
struct Recorder;

#[derive(Clone, Copy, Debug)]
enum Element {
    Step(Value),
    Small(i32),
    /// A large constant, or something computed outside the formula.
    Foreign,
}

impl Element {
    fn value(self) -> Value {
        match self {
            Self::Step(value) => value,
            _ => panic!("a fused formula must take this as an operand: {self:?}"),
        }
    }
}

fn step(append: impl FnOnce(&mut Program) -> Value) -> Element {
    CURRENT.with_borrow_mut(|program| {
        program.as_mut().map_or(Element::Foreign, |p| Element::Step(append(p)))
    })
}

fn linear(terms: &[(i32, &Element)]) -> Element {
    let nonzero = terms.iter().filter(|term| !matches!(term.1, Element::Small(0)));
    step(|program| program.linear(&nonzero.map(|&(k, a)| (k, a.value())).collect::<Vec<_>>()))
}

/// Records `body`, unless it is part of a larger formula. Its result goes behind the first pointer.
fn record<X: Elements<Recorder>, Y: Elements<Recorder>, R: Elements<Recorder>>(
    key: (u32, &'static str),
    repeated: bool,
    (mut a, mut b): (X, Y),
    body: impl Fn(&X, &Y) -> R,
) -> R {
    if CURRENT.with_borrow(Option::is_some) {
        assert!(!repeated, "{key:?} repeats within another formula");
        return body(&a, &b);
    }
    let mut program = Program { repeated, ..Program::default() };
    let operands = [flatten::<_, Recorder, _>(&mut a), flatten::<_, Recorder, _>(&mut b)];
    program.operand_lengths = operands.each_ref().map(|operand| operand.len());
    for (pointer, operand) in (usize::from(!repeated)..).zip(operands) {
        for (position, element) in operand.iter_mut().enumerate() {
            *element = Element::Step(program.input(pointer, position));
        }
    }
    CURRENT.set(Some(program));
    let mut result = body(&a, &b);
    let mut program = CURRENT.take().expect("set above");
    for (position, element) in flatten::<_, Recorder, _>(&mut result).iter_mut().enumerate() {
        program.output(0, position, element.value());
        *element = Element::Foreign;
    }
    let program = Program { operand_lengths: program.operand_lengths, ..program.simplified() };
    let earlier = RECORDED.with_borrow_mut(|recorded| recorded.insert(key, program.clone()));
    assert!(earlier.is_none_or(|earlier| earlier == program), "two formulas are named {key:?}");
    result
}

impl Arithmetic for Recorder {
    type Limbs = Element;
    type Lazy = Element;

    fn formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>, R: Elements<Self>>(
        _: F,
        a: &X,
        b: &Y,
        body: impl Fn(&X, &Y) -> R,
    ) -> R {
        record((P::M, F::NAME), false, (*a, *b), body)
    }

    fn repeat_formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>>(
        _: F,
        _: u32,
        state: &mut X,
        b: &Y,
        body: impl Fn(&X, &Y) -> X,
    ) {
        *state = record((P::M, F::NAME), true, (*state, *b), body);
    }

    fn splat<P: Prime>(value: &U256) -> Element {
        match value.length_vartime() {
            ..=17 => Element::Small(value.0[0] as i32),
            _ => Element::Foreign,
        }
    }

    fn add<P: Prime>(a: &Element, b: &Element) -> Element {
        linear(&[(1, a), (1, b)])
    }

    fn sub<P: Prime>(a: &Element, b: &Element) -> Element {
        linear(&[(1, a), (-1, b)])
    }

    fn mul<P: Prime>(a: &Element, b: &Element) -> Element {
        match (a, b) {
            (Element::Small(k), other) | (other, Element::Small(k)) => linear(&[(*k, other)]),
            _ => step(|program| program.mul(a.value(), b.value())),
        }
    }

    fn square<P: Prime>(a: &Element) -> Element {
        step(|program| program.square(a.value()))
    }

    fn lazy(a: &Element) -> Element {
        *a
    }

    fn mul_lazy<P: Prime>(a: &Element, b: &Element) -> Element {
        Self::mul::<P>(a, b)
    }

    fn square_lazy<P: Prime>(a: &Element) -> Element {
        Self::square::<P>(a)
    }

    fn add_lazy<P: Prime>(a: &Element, b: &Element) -> Element {
        Self::add::<P>(a, b)
    }

    fn sub_lazy<P: Prime>(a: &Element, b: &Element) -> Element {
        Self::sub::<P>(a, b)
    }

    fn shift_lazy<P: Prime>(a: &Element, bits: u32) -> Element {
        linear(&[(1 << bits, a)])
    }

    fn reduce<P: Prime>(a: &Element) -> Element {
        *a
    }
}
