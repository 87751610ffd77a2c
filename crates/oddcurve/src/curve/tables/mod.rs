//! Multiples of the generators, made by `cargo xtask generate`.

#[cfg_attr(large_tables, path = "large/mod.rs")]
#[cfg_attr(not(large_tables), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[cfg(any(parallel, feature = "alloc"))]
#[rustfmt::skip]
mod wide;

pub use generated::*;
