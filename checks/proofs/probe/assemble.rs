//! Assembles one core's generated files as `backend/fused/link.rs` does, and nothing else.

#![no_std]
#![no_main]

macro_rules! assemble {
    ($file:literal $(, m = $m:literal)?) => {
        core::arch::global_asm!(env!("PREAMBLE"), include_str!(concat!(env!("FILES"), $file)) $(, m = const $m)?);
    };
}

assemble!("shared.s");
assemble!("formulas.s");
assemble!("field.s", m = 19);
assemble!("field.s", m = 3957);
assemble!("field.s", m = 18651);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
