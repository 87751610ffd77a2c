//! What C sees, in the header's order. The comments on public items are the header's.

pub mod status;

pub mod sizes;

#[rustfmt::skip]
pub mod constants;

pub mod options;

pub mod types;

// These are the only references to the code of any scheme.
#[rustfmt::skip]
mod schemes;

#[rustfmt::skip]
mod private_keys;

mod keypair;

mod signatures;

mod ed25519;

mod streams;

#[cfg(not(target_os = "none"))]
mod reading;

mod exchange;

mod conversion;

pub mod seal;

mod contexts;

mod ibs;

#[cfg(not(target_os = "none"))]
mod elements;

#[cfg(not(target_os = "none"))]
mod scalars;

#[cfg(not(target_os = "none"))]
#[rustfmt::skip]
mod arithmetic;

#[cfg(not(target_os = "none"))]
pub mod batch;

#[cfg(not(target_os = "none"))]
pub mod prepared;

#[cfg(not(target_os = "none"))]
mod seal_batch;

#[cfg(not(target_os = "none"))]
mod group_batch;

mod p224;

#[cfg(not(target_os = "none"))]
mod lines;

pub mod utilities;
