//! Many sealed messages in one call.

use oddcurve_facade::Result;
use oddcurve_facade::seal::Options;

use super::batch::oddcurve_bytes;
use super::constants::ODDCURVE_OK;
use super::schemes::oddcurve_opening_scheme;
use super::seal::{oddcurve_open_options, raw_options, receiving};
use super::status::oddcurve_status;
use super::types::oddcurve_exchange_key;
use crate::batches::{Batch, Item, NO_OUTPUT, with_results};
use crate::boundary::{check, cleared, disjoint, given, input, one};

/// The arguments of one oddcurve_open in a batch.
#[repr(C)]
pub struct oddcurve_sealed_item {
    /// Receives the plaintext, which has ODDCURVE_SEAL_OVERHEAD fewer bytes than `sealed`, and zeros
    /// after it. It must overlap nothing else of the batch.
    plaintext: *mut u8,
    /// The room there.
    capacity: usize,
    /// The sealed message.
    sealed: oddcurve_bytes,
    /// Its options, or NULL.
    options: *const oddcurve_open_options,
}

// SAFETY: by the header's rules, nothing but the one thread that has an item changes its bytes.
unsafe impl Sync for oddcurve_sealed_item {}

impl oddcurve_sealed_item {
    /// Fails unless the room for the plaintext may be written.
    fn check_room(&self) -> Result {
        // SAFETY: only C makes these, under the header's rules.
        let [info, aad, sender] =
            raw_options(unsafe { receiving(self.options) }.unwrap_or_default());
        check(self.plaintext, self.capacity)?;
        disjoint((self.plaintext, self.capacity), &[self.sealed.raw(), info, aad, sender])
    }

    /// The room for the plaintext, set to zeros. It is empty if it may not be written.
    #[allow(clippy::mut_from_ref, reason = "the caller lent the room, as the header says")]
    unsafe fn room(&self) -> &mut [u8] {
        // SAFETY: `check_room` and the header's rules.
        let room =
            self.check_room().and_then(|()| unsafe { cleared(self.plaintext, self.capacity) });
        room.unwrap_or_default()
    }
}

impl Item for oddcurve_sealed_item {
    type Parts<'a> = (&'a [u8], Options<'a>, &'a Self);

    fn parts(&self) -> Result<Self::Parts<'_>> {
        self.check_room()?;
        // SAFETY: only C makes these, under the header's rules.
        Ok((self.sealed.read()?, unsafe { receiving(self.options) }?, self))
    }
}

/// oddcurve_open for each item. One whose verdict is a failure gets zeros.
///
/// @param verdicts  Receives `count` statuses.
/// @param scheme    Such as oddcurve_jq255e_opening.
/// @param key       The recipient's key, of that scheme.
/// @param items     The items.
/// @param count     Their number.
/// @param flags     0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_open_batch(
    verdicts: *mut oddcurve_status,
    scheme: oddcurve_opening_scheme,
    key: *const oddcurve_exchange_key,
    items: *const oddcurve_sealed_item,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let status = with_results(NO_OUTPUT, (verdicts, count), |output, verdicts| {
            let (open, key) = (given(scheme)?.batch, one(key)?);
            Batch { output, verdicts, items: input(items, count)? }.run(flags, &|items, lengths| {
                let items = &mut items
                    .iter()
                    .map(|&(sealed, options, item)| (sealed, options, item.room()));
                open(key, items, lengths)
            })
        });
        if status != ODDCURVE_OK {
            let verdicts = input(verdicts, count).unwrap_or_default();
            for (index, item) in input(items, count).unwrap_or_default().iter().enumerate() {
                if verdicts.get(index) != Some(&ODDCURVE_OK) {
                    item.room();
                }
            }
        }
        status
    }
}
