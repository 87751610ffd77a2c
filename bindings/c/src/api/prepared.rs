//! Public keys with tables, on the heap.

use oddcurve::Table;
use oddcurve_facade::{Result, TABLES, table_numbered};

use super::batch::oddcurve_bytes;
use super::options::{oddcurve_options, read_options, read_options_or};
use super::status::oddcurve_status;
use super::types::*;
use crate::batches::{Batch, Item, NO_OUTPUT, with_results};
use crate::boundary::{answer, input, one, report};
use crate::opaque::get;
use crate::prepared::{Claim, Prepared, verify_chunk};

/// Tables of 16 KiB in jq255, 32 in do255 and for a jq255 device, and 48 on Curve25519.
pub const ODDCURVE_TABLE_MEDIUM: u32 = 0;
/// An eighth of that, for very many keys, or for keys that verify only a few signatures.
pub const ODDCURVE_TABLE_SMALL: u32 = 1;
/// Ten times that on a 64-bit machine, for a few keys that verify most signatures.
pub const ODDCURVE_TABLE_LARGE: u32 = 2;

const _: () = assert!(matches!(TABLES, [Table::Medium, Table::Small, Table::Large]));

/// A public key, or one device of an identity-based scheme, with tables that make verification
/// several times faster. Its verdicts are those of the plain key. The library allocates it.
pub struct oddcurve_prepared_key(Box<dyn Prepared>);

/// A signature in a batch, with the prepared key and the data that it claims.
#[repr(C)]
pub struct oddcurve_prepared_item {
    /// The signer's key.
    key: *const oddcurve_prepared_key,
    /// The message or, in a digest mode, its digest.
    data: oddcurve_bytes,
    /// The signature.
    signature: oddcurve_bytes,
}

// SAFETY: by the header's rules, nothing changes the key or the bytes during the call.
unsafe impl Sync for oddcurve_prepared_item {}

impl Item for oddcurve_prepared_item {
    type Parts<'a> = Claim<'a>;

    fn parts(&self) -> Result<Claim<'_>> {
        // SAFETY: only C makes these, under the header's rules.
        Ok((&*unsafe { one(self.key) }?.0, [self.data.read()?, self.signature.read()?]))
    }
}

fn allocated(key: Box<dyn Prepared>) -> *mut oddcurve_prepared_key {
    Box::into_raw(Box::new(oddcurve_prepared_key(key)))
}

/// Prepares a key that will verify many signatures. This takes as long as a few verifications.
///
/// @param prepared  Receives the prepared key, or NULL. Free it with oddcurve_prepared_key_free.
/// @param key       The public key.
/// @param table     One of the ODDCURVE_TABLE_ values.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_prepare(
    prepared: *mut *mut oddcurve_prepared_key,
    key: *const oddcurve_verifying_key,
    table: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(prepared, || Ok(allocated(get(key)?.prepared(table_numbered(table)?)))) }
}

/// Prepares one identity that will send many signatures. It then verifies as a prepared key does.
///
/// @param prepared      Receives the prepared key, or NULL. Free it with oddcurve_prepared_key_free.
/// @param key           The master public key.
/// @param identity      The device's identity, which is copied.
/// @param identity_len  Its length.
/// @param sample        Any signature of the device's, which is not verified. If the device gets
///                      another key, its verdicts stay right, but come no faster.
/// @param sample_len    ODDCURVE_IBS_SIGNATURE_SIZE.
/// @param table         One of the ODDCURVE_TABLE_ values.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ibs_prepare_device(
    prepared: *mut *mut oddcurve_prepared_key,
    key: *const oddcurve_ibs_public_key,
    identity: *const u8,
    identity_len: usize,
    sample: *const u8,
    sample_len: usize,
    table: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        answer(prepared, || {
            let (identity, sample) = (input(identity, identity_len)?, input(sample, sample_len)?);
            get(key)?.device(identity, sample, table_numbered(table)?).map(allocated)
        })
    }
}

/// Frees a prepared key, which must not be used again.
///
/// @param key  The key, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_prepared_key_free(key: *mut oddcurve_prepared_key) {
    // SAFETY: the header's rules.
    unsafe {
        if !key.is_null() {
            drop(Box::from_raw(key));
        }
    }
}

/// oddcurve_verify, under a prepared key.
///
/// @param key            The signer's key.
/// @param data           The message or, in a digest mode, its digest.
/// @param data_len       Its length.
/// @param signature      The signature.
/// @param signature_len  Its length.
/// @param options        The options, or NULL.
/// @return ODDCURVE_OK only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_prepared_verify(
    key: *const oddcurve_prepared_key,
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
            let key = &*one(key)?.0;
            key.verify(data, signature, &read_options_or(options, key.decoded_by())?)
        })
    }
}

/// oddcurve_prepared_verify for each item. The keys may be of any schemes and sizes, in any order.
///
/// @param verdicts  Receives `count` statuses.
/// @param items     The items.
/// @param count     Their number.
/// @param options   The options for all items, or NULL.
/// @param flags     0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_prepared_verify_batch(
    verdicts: *mut oddcurve_status,
    items: *const oddcurve_prepared_item,
    count: usize,
    options: *const oddcurve_options,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results(NO_OUTPUT, (verdicts, count), |output, verdicts| {
            let items = input(items, count)?;
            let options = (!options.is_null()).then_some(read_options(options)?);
            Batch { output, verdicts, items }.run(flags, &|claims, verdicts| {
                verify_chunk(claims, options, verdicts);
                Ok(())
            })
        })
    }
}
