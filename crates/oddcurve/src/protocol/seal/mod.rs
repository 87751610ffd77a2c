//! RFC 9180, whose names and sections the comments use.
//!
//! The curve arithmetic is reached through the keys' public calls, which have guards of their own.
//! So the guards here need only cover the hashing, the cipher and the secrets on their way there.

mod aead;
pub mod batch;
mod context;
mod kdf;
mod kem;
mod key;
mod message;
mod schedule;

pub use aead::TAG_SIZE;
#[cfg(os_random)]
pub use context::sealer;
pub use context::{Opener, Sealer, opener, sealer_with_random_bytes};
pub use kdf::LONGEST_EXPORT;
pub use kem::ENC_SIZE;
pub use key::Key;
pub(crate) use key::{batch_calls, calls};
#[cfg(os_random)]
pub use message::seal;
pub use message::{OVERHEAD, Options, open, seal_with_random_bytes};

use crate::Error;

/// The first `length` bytes of the caller's buffer.
fn room(buffer: &mut [u8], length: usize) -> Result<&mut [u8], Error> {
    let too_short = Error::Length { expected: length, actual: buffer.len() };
    buffer.get_mut(..length).ok_or(too_short)
}

/// Copies as many bytes as both have. `copy_from_slice` would link a panic.
fn copy(from: &[u8], to: &mut [u8]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}
