//! What the schemes need of a hash function.

use super::blake2s;
use crate::curve::Chunk;

/// A hash in progress. It is wiped on drop.
pub trait Hasher: Clone + Default + Send + Sync {
    fn update(&mut self, bytes: &[u8]);
}

/// A [`Hasher`] with a 32-byte output.
pub trait Hasher256: Hasher {
    fn finish(self) -> [u8; 32];
}

/// All the pieces of an input to the hash function `H`.
pub trait Hashed<H: Hasher256>: Copy {
    /// A hasher that has taken this input and can take more.
    fn start(&self) -> H;

    fn hash(&self) -> [u8; 32] {
        self.start().finish()
    }

    fn hash_each(inputs: impl Iterator<Item = Self>) -> Chunk<[u8; 32]> {
        inputs.map(|input| input.hash()).collect()
    }
}

impl Hasher for blake2s::Hasher {
    #[inline]
    fn update(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }
}

impl Hasher256 for blake2s::Hasher {
    #[inline]
    fn finish(self) -> [u8; 32] {
        self.finish()
    }
}

impl<const PIECES: usize> Hashed<blake2s::Hasher> for blake2s::Input<'_, PIECES> {
    #[inline]
    fn start(&self) -> blake2s::Hasher {
        self.start()
    }

    #[inline]
    fn hash(&self) -> [u8; 32] {
        self.hash()
    }

    fn hash_each(inputs: impl Iterator<Item = Self>) -> Chunk<[u8; 32]> {
        blake2s::hash_each(inputs)
    }
}

#[cfg(feature = "ed25519")]
impl Hasher for sha2::Sha512 {
    fn update(&mut self, bytes: &[u8]) {
        sha2::Digest::update(self, bytes);
    }
}
