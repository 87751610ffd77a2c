//! The unit of batch work.

use core::array::from_fn;

use crate::backend::{Bounded, halt};
use crate::profile::PROFILE;

/// How many items share one inversion.
pub const CHUNK: usize = PROFILE.chunk;

pub type Chunk<T> = Bounded<T, CHUNK>;

/// How many public items a call takes at once if it gains from more than [`CHUNK`].
pub const LONG: usize = if cfg!(heap) { PROFILE.long_chunk } else { CHUNK };

/// At most [`LONG`] items.
#[cfg(all(heap, not(tiny)))]
pub type Long<T> = alloc::vec::Vec<T>;
#[cfg(not(all(heap, not(tiny))))]
pub type Long<T> = Bounded<T, LONG>;

/// An empty list that will hold so many items.
#[inline(always)]
#[allow(unused_variables, reason = "a list on the stack has one size")]
pub fn long_for<T>(items: usize) -> Long<T> {
    #[cfg(all(heap, not(tiny)))]
    return Long::with_capacity(items);
    #[cfg(not(all(heap, not(tiny))))]
    Long::new()
}

/// Splits off the last few items, if `N` lanes would take longer over them than single calls.
#[inline(always)]
pub fn lanes_and_rest<T, const N: usize>(items: &[T]) -> (&[T], &[T]) {
    let rest = items.len() % N;
    items.split_at(items.len() - if rest <= N / 2 { rest } else { 0 })
}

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

/// [`in_lanes`], for a step whose last few items are better off with `single`.
#[inline(always)]
pub fn in_lanes_or_singly<I, O: Copy, const N: usize>(
    items: &[I],
    step: impl FnMut([&I; N]) -> [O; N],
    single: impl FnMut(&I) -> O,
) -> Chunk<O> {
    let (full, rest) = lanes_and_rest::<I, N>(items);
    let mut results = in_lanes(full, step);
    results.extend(rest.iter().map(single));
    results
}
