//! Key exchange.

use super::sizes::ODDCURVE_P224_COMPRESSED_SIZE;
use super::status::oddcurve_status;
use super::types::oddcurve_exchange_key;
use crate::boundary::{deliver, input};
use crate::opaque::get;

/// Encodes the public key, to send to the peer.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  oddcurve_exchange_public_size(key). For P-224, ODDCURVE_P224_COMPRESSED_SIZE
///                   gives the compressed form.
/// @param key        The key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_exchange_key_public(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_exchange_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(bytes, bytes_len, || match bytes_len {
            ODDCURVE_P224_COMPRESSED_SIZE => Ok(get(key)?.compressed_public_bytes()),
            _ => Ok(get(key)?.public_bytes()),
        })
    }
}

/// The length of the public key: ODDCURVE_KEY_SIZE, or ODDCURVE_P224_PUBLIC_SIZE.
///
/// @param key  The key.
/// @return 0 if the key is NULL or empty.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_exchange_public_size(key: *const oddcurve_exchange_key) -> usize {
    // SAFETY: the header's rules.
    unsafe { get(key).map_or(0, |key| key.public_bytes().len()) }
}

/// The length of a shared secret: ODDCURVE_KEY_SIZE, or ODDCURVE_P224_SECRET_SIZE.
///
/// @param key  The key.
/// @return 0 if the key is NULL or empty.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_exchange_secret_size(key: *const oddcurve_exchange_key) -> usize {
    // SAFETY: the header's rules.
    unsafe { get(key).map_or(0, |key| key.secret_size()) }
}

/// Computes the secret shared with a peer, and refuses a public key that is not valid.
///
/// In jq255 and do255 the secret is ready to use as a key. In X25519 and P-224 it is a coordinate,
/// which needs a key derivation function. To encrypt, use oddcurve_seal; to derive keys,
/// oddcurve_sealer_export.
///
/// @param secret      Receives the shared secret.
/// @param secret_len  oddcurve_exchange_secret_size(key).
/// @param key         One's own key.
/// @param peer        The peer's public key. For P-224, in either form.
/// @param peer_len    Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_exchange(
    secret: *mut u8,
    secret_len: usize,
    key: *const oddcurve_exchange_key,
    peer: *const u8,
    peer_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(secret, secret_len, || get(key)?.exchange(input(peer, peer_len)?)) }
}
