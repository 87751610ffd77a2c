//! Many elements in one call, as their encodings.

use oddcurve_facade::batch::Items;
use oddcurve_facade::{Bytes, Code, Result};

use super::batch::oddcurve_bytes;
use super::schemes::oddcurve_group_scheme;
use super::sizes::ODDCURVE_ELEMENT_SIZE;
use super::status::oddcurve_status;
use super::types::oddcurve_scalar;
use crate::batches::{Batch, with_results};
use crate::boundary::{given, input, require};
use crate::opaque::get;

type Step<'a> = &'a (dyn Fn(Items<'_, 1>, &mut [Result<Bytes>]) -> Result + Sync);

unsafe fn encoded(
    elements: (*mut u8, usize),
    verdicts: *mut oddcurve_status,
    (items, count): (*const oddcurve_bytes, usize),
    flags: u32,
    step: Step<'_>,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        with_results(elements, (verdicts, count), |output, verdicts| {
            require(count.checked_mul(ODDCURVE_ELEMENT_SIZE) == Some(output.len()), Code::Length)?;
            Batch { output, verdicts, items: input(items, count)? }
                .run(flags, &|items, results| step(items, results))
        })
    }
}

/// Decodes each element, multiplies it by one scalar, and encodes the product.
///
/// @param elements      Receives the encodings, side by side. Those of failed items are zeros.
/// @param elements_len  `count` times ODDCURVE_ELEMENT_SIZE.
/// @param verdicts      Receives `count` statuses.
/// @param group         Such as oddcurve_jq255e_group.
/// @param scalar        The scalar, of that group.
/// @param items         The encoded elements.
/// @param count         Their number.
/// @param flags         0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_mul_batch(
    elements: *mut u8,
    elements_len: usize,
    verdicts: *mut oddcurve_status,
    group: oddcurve_group_scheme,
    scalar: *const oddcurve_scalar,
    items: *const oddcurve_bytes,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let scalar = get(scalar);
        encoded((elements, elements_len), verdicts, (items, count), flags, &|items, results| {
            (given(group)?.mul_each)(scalar?, items, results)
        })
    }
}

/// Encodes oddcurve_element_hash of each item.
///
/// @param elements      Receives the encodings, side by side. Those of failed items are zeros.
/// @param elements_len  `count` times ODDCURVE_ELEMENT_SIZE.
/// @param verdicts      Receives `count` statuses.
/// @param group         Such as oddcurve_jq255e_group.
/// @param domain        Names your protocol, and this use within it. In ristretto255 it must not
///                      be empty.
/// @param domain_len    Its length.
/// @param items         The data.
/// @param count         Their number.
/// @param flags         0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_hash_batch(
    elements: *mut u8,
    elements_len: usize,
    verdicts: *mut oddcurve_status,
    group: oddcurve_group_scheme,
    domain: *const u8,
    domain_len: usize,
    items: *const oddcurve_bytes,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let domain = input(domain, domain_len);
        encoded((elements, elements_len), verdicts, (items, count), flags, &|items, results| {
            (given(group)?.hash_each)(domain?, items, results);
            Ok(())
        })
    }
}

/// Encodes oddcurve_element_from_uniform of each item.
///
/// @param elements      Receives the encodings, side by side. Those of failed items are zeros.
/// @param elements_len  `count` times ODDCURVE_ELEMENT_SIZE.
/// @param verdicts      Receives `count` statuses.
/// @param group         Such as oddcurve_jq255e_group.
/// @param items         The uniform bytes.
/// @param count         Their number.
/// @param flags         0 or ODDCURVE_BATCH_ALL_CORES.
/// @return The first verdict that is not ODDCURVE_OK, if there is one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_from_uniform_batch(
    elements: *mut u8,
    elements_len: usize,
    verdicts: *mut oddcurve_status,
    group: oddcurve_group_scheme,
    items: *const oddcurve_bytes,
    count: usize,
    flags: u32,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        encoded((elements, elements_len), verdicts, (items, count), flags, &|items, results| {
            (given(group)?.derive_each)(items, results)
        })
    }
}
