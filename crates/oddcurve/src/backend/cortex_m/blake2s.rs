//! BLAKE2s (RFC 7693) around a compression function that is a fifth the size of the compiler's.

use zeroize::Zeroize;

use crate::backend::U256;

/// The initial vector, combined with the parameters: no key, and 32 bytes of output.
const START: [u32; 8] = [
    0x6b08e647, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

#[derive(Clone)]
#[repr(C, align(4))]
struct Block([u8; 64]);

unsafe extern "C" {
    safe fn oddcurve_blake2s_compress(state: &mut U256, block: &Block, length: u64, last: u32);
}

/// A hash in progress. It is wiped on drop.
#[derive(Clone)]
pub struct Blake2s256 {
    state: U256,
    /// The input not yet compressed. A full block waits, since it may be the last.
    block: Block,
    length: u64,
}

impl Default for Blake2s256 {
    fn default() -> Self {
        Self { state: U256(START), block: Block([0; 64]), length: 0 }
    }
}

impl Blake2s256 {
    #[inline(never)]
    pub fn update(&mut self, bytes: &[u8]) {
        let mut rest = bytes;
        while !rest.is_empty() {
            let used = self.length as usize % 64;
            if used == 0 && self.length != 0 {
                oddcurve_blake2s_compress(&mut self.state, &self.block, self.length, 0);
            }
            let (taken, left) = rest.split_at(rest.len().min(64 - used));
            self.block.0[used..][..taken.len()].copy_from_slice(taken);
            (self.length, rest) = (self.length.wrapping_add(taken.len() as u64), left);
        }
    }

    #[inline]
    pub fn finalize(mut self) -> [u8; 32] {
        let used = self.length as usize % 64;
        if used != 0 {
            self.block.0[used..].fill(0);
        }
        oddcurve_blake2s_compress(&mut self.state, &self.block, self.length, !0);
        self.state.to_le_bytes()
    }
}

impl Drop for Blake2s256 {
    #[inline(never)]
    fn drop(&mut self) {
        self.state.zeroize();
        self.block.0.zeroize();
    }
}
