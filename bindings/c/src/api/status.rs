//! Statuses. Their values are in `constants`.

use core::ffi::{c_char, c_int};

/// ODDCURVE_OK or one of the ODDCURVE_ERROR_ codes. Later versions may add codes.
pub type oddcurve_status = c_int;

/// A C string in a section of its own, which a linker can drop. Literals would share one.
macro_rules! text {
    ($text:literal) => {{
        const BYTES: &[u8] = concat!($text, "\0").as_bytes();
        static TEXT: [u8; BYTES.len()] = *BYTES.first_chunk().unwrap();
        TEXT.as_ptr().cast()
    }};
}
pub(super) use text;

/// Describes a status in English. The string is static, and never NULL.
///
/// @param status  Any value.
#[unsafe(no_mangle)]
pub extern "C" fn oddcurve_status_message(status: oddcurve_status) -> *const c_char {
    super::constants::message(status)
}
