//! The processor, or QEMU, runs a call as copies in this process, one straight stretch at a time. A
//! copy also saves the registers that form addresses or are divided. Branches are taken here.

mod decode;
mod stretch;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use oddcurve_operations::Operation;

use super::{Event, STACK_SIZE, Trace, catch_planted, judge};
use crate::checks::{Leak, Report, Selection};
use stretch::{Copies, Registers, Stretch};

pub fn check(selection: &Selection, ptrace: bool, report: &mut Report) -> Result<()> {
    ensure!(!ptrace, "--ptrace needs x86-64");
    let stack = vec![0; STACK_SIZE / 16];
    let mut tracer = Tracer { stretches: HashMap::new(), copies: Copies::new()?, stack };
    catch_planted("in copies", |operation| tracer.trace(operation))?;
    tracer.check_copies()?;
    let describe = |_: &_, address| Ok(format!("{address:#x}"));
    judge(&mut tracer, Tracer::trace, describe, selection, report)
}

struct Tracer {
    /// By the address at which the original starts.
    stretches: HashMap<u64, Stretch>,
    copies: Copies,
    stack: Vec<u128>,
}

impl Tracer {
    /// Checks on real code that the copies do what the originals do.
    fn check_copies(&mut self) -> Result<()> {
        let key = oddcurve::jq255e::SigningKey::from_bytes(&[1; 32])?;
        let signatures = std::cell::RefCell::new(Vec::with_capacity(2));
        self.trace(&|| signatures.borrow_mut().push(key.sign(b"message").to_bytes()))?;
        let same = matches!(signatures.into_inner()[..], [plain, copied] if plain == copied);
        ensure!(same, "the copies do not make the signature that the originals make");
        Ok(())
    }

    #[inline(never)]
    fn trace(&mut self, operation: &dyn Operation) -> Result<Trace> {
        extern "C" fn call(operation: &&dyn Operation) {
            operation.run();
        }
        // A first run may detect the processor's features, or look up a symbol.
        operation.run();

        // The call returns to address zero, as its link register starts clear.
        let mut next = call as extern "C" fn(_) as usize as u64;
        let mut registers = Registers::default();
        registers.x[0] = (&raw const operation).expose_provenance() as u64;
        registers.sp = self.stack.as_mut_ptr_range().end.expose_provenance() as u64;
        let mut trace = Trace::default();
        while next != 0 {
            let stretch = match self.stretches.entry(next) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.copies.copy(next)?),
            };
            let values = self.copies.run(stretch, &mut registers);
            for (&(instruction, watch), value) in stretch.watches.iter().zip(values) {
                trace.events.push(Event {
                    leak: watch.leak,
                    instruction,
                    value: value & watch.bits,
                });
            }
            trace.instructions += (stretch.last - next) as usize / 4 + 1;
            let instruction = stretch.last;
            next = stretch.end.follow(instruction, &mut registers);
            trace.events.push(Event { leak: Leak::Address, instruction, value: registers.sp });
            trace.events.push(Event { leak: Leak::Branch, instruction, value: next });
        }
        Ok(trace)
    }
}
