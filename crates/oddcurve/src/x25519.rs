//! X25519, Daniel J. Bernstein's key exchange on Curve25519, as RFC 7748 specifies it.
//!
//! ```
//! use oddcurve::x25519::ExchangeKey;
//!
//! let alice = ExchangeKey::from_random_bytes(&[1; 32])?; // or ExchangeKey::generate()?
//! let bob = ExchangeKey::from_random_bytes(&[2; 32])?;
//! let secret = alice.exchange(&bob.public_key())?;
//! assert_eq!(secret.as_bytes(), bob.exchange(&alice.public_key())?.as_bytes());
//! # Ok::<(), oddcurve::Error>(())
//! ```

pub use crate::SharedSecret;
pub use crate::protocol::x25519::{ExchangeKey, batch, x25519};

#[cfg(feature = "seal")]
crate::protocol::seal::calls!();
