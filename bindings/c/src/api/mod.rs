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

mod exchange;

mod ibs;

#[cfg(not(target_os = "none"))]
pub mod batch;

mod p224;

#[cfg(not(target_os = "none"))]
mod lines;

pub mod utilities;
