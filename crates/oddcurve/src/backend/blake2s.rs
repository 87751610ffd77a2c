//! BLAKE2s with a 32-byte output, in one lane: the `blake2` crate's, or a smaller one in assembly.

#[cfg(not(fused))]
use blake2::{Blake2s256, Digest};

#[cfg(fused)]
use super::fused::blake2s::Blake2s256;

/// A hash in progress. It is wiped on drop.
#[derive(Clone, Default)]
pub struct Blake2s(Blake2s256);

impl Blake2s {
    /// The hash of all the pieces in a row.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(fused, allow(clippy::useless_conversion))]
    pub fn hash(pieces: &[&[u8]]) -> [u8; 32] {
        let mut hasher = Self::default();
        pieces.iter().for_each(|piece| hasher.update(piece));
        hasher.0.finalize().into()
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    #[cfg_attr(fused, allow(clippy::useless_conversion))]
    #[allow(unused_mut, reason = "only the assembly's hasher ends in place")]
    pub fn finish(mut self) -> [u8; 32] {
        self.0.finalize().into()
    }
}
