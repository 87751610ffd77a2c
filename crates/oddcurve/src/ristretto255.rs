//! ristretto255: a group of prime order built on Curve25519, after Mike Hamburg's Decaf. RFC 9496 is
//! by Henry de Valence, Jack Grigg, Hamburg, Isis Lovecruft, George Tankersley and Filippo Valsorda.
//!
//! ```
//! use oddcurve::ristretto255::{Element, Scalar};
//!
//! # let (digest, random_bytes) = ([1; 64], [7; 64]);
//! let input = Element::from_uniform_bytes(&digest);
//! let blind = Scalar::from_uniform_bytes(&random_bytes);
//! let sent: [u8; 32] = (input * blind).to_bytes();
//! assert_eq!(Element::from_bytes(&sent)? * blind.invert(), input);
//! # Ok::<(), oddcurve::Error>(())
//! ```

pub use crate::scheme::ristretto255::{Element, Ristretto255, Scalar, batch};

#[cfg(feature = "ibs")]
crate::ibs::ibs_module!(super::Ristretto255);
