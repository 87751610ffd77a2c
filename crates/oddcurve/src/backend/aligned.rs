//! Lists on the heap that start at a cache line, so that rows of a table straddle few.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Deref;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line(#[allow(dead_code, reason = "it is read as items")] [u8; 64]);

#[derive(Clone)]
pub struct Aligned<T: Copy> {
    /// They start with `length` items.
    lines: Vec<MaybeUninit<Line>>,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Copy> Aligned<T> {
    pub fn with_capacity(items: usize) -> Self {
        const { assert!(align_of::<T>() <= align_of::<Line>()) };
        let mut list = Self { lines: Vec::new(), length: 0, items: PhantomData };
        list.make_room(items);
        list
    }

    #[cold]
    fn make_room(&mut self, items: usize) {
        let lines = items.saturating_mul(size_of::<T>()).div_ceil(size_of::<Line>());
        self.lines.resize(lines, MaybeUninit::uninit());
    }

    #[inline(always)]
    pub fn extend(&mut self, items: &[T]) {
        let length = self.length + items.len();
        if length.saturating_mul(size_of::<T>()) > size_of_val(&self.lines[..]) {
            self.make_room(length.saturating_mul(2));
        }
        let start = self.lines.as_mut_ptr().cast::<T>();
        // SAFETY: the lines are aligned for items, and have room for `length` of them.
        unsafe { start.add(self.length).copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        self.length = length;
    }

    #[cfg(all(heap, not(tiny)))]
    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { core::slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), self.length) }
    }
}

impl<T: Copy> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `extend` has written so many items, and copies of lines keep all of their bytes.
        unsafe { core::slice::from_raw_parts(self.lines.as_ptr().cast(), self.length) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_start_at_a_line_and_survive_growth_and_cloning() {
        let items: Vec<[u64; 12]> = (0..50).map(|i| [i; 12]).collect();
        let mut list = Aligned::with_capacity(1);
        items.chunks(3).for_each(|items| list.extend(items));
        for list in [list.clone(), list] {
            assert_eq!((list.as_ptr().addr() % 64, &list[..]), (0, &items[..]));
        }
    }
}
