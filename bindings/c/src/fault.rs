//! What a panic does on a microcontroller.

/// Without unwinding there is no way back to the caller, so a bug raises a fault.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: the instruction touches no memory, and traps.
    unsafe { core::arch::asm!("udf #0", options(noreturn, nomem, nostack)) }
}
