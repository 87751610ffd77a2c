//! Many operations in one call.

use oddcurve_facade::batch::{CHUNK, Items, unanswered};
use oddcurve_facade::{Bytes, Code, Result};

use super::constants::{ODDCURVE_ERROR_INTERNAL, ODDCURVE_OK};
use super::options::{oddcurve_options, read_options};
use super::schemes::oddcurve_verifying_scheme;
use super::status::oddcurve_status;
use super::types::*;
use crate::boundary::{cleared, given, guarded, input, require, status_of};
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

trait Item<const N: usize>: Sync {
    fn parts(&self) -> Result<[&[u8]; N]>;
}

impl Item<1> for oddcurve_bytes {
    fn parts(&self) -> Result<[&[u8]; 1]> {
        // SAFETY: only C makes these, under the header's rules.
        Ok([unsafe { input(self.data, self.len) }?])
    }
}

impl Item<3> for oddcurve_signed_item {
    fn parts(&self) -> Result<[&[u8]; 3]> {
        Ok([self.signer.parts()?[0], self.data.parts()?[0], self.signature.parts()?[0]])
    }
}

/// What an item that succeeds adds to the output.
trait Outcome {
    fn bytes(&self) -> &[u8];
}

impl Outcome for () {
    fn bytes(&self) -> &[u8] {
        &[]
    }
}

impl Outcome for Bytes {
    fn bytes(&self) -> &[u8] {
        self
    }
}

/// Some items, and the room for their results. Without verdicts, an item's failure is the batch's.
struct Batch<'a, I> {
    output: &'a mut [u8],
    verdicts: &'a mut [oddcurve_status],
    items: &'a [I],
}

type Step<'a, const N: usize, T> = &'a (dyn Fn(Items<'_, N>, &mut [Result<T>]) -> Result + Sync);

impl<I> Batch<'_, I> {
    /// Halves the batch until each part is a chunk.
    fn run<const N: usize, T: Outcome>(self, flags: u32, step: Step<'_, N, T>) -> Result
    where
        I: Item<N>,
    {
        require(flags & !ODDCURVE_BATCH_ALL_CORES == 0, Code::InvalidArgument)?;
        let count = self.items.len();
        if count <= CHUNK {
            return self.chunk(step);
        }
        let middle = (count / 2).next_multiple_of(CHUNK);
        let output = self.output.split_at_mut(self.output.len() / count * middle);
        let verdicts = self.verdicts.split_at_mut(self.verdicts.len() / count * middle);
        let items = self.items.split_at(middle);
        let first = Batch { output: output.0, verdicts: verdicts.0, items: items.0 };
        let second = Batch { output: output.1, verdicts: verdicts.1, items: items.1 };
        if flags == 0 {
            return first.run(flags, step).and_then(|()| second.run(flags, step));
        }
        let (first, second) = rayon::join(|| first.run(flags, step), || second.run(flags, step));
        first.and(second)
    }

    // Its arrays must not be in each frame of the recursion.
    #[inline(never)]
    fn chunk<const N: usize, T: Outcome>(self, step: Step<'_, N, T>) -> Result
    where
        I: Item<N>,
    {
        let count = self.items.len();
        let (mut items, mut results) = ([[&[][..]; N]; CHUNK], [const { unanswered() }; CHUNK]);
        for (parts, item) in items.iter_mut().zip(self.items) {
            *parts = item.parts()?;
        }
        step(&items[..count], &mut results[..count])?;
        for (index, result) in results[..count].iter().enumerate() {
            let written = result.as_ref().map_err(|error| *error).map(|outcome| {
                let bytes = outcome.bytes();
                self.output[index * bytes.len()..][..bytes.len()].copy_from_slice(bytes);
            });
            match self.verdicts.get_mut(index) {
                Some(verdict) => *verdict = status_of(written),
                None => written?,
            }
        }
        Ok(())
    }
}

/// Lets `body` write the caller's output and verdicts. If it fails, the output is zeros and every
/// verdict is its error.
unsafe fn with_results(
    (output, output_len): (*mut u8, usize),
    (verdicts, count): (*mut oddcurve_status, usize),
    body: impl FnOnce(&mut [u8], &mut [oddcurve_status]) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    let (mut output, verdicts) = unsafe { (cleared(output, output_len), cleared(verdicts, count)) };
    let verdicts = match verdicts {
        Ok(verdicts) => verdicts,
        Err(error) => return status_of(Err(error)),
    };
    verdicts.fill(ODDCURVE_ERROR_INTERNAL);
    let result = guarded(|| body(output.as_mut().map_err(|error| *error)?, verdicts));
    if result.is_err() {
        output.unwrap_or_default().fill(0);
        verdicts.fill(status_of(result));
        return status_of(result);
    }
    verdicts.iter().copied().find(|&verdict| verdict != ODDCURVE_OK).unwrap_or(ODDCURVE_OK)
}

const NO_OUTPUT: (*mut u8, usize) = (core::ptr::null_mut(), 0);
const NO_VERDICTS: (*mut oddcurve_status, usize) = (core::ptr::null_mut(), 0);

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
