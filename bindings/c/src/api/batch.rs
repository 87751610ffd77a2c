//! Many operations in one call.

use oddcurve_facade::{Code, Result};

use super::options::{oddcurve_options, read_options};
use super::schemes::oddcurve_verifying_scheme;
use super::status::oddcurve_status;
use super::types::*;
use crate::batches::{Batch, Item, NO_OUTPUT, NO_VERDICTS, with_results};
use crate::boundary::{Raw, given, input, require};
use crate::opaque::get;

/// Spreads a batch over all cores. The first such call starts threads, which stay until the process
/// ends: do not use it in the child of a fork, nor unload the library afterwards.
pub const ODDCURVE_BATCH_ALL_CORES: u32 = 1;

/// A byte string in a batch.
#[repr(C)]
pub struct oddcurve_bytes {
    /// Its start. It may be NULL if the length is 0.
    data: *const u8,
    /// Its length.
    len: usize,
}

/// A signature in a batch, with what it claims.
#[repr(C)]
pub struct oddcurve_signed_item {
    /// The signer's public key or, for an identity-based signature, the identity.
    signer: oddcurve_bytes,
    /// The message or, in a digest mode, its digest.
    data: oddcurve_bytes,
    /// The signature.
    signature: oddcurve_bytes,
}

// SAFETY: by the header's rules, nothing changes the bytes during the call.
unsafe impl Sync for oddcurve_bytes {}

impl oddcurve_bytes {
    pub fn raw(&self) -> Raw {
        (self.data, self.len)
    }

    pub fn read(&self) -> Result<&[u8]> {
        // SAFETY: only C makes these, under the header's rules.
        unsafe { input(self.data, self.len) }
    }
}

impl Item for oddcurve_bytes {
    type Parts<'a> = [&'a [u8]; 1];

    fn parts(&self) -> Result<[&[u8]; 1]> {
        Ok([self.read()?])
    }
}

impl Item for oddcurve_signed_item {
    type Parts<'a> = [&'a [u8]; 3];

    fn parts(&self) -> Result<[&[u8]; 3]> {
        Ok([self.signer.read()?, self.data.read()?, self.signature.read()?])
    }
}

/// oddcurve_sign for each message.
///
/// @param signatures      Receives the signatures, side by side.
/// @param signatures_len  `count` times oddcurve_signature_size(key).
/// @param key             The key.
/// @param messages        The messages.
/// @param count           Their number.
/// @param options         The options for all items, or NULL.
/// @param flags           0 or ODDCURVE_BATCH_ALL_CORES.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sign_batch(
    signatures: *mut u8,
    signatures_len: usize,
    key: *const oddcurve_signing_key,
    messages: *const oddcurve_bytes,
    count: usize,
    options: *const oddcurve_options,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results((signatures, signatures_len), NO_VERDICTS, |output, verdicts| {
            let (key, items, options) =
                (get(key)?, input(messages, count)?, read_options(options)?);
            let expected = count.checked_mul(key.signature_size());
            require(expected == Some(output.len()), Code::Length)?;
            Batch { output, verdicts, items }
                .run(flags, &|items, signatures| key.batch(items, &options, signatures))
        })
    }
}

/// oddcurve_verifying_key_from_bytes and oddcurve_verify for each item.
///
/// @param verdicts  Receives `count` statuses.
/// @param scheme    Such as oddcurve_jq255e_verifying.
/// @param items     The items.
/// @param count     Their number.
/// @param options   The options for all items, or NULL.
/// @param flags     0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_verify_batch(
    verdicts: *mut oddcurve_status,
    scheme: oddcurve_verifying_scheme,
    items: *const oddcurve_signed_item,
    count: usize,
    options: *const oddcurve_options,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results(NO_OUTPUT, (verdicts, count), |output, verdicts| {
            let (verify, options) = (given(scheme)?.batch, read_options(options)?);
            Batch { output, verdicts, items: input(items, count)? }
                .run(flags, &|items, verdicts| verify(items, &options, verdicts))
        })
    }
}

/// oddcurve_exchange with each peer.
///
/// @param secrets      Receives the secrets, side by side. Those of refused peers are zeros.
/// @param secrets_len  `count` times oddcurve_exchange_secret_size(key).
/// @param verdicts     Receives `count` statuses.
/// @param key          One's own key.
/// @param peers        The peers' public keys.
/// @param count        Their number.
/// @param flags        0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_exchange_batch(
    secrets: *mut u8,
    secrets_len: usize,
    verdicts: *mut oddcurve_status,
    key: *const oddcurve_exchange_key,
    peers: *const oddcurve_bytes,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results((secrets, secrets_len), (verdicts, count), |output, verdicts| {
            let (key, items) = (get(key)?, input(peers, count)?);
            let expected = count.checked_mul(key.secret_size());
            require(expected == Some(output.len()), Code::Length)?;
            Batch { output, verdicts, items }.run(flags, &|items, secrets| {
                key.batch(items, secrets);
                Ok(())
            })
        })
    }
}

/// oddcurve_ibs_verify for each item.
///
/// @param verdicts  Receives `count` statuses.
/// @param key       The master public key.
/// @param items     The items.
/// @param count     Their number.
/// @param flags     0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_verify_batch(
    verdicts: *mut oddcurve_status,
    key: *const oddcurve_ibs_public_key,
    items: *const oddcurve_signed_item,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results(NO_OUTPUT, (verdicts, count), |output, verdicts| {
            let (key, items) = (get(key)?, input(items, count)?);
            Batch { output, verdicts, items }.run(flags, &|items, verdicts| {
                key.batch(items, verdicts);
                Ok(())
            })
        })
    }
}
