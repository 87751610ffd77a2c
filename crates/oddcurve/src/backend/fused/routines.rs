//! Gives a formula's routine the type that its caller needs, if it was generated for that type.
//!
//! Both functions are for `const` blocks, where a mismatch is an error at compile time.

use core::mem::transmute;
use core::num::NonZeroU32;

use super::link::symbol;
use super::{Elements, Formula};
use crate::backend::{Portable, Prime, U256};

/// The address of a routine. Its operands' types are generic, so they cannot be declared.
type Address = unsafe extern "C" fn();

#[derive(Clone, Copy)]
enum Kind {
    /// Returns its result.
    Once,
    /// Replaces its first operand by its result, as often as a third argument says.
    Repeated,
}

struct Routine {
    name: &'static str,
    m: u32,
    kind: Kind,
    /// The bytes of the two operands and of the result.
    sizes: [usize; 3],
    address: Address,
}

macro_rules! signatures {
    ($($name:literal $m:literal $symbol:ident $kind:ident($a:literal, $b:literal) -> $result:literal;)*) => {
        unsafe extern "C" {
            $(#[link_name = symbol!($symbol)] fn $symbol();)*
        }
        const ROUTINES: &[Routine] = &[$(Routine {
            name: $name,
            m: $m,
            kind: Kind::$kind,
            sizes: [size_of::<[U256; $a]>(), size_of::<[U256; $b]>(), size_of::<[U256; $result]>()],
            address: $symbol,
        }),*];
    };
}
include!("signatures.rs");

const fn find<P: Prime, F: Formula, X, Y, R>(kind: Kind) -> Address {
    let mut rest = ROUTINES;
    while let [routine, others @ ..] = rest {
        // The names are in lower case, and `==` is not yet `const`.
        if routine.m == P::M && routine.name.as_bytes().eq_ignore_ascii_case(F::NAME.as_bytes()) {
            let [a, b, result] = routine.sizes;
            assert!(
                a == size_of::<X>() && b == size_of::<Y>() && result == size_of::<R>(),
                "the routine was generated for other sizes"
            );
            assert!(routine.kind as u8 == kind as u8, "the routine was generated for another loop");
            return routine.address;
        }
        rest = others;
    }
    panic!("no routine was generated for this name and field")
}

/// The routine that returns the formula's value.
pub const fn once<P: Prime, F: Formula, X, Y, R>() -> extern "C" fn(&X, &Y) -> R
where
    X: Elements<Portable>,
    Y: Elements<Portable>,
    R: Elements<Portable>,
{
    // SAFETY: see "Generated routines" in `safety.rs`.
    unsafe { transmute::<Address, extern "C" fn(&X, &Y) -> R>(find::<P, F, X, Y, R>(Kind::Once)) }
}

/// The routine that applies the formula a number of times.
pub const fn repeated<P: Prime, F: Formula, X, Y>() -> extern "C" fn(&mut X, &Y, NonZeroU32)
where
    X: Elements<Portable>,
    Y: Elements<Portable>,
{
    // SAFETY: likewise.
    unsafe {
        transmute::<Address, extern "C" fn(&mut X, &Y, NonZeroU32)>(find::<P, F, X, Y, X>(
            Kind::Repeated,
        ))
    }
}
