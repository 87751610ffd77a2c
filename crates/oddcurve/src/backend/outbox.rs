//! Ways for the results of a batch to reach the caller, and leave no copy where they passed.

use core::mem::MaybeUninit;
use core::ops::Range;

/// Values that wait to be taken. The place of each is cleared when it goes.
pub struct Outbox<T, const N: usize> {
    slots: [MaybeUninit<T>; N],
    /// The slots that hold a value.
    waiting: Range<usize>,
}

impl<T, const N: usize> Outbox<T, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { slots: [const { MaybeUninit::uninit() }; N], waiting: 0..0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Takes the place of any results that still wait. It reads at most `N`.
    #[inline(always)]
    pub fn fill(&mut self, results: impl Iterator<Item = T>) {
        self.clear();
        self.waiting = 0..move_into(&mut self.slots, results);
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<T> {
        let slot = super::at_mut(&mut self.slots, self.waiting.next()?);
        // SAFETY: the slot held a value, and no longer counts as holding one.
        let value = unsafe { slot.assume_init_read() };
        *slot = MaybeUninit::zeroed();
        zeroize::optimization_barrier(slot);
        Some(value)
    }

    #[inline(always)]
    fn clear(&mut self) {
        for index in self.waiting.by_ref() {
            let slot = super::at_mut(&mut self.slots, index);
            // SAFETY: as in `take`.
            unsafe { slot.assume_init_drop() };
            *slot = MaybeUninit::zeroed();
            zeroize::optimization_barrier(slot);
        }
    }
}

impl<T, const N: usize> Drop for Outbox<T, N> {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
}

/// Returns how many of the first slots now hold a value.
#[inline(always)]
fn move_into<T>(slots: &mut [MaybeUninit<T>], values: impl IntoIterator<Item = T>) -> usize {
    slots.iter_mut().zip(values).map(|(slot, value)| _ = slot.write(value)).count()
}

/// Runs `step` on each `N` items, guarded and on all cores. It must give one result for each item.
/// They go straight to their places, where rayon's `collect` would free unwiped buffers.
#[cfg(feature = "rayon")]
pub fn collect_in_parallel<'a, I: Sync, O: Send, const N: usize, const A: usize, const B: usize>(
    depth: super::Depth<A, B>,
    items: &'a [I],
    step: impl Fn(&'a [I]) -> super::Bounded<O, N> + Sync,
) -> alloc::vec::Vec<O> {
    use rayon::prelude::*;

    let mut results = alloc::vec::Vec::with_capacity(items.len());
    let slots = &mut results.spare_capacity_mut()[..items.len()];
    slots.par_chunks_mut(N).zip(items.par_chunks(N)).for_each(|(slots, items)| {
        assert_eq!(super::guarded(depth, || move_into(slots, step(items).drain())), items.len());
    });
    // SAFETY: every slot has been written, or a panic has left this function.
    unsafe { results.set_len(items.len()) };
    results
}
