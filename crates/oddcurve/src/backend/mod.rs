//! Limbs, assembly, masks and processor detection: all of the library's `unsafe` code.
//!
//! A backend computes modulo the primes 2^255 - m and knows nothing of curves. [`contract`] says
//! what one provides, a [`Machine`] gives each of its roles a backend, and [`dispatch!`] chooses the
//! machine. The prime of P-224 has a trait of its own, in `p224`. [`safety`] says why it is sound.

#![allow(unsafe_code)]
#![allow(missing_docs, reason = "only `hazmat` shows these items")]

#[cfg(aarch64)]
mod aarch64;
#[cfg(feature = "alloc")]
mod aligned;
mod blake2s;
mod bounded;
mod columns;
pub(crate) mod contract;
pub(crate) mod dispatch;
pub(crate) mod divsteps;
mod entry;
pub(crate) mod frames;
pub(crate) mod fused;
mod inverses;
#[cfg_attr(not(lanes), allow(dead_code, reason = "no machine of this build has these lanes"))]
mod lanes;
mod machine;
mod mask;
mod outbox;
#[cfg(feature = "p224")]
pub(crate) mod p224;
#[cfg(not(fused))]
mod portable;
mod prefetch;
mod reader;
mod room;
mod safety;
#[cfg(any(
    test,
    all(tiny, any(feature = "ed25519", feature = "ristretto255")),
    all(lanes, feature = "ed25519")
))]
pub(crate) mod sha512;
pub(crate) mod u256;
#[cfg(any(oddcurve_valgrind, feature = "hazmat"))]
pub(crate) mod valgrind;
#[cfg(any(wasm32, test))]
mod wasm32;
#[cfg(adx)]
mod x86_64;

#[cfg(test)]
pub(crate) mod testing;

#[cfg(feature = "alloc")]
pub(crate) use aligned::Aligned;
pub(crate) use blake2s::Blake2s;
pub(crate) use bounded::{Bounded, at, at_mut, halt};
pub(crate) use columns::Column;
pub(crate) use contract::{Arithmetic, Backend, Lanes, Modulus, Pack, Prime, Serial};
pub(crate) use dispatch::dispatch;
pub(crate) use entry::{Depth, calling_out, guarded};
pub(crate) use frames::{apart, in_own_frame, overwrite, per_lane, routine};
// `Portable` is the backend that runs on every processor of the target, and holds stored values.
#[cfg(fused)]
pub(crate) use fused::assembly::Assembly as Portable;
pub(crate) use fused::{Elements, Formula, elements, formula, fused, fused_routine, fused_times};
pub(crate) use inverses::invert_each;
use inverses::invert_lanes;
#[cfg(feature = "x25519")]
pub(crate) use lanes::mul32::{Factors, Products, ThreeLanes, Trio};
pub use lanes::quad::{Across, Mix, Quad};
pub(crate) use machine::{Machine, Points, Powers};
pub use mask::Mask;
pub(crate) use mask::declassify;
pub(crate) use outbox::Outbox;
#[cfg(feature = "rayon")]
pub(crate) use outbox::collect_in_parallel;
#[cfg(not(fused))]
pub(crate) use portable::Portable;
pub(crate) use prefetch::prefetch;
pub(crate) use reader::Reader;
pub(crate) use room::Room;
pub(crate) use u256::{U256, Word};

/// Asserts a bound on secret values, under `--cfg oddcurve_check_bounds` in a debug build. It
/// branches on them, so a user's debug build must not have it.
#[allow(unused_macros, reason = "the portable backend has no such bounds")]
macro_rules! check_bound {
    ($condition:expr) => {
        if cfg!(check_bounds) {
            assert!($condition);
        }
    };
}
#[allow(unused_imports, reason = "likewise")]
pub(crate) use check_bound;
