//! Assembles the generated files, and declares the routines of each field.
//! The linker drops those not used.

use crate::backend::Prime;

macro_rules! assemble {
    ($core:literal) => {
        core::arch::global_asm!(include_str!(concat!($core, "_shared.s")));
        core::arch::global_asm!(include_str!(concat!($core, "_blake2s.s")));
        core::arch::global_asm!(include_str!(concat!($core, "_formulas.s")));
        core::arch::global_asm!(include_str!(concat!($core, "_field.s")), m = const 19);
        core::arch::global_asm!(include_str!(concat!($core, "_field.s")), m = const 3957);
        core::arch::global_asm!(include_str!(concat!($core, "_field.s")), m = const 18651);
    };
}

#[cfg(cortex_m0)]
assemble!("m0");
#[cfg(cortex_m4)]
assemble!("m4");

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
                #[link_name = concat!("oddcurve_", stringify!($name), "_19")]
                safe fn m19($($argument: $type),*) -> $result;
                #[link_name = concat!("oddcurve_", stringify!($name), "_3957")]
                safe fn m3957($($argument: $type),*) -> $result;
                #[link_name = concat!("oddcurve_", stringify!($name), "_18651")]
                safe fn m18651($($argument: $type),*) -> $result;
            }
            let routine = const { [m19, m3957, m18651][link::instance::<P>()] };
            routine($($argument),*)
        }
    )*};
}
pub(super) use field_routines;
