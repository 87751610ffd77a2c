//! The Ed25519 secret key of other libraries.

use oddcurve::ed25519::SigningKey;

use super::status::oddcurve_status;
use super::types::oddcurve_signing_key;
use crate::boundary::input;
use crate::opaque::{fill, put};

/// Decodes the Ed25519 secret key of libsodium and Go: the seed, then its public key.
///
/// @param key        Receives the key.
/// @param bytes      The secret key.
/// @param bytes_len  Twice ODDCURVE_KEY_SIZE.
/// @return ODDCURVE_ERROR_KEY_MISMATCH if the halves do not belong together.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ed25519_key_from_keypair(
    key: *mut oddcurve_signing_key,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { fill(key, |key| put(key, SigningKey::from_keypair_bytes(input(bytes, bytes_len)?)?)) }
}
