//! Limbs, assembly, masks and processor detection: all of the library's `unsafe` code.
//!
//! A backend computes modulo the primes 2^255 - m and knows nothing of curves. The traits in
//! [`contract`] say what it provides, and [`dispatch!`] chooses one.

#![allow(unsafe_code)]

#[cfg(any(parallel, feature = "alloc"))]
mod columns;
mod contract;
mod dispatch;
pub(crate) mod divsteps;
#[cfg(parallel)]
mod ifma;
mod inverses;
mod mask;
#[cfg(parallel)]
mod parallel;
mod portable;
mod u256;
#[cfg(adx)]
mod x86;

#[cfg(test)]
pub(crate) mod testing;

#[cfg(any(parallel, feature = "alloc"))]
pub(crate) use columns::Column;
pub(crate) use contract::{Arithmetic, Backend, Lanes, Modulus, Prime, Serial, routine};
pub(crate) use dispatch::{Selected, dispatch};
#[cfg(all(parallel, test))]
pub(crate) use ifma::MODEL;
pub(crate) use inverses::invert_each;
pub(crate) use mask::{Mask, declassify};
#[cfg(parallel)]
pub(crate) use parallel::{Mix, Parallel};
pub(crate) use portable::Portable;
pub(crate) use u256::{U256, Word};
