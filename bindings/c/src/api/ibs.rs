//! Identity-based signatures.

use oddcurve_facade::Bytes;

use super::options::{oddcurve_options, read_options};
use super::schemes::{oddcurve_ibs_signing_scheme, oddcurve_ibs_verifying_scheme};
use super::status::oddcurve_status;
use super::types::*;
use crate::boundary::{deliver, given, input, report};
use crate::objects::Issued;
use crate::opaque::{fill, get};

/// Encodes the master public key.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param key        The key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_master_key_public(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_ibs_master_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(get(key)?.public_bytes())) }
}

/// Issues the user key of an identity. Send it over a confidential channel, and wipe this copy.
///
/// @param user_key      Receives the user key.
/// @param user_key_len  ODDCURVE_IBS_USER_KEY_SIZE.
/// @param key           The master key.
/// @param identity      Any bytes. They are not normalised.
/// @param identity_len  Its length.
/// @param options       A seed, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_extract(
    user_key: *mut u8,
    user_key_len: usize,
    key: *const oddcurve_ibs_master_key,
    identity: *const u8,
    identity_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(user_key, user_key_len, || {
            get(key)?.extract(input(identity, identity_len)?, &read_options(options)?)
        })
    }
}

/// Decodes and checks a user key. The result is a signing key: pass it to oddcurve_sign.
///
/// The key points to the identity, which must stay in place, unchanged, as long as the key is used.
///
/// @param key           Receives the key.
/// @param scheme        Such as oddcurve_jq255e_ibs_signing.
/// @param master        The master public key.
/// @param master_len    ODDCURVE_KEY_SIZE.
/// @param identity      The identity for which the key was issued.
/// @param identity_len  Its length.
/// @param bytes         The user key.
/// @param bytes_len     ODDCURVE_IBS_USER_KEY_SIZE.
/// @return ODDCURVE_ERROR_KEY_MISMATCH if the key is of another identity or master key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_user_key_from_bytes(
    key: *mut oddcurve_signing_key,
    scheme: oddcurve_ibs_signing_scheme,
    master: *const u8,
    master_len: usize,
    identity: *const u8,
    identity_len: usize,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(key, |key| {
            let issued = Issued {
                master: input(master, master_len)?,
                identity: input(identity, identity_len)?,
                bytes: input(bytes, bytes_len)?,
            };
            (given(scheme)?.import)(key, issued)
        })
    }
}

/// Decodes a master public key, and refuses one that is not valid.
///
/// @param key        Receives the key.
/// @param scheme     Such as oddcurve_jq255e_ibs_verifying.
/// @param bytes      The master public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_public_key_from_bytes(
    key: *mut oddcurve_ibs_public_key,
    scheme: oddcurve_ibs_verifying_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { fill(key, |key| (given(scheme)?.decode)(key, input(bytes, bytes_len)?)) }
}

/// Encodes a master public key.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  ODDCURVE_KEY_SIZE.
/// @param key        The key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_public_key_to_bytes(
    bytes: *mut u8,
    bytes_len: usize,
    key: *const oddcurve_ibs_public_key,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(Bytes::new(&get(key)?.encoding()))) }
}

/// Verifies an identity's signature. It handles only public data, and does not take constant time.
///
/// @param key            The master public key.
/// @param identity       The signer's identity.
/// @param identity_len   Its length.
/// @param data           The message.
/// @param data_len       Its length.
/// @param signature      The signature.
/// @param signature_len  Its length.
/// @return ODDCURVE_OK only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_verify(
    key: *const oddcurve_ibs_public_key,
    identity: *const u8,
    identity_len: usize,
    data: *const u8,
    data_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        report(|| {
            let (data, signature) = (input(data, data_len)?, input(signature, signature_len)?);
            get(key)?.verify(input(identity, identity_len)?, data, signature)
        })
    }
}

/// Starts verifying an identity's signature of data that comes in pieces. Go on with
/// oddcurve_verifier_update. The verifier copies what it needs of the arguments.
///
/// @param verifier       Receives the verifier.
/// @param key            The master public key.
/// @param identity       The signer's identity.
/// @param identity_len   Its length.
/// @param signature      The signature.
/// @param signature_len  Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_verifier_start(
    verifier: *mut oddcurve_verifier,
    key: *const oddcurve_ibs_public_key,
    identity: *const u8,
    identity_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(verifier, |verifier| {
            let signature = input(signature, signature_len)?;
            get(key)?.start(verifier, input(identity, identity_len)?, signature)
        })
    }
}
