//! Ed25519 keys as X25519 keys.

use oddcurve::ed25519::{SigningKey, VerifyingKey};
use oddcurve_facade::Bytes;

use super::status::oddcurve_status;
use super::types::*;
use crate::boundary::deliver;
use crate::opaque::{fill, get_as, put};

/// Makes the X25519 key that libsodium makes of an Ed25519 key. Whoever learns it can also sign.
///
/// @param converted  Receives the X25519 key.
/// @param key        The Ed25519 key.
/// @return ODDCURVE_ERROR_SCHEME_MISMATCH for a key of another scheme.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_signing_key_to_x25519(
    converted: *mut oddcurve_exchange_key,
    key: *const oddcurve_signing_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(converted, |converted| put(converted, get_as::<_, SigningKey>(key)?.to_x25519()))
    }
}

/// Gives the public key of what oddcurve_signing_key_to_x25519 makes.
///
/// @param bytes      Receives the X25519 public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param key        The Ed25519 public key.
/// @return ODDCURVE_ERROR_SMALL_ORDER or ODDCURVE_ERROR_NOT_ON_CURVE if no private key has this
///         public key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verifying_key_to_x25519(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_verifying_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(bytes, bytes_len, || Ok(Bytes::new(&get_as::<_, VerifyingKey>(key)?.to_x25519()?)))
    }
}
