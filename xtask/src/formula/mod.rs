//! The library's fused formulas as programs, for a generator of assembly to compile. Nothing here
//! depends on the processor.
//!
//! A generator takes each program from [`recorded`], orders its steps by a cost of its own with
//! [`program::Program::reordered`], and gives its values places with
//! [`program::Program::allocate`]. Where every operation goes from memory to memory, [`calls`] does
//! all of that.

pub mod calls;
mod optimize;
pub mod program;
mod record;
pub mod signatures;

pub use record::recorded;
