//! Runs with different secrets must execute the same instructions, with the same memory addresses,
//! the same masks on memory accesses and the same operands to divisions.

#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64/mod.rs")]
mod processor;

use anyhow::{Result, ensure};
use oddcurve_operations::{Operation, Scheme, Secret};

use super::{Leak, Report, Selection, planted};
pub use processor::check;
#[cfg(traces_x86_64)]
pub use processor::driven::check as check_driver;

/// Every traced call runs on one stack, of this size.
const STACK_SIZE: usize = 4 << 20;

/// One thing that an observer of timing could learn, and the instruction that shows it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Event {
    leak: Leak,
    instruction: u64,
    value: u64,
}

#[derive(Default, PartialEq, Eq)]
struct Trace {
    events: Vec<Event>,
    instructions: usize,
}

impl Trace {
    /// Runs part only at a branch, which is an event: no trace is a prefix of another.
    fn difference(&self, other: &Self) -> Option<Event> {
        self.events.iter().zip(&other.events).find(|(a, b)| a != b).map(|(a, _)| *a)
    }
}

/// An operation's name, its length in instructions, and the first event in which two runs differ.
type Comparison = (String, usize, Option<Event>);

/// Traces a scheme's operations with each sample secret.
fn compare(
    scheme: &Scheme,
    selection: &Selection,
    mut trace: impl FnMut(&dyn Operation) -> Result<Trace>,
) -> Result<Vec<Comparison>> {
    let (mut references, mut comparisons) = (Vec::<Trace>::new(), Vec::<Comparison>::new());
    for secret in &Secret::SAMPLES {
        let traces = selection.map(scheme, secret, &mut trace)?;
        for (i, (name, trace)) in traces.into_iter().enumerate() {
            if let Some(reference) = references.get(i) {
                let difference = &mut comparisons[i].2;
                *difference = difference.or(reference.difference(&trace));
            } else {
                comparisons.push((name, trace.instructions, None));
                references.push(trace);
            }
        }
    }
    Ok(comparisons)
}

/// Fails unless `trace` shows each planted leak, as the kind that it is.
fn catch_planted(way: &str, mut trace: impl FnMut(&dyn Operation) -> Result<Trace>) -> Result<()> {
    for (kind, scheme) in planted::IN_TRACES {
        for (name, _, event) in compare(&scheme, &Selection::ALL, &mut trace)? {
            let found = event.map(|event| event.leak);
            ensure!(found == Some(kind), "{name}, {way}: expected {kind:?}, found {found:?}");
            println!("caught  {name}, {way}");
        }
    }
    Ok(())
}

/// Reports on each selected operation. `describe` names the instruction at an address.
fn judge<T>(
    tracer: &mut T,
    trace: impl Fn(&mut T, &dyn Operation) -> Result<Trace>,
    describe: impl Fn(&T, u64) -> Result<String>,
    selection: &Selection,
    report: &mut Report,
) -> Result<()> {
    for scheme in selection.schemes()? {
        for (name, instructions, event) in compare(&scheme, selection, |call| trace(tracer, call))?
        {
            match event {
                None => report.ok(&name, Some(format!("{instructions} instructions"))),
                Some(Event { leak, instruction, .. }) => {
                    report.leak(&name, &format!("{leak:?} at {}", describe(tracer, instruction)?));
                }
            }
        }
    }
    Ok(())
}
