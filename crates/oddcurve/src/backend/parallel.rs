//! What a backend with eight lanes provides beyond the common contract.

use super::{Column, Lanes, Prime, Quad};

/// Operations that only pay in lanes.
pub trait Parallel: Lanes<8, Mask = u8> {
    /// The same arithmetic on vectors of half the width, which some processors run twice as fast.
    type Quad: Quad;

    fn quad(self) -> Self::Quad;

    /// Each lane's own entry from one shared table, all of which is read.
    fn lookup_column<P: Prime>(table: &Column, index: Self::Index) -> Self::Limbs;

    /// The 32-byte BLAKE2s digests of eight inputs, each of which is given in pieces.
    fn blake2s(self, inputs: [&[&[u8]]; 8]) -> [[u8; 32]; 8];
}
