//! Point formulas, recoding, multiplication and tables. Nothing here knows of hashes or keys.

mod chunk;
pub(crate) mod double_odd;
#[cfg(curve25519)]
#[cfg_attr(
    not(any(feature = "ed25519", feature = "ristretto255")),
    allow(dead_code, reason = "X25519 needs only multiples of the base point")
)]
pub(crate) mod edwards;
mod endomorphism;
pub(crate) mod engine;
#[cfg(any(feature = "do255", feature = "ed25519"))]
pub(crate) mod lattice;
mod law;
pub(crate) mod model;
#[cfg(feature = "x25519")]
pub(crate) mod montgomery;
mod mul;
#[cfg(feature = "p224")]
pub(crate) mod p224;
#[cfg(all(feature = "hazmat", feature = "p224", feature = "x25519"))]
pub(crate) mod recital;
mod recode;
mod spread;
mod table;
mod tables;

#[cfg(test)]
mod tests;

#[cfg(feature = "alloc")]
pub(crate) use chunk::long_for;
pub(crate) use chunk::{CHUNK, Chunk, LONG, Long, in_lanes, in_lanes_or_singly};
