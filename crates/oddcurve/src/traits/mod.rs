//! Other crates' traits, one feature a file. They only forward to the schemes.

mod bytes;
#[cfg(feature = "group-0_14")]
mod ff;
#[cfg(feature = "group-0_14")]
mod group;
#[cfg(feature = "std")]
mod io;
#[cfg(all(feature = "pkcs8-0_11", any(feature = "ed25519", feature = "x25519", feature = "p224")))]
mod pkcs8;
#[cfg(feature = "rand_core-0_10")]
pub(crate) mod rand_core;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "signature-3")]
mod signature;
