//! What the protocols need of a hash function.

use crate::backend::Blake2s;
use crate::curve::{Chunk, engine};

/// A hash in progress. It is wiped on drop.
pub trait Hasher: Clone + Default + Send + Sync {
    fn update(&mut self, bytes: &[u8]);

    /// A hasher that has taken all the pieces in a row, and can take more.
    #[inline]
    fn start(pieces: &[&[u8]]) -> Self {
        let mut hasher = Self::default();
        pieces.iter().for_each(|piece| hasher.update(piece));
        hasher
    }
}

/// A [`Hasher`] with a 32-byte output.
pub trait Hasher256: Hasher {
    fn finish(self) -> [u8; 32];

    /// The hash of all the pieces in a row.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    fn hash(pieces: &[&[u8]]) -> [u8; 32] {
        Self::start(pieces).finish()
    }

    /// [`Self::hash`] for a chunk, side by side where there are lanes.
    #[inline]
    fn hash_each<'a, const N: usize>(
        inputs: impl Iterator<Item = [&'a [u8]; N]>,
    ) -> Chunk<[u8; 32]> {
        inputs.map(|pieces| Self::hash(&pieces)).collect()
    }
}

/// All the pieces of an input, of which each suite has a number of its own.
pub trait Input: Copy {
    fn start<H: Hasher>(&self) -> H;
    fn hash<H: Hasher256>(&self) -> [u8; 32];
    fn hash_each<H: Hasher256>(inputs: impl Iterator<Item = Self>) -> Chunk<[u8; 32]>;
}

impl<const N: usize> Input for [&[u8]; N] {
    #[inline(always)]
    fn start<H: Hasher>(&self) -> H {
        H::start(self)
    }

    #[inline(always)]
    fn hash<H: Hasher256>(&self) -> [u8; 32] {
        H::hash(self)
    }

    #[inline]
    fn hash_each<H: Hasher256>(inputs: impl Iterator<Item = Self>) -> Chunk<[u8; 32]> {
        H::hash_each(inputs)
    }
}

impl Hasher for Blake2s {
    #[inline]
    fn update(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }
}

impl Hasher256 for Blake2s {
    #[inline]
    fn finish(self) -> [u8; 32] {
        self.finish()
    }

    #[inline]
    fn hash(pieces: &[&[u8]]) -> [u8; 32] {
        Self::hash(pieces)
    }

    #[inline]
    fn hash_each<'a, const N: usize>(
        inputs: impl Iterator<Item = [&'a [u8]; N]>,
    ) -> Chunk<[u8; 32]> {
        engine::blake2s_each(inputs)
    }
}
