//! C's pointers and return values, as Rust's.

use core::slice;

use oddcurve_facade::{Bytes, Code, Result, without_residue};

use crate::api::constants::ODDCURVE_OK;
use crate::api::status::oddcurve_status;

/// Fails with `code` unless `condition` holds.
pub fn require(condition: bool, code: Code) -> Result {
    if condition { Ok(()) } else { Err(code.into()) }
}

pub fn status_of(result: Result) -> oddcurve_status {
    result.map_or_else(|error| Code::from(error).status().into(), |()| ODDCURVE_OK)
}

/// Runs `body`, and lets no panic out.
pub fn guarded<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    #[cfg(not(target_os = "none"))]
    return std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or(Err(Code::Internal.into()));
    #[cfg(target_os = "none")]
    body()
}

/// The status of a call that has no other output.
pub fn report(body: impl FnOnce() -> Result) -> oddcurve_status {
    status_of(guarded(body))
}

/// Refuses a null scheme.
pub fn given<T>(scheme: Option<&T>) -> Result<&T> {
    scheme.ok_or(Code::NullPointer.into())
}

/// Refuses what cannot be an array of `count` items. An empty one may have any address.
pub fn check<T>(start: *const T, count: usize) -> Result {
    require(count == 0 || !start.is_null(), Code::NullPointer)?;
    require(count == 0 || start.is_aligned(), Code::InvalidArgument)?;
    require(count <= isize::MAX as usize / size_of::<T>(), Code::Length)
}

/// The caller's array.
pub unsafe fn input<'a, T>(start: *const T, count: usize) -> Result<&'a [T]> {
    check(start, count)?;
    // SAFETY: `check` and the header's rules.
    Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count) } })
}

/// The caller's bytes, of which there must be `N`.
pub unsafe fn array<'a, const N: usize>(start: *const u8, len: usize) -> Result<&'a [u8; N]> {
    // SAFETY: the header's rules.
    oddcurve_facade::exactly(unsafe { input(start, len) }?)
}

/// The caller's one item.
pub unsafe fn one<'a, T>(item: *const T) -> Result<&'a T> {
    // SAFETY: the header's rules.
    Ok(&unsafe { input(item, 1) }?[0])
}

/// The caller's array, which may have been uninitialized, set to zeros. `T` must allow zeros.
pub unsafe fn cleared<'a, T>(start: *mut T, count: usize) -> Result<&'a mut [T]> {
    check(start, count)?;
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: `check` and the header's rules.
    unsafe {
        start.write_bytes(0, count);
        Ok(slice::from_raw_parts_mut(start, count))
    }
}

/// Gives the caller the result of `body`, or zeros. The output is written last, so it may overlap
/// the inputs.
pub unsafe fn deliver(
    output: *mut u8,
    len: usize,
    body: impl FnOnce() -> Result<Bytes>,
) -> oddcurve_status {
    without_residue(|| {
        let result = guarded(body);
        report(|| {
            // SAFETY: the header's rules.
            let output = unsafe { cleared(output, len) }?;
            let bytes = result.as_ref().map_err(|error| *error)?;
            require(bytes.len() == len, Code::Length)?;
            output.copy_from_slice(bytes);
            Ok(())
        })
    })
}

/// Gives the caller the value of `body`, or zero. `T` must allow zeros.
pub unsafe fn answer<T>(output: *mut T, body: impl FnOnce() -> Result<T>) -> oddcurve_status {
    without_residue(|| {
        report(|| {
            // SAFETY: the header's rules.
            let output = &mut unsafe { cleared(output, 1) }?[0];
            body().map(|value| *output = value)
        })
    })
}

/// A pointer and a length that have yet to be checked.
pub type Raw = (*const u8, usize);

/// Refuses an output that shares a byte with an input.
pub fn disjoint((output, len): (*mut u8, usize), inputs: &[Raw]) -> Result {
    let overlaps = |&(input, input_len): &Raw| {
        let within = |a: usize, start: usize, len| a.checked_sub(start).is_some_and(|at| at < len);
        let is_bytes = !output.is_null() && !input.is_null() && len != 0 && input_len != 0;
        let (output, input) = (output.addr(), input.addr());
        is_bytes && (within(output, input, input_len) || within(input, output, len))
    };
    require(!inputs.iter().any(overlaps), Code::Overlap)
}

/// Lets `body` write an output of any length in place, and leaves zeros there if it fails. An output
/// that overlaps one of `inputs` is left alone, as the caller may still need that input.
pub unsafe fn write_apart(
    output: (*mut u8, usize),
    inputs: &[Raw],
    body: impl FnOnce(&mut [u8]) -> Result,
) -> Result {
    without_residue(|| {
        check(output.0, output.1)?;
        disjoint(output, inputs)?;
        // SAFETY: the header's rules.
        let output = unsafe { cleared(output.0, output.1) }?;
        guarded(|| body(output)).inspect_err(|_| output.fill(0))
    })
}
