//! Tests of the Curve25519 family's public interface, one topic a file.

#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "ed25519")]
mod ed25519_batches;
#[cfg(feature = "ed25519")]
mod ed25519_rules;
#[cfg(feature = "ristretto255")]
mod ristretto255;
#[cfg(any(feature = "ed25519", feature = "ristretto255"))]
mod support;
#[cfg(feature = "x25519")]
mod x25519;
