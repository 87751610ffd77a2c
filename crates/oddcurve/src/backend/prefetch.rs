//! Asking for public data before it is needed.

/// Starts to bring `value` into the caches. Its address must be public.
#[inline(always)]
#[allow(unused_variables, reason = "other processors take no hint")]
pub fn prefetch<T>(value: &T) {
    #[cfg(x86_64)]
    for offset in (0..size_of::<T>()).step_by(64) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = core::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: the build has SSE, and a hint neither reads nor writes.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}
