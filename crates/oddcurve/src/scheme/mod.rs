//! Groups as users see them, signatures and key exchange. Nothing here knows of limbs.

pub(crate) mod batch;
mod blake2s;
pub(crate) mod double_odd;
#[cfg(feature = "ed25519")]
pub(crate) mod ed25519;
mod element;
mod hash;
#[cfg(feature = "ibs")]
pub(crate) mod ibs;
mod operators;
#[cfg(feature = "p224")]
pub(crate) mod p224;
#[cfg(feature = "ristretto255")]
pub(crate) mod ristretto255;
mod scalar;
mod secret;
mod standard;
mod steady;
pub(crate) mod traits;
#[cfg(feature = "x25519")]
pub(crate) mod x25519;

pub use batch::BatchError;
pub use secret::SharedSecret;

use crate::Error;
use crate::backend::{Mask, declassify};

/// Turns the outcome of a check into an error. This makes the outcome public.
fn refuse_unless(valid: Mask, error: Error) -> Result<(), Error> {
    if declassify(valid).is_set_vartime() { Ok(()) } else { Err(error) }
}

/// The outcome of verifying a signature.
fn verdict(good: bool) -> Result<(), Error> {
    if good { Ok(()) } else { Err(Error::BadSignature) }
}

/// A Curve25519 private scalar: a multiple of 8 whose highest bit is 2^254.
#[cfg(any(feature = "ed25519", feature = "x25519"))]
fn clamp(scalar: &mut [u8; 32]) {
    scalar[0] &= 0xf8;
    scalar[31] = (scalar[31] & 0x7f) | 0x40;
}
