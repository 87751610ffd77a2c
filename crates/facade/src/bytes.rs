//! Byte strings without a heap.

use core::ops::Deref;

use zeroize::Zeroize;

use crate::Result;

/// A key, a signature or a shared secret on its way to the caller. It is wiped on drop.
pub struct Bytes {
    buffer: [u8; 96],
    len: usize,
}

impl Bytes {
    /// Panics if there are more bytes than in the longest signature.
    pub fn new(bytes: &[u8]) -> Self {
        let mut new = Self { buffer: [0; 96], len: bytes.len() };
        new.buffer[..bytes.len()].copy_from_slice(bytes);
        new
    }

    /// Wipes the original.
    pub fn secret<const N: usize>(mut bytes: [u8; N]) -> Self {
        let new = Self::new(&bytes);
        bytes.zeroize();
        new
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        self.buffer.zeroize();
    }
}

/// `bytes` as an array, if it has the right length.
pub fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    let length = oddcurve::Error::Length { expected: N, actual: bytes.len() };
    bytes.try_into().map_err(|_| length.into())
}
