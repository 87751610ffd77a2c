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

#[cfg(feature = "jq255e")]
use oddcurve::jq255e as scheme;
#[cfg(feature = "jq255s")]
use oddcurve::jq255s as scheme;

mod measured;

type Bytes = [u8; 32];

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: an undefined instruction, at which the emulator stops.
    unsafe { core::arch::asm!("udf #0", options(noreturn)) }
}
