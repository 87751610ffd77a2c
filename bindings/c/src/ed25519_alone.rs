//! `oddcurve_ed25519_verify` as an archive of its own, which `install` adds for a microcontroller.
//!
//! Optimised with nothing else, the call loses the rules and variants that it does not use, and the
//! constants of other schemes, which a linker could not drop.

#![cfg(target_os = "none")]
#![no_std]
#![allow(dead_code, non_camel_case_types)]

mod api {
    #[rustfmt::skip]
    pub mod constants;
    mod ed25519;
    pub mod status;
}
mod boundary;
mod fault;
