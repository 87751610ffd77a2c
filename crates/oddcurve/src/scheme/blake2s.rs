//! BLAKE2s with a 32-byte output, over inputs that come in pieces.

use blake2::{Blake2s256, Digest};

/// The concatenation of some byte strings.
#[derive(Clone, Copy)]
pub struct Input<'a, const PIECES: usize>(pub [&'a [u8]; PIECES]);

impl<const PIECES: usize> Input<'_, PIECES> {
    pub fn hash(&self) -> [u8; 32] {
        self.start().finish()
    }

    /// A hasher that has taken this input and can take more.
    pub fn start(&self) -> Hasher {
        let mut hasher = Hasher::default();
        self.0.iter().for_each(|piece| hasher.update(piece));
        hasher
    }
}

/// A hash in progress. It is wiped on drop.
#[derive(Clone, Default)]
pub struct Hasher(Blake2s256);

impl Hasher {
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn finish(self) -> [u8; 32] {
        self.0.finalize().into()
    }
}
