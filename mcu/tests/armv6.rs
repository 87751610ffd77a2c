//! The ARMv6 assembly alone. It needs nothing of its target, so any Arm one can assemble it.

#![no_std]
#![no_main]

macro_rules! assemble {
    ($file:literal $(, m = $m:literal)?) => {
        core::arch::global_asm!(
            ".arch armv6",
            include_str!(concat!("../../crates/oddcurve/src/backend/fused/armv6/", $file))
            $(, m = const $m)?
        );
    };
}

assemble!("shared.s");
assemble!("blake2s.s");
assemble!("formulas.s");
assemble!("field.s", m = 19);
assemble!("field.s", m = 3957);
assemble!("field.s", m = 18651);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
