//! What only the main entry point has room for.

pub mod batch;
mod convert;
pub mod groups;
pub mod identities;
mod lines;
mod prepared;
pub mod seal;
mod settings;
pub mod signing;
mod streams;
pub mod verifying;

use alloc::vec;
use alloc::vec::Vec;

pub use settings::Settings;

use crate::Result;

/// The part of a new buffer that `fill` writes. The allocator wipes the rest.
fn filled(
    room: usize,
    fill: &mut dyn FnMut(&mut [u8]) -> oddcurve_facade::Result<usize>,
) -> Result<Vec<u8>> {
    oddcurve_facade::without_residue(|| {
        let mut buffer = vec![0; room];
        let length = fill(&mut buffer)?;
        buffer.truncate(length);
        Ok(buffer)
    })
}

/// `without_residue` for a batch or a sum, whose frames above the library's guard hold a chunk.
fn without_deep_residue<R>(call: impl FnOnce() -> R) -> R {
    /// Twice what those frames take. `tests/secrets.test.js` fails if it is too little.
    #[inline(never)]
    fn clear() {
        core::hint::black_box(&mut [0u8; 32 << 10]);
    }

    let result = oddcurve_facade::without_residue(call);
    clear();
    result
}
