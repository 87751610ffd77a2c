//! The encodings of edwards25519, on the machine at hand. Each takes a square root.

use crate::backend::{Machine, Powers, dispatch};
#[cfg(feature = "ed25519")]
use crate::curve::edwards::{
    Affine,
    encoding::{self, Compressed},
};
use crate::curve::{Chunk, in_lanes};
#[cfg(feature = "ristretto255")]
use crate::{
    backend::Mask,
    curve::edwards::{
        Stored,
        ristretto::{self, Coordinate},
    },
};

/// Defines a function for one item and one for a chunk, from a formula that takes any lanes.
macro_rules! one_and_each {
    ($(#[$condition:meta] $one:ident, $each:ident: $input:ty => $output:ty = $formula:path;)*) => {$(
        #[$condition]
        pub fn $one(item: &$input) -> $output {
            let [result] = dispatch!(|machine| $formula(machine.single(), [item]));
            result
        }

        #[$condition]
        #[inline]
        pub fn $each(items: &[$input]) -> Chunk<$output> {
            dispatch!(|machine| in_lanes(items, |items| $formula(machine.chains().for_powers(), items)))
        }
    )*};
}

one_and_each! {
    #[cfg(feature = "ed25519")]
    decode_vartime, decode_each_vartime: Compressed => Option<Affine> = encoding::decode_vartime;
    #[cfg(feature = "ristretto255")]
    decode_ristretto, decode_ristretto_each: Coordinate => (Stored, Mask) = ristretto::decode;
    #[cfg(feature = "ristretto255")]
    encode_ristretto, encode_ristretto_each: Stored => [u8; 32] = ristretto::encode;
    #[cfg(feature = "ristretto255")]
    derive_ristretto, derive_ristretto_each: [u8; 64] => Stored = ristretto::derive;
}
