//! Assembles the generated files, and declares the routines of each field.
//! The linker drops those not used.
//!
//! `build.rs` copies the files of one core to `OUT_DIR`, where each symbol `oddcurve_NAME` becomes
//! `vVERSION_oddcurve_NAME`, so that a program can hold two versions of this crate.

use crate::backend::Prime;

macro_rules! assemble {
    ($file:literal $(, m = $m:literal)?) => {
        core::arch::global_asm!(include_str!(concat!(env!("OUT_DIR"), "/", $file)) $(, m = const $m)?);
    };
}

assemble!("shared.s");
assemble!("blake2s.s");
assemble!("formulas.s");
assemble!("field.s", m = 19);
assemble!("field.s", m = 3957);
assemble!("field.s", m = 18651);

/// The linker's name for a routine of the generated files, given in pieces.
macro_rules! symbol {
    ($($piece:tt)*) => {
        concat!(env!("ODDCURVE_SYMBOL_PREFIX") $(, stringify!($piece))*)
    };
}
pub(super) use symbol;

/// The place of the field `P` in a list of a routine's instances.
pub const fn instance<P: Prime>() -> usize {
    match P::M {
        19 => 0,
        3957 => 1,
        18651 => 2,
        _ => panic!("the assembly is not instantiated for this field"),
    }
}

/// Defines methods that each call `oddcurve_NAME_m`, which takes any values of these types.
macro_rules! field_routines {
    ($($vis:vis fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        $vis fn $name<P: Prime>($($argument: $type),*) -> $result {
            unsafe extern "C" {
                #[link_name = link::symbol!(oddcurve_ $name _19)]
                safe fn m19($($argument: $type),*) -> $result;
                #[link_name = link::symbol!(oddcurve_ $name _3957)]
                safe fn m3957($($argument: $type),*) -> $result;
                #[link_name = link::symbol!(oddcurve_ $name _18651)]
                safe fn m18651($($argument: $type),*) -> $result;
            }
            let routine = const { [m19, m3957, m18651][link::instance::<P>()] };
            routine($($argument),*)
        }
    )*};
}
pub(super) use field_routines;
