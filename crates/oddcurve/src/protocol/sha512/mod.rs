//! SHA-512: the `sha2` crate's, or in the tiny profile a loop that is a twentieth of its size.

#[cfg(any(tiny, test))]
mod compact;

#[cfg(not(tiny))]
use sha2::Digest;

use super::hash::Hasher;

/// A hash in progress. It is wiped on drop.
#[derive(Clone, Default)]
pub struct Sha512(#[cfg(tiny)] compact::Sha512, #[cfg(not(tiny))] sha2::Sha512);

impl Hasher for Sha512 {
    #[inline]
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }
}

impl Sha512 {
    /// The digest in two halves. The hasher is then spent; it is borrowed to spare a copy.
    #[inline]
    pub fn finish(&mut self) -> [[u8; 32]; 2] {
        #[cfg(tiny)]
        return self.0.finish();
        #[cfg(not(tiny))]
        {
            let mut halves = [[0; 32]; 2];
            halves.as_flattened_mut().copy_from_slice(&self.0.finalize_reset());
            halves
        }
    }

    /// The digest of `bytes`.
    #[cfg(feature = "ed25519")]
    #[cfg_attr(tiny, inline(never))]
    pub fn hash(bytes: &[u8]) -> [[u8; 32]; 2] {
        let mut hasher = Self::default();
        hasher.update(bytes);
        hasher.finish()
    }

    /// The digest of each of a chunk of inputs, which are given in pieces.
    #[cfg(feature = "ed25519")]
    #[inline]
    pub fn hash_each<'a, const N: usize>(
        inputs: impl Iterator<Item = [&'a [u8]; N]>,
    ) -> crate::curve::Chunk<[[u8; 32]; 2]> {
        crate::curve::engine::sha512_each(inputs, |pieces| Self::start(pieces).finish())
    }
}
