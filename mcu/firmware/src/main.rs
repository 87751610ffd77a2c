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

#[cfg(feature = "do255e")]
use oddcurve::do255e as scheme;
#[cfg(feature = "do255s")]
use oddcurve::do255s as scheme;
#[cfg(feature = "ed25519")]
use oddcurve::ed25519 as scheme;
#[cfg(feature = "jq255e")]
use oddcurve::jq255e as scheme;
#[cfg(feature = "jq255s")]
use oddcurve::jq255s as scheme;
#[cfg(feature = "ristretto255")]
use oddcurve::ristretto255 as scheme;
#[cfg(feature = "x25519")]
use oddcurve::x25519 as scheme;

mod measured;
#[cfg(feature = "checks")]
mod secrets;
#[cfg(feature = "checks")]
mod vectors;

type Bytes = [u8; 32];
#[cfg(feature = "signatures")]
type SignatureBytes = [u8; if cfg!(any(feature = "jq255e", feature = "jq255s")) { 48 } else { 64 }];

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: an undefined instruction, at which the emulator stops.
    unsafe { core::arch::asm!("udf #0", options(noreturn)) }
}
