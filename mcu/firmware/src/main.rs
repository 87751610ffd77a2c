//! One scheme's public interface, as functions that the emulator calls by name.

#![no_std]
#![no_main]

/// Exports functions under their own names, and keeps the linker from dropping them.
macro_rules! entries {
    ($($(#[$attribute:meta])* fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$attribute])*
        #[unsafe(no_mangle)]
        #[unsafe(link_section = concat!(".entry.", stringify!($name)))]
        extern "C" fn $name($($parameter: $type),*) $(-> $result)? $body
    )*};
}

/// Names the chosen feature's module `scheme`.
macro_rules! schemes {
    ($($feature:literal => $($module:ident)::+,)*) => {$(
        #[cfg(feature = $feature)]
        use oddcurve::$($module)::+ as scheme;
        #[cfg(all(feature = $feature, feature = "checks"))]
        const NAME: &str = $feature;
    )*};
}

schemes! {
    "jq255e" => jq255e,
    "jq255s" => jq255s,
    "do255e" => do255e,
    "do255s" => do255s,
    "ed25519" => ed25519,
    "x25519" => x25519,
    "ristretto255" => ristretto255,
    "p224" => p224,
    "jq255e-ibs" => jq255e::ibs,
    "jq255s-ibs" => jq255s::ibs,
    "ristretto255-ibs" => ristretto255::ibs,
    "jq255e-seal" => jq255e,
    "x25519-seal" => x25519,
}

#[cfg(not(feature = "p224"))]
mod measured;
#[cfg(feature = "seal")]
mod sealing;
#[cfg(feature = "checks")]
mod secrets;
#[cfg(feature = "settings")]
mod settings;
#[cfg(all(feature = "checks", not(feature = "seal")))]
mod vectors;

#[cfg(not(feature = "p224"))]
type Bytes = [u8; 32];
#[cfg(feature = "signatures")]
type SignatureBytes = [u8; if cfg!(any(feature = "jq255e", feature = "jq255s")) { 48 } else { 64 }];

#[cfg(feature = "planted-panic")]
entries! {
    fn planted_index(bytes: &Bytes, index: usize) -> u8 {
        bytes[index]
    }
}

/// Relies on what a veneer may change: returns r12 and the flags, as they are after a call.
#[cfg(all(feature = "assembly", target_arch = "arm"))]
#[unsafe(no_mangle)]
#[unsafe(naked)]
#[unsafe(link_section = ".entry.planted_call")]
extern "C" fn planted_call(found: &mut [u32; 2]) {
    #[unsafe(naked)]
    extern "C" fn nothing() {
        core::arch::naked_asm!("bx lr")
    }
    core::arch::naked_asm!(
        "push {{r4, lr}}; movs r1, #0; mov r12, r1; cmp r1, r1; bl {}",
        "mrs r2, apsr; mov r1, r12; stm r0!, {{r1, r2}}; pop {{r4, pc}}",
        sym nothing,
    )
}

fn stop() -> ! {
    // SAFETY: an undefined instruction, at which the emulator stops.
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!("udf #0", options(noreturn));
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("unimp", options(noreturn));
    }
}

/// The linker keeps this only if something can panic.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn panicked() -> ! {
    stop()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    panicked()
}
