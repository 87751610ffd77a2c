//! Division steps with the matrix packed into the same registers as f and g.

use super::registers;
use crate::backend::divsteps::Matrix;

/// Twenty steps, from the low 20 bits of f and g.
///
/// One register holds f + 2^40 and the other g + 2^62, with f and g cut to 20 signed bits. The
/// steps are linear, so they leave f' + 2^20 u + 2^42 v in the first and g' + 2^20 q + 2^42 r in
/// the second. Neither f nor g grows, and the entries are at most 2^20, so each part keeps to its
/// own 20 or 22 signed bits.
#[inline(always)]
fn twenty_steps(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    // f is odd, so its half says it all. For odd g, (g ± f)/2 = (g >> 1) + x + 1, where x is
    // f >> 1 or its complement.
    let mut half_f = (f << 44 >> 45) + (1 << 39);
    let mut g = (g << 44 >> 44) + (1 << 62);
    macro_rules! step {
        ($g:literal => $next:literal) => {
            concat!(
                concat!("sarx ", $next, ", {zeta}, {top}; xor ", $next, ", {half_f};"),
                "shrx {positive}, {zeta}, {top};",
                "mov {swapped}, {minus_two}; sub {swapped}, {zeta}; dec {zeta};",
                concat!("mov {half_g}, ", $g, "; sar {half_g}, 1;"),
                concat!("cmovnc ", $next, ", {zero}; adc ", $next, ", {half_g};"),
                concat!("test ", $g, ", {positive};"),
                "cmovnz {zeta}, {swapped}; cmovnz {half_f}, {half_g}",
            )
        };
    }
    registers!(
        ".rept 10", step!("{g}" => "{x}"), step!("{x}" => "{g}"), ".endr",
        zeta = inout(reg) *zeta, half_f = inout(reg) half_f, g = inout(reg) g,
        top = in(reg) 63u64, zero = in(reg) 0u64, minus_two = in(reg) -2i64,
        x = out(reg) _, positive = out(reg) _, swapped = out(reg) _, half_g = out(reg) _,
    );
    let row = |packed: i64| ((packed + (1 << 19)) << 22 >> 42, (packed + (1 << 41)) >> 42);
    let ((u, v), (q, r)) = (row(2 * half_f + 1), row(g));
    Matrix { u, v, q, r }
}

/// Sixty steps.
#[inline(never)]
pub fn round(zeta: &mut i64, f: u64, g: u64) -> Matrix {
    let dot = |a: i64, x: i64, b: i64, y: i64| a.wrapping_mul(x).wrapping_add(b.wrapping_mul(y));
    let (mut f, mut g) = (f as i64, g as i64);
    let mut total = Matrix { u: 1, v: 0, q: 0, r: 1 };
    for _ in 0..3 {
        let Matrix { u, v, q, r } = twenty_steps(zeta, f, g);
        (f, g) = (dot(u, f, v, g) >> 20, dot(q, f, r, g) >> 20);
        total = Matrix {
            u: dot(u, total.u, v, total.q),
            v: dot(u, total.v, v, total.r),
            q: dot(q, total.u, r, total.q),
            r: dot(q, total.v, r, total.r),
        };
    }
    total
}
