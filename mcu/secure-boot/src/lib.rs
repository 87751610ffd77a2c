//! What both programs need of the board. They talk to QEMU, or to a debugger, by semihosting.

#![no_std]

use core::arch::asm;
use core::ffi::CStr;

fn semihost(operation: u32, argument: *const u8) {
    // SAFETY: the host only reads what `argument` points to.
    unsafe { asm!("bkpt #0xab", inout("r0") operation => _, in("r1") argument) }
}

/// Writes to the host's console.
pub fn print(text: &CStr) {
    const WRITE0: u32 = 0x04;
    semihost(WRITE0, text.as_ptr().cast());
}

/// Ends the emulation with an exit status.
pub fn exit(status: u32) -> ! {
    const EXIT_EXTENDED: u32 = 0x20;
    const APPLICATION_EXIT: u32 = 0x20026;
    loop {
        semihost(EXIT_EXTENDED, [APPLICATION_EXIT, status].as_ptr().cast());
    }
}

#[unsafe(no_mangle)]
extern "C" fn fault() -> ! {
    exit(2)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    fault()
}
