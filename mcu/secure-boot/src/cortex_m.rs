//! A Cortex-M board. An image starts with its vector table; see `cortex_m.x`.

use core::arch::asm;

/// Where the application's image lies.
pub const SLOT: usize = 0x8000;

pub fn semihost(operation: u32, argument: *const u8) {
    // SAFETY: the host only reads what `argument` points to.
    unsafe { asm!("bkpt #0xab", inout("r0") operation => _, in("r1") argument) }
}

/// Runs the image in the slot.
///
/// # Safety
///
/// The slot must hold a program that was linked for it.
pub unsafe fn start_application() -> ! {
    // SAFETY: its first two words are then its stack pointer and its reset vector.
    unsafe { asm!("ldm r0, {{r0, r1}}", "msr msp, r0", "bx r1", in("r0") SLOT, options(noreturn)) }
}
