//! Batches in chunks on the stack, under a guard.
//!
//! A chunk has fixed costs: its guard, and lanes that take as long empty as full. So the last few
//! items of a batch, or all of a very short one, go to the single call.

use super::{one_each, size_hint};
use crate::backend::{Depth, Outbox, guarded, in_own_frame};
use crate::curve::engine::{MOST_SINGLY, most_singly};
use crate::curve::{CHUNK, Chunk};
use crate::profile::depth::SMALL_STEP;

/// Reads `items` a chunk at a time, when the results of the last chunk have been taken.
#[inline(always)]
pub fn each<I: Iterator, O, const A: usize, const B: usize>(
    depth: Depth<A, B>,
    items: I,
    step: impl FnMut(&[I::Item]) -> Chunk<O>,
    single: impl FnMut(&I::Item) -> O,
) -> impl Iterator<Item = O> {
    Each { depth, items: items.fuse(), step, single, ahead: Outbox::new(), ready: Outbox::new() }
}

/// [`each`] on all cores.
#[cfg(feature = "rayon")]
#[inline(always)]
pub fn par_each<'a, I: Sync, O: Send, const A: usize, const B: usize>(
    depth: Depth<A, B>,
    items: &'a [I],
    step: impl Fn(&'a [I]) -> Chunk<O> + Sync,
    single: impl Fn(&'a I) -> O,
) -> alloc::vec::Vec<O> {
    match items.len() <= most_singly() {
        true => items.iter().map(single).collect(),
        false => crate::backend::collect_in_parallel(depth, items, step),
    }
}

struct Each<I: Iterator, F, S, O, const A: usize, const B: usize> {
    depth: Depth<A, B>,
    items: I,
    step: F,
    single: S,
    /// Items that were read to see whether there are enough for a chunk.
    ahead: Outbox<I::Item, { MOST_SINGLY + 1 }>,
    ready: Outbox<O, CHUNK>,
}

impl<I, F, S, O, const A: usize, const B: usize> Iterator for Each<I, F, S, O, A, B>
where
    I: Iterator,
    F: FnMut(&[I::Item]) -> Chunk<O>,
    S: FnMut(&I::Item) -> O,
{
    type Item = O;

    /// Inlined, so that a result passes through no frame but the caller's.
    #[inline(always)]
    fn next(&mut self) -> Option<O> {
        if const { CHUNK == 1 } {
            let item = self.items.next()?;
            if const { align_of::<O>() > 1 } {
                return Some((self.single)(&item));
            }
            // Bytes follow the tag unaligned, and copying them there leaves some in a frame.
            let result = (self.single)(&item);
            return guarded(SMALL_STEP, || Some(result));
        }
        if self.ready.len() == 0 {
            let few = most_singly();
            if self.ahead.len() == 0 {
                self.ahead.fill(self.items.by_ref().take(few + 1));
            }
            if self.ahead.len() <= few {
                return self.ahead.take().map(|item| (self.single)(&item));
            }
            let depth = self.depth;
            let refill = || {
                let items = core::iter::from_fn(|| self.ahead.take()).chain(&mut self.items);
                let chunk: Chunk<_> = items.take(CHUNK).collect();
                self.ready.fill(one_each(&chunk, &mut (self.step)(&chunk)).drain());
            };
            // Public items have no guard, but their large frame must not merge with the caller's.
            if const { A > 0 } { guarded(depth, refill) } else { in_own_frame(refill) }
        }
        self.ready.take()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(&self.items, self.ahead.len() + self.ready.len())
    }
}
