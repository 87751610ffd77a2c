//! One module for each subcommand, with its arguments.

pub mod exchange;
pub mod keygen;
pub mod pubkey;
pub mod sign;
pub mod speed;
pub mod verify;
