//! Working on many items over all cores, with the results in order.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use crate::report::Status;

/// Each thread has a buffer and a stack, and this many keep the command under 16 MiB.
const THREAD_LIMIT: usize = 64;

#[derive(clap::Args, Clone, Copy)]
pub struct Jobs {
    /// How many files to work on at once, up to 64 [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn threads(self) -> usize {
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get).min(THREAD_LIMIT)
    }

    /// Like `in_order`, where `work` takes up to `most` files in a row that have at most `limit`
    /// bytes each. Any other file goes alone, so that it holds up none.
    pub fn in_groups<R: Send>(
        self,
        files: &[&Path],
        (most, limit): (usize, usize),
        work: impl Fn(&[&Path]) -> Vec<R> + Sync,
        mut report: impl FnMut(&Path, R) -> Result<Status>,
    ) -> Result<Status> {
        let is_small = |path: &&Path| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() <= limit as u64)
        };
        let (mut groups, mut rest) = (Vec::new(), files);
        while !rest.is_empty() {
            let count = rest.iter().take(most).take_while(|path| is_small(path)).count();
            groups.extend(rest.split_off(..count.max(1)));
        }
        self.in_order(
            &groups,
            |group| work(group),
            |group, outcomes| {
                assert_eq!(outcomes.len(), group.len(), "each file has an outcome");
                group.iter().zip(outcomes).try_fold(Status::Success, |worst, (path, outcome)| {
                    Ok(worst.max(report(path, outcome)?))
                })
            },
        )
    }

    /// Runs `work` on each item, and passes the outcomes to `report` in the items' order. Gives the
    /// worst status, or stops at the first error of `report`.
    ///
    /// Outcomes wait in memory for their turn, so they must be small.
    pub fn in_order<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
        mut report: impl FnMut(&T, R) -> Result<Status>,
    ) -> Result<Status> {
        let threads = self.threads().min(items.len());
        let (work, next) = (&work, &AtomicUsize::new(0));
        thread::scope(|scope| {
            // Returning drops the receiver, which stops the threads.
            let (sender, receiver) = mpsc::sync_channel(threads);
            for _ in 0..if threads > 1 { threads } else { 0 } {
                let sender = sender.clone();
                // The items of a thread that cannot start fall to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(item) = items.get(index) else { break };
                        let Ok(()) = sender.send((index, work(item))) else { break };
                    }
                });
            }
            drop(sender);

            let mut finished = HashMap::new();
            let mut worst = Status::Success;
            for (index, item) in items.iter().enumerate() {
                while !finished.contains_key(&index)
                    && let Ok((index, outcome)) = receiver.recv()
                {
                    finished.insert(index, outcome);
                }
                // With no thread running, this one does the work.
                let outcome = finished.remove(&index).unwrap_or_else(|| work(item));
                worst = worst.max(report(item, outcome)?);
            }
            Ok(worst)
        })
    }
}
