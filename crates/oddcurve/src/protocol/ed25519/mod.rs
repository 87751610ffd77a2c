//! Ed25519, in the names of RFC 8032: a signature (R, S) by the key A has S B = R + k A.

pub mod batch;
mod chunks;
#[cfg(feature = "x25519")]
mod convert;
mod equation;
#[cfg(feature = "alloc")]
mod prepared;
mod rules;
mod sign;
mod signature;
mod variant;
mod verify;

#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use rules::Rules;
pub use sign::{Signer, SigningKey};
pub use signature::Signature;
pub use variant::Variant;
pub use verify::{Verifier, VerifyingKey};

/// An integer modulo L.
type Integer = crate::field::Residue<crate::curve::edwards::Order>;
