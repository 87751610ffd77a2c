//! Division steps on packed words.

use super::registers;
use crate::backend::divsteps::packed::{self, Packed};

/// One step, which leaves g in another register.
///
/// f is odd, so its half says it all. For odd g, (g ± f)/2 = (g >> 1) + x + 1, where x is f >> 1 or
/// its complement. Intel lists `sar` among the instructions of data-independent time, but not `sarx`.
#[rustfmt::skip]
macro_rules! step {
    ($g:literal => $next:literal, $before_swap:literal) => {
        concat!(
            "mov ", $next, ", {zeta}; sar ", $next, ", 63; xor ", $next, ", {half_f};",
            "shrx {spare}, {zeta}, {top};",
            "mov {swapped}, {minus_two}; sub {swapped}, {zeta}; dec {zeta};",
            "mov {half_g}, ", $g, "; sar {half_g}, 1;",
            "cmovnc ", $next, ", {zero}; adc ", $next, ", {half_g};",
            "test ", $g, ", {spare};",
            $before_swap,
            "cmovnz {zeta}, {swapped}; cmovnz {half_f}, {half_g}",
        )
    };
}

/// Takes an even number of steps on a [`Packed`], with more instructions before and after each swap.
macro_rules! steps {
    ($count:expr, $zeta:ident, $packed:ident, $before:literal, $after:literal, $($operands:tt)*) => {
        registers!(
            ".rept {pairs}",
            step!("{g}" => "{x}", $before), $after,
            step!("{x}" => "{g}", $before), $after,
            ".endr",
            pairs = const $count / 2,
            zeta = inout(reg) *$zeta, half_f = inout(reg) $packed.half_f, g = inout(reg) $packed.g,
            top = in(reg) 63u64, zero = in(reg) 0u64, minus_two = in(reg) -2i64,
            x = out(reg) _, spare = out(reg) _, swapped = out(reg) _, half_g = out(reg) _,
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
            "mov {spare}, {half_f};",
            "and {spare}, {half_f}; xor {kept}, {spare}; xor {new}, {half_f}",
            new = inout(reg) new, kept = inout(reg) kept,
        );
        (new, kept)
    }
}
