//! The C interface of oddcurve. It converts arguments and holds no cryptography.
//!
//! `api` is what C sees: cbindgen turns it and its comments into `include/oddcurve.h`. Each call is
//! written once, and reaches a scheme through the facade's traits. Only a scheme's own symbol
//! refers to its code, so a linker drops the schemes that a program does not name.
//!
//! # Safety
//!
//! Every unsafe function here has one contract, "the header's rules": a pointer is null or valid
//! for its type and length, and nothing else changes what it points to during the call. Data that
//! is being signed is the exception: the library copies it, or checks that it stayed the same.

#![cfg_attr(target_os = "none", no_std)]
#![allow(non_camel_case_types, non_upper_case_globals)]

mod api;
#[cfg(not(target_os = "none"))]
mod batches;
mod boundary;
#[cfg(target_os = "none")]
mod fault;
#[cfg(not(target_os = "none"))]
mod groups;
mod objects;
mod opaque;
#[cfg(not(target_os = "none"))]
mod prepared;
mod sealing;
mod stream;

// Only C uses these constants.
pub use api::constants::*;
#[cfg(not(target_os = "none"))]
pub use api::prepared::{ODDCURVE_TABLE_LARGE, ODDCURVE_TABLE_MEDIUM, ODDCURVE_TABLE_SMALL};
pub use api::sizes::*;
