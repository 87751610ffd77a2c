//! Why the `unsafe` code here is sound. Its blocks cite these arguments by name.
//!
//! # Tokens
//!
//! A backend whose instructions a processor may lack has methods without `self`, so whoever has its
//! *type* can run them. Therefore no safe code outside this module can come by the type, unless the
//! processor has the instructions:
//!
//! 1. The types are in private modules, so they cannot be named.
//! 2. They could still be inferred, even from a `None`, through a function that mentions them. The
//!    only such functions are the detectors in `dispatch.rs`, and each takes a type parameter with
//!    the `unsafe` trait `Site`. Only `dispatch!` implements that, for a type that nothing else sees.
//! 3. `dispatch!` uses what a detector returns in one place: the arm that runs if it is `Some`. The
//!    type cannot leave the arm through a variable, since the same expression must also compile for
//!    the machine that every processor has.
//! 4. A machine's roles need no instructions beyond those that its detector checks.
//!
//! # Register blocks
//!
//! Most assembly is a short block that computes from registers to registers, declares all that it
//! changes, and touches no memory. It needs nothing but its instructions, and so only the token.
//!
//! # Generated routines
//!
//! The fused backends need no token: the target's name says that they can run. Their routines follow
//! the platform's calling convention, and touch only their operands and the stack above sp. An
//! operand is an array of 256-bit integers, for which any bits are valid. So a call is sound if the
//! operands have the sizes for which the routine was generated:
//!
//! 1. A routine of fixed types is declared with them, and the compiler checks each call.
//! 2. A fused formula has generic types. The generator writes its field, the sizes of its operands
//!    and result, and whether it repeats, in the same run as its code. `fused/routines.rs` alone sees
//!    its address, and compares all of these with the call's types, at compile time.
//! 3. `Elements`, an `unsafe` trait, says that those types are such arrays.
//!
//! So a wrong name in safe code is an error, or at worst another formula on operands of its sizes.
