//! The unit of batch work.

use core::array::from_fn;

use crate::backend::{Bounded, halt};
use crate::profile::PROFILE;

/// How many items share one inversion.
pub const CHUNK: usize = PROFILE.chunk;

pub type Chunk<T> = Bounded<T, CHUNK>;

/// `items` in groups of `N`. Spare lanes of the last group repeat its last item.
#[inline(always)]
pub fn groups<T, const N: usize>(items: &[T]) -> impl Iterator<Item = [&T; N]> {
    items.chunks(N).map(|group| {
        let last = group.last().unwrap_or_else(|| halt());
        from_fn(|lane| group.get(lane).unwrap_or(last))
    })
}

/// Maps up to [`CHUNK`] items, `N` at a time.
#[inline(always)]
pub fn in_lanes<I, O: Copy, const N: usize>(
    items: &[I],
    mut step: impl FnMut([&I; N]) -> [O; N],
) -> Chunk<O> {
    let mut results = Chunk::new();
    for group in groups(items) {
        results.extend(step(group).iter().copied().take(items.len() - results.len()));
    }
    results
}
