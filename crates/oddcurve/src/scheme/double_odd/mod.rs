//! The jq255 groups and protocols, as specified at <https://c2sp.org/jq255>.

pub mod batch;
mod element;
mod encoding;
mod exchange;
mod group;
mod jq255;
mod key_pair;
mod message;
mod operators;
#[cfg(feature = "alloc")]
mod prepared;
mod scalar;
mod sign;
mod signature;
mod verify;

pub use element::Element;
pub use exchange::ExchangeKey;
pub use group::{Group, Jq255, Jq255e, Jq255s, Suite};
pub use message::{HashName, Message};
#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use scalar::Scalar;
pub use sign::{Signer, SigningKey};
pub use signature::Signature;
pub use verify::{Verifier, VerifyingKey};
