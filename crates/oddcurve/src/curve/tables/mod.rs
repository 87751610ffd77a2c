//! Multiples of the generators, made by `cargo xtask generate`.

#[cfg_attr(large_tables, path = "large/mod.rs")]
#[cfg_attr(medium_tables, path = "medium/mod.rs")]
#[cfg_attr(not(any(large_tables, medium_tables)), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[rustfmt::skip]
mod wide;

// No lookup with a public index has to scan, so its table may outgrow the first-level cache.
#[cfg(all(feature = "alloc", large_tables, words64))]
#[path = "widest/mod.rs"]
#[rustfmt::skip]
mod public;
#[cfg(all(feature = "alloc", not(all(large_tables, words64))))]
use wide as public;

pub use generated::*;
#[cfg(feature = "alloc")]
pub use public::COMB as PUBLIC_COMB;
pub use wide::COMB as WIDE_COMB;
