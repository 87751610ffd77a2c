//! Compiles a field program to one routine, made of calls on the accumulator.

use super::SCRATCH;
use super::linear::SMALL;
use crate::asm::{Asm, emit};
use crate::formula::program::{Allocation, Argument, Op, Place, Program, Step, Temporaries};

/// Appends `name(pointers.., [n])`, an AAPCS routine of at most four arguments.
///
/// Its frame holds, from sp up, the scratch area, the slots, the arguments and the saved registers.
///
/// Instructions of 16 bits come in pairs, since a return to one of 32 bits that straddles two words
/// takes a cycle more.
pub fn compile(asm: &mut Asm, name: &str, program: &Program) {
    let allocation = program.reordered(overhead).allocate(Temporaries::InSlots);
    let steps = &allocation.steps;
    let arguments = program.pointers() + usize::from(program.repeated);
    let frame = SCRATCH + 32 * allocation.slots;
    asm.routine(name, |asm| {
        let pushed: String = (0..arguments).map(|i| format!("r{i}, ")).collect();
        emit!(asm, "push <{pushed}r4-r11, lr>; sub.w sp, sp, #{frame}");
        if program.repeated {
            asm.label(1);
        }
        let mut compiler = Compiler { asm, frame, held: None };
        for (i, step) in steps.iter().enumerate() {
            compiler.evaluate(&step.op);
            compiler.held = Some(step.out);
            if needs_storing(step.out, &steps[i + 1..]) {
                compiler.store(step.out);
            }
        }
        if program.repeated {
            let count = frame + 4 * (arguments - 1);
            emit!(asm, "ldr r0, [sp, #{count}]; subs r0, #1");
            emit!(asm, "str r0, [sp, #{count}]; bne 1b");
        }
        emit!(asm, "add sp, #{}; pop <r4-r11, pc>", frame + 4 * arguments);
    });
}

/// Roughly the cycles that depend on the order of the steps, and a little for each slot.
fn overhead(program: &Program) -> usize {
    let Allocation { steps, slots } = &program.allocate(Temporaries::InSlots);
    let mut cycles = 6 * slots;
    for (i, step) in steps.iter().enumerate() {
        let chained = i > 0 && step.op.operands().contains(&steps[i - 1].out);
        cycles += if chained { 0 } else { 9 };
        cycles += 8 * usize::from(needs_storing(step.out, &steps[i + 1..]));
        // Starting a sum from a scaled term costs one more pass.
        if let (true, Op::Linear(terms)) = (chained, &step.op) {
            let scaled = |term: &(i32, Place)| term.1 == steps[i - 1].out && term.0.abs() != 1;
            cycles += 14 * usize::from(terms.len() > 1 && terms.iter().any(scaled));
        }
    }
    cycles
}

/// Whether a result is read from memory later, and not just from the accumulator by the next step.
fn needs_storing(place: Place, later: &[Step]) -> bool {
    for (distance, step) in later.iter().enumerate() {
        let reads = step.op.operands().iter().filter(|&&a| a == place).count();
        if reads > usize::from(distance == 0) {
            return true;
        }
        if step.out == place {
            return false;
        }
    }
    matches!(place, Place::Argument(_))
}

struct Compiler<'a> {
    asm: &'a mut Asm,
    /// The offset of the saved arguments.
    frame: usize,
    /// The place whose value is in the accumulator.
    held: Option<Place>,
}

impl Compiler<'_> {
    fn evaluate(&mut self, op: &Op<Place>) {
        match *op {
            Op::Mul(a, b) => {
                let (a, b) = if self.held == Some(b) { (b, a) } else { (a, b) };
                self.load(a);
                self.point("r8", b);
                self.call("mul");
            }
            Op::Square(a) => {
                self.load(a);
                self.call("square");
            }
            Op::Linear(ref terms) => self.linear(terms.clone()),
        }
    }

    /// Starts from the term in the accumulator, or else from the one that is cheapest to start
    /// from, and takes in one more with each call.
    fn linear(&mut self, mut terms: Vec<(i32, Place)>) {
        terms.retain(|term| term.0 != 0);
        let wide = |k: i32| k.unsigned_abs() >= SMALL;
        terms.sort_by_key(|&(k, a)| (self.held != Some(a), !wide(k), k != 1, k < 0));
        let Some(&(first, a)) = terms.first() else {
            return self.clear();
        };
        let mut rest = terms.split_off(1);
        assert!(first.unsigned_abs() < 1 << 17, "the factor is too large");
        assert!(
            !rest.iter().any(|term| wide(term.0)),
            "give a factor of 2^15 or more a step of its own"
        );
        self.load(a);
        if first.abs() != 1 {
            emit!(self.asm, "movw r9, #{}", first.abs() & 0xffff);
            if first.abs() > 0xffff {
                emit!(self.asm, "movt r9, #1");
            }
            self.call(if wide(first) { "scale_wide" } else { "scale" });
        }
        // While the accumulator holds the negated sum, a term 1 * b can put that right for free.
        let minuend = rest.iter().position(|term| first < 0 && term.0 == 1);
        let minuend = minuend.map(|i| rest.remove(i).1);
        for (k, b) in rest {
            self.point("r8", b);
            match k * first.signum() {
                -1 => self.call("sub"),
                k => {
                    emit!(self.asm, "movw r9, #{}", k.abs());
                    self.call(if k < 0 { "sub_scaled" } else { "add_scaled" });
                }
            }
        }
        if let Some(b) = minuend {
            self.point("r8", b);
            self.call("sub_from");
        } else if first < 0 {
            self.call("negate");
        }
    }

    fn clear(&mut self) {
        for i in 0..8 {
            emit!(self.asm, "movs r{i}, #0");
        }
    }

    fn call(&mut self, routine: &str) {
        emit!(self.asm, "bl oddcurve_acc_{routine}_M");
    }

    /// The offset of the saved pointer to `place`, if it points right at it. One instruction then
    /// moves the element, in a cycle more than eight would and in far less flash.
    fn pointer_to(&self, place: Place) -> Option<usize> {
        match place {
            Place::Argument(Argument { pointer, element: 0 }) => Some(self.frame + 4 * pointer),
            _ => None,
        }
    }

    /// Gives a place's base register and offset. An argument's pointer is loaded into `register`.
    fn address<'r>(&mut self, register: &'r str, place: Place) -> (&'r str, usize) {
        match place {
            Place::Slot(slot) => ("sp", SCRATCH + 32 * slot),
            Place::Argument(argument) => {
                let saved = self.frame + 4 * argument.pointer;
                emit!(self.asm, "ldr.w {register}, [sp, #{saved}]");
                (register, 32 * argument.element)
            }
        }
    }

    fn point(&mut self, register: &str, place: Place) {
        let (base, offset) = self.address(register, place);
        if (base, offset) != (register, 0) {
            emit!(self.asm, "add {register}, {base}, #{offset}");
        }
    }

    fn load(&mut self, place: Place) {
        if self.held == Some(place) {
            return;
        }
        if let Some(saved) = self.pointer_to(place) {
            return emit!(self.asm, "ldr r7, [sp, #{saved}]; ldm r7, <r0-r7>");
        }
        let (base, offset) = self.address("r7", place);
        for i in 0..8 {
            emit!(self.asm, "ldr r{i}, [{base}, #{}]", offset + 4 * i);
        }
    }

    fn store(&mut self, place: Place) {
        if let Some(saved) = self.pointer_to(place) {
            return emit!(self.asm, "ldr r8, [sp, #{saved}]; stm r8, <r0-r7>");
        }
        let (base, offset) = self.address("r8", place);
        for i in 0..8 {
            emit!(self.asm, "str r{i}, [{base}, #{}]", offset + 4 * i);
        }
    }
}
