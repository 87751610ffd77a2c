//! Lists and indices whose bounds hold by construction, in forms that link no panic into firmware.
//!
//! A compiler that optimises for size cannot prove these bounds. They are checked all the same, and
//! a broken one stops the program: it never wraps an index or drops an item.

use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

/// Stops at a bound that a fault in this library has broken. No input can lead here.
///
/// On bare metal it is an undefined instruction, so that firmware links no panic handler.
#[cold]
#[cfg_attr(bare_metal, inline(always))]
#[cfg_attr(not(bare_metal), track_caller)]
#[allow(unreachable_code)]
pub fn halt() -> ! {
    // SAFETY: the instruction raises a fault, and a handler that returns meets it again.
    #[cfg(all(bare_metal, target_arch = "arm"))]
    unsafe {
        core::arch::asm!("udf #254", options(noreturn, nomem, nostack))
    }
    // SAFETY: likewise.
    #[cfg(all(bare_metal, any(target_arch = "riscv32", target_arch = "riscv64")))]
    unsafe {
        core::arch::asm!("unimp", options(noreturn, nomem, nostack))
    }
    panic!("oddcurve broke one of its own bounds")
}

/// `items[index]`, for an index that is public and in range.
#[inline(always)]
pub fn at<T>(items: &[T], index: usize) -> &T {
    match items.get(index) {
        Some(item) => item,
        None => halt(),
    }
}

/// [`at`], to write to.
#[inline(always)]
pub fn at_mut<T>(items: &mut [T], index: usize) -> &mut T {
    match items.get_mut(index) {
        Some(item) => item,
        None => halt(),
    }
}

/// A list of at most `N` items, which halts if it is given more.
#[derive(Clone)]
pub struct Bounded<T, const N: usize>(ArrayVec<T, N>);

impl<T, const N: usize> Bounded<T, N> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(ArrayVec::new_const())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.0.try_push(item).is_err() {
            halt();
        }
    }

    /// Moves the items out, where `into_iter` would first copy the whole list.
    #[inline(always)]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.0.drain(..)
    }
}

impl<T, const N: usize> Default for Bounded<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> Deref for Bounded<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Bounded<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T, const N: usize> Extend<T> for Bounded<T, N> {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<T, const N: usize> FromIterator<T> for Bounded<T, N> {
    /// Inlined, so that the list is built in its place and not copied there.
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T, const N: usize> IntoIterator for Bounded<T, N> {
    type Item = T;
    type IntoIter = arrayvec::IntoIter<T, N>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Bounded<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
