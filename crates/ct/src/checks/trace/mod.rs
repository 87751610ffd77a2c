//! The check under ptrace: runs with different secrets must execute the same instructions, with the
//! same memory addresses, the same masks on memory accesses and the same operands to divisions.
//!
//! Each secret gets a process. All are forked from one state, so their addresses are comparable.

mod machine;
mod stride;
#[cfg(test)]
mod tests;
mod tracee;
mod watch;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};

use super::{Leak, Operation, Secret, planted};
use stride::{End, Stride};
use tracee::Tracee;

/// One thing that an observer of timing could learn, and the instruction that shows it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Event {
    leak: Leak,
    instruction: u64,
    value: u64,
}

#[derive(Default)]
struct Trace {
    events: Vec<Event>,
    instructions: usize,
}

/// Returns how many of the operations leak.
pub fn check(operations: &[Operation], single_step: bool) -> Result<usize> {
    if !is_x86_feature_detected!("avx512ifma") {
        println!("note: this processor lacks AVX-512 IFMA, so no IFMA code is checked");
    }
    if !is_x86_feature_detected!("avx512f") {
        println!("note: this processor lacks AVX-512, so the AVX-512 leaks are not planted");
    }
    tracee::pin_to_this_core()?;

    let (kinds, planted): (Vec<_>, Vec<_>) = planted::all().into_iter().unzip();
    let mut tracer = Tracer::start(&planted, single_step)?;
    for (kind, Operation { name, .. }) in kinds.into_iter().zip(&planted) {
        let found = tracer.next_operation()?.1.map(|event| event.leak);
        ensure!(found == Some(kind), "{name}: expected {kind:?}, found {found:?}");
        println!("caught  {name}");
    }
    check_strides()?;

    let mut tracer = Tracer::start(operations, single_step)?;
    let mut leaks = 0;
    for Operation { name, .. } in operations {
        match tracer.next_operation()? {
            (instructions, None) => println!("ok      {name} ({instructions} instructions)"),
            (_, Some(event)) => {
                println!(
                    "LEAK    {name}: {:?} at {}",
                    event.leak,
                    tracer.describe(event.instruction)?
                );
                leaks += 1;
            }
        }
    }
    Ok(leaks)
}

/// Checks on some real code that strides account for every instruction that single steps see.
fn check_strides() -> Result<()> {
    let mut sample = super::operations::all();
    sample.retain(|operation| operation.name == "jq255e Element + - neg sum");
    let count = |single_step| anyhow::Ok(Tracer::start(&sample, single_step)?.next_operation()?.0);
    let (strides, steps) = (count(false)?, count(true)?);
    ensure!(strides == steps, "strides cover {strides} instructions, single steps {steps}");
    Ok(())
}

struct Tracer {
    tracees: Vec<Tracee>,
    /// Decoded code, by the address at which it starts.
    strides: HashMap<u64, Stride>,
    single_step: bool,
}

impl Tracer {
    fn start(operations: &[Operation], single_step: bool) -> Result<Self> {
        let tracees = Tracee::fork_each(Secret::samples(), operations)?;
        Ok(Self { tracees, strides: HashMap::new(), single_step })
    }

    /// Traces the next operation with each secret. Returns its length in instructions, and the first
    /// event in which a run differs from the first run.
    fn next_operation(&mut self) -> Result<(usize, Option<Event>)> {
        let reference = self.trace(0)?;
        let mut difference = None;
        for i in 1..self.tracees.len() {
            // Runs part only at a branch, which is an event: no trace is a prefix of another.
            let trace = self.trace(i)?;
            let mut pairs = reference.events.iter().zip(&trace.events);
            difference = difference.or(pairs.find(|(a, b)| a != b).map(|(a, _)| *a));
        }
        Ok((reference.instructions, difference))
    }

    /// Records what one tracee does between its next two marks.
    fn trace(&mut self, i: usize) -> Result<Trace> {
        let tracee = &mut self.tracees[i];
        let mut trace = Trace::default();
        tracee.run_to_mark()?;
        loop {
            let stride = match self.strides.entry(tracee.ip()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(Stride::decode(tracee, tracee.ip(), self.single_step)?)
                }
            };
            for &(instruction, watch) in &stride.watches {
                let leak = watch.leak;
                watch
                    .read(tracee, |value| trace.events.push(Event { leak, instruction, value }))?;
            }
            trace.instructions += stride.instructions;

            let instruction = tracee.ip();
            match stride.end {
                End::Before(address) => tracee.run_to(address)?,
                End::AfterOneStep => {
                    tracee.step()?;
                    trace.events.push(Event {
                        leak: Leak::Branch,
                        instruction,
                        value: tracee.ip(),
                    });
                }
                End::Mark => return tracee.run_to_mark().map(|()| trace),
            }
        }
    }

    /// An instruction's text and function, with its source line if the build has debug information.
    fn describe(&self, address: u64) -> Result<String> {
        let mut text = format!("`{}`", stride::decode_at(&self.tracees[0], address)?);
        // The tracees' code is where ours is. `resolve` expects a return address, and steps back.
        backtrace::resolve(std::ptr::without_provenance_mut(address as usize + 1), |symbol| {
            if let Some(name) = symbol.name() {
                text += &format!("\n          in {name:#}");
            }
            if let (Some(file), Some(line)) = (symbol.filename(), symbol.lineno()) {
                text += &format!(" ({}:{line})", file.display());
            }
        });
        Ok(text)
    }
}
