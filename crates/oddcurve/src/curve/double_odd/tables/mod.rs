//! Multiples of the generators, made by `cargo xtask generate`. An entry is (e, u).

#[cfg_attr(large_tables, path = "large/mod.rs")]
#[cfg_attr(not(large_tables), path = "small/mod.rs")]
#[rustfmt::skip]
mod generated;

#[cfg(any(parallel, feature = "alloc"))]
#[rustfmt::skip]
mod wide;

pub use generated::{COMB, E, S};

use crate::backend::U256;

/// One curve's tables. Each is a static of its own, so that the linker can drop those not used.
pub struct Tables {
    /// For each comb of [`COMB`] and each digit: the signed sum of the teeth's multiples of G/2.
    pub comb: &'static [[U256; 2]],
    /// The same for the combs of `wide_comb::SHAPE`.
    #[cfg(any(parallel, feature = "alloc"))]
    pub wide_comb: &'static [crate::backend::Columns],
    /// The first odd multiples of G and of 2^128 G.
    pub odd_multiples: [&'static [[U256; 2]]; 2],
}
