//! Generators of the Cortex-M backends' Thumb assembly.
//!
//! The linker may send any call through a veneer, which may change r12 and the flags (AAPCS32, "Use
//! of IP by the linker"). So neither is passed to a routine or kept across a call, though a routine
//! may return a result in them. `mcu/tests/test_veneers.py` checks this.

pub mod blake2s;
pub mod m0;
pub mod m4;

use crate::asm::Dialect;

const THUMB: Dialect = Dialect {
    source: "xtask/src/thumb",
    preamble: ".syntax unified\n.thumb\n",
    function: ".thumb_func\n",
};
