//! The protocols of the double-odd groups, written once for both suites.

pub mod batch;
pub mod chunks;
#[cfg(feature = "do255")]
mod convert;
#[cfg(feature = "do255")]
mod do255;
mod entry;
mod equation;
mod exchange;
mod hash_name;
mod hashing;
mod jq255;
mod key_pair;
mod message;
#[cfg(feature = "alloc")]
mod prepared;
mod sign;
mod signature;
mod suite;
mod verify;

#[cfg(feature = "do255")]
pub use do255::Do255;
pub use exchange::ExchangeKey;
pub use hash_name::HashName;
pub use jq255::Jq255;
pub use message::Message;
#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use sign::{Signer, SigningKey};
pub use signature::Signature;
pub use suite::{Group, Suite};
pub use verify::{Verifier, VerifyingKey};
