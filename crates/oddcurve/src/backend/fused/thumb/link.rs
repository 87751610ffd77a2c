//! Assembles the generated files, and finds their routines. The linker drops those not used.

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

/// The address of a routine, whatever its signature.
pub type Routine = unsafe extern "C" fn();

/// Of a routine's instances, the one for the field `P`.
pub const fn instance<P: Prime>([m19, m3957, m18651]: [Routine; 3]) -> Routine {
    match P::M {
        19 => m19,
        3957 => m3957,
        18651 => m18651,
        _ => panic!("the assembly is not instantiated for this field"),
    }
}

/// The routine `oddcurve_NAME_m`.
macro_rules! field_routine {
    ($prime:ty, $name:expr) => {{
        unsafe extern "C" {
            #[link_name = concat!("oddcurve_", $name, "_19")]
            fn m19();
            #[link_name = concat!("oddcurve_", $name, "_3957")]
            fn m3957();
            #[link_name = concat!("oddcurve_", $name, "_18651")]
            fn m18651();
        }
        const { $crate::backend::fused::thumb::link::instance::<$prime>([m19, m3957, m18651]) }
    }};
}
pub(crate) use field_routine;

/// Calls a [`Routine`], which must take these arguments and give this result.
macro_rules! call {
    ($routine:expr, $result:ty, $($argument:expr),*) => {
        core::mem::transmute::<
            $crate::backend::fused::thumb::link::Routine,
            unsafe extern "C" fn($(call!(@type $argument)),*) -> $result,
        >($routine)($($argument),*)
    };
    (@type $argument:expr) => { _ };
}
pub(crate) use call;
