//! The leaks for traces. They are written in assembly, as a compiler could turn one kind into another.

#![allow(unsafe_code)]

use std::arch::asm;

use oddcurve_operations::{Scheme, operations};

use super::{TABLE, key_byte};
use crate::checks::Leak;

/// Runs instructions with the secret byte in x0, and the table's address in x1.
macro_rules! run {
    ($byte:expr, $table:expr, $($instruction:literal),*) => {
        // SAFETY: each use stays within its own instructions, the table and the scratch registers.
        unsafe { asm!($($instruction,)* in("x0") $byte, in("x1") $table, clobber_abi("C")) }
    };
}

/// The leaks, by the kind that a check must report. Both ways of a branch are equally long.
pub const IN_TRACES: [(Leak, Scheme); 3] = [
    (
        Leak::Branch,
        plant! { byte;
            "branch on a flag" => run!(byte, &TABLE, "tst x0, 1", "b.eq 2f", "b 3f", "2: b 3f", "3:");
            "branch on zero" => run!(byte, &TABLE, "cbz w0, 2f", "b 3f", "2: b 3f", "3:");
            "branch on a bit" =>
                run!(byte, &TABLE, "lsl x0, x0, 40", "tbnz x0, 40, 2f", "b 3f", "2: b 3f", "3:");
            "indirect branch" => run!(
                byte & 1, &TABLE,
                "adr x2, 2f", "add x2, x2, x0, lsl 2", "br x2", "2: b 3f", "b 3f", "3:"
            );
        },
    ),
    (
        Leak::Address,
        plant! { byte;
            "load by a base" => run!(byte, &TABLE, "add x1, x1, x0", "ldp x1, x2, [x1]");
            "load by an index" => run!(byte, &TABLE, "ldr x0, [x1, x0, lsl 3]");
            "load by a short index" => run!(byte, &TABLE, "ldrb w0, [x1, w0, uxtw]");
            "vector load" => run!(byte, &TABLE, "add x16, x1, x0", "ld1 {{v0.16b}}, [x16]");
            "prefetch" => run!(byte, &TABLE, "prfm pldl1keep, [x1, x0]");
            "store" => run!(byte, &mut { TABLE }, "add x17, x1, x0", "strb wzr, [x17]");
        },
    ),
    (
        Leak::Division,
        plant! { byte;
            "dividend" => run!(byte, &TABLE, "udiv x0, x0, x1");
            "divisor" => run!(byte, &TABLE, "sdiv w0, w1, w0");
        },
    ),
];
