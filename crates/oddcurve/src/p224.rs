//! Key exchange on NIST P-224: standard ECDH, and Daniel J. Bernstein's `nistp224`.
//!
//! ```
//! use oddcurve::p224::ExchangeKey;
//!
//! let alice = ExchangeKey::from_random_bytes(&[1; 32])?; // or ExchangeKey::generate()?
//! let bob = ExchangeKey::from_random_bytes(&[2; 32])?;
//! let secret = alice.exchange(&bob.compressed_public_key())?;
//! assert_eq!(secret.as_bytes(), bob.exchange(&alice.public_key())?.as_bytes());
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! The curve's security level is about 112 bits, against 128 for the others here, so choose it only
//! when a peer needs it. Every point received is validated. A shared secret is a coordinate, not
//! yet a key: pass it and both public keys through a key derivation function.
//!
//! [`ExchangeKey`] follows SEC 1. Keys are big-endian, and a public key has 57 bytes, or 29 when
//! compressed. Decompression uses Bernstein's table-driven square root.
//!
//! # nistp224
//!
//! [`nistp224`] has 28-byte public keys, and is compatible with the original function of that
//! name. No such claim is made for [`nistp224_56`]. Both have their own byte order, exponents and
//! base point, so their keys do not mix with the standard ones.
//!
//! ```
//! use oddcurve::p224::{NISTP224_BASE, nistp224, nistp224_exponent};
//!
//! # let (alice_random, bob_random) = ([1; 28], [2; 28]);
//! let (alice, bob) = (nistp224_exponent(&alice_random), nistp224_exponent(&bob_random));
//! let alice_public = nistp224(&NISTP224_BASE, &alice)?;
//! let bob_public = nistp224(&NISTP224_BASE, &bob)?;
//! assert_eq!(nistp224(&bob_public, &alice)?, nistp224(&alice_public, &bob)?);
//! # Ok::<(), oddcurve::Error>(())
//! ```

pub use crate::protocol::p224::batch;
pub use crate::protocol::p224::exchange::ExchangeKey;
pub use crate::protocol::p224::nistp224::{
    NISTP224_56_BASE, NISTP224_BASE, nistp224, nistp224_56, nistp224_exponent,
};
pub use crate::protocol::p224::sec1::{compress, decompress};

/// The 28 bytes that [`ExchangeKey::exchange`] yields. They print as redacted and are wiped on drop.
pub type SharedSecret = crate::SharedSecret<28>;
