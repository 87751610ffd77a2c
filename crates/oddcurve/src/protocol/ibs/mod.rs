//! vBNN-IBS over any group of prime order. The variables have the names that the public module's
//! documentation gives them.

pub mod batch;
mod chunks;
#[cfg(feature = "alloc")]
mod device;
mod entry;
mod hashes;
mod master;
#[cfg(feature = "alloc")]
mod prepared;
mod public;
mod signature;
mod user;
mod verify;

#[cfg(feature = "alloc")]
pub use device::PreparedDevice;
pub use entry::Group;
pub use master::MasterKey;
#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use signature::Signature;
pub use user::UserKey;
pub use verify::{MasterPublicKey, Verifier};
