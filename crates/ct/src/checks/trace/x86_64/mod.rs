//! The processor runs a call one stride at a time, in either of two ways: in place under ptrace, or
//! far faster as copies in this process. Both must catch the planted leaks, and give the same trace
//! of a signature.

mod copier;
pub mod driven;
mod machine;
mod stride;
#[cfg(test)]
mod tests;
mod tracee;
mod watch;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use oddcurve_operations::{Operation, Secret};

use super::{Event, STACK_SIZE, Trace, catch_planted, judge};
use crate::checks::{Leak, Report, SCHEMES, Selection, pin_to_this_core};
use copier::Copier;
use machine::{Runner, Start};
use stride::{End, Stride};
use tracee::Tracee;

pub fn check(selection: &Selection, ptrace: bool, report: &mut Report) -> Result<()> {
    if !is_x86_feature_detected!("avx512ifma") {
        println!("note: this processor lacks AVX-512 IFMA, so no IFMA code is checked");
    }
    if !is_x86_feature_detected!("avx512f") {
        println!("note: this processor lacks AVX-512, so the AVX-512 leaks are not planted");
    }
    pin_to_this_core()?;
    let mut tracer = Tracer::new()?;

    for (ptrace, way) in [(true, "under ptrace"), (false, "in copies")] {
        catch_planted(way, |operation| tracer.trace(operation, ptrace))?;
    }
    tracer.check_copies()?;
    judge(
        &mut tracer,
        |tracer, call| tracer.trace(call, ptrace),
        Tracer::describe,
        selection,
        report,
    )
}

struct Tracer {
    /// Decoded code, by the address at which it starts.
    strides: HashMap<u64, Stride>,
    copier: Copier,
    stack: Vec<u128>,
}

impl Tracer {
    fn new() -> Result<Self> {
        Ok(Self {
            strides: HashMap::new(),
            copier: Copier::new()?,
            stack: vec![0; STACK_SIZE / 16],
        })
    }

    /// Checks on real code that the copies do what the originals do.
    fn check_copies(&mut self) -> Result<()> {
        let sample = Selection(vec!["Signer::finish_with_seed".into()]);
        let verdicts = sample.map(&SCHEMES[0], &Secret::SAMPLES[0], |operation| {
            let mut both = Vec::new();
            for ptrace in [true, false] {
                both.push(self.trace(std::hint::black_box(operation), ptrace)?);
            }
            Ok(both[0] == both[1])
        })?;
        ensure!(matches!(verdicts[..], [(_, true)]), "the copies' trace is not that under ptrace");
        Ok(())
    }

    #[inline(never)]
    fn trace(&mut self, operation: &dyn Operation, ptrace: bool) -> Result<Trace> {
        extern "C" fn call(operation: &&dyn Operation) {
            operation.run();
        }
        // A first run may detect the processor's features, or look up a symbol.
        operation.run();

        // The call returns to `call`, which nothing else reaches. The upper half of the last word
        // is where the calling convention wants a return address.
        let ip = call as extern "C" fn(_) as usize as u64;
        let top = &mut self.stack[STACK_SIZE / 16 - 1];
        *top = u128::from(ip) << 64;
        let stack = std::ptr::from_mut(top).expose_provenance() as u64 + 8;
        let start =
            Start { ip, stack, argument: (&raw const operation).expose_provenance() as u64 };
        if ptrace {
            record(&mut self.strides, &mut Tracee::fork(start)?)
        } else {
            self.copier.reset(start);
            record(&mut self.strides, &mut self.copier)
        }
    }

    /// An instruction's text and function, with its source line if the build has debug information.
    fn describe(&self, address: u64) -> Result<String> {
        let mut text = format!("`{}`", stride::decode_at(&self.copier, address)?);
        // `resolve` expects a return address, and steps back.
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

/// Runs a call until it returns to where it started.
fn record(strides: &mut HashMap<u64, Stride>, runner: &mut impl Runner) -> Result<Trace> {
    let (start, mut trace) = (runner.ip(), Trace::default());
    loop {
        let ip = runner.ip();
        let stride = match strides.entry(ip) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Stride::decode(runner, ip)?),
        };
        for &(instruction, watch) in &stride.watches {
            let leak = watch.leak;
            watch.read(runner, |value| trace.events.push(Event { leak, instruction, value }))?;
        }
        trace.instructions += stride.instructions.len();
        runner.advance(stride)?;
        if stride.end == End::AfterOneStep {
            trace.events.push(Event { leak: Leak::Branch, instruction: ip, value: runner.ip() });
        }
        if runner.ip() == start {
            return Ok(trace);
        }
    }
}
