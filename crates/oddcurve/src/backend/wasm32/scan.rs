//! Table lookups in WebAssembly's vectors, which a build has with `-C target-feature=+simd128`.

use core::arch::wasm32::{i32x4, i32x4_add, i32x4_eq, i32x4_splat, v128, v128_and, v128_or};
use core::mem::MaybeUninit;

use super::limbs::limbs;

/// Reads the whole table and keeps `table[index]`, or zeros if there is no such entry.
///
/// # Safety
///
/// `T` must consist of integers, with no padding.
#[inline(never)]
pub unsafe fn scan<T>(table: &[T], index: u8) -> T {
    /// If the optimiser knew that a mask's lanes are all alike, it could make a branch of it.
    static ZERO: v128 = i32x4(0, 0, 0, 0);

    const { assert!(size_of::<T>().is_multiple_of(16)) };
    let vectors = size_of::<T>() / 16;
    // So many are gathered in one pass over the table, and stay in registers.
    let width = const {
        let mut width = 6;
        while !(size_of::<T>() / 16).is_multiple_of(width) {
            width -= 1;
        }
        width
    };
    let mut result = MaybeUninit::<T>::uninit();
    for start in (0..vectors).step_by(width) {
        // SAFETY: it is a reference.
        let mut position = unsafe { core::ptr::read_volatile(&ZERO) };
        let mut found = [i32x4_splat(0); 6];
        for entry in table {
            let wanted = i32x4_eq(position, i32x4_splat(index.into()));
            position = i32x4_add(position, i32x4_splat(1));
            limbs!(|i| if i < width {
                // SAFETY: `start + i` is below `vectors`, and all of an entry is initialised.
                let part = unsafe { (&raw const *entry).cast::<v128>().add(start + i).read_unaligned() };
                found[i] = v128_or(found[i], v128_and(part, wanted));
            }, for 0 1 2 3 4 5);
        }
        limbs!(|i| if i < width {
            // SAFETY: `start + i` is below `vectors`.
            unsafe { result.as_mut_ptr().cast::<v128>().add(start + i).write_unaligned(found[i]) };
        }, for 0 1 2 3 4 5);
    }
    // SAFETY: every vector was written, and any bits make valid integers.
    unsafe { result.assume_init() }
}
