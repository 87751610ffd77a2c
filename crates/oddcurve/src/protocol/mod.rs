//! Signatures and key exchange. Nothing here knows of limbs or of machines.

pub(crate) mod double_odd;
#[cfg(feature = "ed25519")]
pub(crate) mod ed25519;
mod hash;
#[cfg(feature = "ibs")]
pub(crate) mod ibs;
#[cfg(feature = "p224")]
pub(crate) mod p224;
#[cfg(feature = "seal")]
pub(crate) mod seal;
mod secret;
#[cfg(any(feature = "ed25519", feature = "ristretto255"))]
mod sha512;
mod steady;
#[cfg(feature = "x25519")]
pub(crate) mod x25519;
#[cfg(feature = "ristretto255")]
pub(crate) mod xmd;

pub use secret::SharedSecret;

/// A Curve25519 private scalar: a multiple of 8 whose highest bit is 2^254.
#[cfg(any(feature = "ed25519", feature = "x25519"))]
fn clamp(scalar: &mut [u8; 32]) {
    scalar[0] &= 0xf8;
    scalar[31] = (scalar[31] & 0x7f) | 0x40;
}
