//! The library clears the stack below its entry points. This clears the frames of a binding above
//! them, through which a new key or a shared secret is moved.

use core::hint::black_box;

/// More than a binding's frames take in a release build. The residue tests in C and JavaScript fail
/// if it is too little.
const FRAMES: usize = if cfg!(target_os = "none") { 1024 } else { 2048 };

/// Runs a call that handles secrets. Its result must hold none, other than behind a pointer.
#[inline(always)]
pub fn without_residue<R>(call: impl FnOnce() -> R) -> R {
    without_residue_in::<{ FRAMES / 8 }, R>(call)
}

/// The same for a binding whose frames take up to so many 64-bit words.
#[inline(always)]
pub fn without_residue_in<const WORDS: usize, R>(call: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn below<R>(call: impl FnOnce() -> R) -> R {
        call()
    }

    #[inline(never)]
    fn clear<const WORDS: usize>() {
        #[cfg(not(target_arch = "wasm32"))]
        black_box(&mut [0u64; WORDS]);
        // There `black_box` puts a pointer above the array, and alignment would leave a gap.
        #[cfg(target_arch = "wasm32")]
        black_box(&mut [[0u8; 8]; WORDS]);
    }

    let result = below(call);
    clear::<WORDS>();
    result
}
