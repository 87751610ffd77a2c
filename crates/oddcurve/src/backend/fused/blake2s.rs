//! BLAKE2s (RFC 7693) around a compression function that is a fifth the size of the compiler's.

use super::link::symbol;
use crate::backend::U256;

/// The initial vector, combined with the parameters: no key, and 32 bytes of output.
const START: [u32; 8] = [
    0x6b08e647, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

unsafe extern "C" {
    #[link_name = symbol!(oddcurve_blake2s_compress)]
    safe fn oddcurve_blake2s_compress(
        state: &mut U256,
        block: &[u32; 16],
        low: u32,
        high: u32,
        last: u32,
    );
}

/// A hash in progress. It is wiped on drop.
#[derive(Clone)]
pub struct Blake2s256 {
    state: U256,
    /// The input not yet compressed, then zeros. A full block waits, since it may be the last.
    block: [u32; 16],
    /// The low and high words of the number of bytes taken.
    length: [u32; 2],
}

impl Default for Blake2s256 {
    fn default() -> Self {
        Self { state: U256(START), block: [0; 16], length: [0; 2] }
    }
}

impl Blake2s256 {
    #[inline(never)]
    pub fn update(&mut self, bytes: &[u8]) {
        let mut rest = bytes;
        while !rest.is_empty() {
            let [low, high] = self.length;
            let used = low as usize % 64;
            if used == 0 && low | high != 0 {
                oddcurve_blake2s_compress(&mut self.state, &self.block, low, high, 0);
                self.block = [0; 16];
            }
            let (taken, left) = rest.split_at(rest.len().min(64 - used));
            // SAFETY: any bytes make words, and the target is little-endian.
            let block = unsafe { &mut *(&raw mut self.block).cast::<[u8; 64]>() };
            block[used..][..taken.len()].copy_from_slice(taken);
            let (low, carry) = low.overflowing_add(taken.len() as u32);
            (self.length, rest) = ([low, high.wrapping_add(carry.into())], left);
        }
    }

    /// Ends the hash. It takes a reference, since a move would copy the state.
    #[inline]
    pub fn finalize(&mut self) -> [u8; 32] {
        let [low, high] = self.length;
        oddcurve_blake2s_compress(&mut self.state, &self.block, low, high, !0);
        self.state.to_le_bytes()
    }
}

impl Drop for Blake2s256 {
    #[inline(never)]
    fn drop(&mut self) {
        // Several times faster than a volatile store for each word.
        (self.state, self.block) = (U256::ZERO, [0; 16]);
        zeroize::optimization_barrier(self);
    }
}
