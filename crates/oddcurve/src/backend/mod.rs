//! Limbs, assembly, masks and processor detection: all of the library's `unsafe` code.
//!
//! A backend computes modulo the primes 2^255 - m and knows nothing of curves. The traits in
//! [`contract`] say what it provides, and [`dispatch!`] chooses one. The prime of P-224 has a trait
//! of its own, in `p224`.

#![allow(unsafe_code)]
#![allow(missing_docs, reason = "only `hazmat` shows these items")]

#[cfg(adx)]
mod avx2;
mod bounded;
#[cfg(parallel)]
mod columns;
pub(crate) mod contract;
#[cfg(cortex_m)]
pub(crate) mod cortex_m;
mod dispatch;
pub(crate) mod divsteps;
pub(crate) mod frames;
pub(crate) mod fused;
#[cfg(parallel)]
mod ifma;
mod inverses;
mod mask;
#[cfg(feature = "p224")]
pub(crate) mod p224;
#[cfg(parallel)]
mod parallel;
#[cfg(not(cortex_m))]
mod portable;
#[cfg(parallel)]
mod quad;
mod room;
#[cfg(parallel)]
mod twice;
pub(crate) mod u256;
#[cfg(adx)]
mod x86;

#[cfg(test)]
pub(crate) mod testing;

pub(crate) use bounded::{Bounded, at, at_mut, halt};
#[cfg(parallel)]
pub(crate) use columns::Column;
pub(crate) use contract::{Arithmetic, Backend, Lanes, Modulus, Pack, Prime, Serial};
// `Portable` is the backend that runs on every processor of the target, and holds stored values.
#[cfg(cortex_m)]
pub(crate) use cortex_m::CortexM as Portable;
pub(crate) use dispatch::{Selected, dispatch};
pub(crate) use frames::{apart, overwrite, per_lane, routine};
pub(crate) use fused::{Elements, Formula, elements, formula, fused, fused_times};
#[cfg(all(parallel, test))]
pub(crate) use ifma::MODEL;
pub(crate) use inverses::invert_each;
pub(crate) use mask::{Mask, declassify};
#[cfg(parallel)]
pub(crate) use parallel::Parallel;
#[cfg(not(cortex_m))]
pub(crate) use portable::Portable;
#[cfg(parallel)]
pub(crate) use quad::{Mix, Quad};
pub(crate) use room::Room;
#[cfg(parallel)]
pub(crate) use twice::Twice;
pub(crate) use u256::{U256, Word};
