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
#[rustfmt::skip]
mod summands;

pub use generated::*;
#[cfg(feature = "alloc")]
pub use summands::PUBLIC_COMB;
pub use summands::WINDOWS;
pub use wide::COMB as WIDE_COMB;
