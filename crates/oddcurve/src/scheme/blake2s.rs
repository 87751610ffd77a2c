//! BLAKE2s with a 32-byte output, over inputs that come in pieces.

#[cfg(not(cortex_m))]
use blake2::{Blake2s256, Digest};

#[cfg(cortex_m)]
use crate::backend::cortex_m::Blake2s256;
use crate::backend::dispatch;
use crate::curve::Chunk;
#[cfg(parallel)]
use crate::{backend::Parallel, curve::in_lanes};

/// The concatenation of some byte strings.
#[derive(Clone, Copy)]
pub struct Input<'a, const PIECES: usize>(pub [&'a [u8]; PIECES]);

impl<const PIECES: usize> Input<'_, PIECES> {
    pub fn hash(&self) -> [u8; 32] {
        hash(&self.0)
    }

    /// A hasher that has taken this input and can take more.
    pub fn start(&self) -> Hasher {
        let mut hasher = Hasher::default();
        self.0.iter().for_each(|piece| hasher.update(piece));
        hasher
    }
}

#[cfg_attr(little_ram, inline(never))]
#[cfg_attr(not(little_ram), inline)]
fn hash(pieces: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Hasher::default();
    pieces.iter().for_each(|piece| hasher.update(piece));
    hasher.finish()
}

/// The hashes of a chunk of inputs, side by side where there are lanes.
pub fn hash_each<'a, const PIECES: usize>(
    inputs: impl Iterator<Item = Input<'a, PIECES>>,
) -> Chunk<[u8; 32]> {
    dispatch!(|_serial| inputs.map(|input| input.hash()).collect(), |parallel| in_lanes(
        &inputs.collect::<Chunk<_>>(),
        |inputs| { parallel.blake2s(inputs.map(|input| &input.0[..])) }
    ),)
}

/// A hash in progress. It is wiped on drop.
#[derive(Clone, Default)]
pub struct Hasher(Blake2s256);

impl Hasher {
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    #[cfg_attr(cortex_m, allow(clippy::useless_conversion))]
    pub fn finish(self) -> [u8; 32] {
        self.0.finalize().into()
    }
}
