//! What the batch calls of every scheme share.

mod calls;
#[cfg_attr(not(any(feature = "alloc", feature = "ed25519")), allow(dead_code))]
pub mod long;
pub mod short;

use core::fmt;

use crate::Error;
use crate::backend::halt;
use crate::curve::Chunk;
pub(crate) use calls::batch_calls;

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
#[inline(always)]
pub fn on_valid<I, O>(
    inputs: impl Iterator<Item = Result<I, Error>>,
    step: impl FnOnce(&[I]) -> Chunk<Result<O, Error>>,
) -> Chunk<Result<O, Error>> {
    let mut valid = Chunk::new();
    let places: Chunk<_> = inputs.map(|input| input.map(|input| valid.push(input))).collect();
    let results = &mut step(&valid);
    let mut results = one_each(&valid, results).drain();
    let next =
        |place: &Result<(), _>| place.and_then(|()| results.next().unwrap_or_else(|| halt()));
    places.iter().map(next).collect()
}

/// A step must give one result for each item: a missing verdict would pass for success.
#[inline(always)]
fn one_each<'r, I, O>(items: &[I], results: &'r mut Chunk<O>) -> &'r mut Chunk<O> {
    if results.len() != items.len() {
        halt();
    }
    results
}

/// What an iterator knows of its length, with `more` items from elsewhere.
fn size_hint(items: &impl Iterator, more: usize) -> (usize, Option<usize>) {
    let (least, most) = items.size_hint();
    (least.saturating_add(more), most.and_then(|most| most.checked_add(more)))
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
    #[cfg(not(tiny))]
    fn a_missing_verdict_does_not_pass_for_success() {
        let items = [1; 8].into_iter();
        _ = first_failure(short::each(crate::profile::depth::PUBLIC, items, forgetful, |_| Ok(())));
    }

    #[test]
    #[should_panic = "bounds"]
    #[cfg(not(tiny))]
    fn a_missing_verdict_does_not_pass_in_a_long_chunk() {
        let step = |items: &[u8]| forgetful(items).into_iter().collect();
        _ = first_failure(long::each([1; 8].into_iter(), step, |_| Ok(())));
    }

    #[test]
    #[should_panic = "bounds"]
    fn a_missing_verdict_is_not_dropped_among_valid_items() {
        on_valid([Ok(1)].into_iter(), forgetful);
    }
}
