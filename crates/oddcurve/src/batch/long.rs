//! Batches of public items in long chunks, which are on the heap if there is one.

use super::size_hint;
use crate::backend::{halt, in_own_frame};
use crate::curve::engine::most_singly;
use crate::curve::{LONG, Long};

/// Reads `items` a long chunk at a time, when the results of the last one have been taken.
#[inline(always)]
pub fn each<I: Iterator, O>(
    items: I,
    mut step: impl FnMut(&[I::Item]) -> Long<O>,
    mut single: impl FnMut(&I::Item) -> O,
) -> impl Iterator<Item = O> {
    let step = move |items: &[I::Item]| run(items, &mut step, &mut single);
    Each { items: items.fuse(), step, ready: Long::new().into_iter() }
}

/// [`each`] on all cores. Chunks are shorter if that keeps more cores busy.
#[cfg(feature = "rayon")]
#[inline(always)]
pub fn par_each<'a, I: Sync, O: Send>(
    items: &'a [I],
    step: impl Fn(&'a [I]) -> Long<O> + Sync,
    single: impl Fn(&'a I) -> O + Sync,
) -> alloc::vec::Vec<O> {
    use rayon::prelude::*;

    use crate::curve::CHUNK;

    if items.len() <= CHUNK {
        return run(items, step, single).into_iter().collect();
    }
    let chunks = items.len().div_ceil(LONG).next_multiple_of(rayon::current_num_threads());
    let length = items.len().div_ceil(chunks).next_multiple_of(CHUNK);
    items.par_chunks(length).flat_map_iter(|items| run(items, &step, &single)).collect()
}

#[inline(always)]
fn run<'a, I, O>(
    items: &'a [I],
    step: impl FnOnce(&'a [I]) -> Long<O>,
    single: impl FnMut(&'a I) -> O,
) -> Long<O> {
    let results = match const { LONG == 1 } || items.len() <= most_singly() {
        true => items.iter().map(single).collect(),
        // Inlined, its large frame would stay on the stack through the caller's other calls.
        false => in_own_frame(|| step(items)),
    };
    // A missing verdict would pass for success.
    if results.len() == items.len() { results } else { halt() }
}

struct Each<I, F, O> {
    items: I,
    step: F,
    ready: <Long<O> as IntoIterator>::IntoIter,
}

impl<I: Iterator, F: FnMut(&[I::Item]) -> Long<O>, O> Iterator for Each<I, F, O> {
    type Item = O;

    #[inline]
    fn next(&mut self) -> Option<O> {
        if self.ready.len() == 0 {
            let chunk: Long<_> = self.items.by_ref().take(LONG).collect();
            self.ready = (self.step)(&chunk).into_iter();
        }
        self.ready.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(&self.items, self.ready.len())
    }
}
