//! Compiles a field program to one AAPCS routine that calls the internal ones.

use super::{copy, entry};
use crate::thumb::program::{Op, Place, Program, Step, Temporaries};
use crate::thumb::{Asm, emit};

/// The largest factor that one pass takes.
const MAX_FACTOR: u32 = 0xFFFF;

#[derive(Clone, Copy)]
enum Operand {
    At(Place),
    Number(u32),
    AllOnes,
}
use Operand::{AllOnes, At, Number};

/// An internal routine, with its output and what goes in r1, r2 and r3.
struct Call {
    routine: &'static str,
    out: Place,
    operands: [Option<Operand>; 3],
}

/// Appends `program` as the routine `name`. Its arguments are the pointers and then, if it is
/// repeated, the count: four at most.
pub fn compile(asm: &mut Asm, name: &str, program: &Program) {
    let allocate = |program: &Program| program.allocate(Temporaries::InOutputsToo);
    let allocation = allocate(&program.reordered(|program| allocate(program).slots));
    let spare = Place::Slot(allocation.slots);
    let calls: Vec<Call> = allocation.steps.iter().flat_map(|step| lower(step, spare)).collect();
    let slots = allocation.slots + usize::from(calls.iter().any(|call| call.out == spare));
    let arguments = program.pointers() + usize::from(program.repeated);
    assert!(slots <= 15, "{name} needs {slots} slots");

    // The arguments lie above the slots.
    let frame = 32 * slots;
    entry(asm, name, |asm| {
        let registers: Vec<String> = (0..arguments).map(|i| format!("r{i}")).collect();
        emit!(asm, "push <{}>; sub sp, #{frame}", registers.join(", "));
        asm.label(1);
        for call in &calls {
            load(asm, 0, At(call.out), frame);
            for (i, operand) in call.operands.iter().enumerate() {
                if let Some(operand) = operand {
                    load(asm, 1 + i, *operand, frame);
                }
            }
            match call.routine {
                "copy" => copy(asm),
                routine => emit!(asm, "bl oddcurve_m0_{routine}_M"),
            }
        }
        if program.repeated {
            let count = frame + 4 * program.pointers();
            emit!(asm, "ldr r0, [sp, #{count}]; subs r0, #1; str r0, [sp, #{count}]; beq 2f; b 1b");
            asm.label(2);
        }
        emit!(asm, "add sp, #{}", frame + 4 * arguments);
    });
}

fn load(asm: &mut Asm, register: usize, operand: Operand, frame: usize) {
    let r = format!("r{register}");
    match operand {
        At(Place::Slot(slot)) => emit!(asm, "add {r}, sp, #{}", 32 * slot),
        At(Place::Argument(argument)) => {
            emit!(asm, "ldr {r}, [sp, #{}]", frame + 4 * argument.pointer);
            // An immediate reaches seven elements at a time.
            for done in (0..argument.element).step_by(7) {
                emit!(asm, "adds {r}, #{}", 32 * (argument.element - done).min(7));
            }
        }
        Number(k @ ..256) => emit!(asm, "movs {r}, #{k}"),
        Number(k) => emit!(asm, "movs {r}, #{}; lsls {r}, #8; adds {r}, #{}", k >> 8, k & 255),
        AllOnes => emit!(asm, "movs {r}, #0; mvns {r}, {r}"),
    }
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

/// Sums the terms in as few passes as the internal routines allow.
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
