//! The double-odd groups and their protocols, written once for both suites.

pub mod batch;
#[cfg(feature = "do255")]
mod convert;
#[cfg(feature = "do255")]
mod do255;
mod element;
mod encoding;
mod equation;
mod exchange;
mod group;
mod hash_name;
mod jq255;
mod key_pair;
mod message;
#[cfg(feature = "alloc")]
mod prepared;
mod sign;
mod signature;
mod suite;
mod verify;

pub use super::scalar::Scalar;
pub use element::Element;
pub use exchange::ExchangeKey;
pub use group::{Group, Jq255e, Jq255s};
pub use hash_name::HashName;
pub use jq255::Jq255;
pub use message::Message;
#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use sign::{Signer, SigningKey};
pub use signature::Signature;
pub use suite::Suite;
pub use verify::{Verifier, VerifyingKey};
#[cfg(feature = "do255")]
pub use {
    do255::Do255,
    group::{Do255e, Do255s},
};
