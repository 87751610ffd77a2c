//! Limbs, assembly, masks and processor detection: all of the library's `unsafe` code.
//!
//! A backend computes modulo the primes 2^255 - m and knows nothing of curves. The traits in
//! [`contract`] say what it provides, and [`dispatch!`] chooses one.

#![allow(unsafe_code)]

mod contract;
mod dispatch;
pub(crate) mod divsteps;
mod mask;
mod portable;
mod u256;
#[cfg(adx)]
mod x86;

#[cfg(test)]
pub(crate) mod testing;

pub(crate) use contract::{Arithmetic, Backend, Lanes, Modulus, Prime, Serial, routine};
pub(crate) use dispatch::{Selected, dispatch};
pub(crate) use mask::{Mask, declassify};
pub(crate) use portable::Portable;
pub(crate) use u256::{U256, Word};
