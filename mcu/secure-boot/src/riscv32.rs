//! An RV32 board. An image starts with the code below; see `riscv32.x`.

use core::arch::{asm, global_asm};

/// Where the application's image lies.
pub const SLOT: usize = 0x8000_8000;

global_asm!(
    r#".pushsection .start, "ax"; .globl start"#,
    "start: lui sp, %hi(STACK); lla t0, 2f; csrw mtvec, t0; j reset",
    ".p2align 2; 2: j fault",
    ".popsection",
);

pub fn semihost(operation: u32, argument: *const u8) {
    // SAFETY: the host only reads what `argument` points to. It knows the call by these three
    // instructions, which must be whole and within one page.
    unsafe {
        asm!(
            ".p2align 4; .option push; .option norvc",
            "slli zero, zero, 31; ebreak; srai zero, zero, 7",
            ".option pop",
            inout("a0") operation => _, in("a1") argument,
        )
    }
}

/// Runs the image in the slot.
///
/// # Safety
///
/// The slot must hold a program that was linked for it.
pub unsafe fn start_application() -> ! {
    // SAFETY: it then starts with code that sets its own stack.
    unsafe { asm!("jr {}", in(reg) SLOT, options(noreturn)) }
}
