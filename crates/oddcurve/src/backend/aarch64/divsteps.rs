//! Division steps on packed words.

use super::instructions::registers;
use crate::backend::divsteps::packed::{self, Packed};

/// Takes steps on a [`Packed`], with more instructions before and after each swap.
///
/// f is odd, so its half says it all. For odd g, (g ± f)/2 = (g >> 1) + x + 1, where x is f >> 1 or
/// its complement. The comparison leaves `mi` if g is odd and zeta is negative, which is a swap.
macro_rules! steps {
    ($count:expr, $zeta:ident, $packed:ident, $before:literal, $after:literal, $($operands:tt)*) => {
        registers!(
            ".rept {count}",
            "tst {g}, 1", "eor {x}, {half_f}, {zeta}, asr 63", "asr {g}, {g}, 1",
            "csinc {x}, xzr, {x}, eq",
            "ccmp {zeta}, 0, 0, ne",
            $before,
            "csel {half_f}, {g}, {half_f}, mi", "add {g}, {g}, {x}",
            "cinv {zeta}, {zeta}, mi", "sub {zeta}, {zeta}, 1",
            $after,
            ".endr",
            count = const $count, x = out(reg) _,
            zeta = inout(reg) *$zeta, half_f = inout(reg) $packed.half_f, g = inout(reg) $packed.g,
            $($operands)*
        )
    };
}

pub struct Steps;

impl packed::Steps for Steps {
    #[inline(always)]
    fn take<const N: u32>(zeta: &mut i64, packed: &mut Packed) {
        steps!(N, zeta, packed, "", "",);
    }

    #[inline(always)]
    fn take_and_watch<const N: u32>(zeta: &mut i64, packed: &mut Packed) -> (u64, u64) {
        let (mut new, mut kept) = (0u64, 0u64);
        steps!(
            N, zeta, packed,
            "mov {old}, {half_f}",
            "and {old}, {old}, {half_f}\n eor {kept}, {kept}, {old}\n eor {new}, {new}, {half_f}",
            new = inout(reg) new, kept = inout(reg) kept, old = out(reg) _,
        );
        (new, kept)
    }
}
