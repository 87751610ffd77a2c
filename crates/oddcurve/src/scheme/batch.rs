//! What the batch calls of every scheme share.

use core::fmt;

use crate::Error;
use crate::backend::halt;
use crate::curve::{CHUNK, Chunk};

/// The first item of a batch that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchError {
    /// The item's position, from 0.
    pub index: usize,
    /// Why it failed.
    pub error: Error,
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "item {}: {}", self.index, self.error)
    }
}

impl core::error::Error for BatchError {}

/// Drops the position.
impl From<BatchError> for Error {
    fn from(failure: BatchError) -> Self {
        failure.error
    }
}

/// Stops at the first verdict that is an error.
pub fn first_failure(verdicts: impl Iterator<Item = Result<(), Error>>) -> Result<(), BatchError> {
    verdicts
        .enumerate()
        .try_for_each(|(index, verdict)| verdict.map_err(|error| BatchError { index, error }))
}

/// A reference to what was decoded, or its error.
pub fn borrow<T>(decoded: &Result<T, Error>) -> Result<&T, Error> {
    decoded.as_ref().map_err(|error| *error)
}

/// Runs `step` on the inputs that are not errors, and puts its results in their places.
pub fn on_valid<I, O>(
    inputs: impl Iterator<Item = Result<I, Error>>,
    step: impl FnOnce(&[I]) -> Chunk<Result<O, Error>>,
) -> Chunk<Result<O, Error>> {
    let mut valid = Chunk::new();
    let places: Chunk<_> = inputs.map(|input| input.map(|input| valid.push(input))).collect();
    let mut results = one_each(&valid, step).into_iter();
    let next = |place: Result<(), _>| place.and_then(|()| results.next().unwrap_or_else(|| halt()));
    places.into_iter().map(next).collect()
}

/// Runs `step`, which must give one result for each item: a missing verdict would pass for success.
#[inline(always)]
fn one_each<I, O>(items: &[I], step: impl FnOnce(&[I]) -> Chunk<O>) -> Chunk<O> {
    let results = step(items);
    if results.len() != items.len() {
        halt();
    }
    results
}

/// Reads `items` a chunk at a time, when the results of the last chunk have been taken.
pub fn by_chunks<I: Iterator, O>(
    items: I,
    step: impl FnMut(&[I::Item]) -> Chunk<O>,
) -> impl Iterator<Item = O> {
    ByChunks { items: items.fuse(), step, ready: Chunk::new().into_iter() }
}

struct ByChunks<I, F, O> {
    items: I,
    step: F,
    ready: arrayvec::IntoIter<O, CHUNK>,
}

impl<I: Iterator, F: FnMut(&[I::Item]) -> Chunk<O>, O> Iterator for ByChunks<I, F, O> {
    type Item = O;

    fn next(&mut self) -> Option<O> {
        if self.ready.len() == 0 {
            let chunk: Chunk<_> = self.items.by_ref().take(CHUNK).collect();
            if !chunk.is_empty() {
                self.ready = one_each(&chunk, &mut self.step).into_iter();
            }
        }
        self.ready.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.items.size_hint(), self.ready.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}

/// Runs `call` on the chunks of `items`, on all cores. The results keep their order.
#[cfg(feature = "rayon")]
pub fn on_all_cores<'a, I: Sync, O: Send, R: IntoIterator<Item = O>>(
    items: &'a [I],
    call: impl Fn(&'a [I]) -> R + Send + Sync,
) -> alloc::vec::Vec<O> {
    use rayon::prelude::*;
    let results: alloc::vec::Vec<O> = items.par_chunks(CHUNK).flat_map_iter(call).collect();
    assert_eq!(results.len(), items.len());
    results
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A step with a fault: it forgets the last verdict.
    fn forgetful(items: &[u8]) -> Chunk<Result<(), Error>> {
        items.iter().skip(1).map(|_| Ok(())).collect()
    }

    #[test]
    #[should_panic = "bounds"]
    fn a_missing_verdict_does_not_pass_for_success() {
        _ = first_failure(by_chunks([1].into_iter(), forgetful));
    }

    #[test]
    #[should_panic = "bounds"]
    fn a_missing_verdict_is_not_dropped_among_valid_items() {
        on_valid([Ok(1)].into_iter(), forgetful);
    }
}
