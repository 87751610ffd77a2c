//! Multiples of the generators, made by `cargo xtask generate`.

#[cfg_attr(large_tables, path = "large/mod.rs")]
#[cfg_attr(medium_tables, path = "medium/mod.rs")]
#[cfg_attr(not(any(large_tables, medium_tables)), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[rustfmt::skip]
mod wide;

// Batches have tables of summands. Those of a server may outgrow the first-level cache.
#[cfg_attr(all(large_tables, words64), path = "server/mod.rs")]
#[cfg_attr(not(all(large_tables, words64)), path = "device/mod.rs")]
#[cfg_attr(computed_tables, allow(dead_code, reason = "the combs are computed instead"))]
#[rustfmt::skip]
mod summands;

#[cfg(all(wasm32, curve25519, not(large_tables)))]
#[allow(dead_code, reason = "only one of its tables is wanted")]
#[rustfmt::skip]
mod medium;

/// A page downloads its tables. This curve's code is short enough to leave room for more of those
/// that verification takes.
#[cfg(all(wasm32, curve25519, not(large_tables)))]
pub const EDWARDS: super::table::Tables<[crate::backend::U256; 3]> =
    super::table::Tables { odd_multiples: medium::EDWARDS.odd_multiples, ..generated::EDWARDS };

pub use generated::*;
pub use summands::{PUBLIC_COMB, WIDE_WINDOWS, WINDOWS};
pub use wide::COMB as WIDE_COMB;
