//! Every scheme of oddcurve in one shape: bytes in, bytes out. The command and the bindings call
//! this, and keep only what their language needs: conversion, storage and threads.
//!
//! [`visit_schemes`] lists the schemes, and the traits give each kind of key its calls. A trait
//! object has only a key's basic calls. Streams and batches need `Self: Sized`, so that a program
//! holds their code only if it names them.
//!
//! The tables in C, Go, Python and TypeScript are generated from this crate by its test
//! `language_tables`. So a hash function is added to the library's list of names alone; to compute
//! its digests, `oddcurve-formats` also needs a line in its `digest.rs`.

#![no_std]

pub mod batch;
mod bytes;
mod error;
pub mod group;
mod hash;
mod keys;
mod options;
mod residue;
mod scheme;
#[cfg(feature = "seal")]
pub mod seal;

pub use bytes::{Bytes, exactly};
pub use error::{Code, Error, Result, same_scheme};
pub use hash::Hash;
pub use keys::*;
pub use options::{Mode, Options, Rules};
#[cfg(feature = "alloc")]
pub use options::{TABLES, table_numbered};
pub use residue::{without_residue, without_residue_in};
pub use scheme::{Visitor, visit_schemes};
