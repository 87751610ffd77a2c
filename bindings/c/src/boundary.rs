//! C's pointers and return values, as Rust's.

use core::slice;

use zeroize::Zeroize;

use crate::api::status::*;

/// A status other than `ODDCURVE_OK`.
#[derive(Clone, Copy)]
pub struct Failure(pub oddcurve_status);

pub type Result<T = ()> = core::result::Result<T, Failure>;

/// Fails with `status` unless `condition` holds.
pub fn require(condition: bool, status: oddcurve_status) -> Result {
    if condition { Ok(()) } else { Err(Failure(status)) }
}

pub fn status_of(result: core::result::Result<(), impl Into<Failure>>) -> oddcurve_status {
    result.map_or_else(|failure| failure.into().0, |()| ODDCURVE_OK)
}

/// Runs `body`, and lets no panic out.
pub fn guarded<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    #[cfg(not(target_os = "none"))]
    return std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or(Err(Failure(ODDCURVE_ERROR_INTERNAL)));
    #[cfg(target_os = "none")]
    body()
}

/// The status of a call that has no other output.
pub fn report(body: impl FnOnce() -> Result) -> oddcurve_status {
    status_of(guarded(body))
}

/// Refuses a null scheme.
pub fn given<T>(scheme: Option<&T>) -> Result<&T> {
    scheme.ok_or(Failure(ODDCURVE_ERROR_NULL_POINTER))
}

/// Refuses what cannot be an array of `count` items. An empty one may have any address.
pub fn check<T>(start: *const T, count: usize) -> Result {
    require(count == 0 || !start.is_null(), ODDCURVE_ERROR_NULL_POINTER)?;
    require(count == 0 || start.is_aligned(), ODDCURVE_ERROR_INVALID_ARGUMENT)?;
    require(count <= isize::MAX as usize / size_of::<T>(), ODDCURVE_ERROR_LENGTH)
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
    unsafe { input(start, len) }?.try_into().map_err(|_| Failure(ODDCURVE_ERROR_LENGTH))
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

/// A key, a signature or a shared secret on its way to the caller. It is wiped on drop.
pub struct Bytes {
    buffer: [u8; 96],
    len: usize,
}

impl Bytes {
    pub fn new(bytes: &[u8]) -> Self {
        let mut new = Self { buffer: [0; 96], len: bytes.len() };
        new.buffer[..bytes.len()].copy_from_slice(bytes);
        new
    }

    /// Wipes the original.
    pub fn secret<const N: usize>(mut bytes: [u8; N]) -> Self {
        let new = Self::new(&bytes);
        bytes.zeroize();
        new
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        self.buffer.zeroize();
    }
}

/// Gives the caller the result of `body`, or zeros. The output is written last, so it may overlap
/// the inputs.
pub unsafe fn deliver(
    output: *mut u8,
    len: usize,
    body: impl FnOnce() -> Result<Bytes>,
) -> oddcurve_status {
    let result = guarded(body);
    report(|| {
        // SAFETY: the header's rules.
        let output = unsafe { cleared(output, len) }?;
        let bytes = result.as_ref().map_err(|failure| *failure)?;
        require(bytes.len == len, ODDCURVE_ERROR_LENGTH)?;
        output.copy_from_slice(&bytes.buffer[..len]);
        Ok(())
    })
}
