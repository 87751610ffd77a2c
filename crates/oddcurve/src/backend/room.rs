//! Private copies of bytes that someone else could change, on the stack.

use core::hint::black_box;
use core::mem::{MaybeUninit, take};

/// Uninitialised bytes, from which copies are cut.
pub struct Room<'a>(&'a mut [MaybeUninit<u8>]);

impl<'a> Room<'a> {
    #[inline(always)]
    pub fn new(space: &'a mut [MaybeUninit<u8>]) -> Self {
        Self(space)
    }

    /// A copy of `bytes`, if it fits.
    #[inline]
    pub fn copy(&mut self, bytes: &[u8]) -> Option<&'a [u8]> {
        if bytes.is_empty() {
            return Some(&[]);
        }
        let (copy, rest) = take(&mut self.0).split_at_mut_checked(bytes.len())?;
        self.0 = rest;
        let start = copy.as_mut_ptr().cast::<u8>();
        // SAFETY: `copy` has as many bytes as `bytes`, is borrowed for 'a, and is now initialised.
        let copy = unsafe {
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            core::slice::from_raw_parts_mut(start, bytes.len())
        };
        // The compiler holds that `bytes` cannot change, and would be free to read them in place of
        // the copy. After this, it must assume that the copy has been written to.
        Some(black_box(copy))
    }
}
