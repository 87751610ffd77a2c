//! Checking small files in groups, with the library's batch calls.

use std::path::Path;

use anyhow::{Context, Result};
use oddcurve_facade::batch::CHUNK;
use oddcurve_formats::Signature;

use super::check::{Checker, Verdict};
use crate::input;
use crate::parallel::Jobs;
use crate::report::Status;

/// The most bytes of files that all threads hold at once.
const MEMORY: usize = 2 << 20;
/// Fewer files do not repay the tables of a prepared key.
const FEWEST: usize = 8;

/// Prints a verdict on each file.
pub fn verify(checker: &Checker<'_>, files: &[&Path], jobs: Jobs) -> Result<Status> {
    let limit = MEMORY / CHUNK / jobs.threads();
    let work = |group: &[&Path]| match group.len() {
        ..FEWEST => group.iter().map(|path| checker.check(path)).collect(),
        _ => check_together(checker, group, limit),
    };
    jobs.in_groups(files, (CHUNK, limit), work, |path, verdict| checker.print(path, verdict))
}

enum Progress {
    /// A signature and its message, for the batch.
    Waiting(Signature, Vec<u8>),
    Judged(Verdict),
}

fn check_together(checker: &Checker<'_>, paths: &[&Path], limit: usize) -> Vec<Result<Verdict>> {
    let start = |path: &Path| {
        let (mut input, mut signatures) = checker.open(path)?;
        let name = || input::name(path);
        if signatures.len() == 1
            && let Some(message) = input.read_short(limit).with_context(name)?
        {
            return Ok(Progress::Waiting(signatures.remove(0), message));
        }
        checker.verdict(&signatures, &mut input).map(Progress::Judged).with_context(name)
    };
    let files: Vec<Result<_>> = paths.iter().copied().map(start).collect();
    let waiting = files.iter().filter_map(|file| match file {
        Ok(Progress::Waiting(signature, message)) => Some((signature, message)),
        _ => None,
    });
    let mut outcomes = checker.verifier.verify_each(&waiting.collect::<Vec<_>>()).into_iter();
    let finish = |file| match file? {
        Progress::Waiting(signature, _) => {
            checker.judge(&signature, outcomes.next().context("the batch left out a file")?)
        }
        Progress::Judged(verdict) => Ok(verdict),
    };
    files.into_iter().map::<Result<_>, _>(finish).collect()
}
