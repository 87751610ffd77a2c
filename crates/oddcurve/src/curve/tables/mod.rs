//! Multiples of the generators, made by `cargo xtask generate`.

#[cfg_attr(all(large_tables, not(little_ram)), path = "large/mod.rs")]
#[cfg_attr(all(large_tables, little_ram), path = "medium/mod.rs")]
#[cfg_attr(not(large_tables), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[cfg(any(parallel, feature = "alloc"))]
#[rustfmt::skip]
mod wide;

pub use generated::*;
