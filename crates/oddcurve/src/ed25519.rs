//! Ed25519 signatures (RFC 8032), designed by Daniel J. Bernstein, Niels Duif, Tanja Lange, Peter
//! Schwabe and Bo-Yin Yang: 32-byte keys and 64-byte signatures.
//!
//! ```
//! use oddcurve::ed25519::{Signature, SigningKey, VerifyingKey};
//!
//! # let random_bytes = [7; 32];
//! let key = SigningKey::from_random_bytes(&random_bytes)?; // or SigningKey::generate()?
//! let public: [u8; 32] = key.verifying_key().to_bytes();
//! let signature: [u8; 64] = key.sign(b"firmware").to_bytes();
//!
//! let public = VerifyingKey::from_bytes(&public)?;
//! public.verify(b"firmware", &Signature::from_bytes(&signature)?)?;
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! Verifiers differ on keys and signatures that no honest signer makes. The calls that end in
//! `_with` take the [`Rules`] to follow. The others follow the rules that decoded the key, which are
//! [`Rules::Strict`] unless you chose others. The calls that end in `_as` also take a [`Variant`]:
//! Ed25519ctx or Ed25519ph.

#[cfg(feature = "alloc")]
pub use crate::protocol::ed25519::PreparedKey;
pub use crate::protocol::ed25519::{
    Rules, Signature, Signer, SigningKey, Variant, Verifier, VerifyingKey, batch,
};
