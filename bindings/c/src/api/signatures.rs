//! Public keys, signing and verification.

use oddcurve_facade::Bytes;

use super::options::{oddcurve_options, read_options, read_options_or};
use super::schemes::oddcurve_verifying_scheme;
use super::status::oddcurve_status;
use super::types::{oddcurve_signing_key, oddcurve_verifying_key};
use crate::boundary::{deliver, given, input, report};
use crate::opaque::{fill, get};

/// Encodes the public key. That of a user key is the master public key.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param key        The key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_signing_key_public(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_signing_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(get(key)?.public_bytes())) }
}

/// The length of the key's signatures: one of the _SIGNATURE_SIZE constants.
///
/// @param key  The key.
/// @return 0 if the key is NULL or empty.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_signature_size(key: *const oddcurve_signing_key) -> usize {
    // SAFETY: the header's rules.
    unsafe { get(key).map_or(0, |key| key.signature_size()) }
}

/// Signs data. The same data and options always give the same signature.
///
/// @param signature      Receives the signature.
/// @param signature_len  oddcurve_signature_size(key).
/// @param key            The key.
/// @param data           The message or, in a digest mode, its digest.
/// @param data_len       Its length.
/// @param options        The options, or NULL.
/// @return ODDCURVE_ERROR_MESSAGE_CHANGED if the data, such as a mapped file, was read twice and
///         changed in between.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sign(
    signature: *mut u8,
    signature_len: usize,
    key: *const oddcurve_signing_key,
    data: *const u8,
    data_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(signature, signature_len, || {
            get(key)?.sign(input(data, data_len)?, &read_options(options)?)
        })
    }
}

/// Decodes a public key, and refuses one that is not valid.
///
/// @param key        Receives the key.
/// @param scheme     Such as oddcurve_jq255e_verifying.
/// @param bytes      The public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param options    The options, or NULL. Their rules say which Ed25519 keys are valid, and
///                   serve each verification that is given NULL as its options.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verifying_key_from_bytes(
    key: *mut oddcurve_verifying_key,
    scheme: oddcurve_verifying_scheme,
    bytes: *const u8,
    bytes_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(key, |key| {
            (given(scheme)?.decode)(key, input(bytes, bytes_len)?, &read_options(options)?)
        })
    }
}

/// Encodes a public key.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param key        The key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verifying_key_to_bytes(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_verifying_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(Bytes::new(&get(key)?.encoding()))) }
}

/// Verifies a signature. It handles only public data, and does not take constant time.
///
/// @param key            The signer's public key.
/// @param data           The message or, in a digest mode, its digest.
/// @param data_len       Its length.
/// @param signature      The signature.
/// @param signature_len  Its length.
/// @param options        The options, or NULL.
/// @return ODDCURVE_OK only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verify(
    key: *const oddcurve_verifying_key,
    data: *const u8,
    data_len: usize,
    signature: *const u8,
    signature_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        report(|| {
            let (data, signature) = (input(data, data_len)?, input(signature, signature_len)?);
            let key = get(key)?;
            key.verify(data, signature, &read_options_or(options, key.decoded_by())?)
        })
    }
}
