//! One module for each subcommand, with its arguments.

pub mod exchange;
pub mod ibs;
pub mod keygen;
pub mod manual;
pub mod nistp224;
pub mod pubkey;
pub mod seal;
pub mod sign;
pub mod speed;
pub mod verify;
