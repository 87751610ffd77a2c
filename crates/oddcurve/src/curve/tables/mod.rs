//! Multiples of the generators, made by `cargo xtask generate`.

#[cfg_attr(all(large_tables, not(little_ram)), path = "large/mod.rs")]
#[cfg_attr(all(large_tables, little_ram), path = "medium/mod.rs")]
#[cfg_attr(not(large_tables), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[cfg(any(parallel, feature = "alloc"))]
#[cfg_attr(not(parallel), allow(dead_code, reason = "beside `widest`, only its shape is used"))]
#[rustfmt::skip]
mod wide;

#[cfg(all(feature = "alloc", large_tables, words64))]
#[rustfmt::skip]
mod widest;

pub use generated::*;
#[cfg(feature = "alloc")]
pub use public::COMB as PUBLIC_COMB;
#[cfg(any(parallel, feature = "alloc"))]
pub use wide::COMB as WIDE_COMB;

// No lookup with a public index has to scan, so its table may outgrow the first-level cache.
#[cfg(all(feature = "alloc", not(all(large_tables, words64))))]
use wide as public;
#[cfg(all(feature = "alloc", large_tables, words64))]
use widest as public;
