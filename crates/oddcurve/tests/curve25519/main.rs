//! Tests of the Curve25519 family's public interface, one scheme a file.

#[cfg(feature = "x25519")]
mod x25519;
