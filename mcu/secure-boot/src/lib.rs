//! What both programs need of the board. They talk to QEMU, or to a debugger, by semihosting.

#![no_std]

#[cfg_attr(target_arch = "arm", path = "cortex_m.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv32.rs")]
mod board;

use core::ffi::CStr;

use board::semihost;
pub use board::{SLOT, start_application};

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
