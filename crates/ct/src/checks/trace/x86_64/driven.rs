//! The same traces of a built library.

use anyhow::Result;
use oddcurve_operations::{Operation, Scheme, Secret};

use super::{Event, Trace, Tracer};
use crate::checks::driver::{self, Words};
use crate::checks::{Leak, Report, Selection};

pub fn check(selection: &Selection, report: &mut Report) -> Result<()> {
    let mut tracer = Tracer::new()?;
    let mut compare = |scheme: &Scheme, selection: &Selection| {
        let trace = |call: &dyn Operation| tracer.trace(call, false);
        driver::compare(scheme, selection, &Secret::SAMPLES, trace, Trace::difference)
    };
    driver::catch_planted(["branch", "address"], |name, selection| {
        let kind = if name == "branch" { Leak::Branch } else { Leak::Address };
        let verdicts = compare(&driver::IN_TRACES, selection)?;
        Ok(matches!(verdicts[..], [(_, Some(event))] if event.leak == kind))
    })?;
    let mut verdicts = Vec::new();
    for (name, event) in compare(&driver::OPERATIONS, selection)? {
        let describe = |Event { leak, instruction, .. }| {
            tracer.describe(instruction).map(|place| format!("{leak:?} at {place}"))
        };
        verdicts.push((name, event.map(describe).transpose()?));
    }
    driver::judge(verdicts, report);
    Ok(())
}

/// In the order of their values.
const LEAKS: [Leak; 5] =
    [Leak::Branch, Leak::Address, Leak::VectorIndex, Leak::Mask, Leak::Division];

impl Words for Trace {
    fn to_words(&self) -> Vec<u64> {
        let events = self.events.iter().flat_map(|e| [e.leak as u64, e.instruction, e.value]);
        [self.instructions as u64].into_iter().chain(events).collect()
    }

    fn from_words(words: &[u64]) -> Self {
        let event = |&[leak, instruction, value]: &[u64; 3]| Event {
            leak: LEAKS[leak as usize],
            instruction,
            value,
        };
        Self {
            instructions: words[0] as usize,
            events: words[1..].as_chunks().0.iter().map(event).collect(),
        }
    }
}
