//! Turns a program into calls of field routines that read and write memory.
//!
//! | Routine | Operands | Result |
//! | --- | --- | --- |
//! | `copy`, `square` | a | a, a^2 |
//! | `mul`, `add`, `sub` | a, b | a b, a + b, a - b |
//! | `add_two`, `sub_two` | a, b, c | a + b + c, a - b - c |
//! | `multiple` | none, b, k | k b |
//! | `add_multiple`, `sub_multiple` | a, b, k | a + k b, a - k b |
//! | `negate_if` | a, all ones | -a |

use super::program::{Op, Place, Program, Step, Temporaries};

/// The largest factor that one pass takes.
const MAX_FACTOR: u32 = 0xFFFF;

#[derive(Clone, Copy)]
pub enum Operand {
    At(Place),
    Number(u32),
    AllOnes,
}
use Operand::{AllOnes, At, Number};

/// A routine by name, with its output and its operands.
pub struct Call {
    pub routine: &'static str,
    pub out: Place,
    pub operands: [Option<Operand>; 3],
}

/// The calls, in an order that spares stack, and the number of slots that they use.
pub fn calls(program: &Program) -> (Vec<Call>, usize) {
    let allocate = |program: &Program| program.allocate(Temporaries::InOutputsToo);
    let allocation = allocate(&program.reordered(|program| allocate(program).slots));
    let spare = Place::Slot(allocation.slots);
    let calls: Vec<Call> = allocation.steps.iter().flat_map(|step| lower(step, spare)).collect();
    let slots = allocation.slots + usize::from(calls.iter().any(|call| call.out == spare));
    (calls, slots)
}

fn lower(step: &Step, spare: Place) -> Vec<Call> {
    let out = step.out;
    let (routine, operands) = match step.op {
        Op::Mul(a, b) => ("mul", [Some(At(a)), Some(At(b)), None]),
        Op::Square(a) => ("square", [Some(At(a)), None, None]),
        Op::Linear(ref terms) => return linear(terms, out, spare),
    };
    vec![Call { routine, out, operands }]
}

/// Rewrites terms so that each suits one pass: 2a becomes a + a, and a large factor is split. The
/// positive ones come first, and units first among each sign.
fn simple_terms(terms: &[(i32, Place)]) -> Vec<(i32, Place)> {
    let mut simple = Vec::new();
    for &(mut k, place) in terms {
        let limit = if k.abs() == 2 { 1 } else { MAX_FACTOR as i32 };
        while k != 0 {
            let part = k.clamp(-limit, limit);
            simple.push((part, place));
            k -= part;
        }
    }
    simple.sort_by_key(|&(k, _)| (k < 0, k.abs()));
    simple
}

/// Sums the terms in as few passes as the routines allow.
fn linear(terms: &[(i32, Place)], out: Place, spare: Place) -> Vec<Call> {
    let mut terms = simple_terms(terms);
    let negated = terms.first().expect("a linear step has a term").0 < 0;
    if negated {
        terms.iter_mut().for_each(|term| term.0 = -term.0);
    }

    let mut calls = Vec::new();
    let mut rest = terms.as_slice();
    let mut sum = None;
    while !rest.is_empty() {
        let so_far = sum.map(At);
        let (routine, operands, used) = match (sum, rest) {
            (None, &[(1, a), ..]) => {
                (sum, rest) = (Some(a), &rest[1..]);
                continue;
            }
            (_, &[(1, a), (1, b), ..]) => ("add_two", [so_far, Some(At(a)), Some(At(b))], 2),
            (_, &[(-1, a), (-1, b), ..]) => ("sub_two", [so_far, Some(At(a)), Some(At(b))], 2),
            (_, &[(1, a), ..]) => ("add", [so_far, Some(At(a)), None], 1),
            (_, &[(-1, a), ..]) => ("sub", [so_far, Some(At(a)), None], 1),
            _ => {
                let (k, a) = rest[0];
                let routine = match sum {
                    None => "multiple",
                    Some(_) if k > 0 => "add_multiple",
                    Some(_) => "sub_multiple",
                };
                (routine, [so_far, Some(At(a)), Some(Number(k.unsigned_abs()))], 1)
            }
        };
        rest = &rest[used..];
        // A partial sum must not overwrite a term that is still to come.
        let clash = rest.iter().any(|term| term.1 == out);
        let out = if clash { spare } else { out };
        calls.push(Call { routine, out, operands });
        sum = Some(out);
    }

    let sum = sum.map(At);
    if negated {
        calls.push(Call { routine: "negate_if", out, operands: [sum, Some(AllOnes), None] });
    } else if calls.is_empty() {
        calls.push(Call { routine: "copy", out, operands: [sum, None, None] });
    }
    calls
}
