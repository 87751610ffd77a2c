//! Signing and verifying data that comes in pieces.

use oddcurve_facade::Result;

use super::constants::ODDCURVE_OK;
use super::options::{oddcurve_options, read_options, read_options_or};
use super::status::oddcurve_status;
use super::types::*;
use crate::boundary::{deliver, input, report};
use crate::opaque::{Loan, Opaque, fill, get, get_mut, wipe};

/// Wipes the stream if a piece is lost, so that a caller who misses the error gets no result.
unsafe fn update<O: Opaque>(
    stream: *mut O,
    body: impl FnOnce(&mut O::Content) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let status = report(|| body(get_mut(stream)?));
        if status != ODDCURVE_OK {
            wipe(stream);
        }
        status
    }
}

/// Starts signing data that comes in pieces: in the default mode of jq255 and do255, or in
/// Ed25519ph. Nothing else can be signed in one pass.
///
/// The key, the context and the seed must stay in place, unchanged, until the signer is finished.
/// If the key is wiped before then, the signer fails with ODDCURVE_ERROR_UNINITIALIZED.
///
/// @param signer   Receives the signer.
/// @param key      The key.
/// @param options  The options, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_signer_start(
    signer: *mut oddcurve_signer,
    key: *const oddcurve_signing_key,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(signer, |signer| get(key)?.start(signer, Loan::new(key)?, read_options(options)?))
    }
}

/// Takes a piece. A failure empties the signer, so it is enough to check oddcurve_signer_finish.
///
/// @param signer     The signer.
/// @param piece      The next piece of the data.
/// @param piece_len  Its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_signer_update(
    signer: *mut oddcurve_signer,
    piece: *const u8,
    piece_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { update(signer, |signer| signer.update(input(piece, piece_len)?)) }
}

/// Gives the signature that oddcurve_sign gives for all the pieces in a row, and wipes the signer.
///
/// @param signature      Receives the signature.
/// @param signature_len  oddcurve_signature_size(key).
/// @param signer         The signer.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_signer_finish(
    signature: *mut u8,
    signature_len: usize,
    signer: *mut oddcurve_signer,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let status = deliver(signature, signature_len, || get_mut(signer)?.finish());
        wipe(signer);
        status
    }
}

/// Erases the signer, which is then empty.
///
/// @param signer  The signer, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_signer_wipe(signer: *mut oddcurve_signer) {
    // SAFETY: the header's rules.
    unsafe { wipe(signer) }
}

/// Starts verifying data that comes in pieces, in any mode but the digest modes. The verifier
/// copies what it needs of the arguments.
///
/// @param verifier       Receives the verifier.
/// @param key            The signer's public key.
/// @param signature      The signature.
/// @param signature_len  Its length.
/// @param options        The options, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verifier_start(
    verifier: *mut oddcurve_verifier,
    key: *const oddcurve_verifying_key,
    signature: *const u8,
    signature_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(verifier, |verifier| {
            let signature = input(signature, signature_len)?;
            let key = get(key)?;
            key.start(verifier, signature, &read_options_or(options, key.decoded_by())?)
        })
    }
}

/// Takes a piece. Do not act on it before oddcurve_verifier_finish succeeds. A failure empties the
/// verifier, so it is enough to check that call.
///
/// @param verifier   The verifier.
/// @param piece      The next piece of the data.
/// @param piece_len  Its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_verifier_update(
    verifier: *mut oddcurve_verifier,
    piece: *const u8,
    piece_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { update(verifier, |verifier| verifier.update(input(piece, piece_len)?)) }
}

/// Gives the verdict on all the pieces in a row, and empties the verifier.
///
/// @param verifier  The verifier.
/// @return ODDCURVE_OK only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verifier_finish(
    verifier: *mut oddcurve_verifier,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let status = report(|| get_mut(verifier)?.finish());
        wipe(verifier);
        status
    }
}
