//! Compiles a field program to one AAPCS routine that calls the internal ones.

use super::{copy, entry};
use crate::asm::{Asm, emit};
use crate::formula::calls::Operand::{self, AllOnes, At, Number};
use crate::formula::calls::calls;
use crate::formula::program::{Place, Program};

/// Appends `program` as the routine `name`. Its arguments are the pointers and then, if it is
/// repeated, the count: four at most.
pub fn compile(asm: &mut Asm, name: &str, program: &Program) {
    let (calls, slots) = calls(program);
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
