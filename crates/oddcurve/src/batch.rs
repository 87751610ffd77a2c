//! What the batch calls of every scheme share.

use core::fmt;
use core::iter::once;

use crate::Error;
use crate::backend::{Depth, Outbox, guarded, halt};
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

/// Reads `items` a chunk at a time, when the results of the last chunk have been taken.
#[inline(always)]
pub fn by_chunks<I: Iterator, O, const A: usize, const B: usize>(
    depth: Depth<A, B>,
    items: I,
    step: impl FnMut(&[I::Item]) -> Chunk<O>,
) -> impl Iterator<Item = O> {
    ByChunks { depth, items: items.fuse(), step, ready: Outbox::new() }
}

struct ByChunks<I, F, O, const A: usize, const B: usize> {
    depth: Depth<A, B>,
    items: I,
    step: F,
    ready: Outbox<O, CHUNK>,
}

impl<I, F, O, const A: usize, const B: usize> Iterator for ByChunks<I, F, O, A, B>
where
    I: Iterator,
    F: FnMut(&[I::Item]) -> Chunk<O>,
{
    type Item = O;

    /// Inlined, so that a result passes through no frame but the caller's.
    #[inline(always)]
    fn next(&mut self) -> Option<O> {
        if self.ready.len() == 0 {
            // The end of the items needs no guard.
            let first = self.items.next()?;
            guarded(self.depth, || {
                let chunk: Chunk<_> = once(first).chain(&mut self.items).take(CHUNK).collect();
                self.ready.fill(one_each(&chunk, &mut (self.step)(&chunk)));
            });
        }
        self.ready.take()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.items.size_hint(), self.ready.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}

/// Declares batch calls, each with its twin on all cores. Their type parameters come first.
///
/// ```text
/// fn call, par_call<'a>(shared: Type; items: Item) -> Output, DEPTH(family) { step }
/// and call_all, par_call_all
/// ```
///
/// In the step, `items` is a slice of at most [`CHUNK`] items. Where the twin takes another type,
/// it follows after `|`. `DEPTH` is the guard's, with a family if it has several figures. `and` adds
/// calls that give one verdict for all.
macro_rules! batch_calls {
    ($generic:tt $(
        $(#[$meta:meta])*
        fn $name:ident, $twin:ident $(<$life:lifetime>)? ($($arguments:tt)*)
            -> $output:ty, $depth:ident $(($family:expr))? $step:block
        $(and $all:ident, $all_twin:ident)?
    )*) => {$(
        $crate::batch::batch_calls! {
            @each $generic [$($life)?] $(#[$meta])* $name, $twin($($arguments)*) -> $output,
            $crate::profile::depth::$depth$(.of($family))?, $step
        }
        $crate::batch::batch_calls! {
            @all $generic [$($life)?] $name, $twin($($arguments)*) $($all, $all_twin)?
        }
    )*};
    (
        @each [$($generic:tt)*] [$($life:lifetime)?] $(#[$meta:meta])* $name:ident, $twin:ident(
            $($shared:ident: $type:ty $(| $twin_type:ty)?),*; $items:ident: $item:ty $(| $twin_item:ty)?
        ) -> $output:ty, $depth:expr, $step:block
    ) => {
        $(#[$meta])*
        #[inline(always)]
        pub fn $name<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: impl IntoIterator<Item = $item>,
        ) -> impl Iterator<Item = $output> {
            $crate::batch::by_chunks($depth, $items.into_iter(), move |$items| $step)
        }

        #[doc = concat!("[`", stringify!($name), "`] on all cores.")]
        #[cfg(feature = "rayon")]
        #[must_use]
        #[inline]
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        pub fn $twin<$($life,)? $($generic)*>(
            $($shared: $crate::batch::batch_calls!(@last $type $(, $twin_type)?),)*
            $items: &[$crate::batch::batch_calls!(@last $item $(, $twin_item)?)],
        ) -> alloc::vec::Vec<$output> {
            $crate::backend::collect_in_parallel($depth, $items, |$items| $step)
        }
    };
    (@all $generic:tt $life:tt $name:ident, $twin:ident $arguments:tt) => {};
    (
        @all [$($generic:tt)*] [$($life:lifetime)?] $name:ident, $twin:ident(
            $($shared:ident: $type:ty),*; $items:ident: $item:ty
        ) $all:ident, $all_twin:ident
    ) => {
        #[doc = concat!("[`", stringify!($name), "`] for all items at once.")]
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        pub fn $all<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: impl IntoIterator<Item = $item>,
        ) -> Result<(), $crate::BatchError> {
            $crate::batch::first_failure($name($($shared,)* $items))
        }

        #[doc = concat!("[`", stringify!($all), "`] on all cores.")]
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        #[cfg(feature = "rayon")]
        #[inline]
        pub fn $all_twin<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: &[$item],
        ) -> Result<(), $crate::BatchError> {
            $crate::batch::first_failure($twin($($shared,)* $items).into_iter())
        }
    };
    (@last $type:ty) => { $type };
    (@last $first:ty, $type:ty) => { $type };
}
pub(crate) use batch_calls;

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
        _ = first_failure(by_chunks(crate::profile::depth::PUBLIC, [1].into_iter(), forgetful));
    }

    #[test]
    #[should_panic = "bounds"]
    fn a_missing_verdict_is_not_dropped_among_valid_items() {
        on_valid([Ok(1)].into_iter(), forgetful);
    }
}
