//! Making and reading scalars. The operations are in `arithmetic`.

use core::ffi::c_int;

use oddcurve_facade::Result;
use oddcurve_facade::group::ScalarSource;

use super::schemes::oddcurve_group_scheme;
use super::status::oddcurve_status;
use super::types::oddcurve_scalar;
use crate::boundary::{answer, deliver, given, input};
use crate::opaque::{get, replace, wipe};

unsafe fn make<'a>(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    source: impl FnOnce() -> Result<ScalarSource<'a>>,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { replace(scalar, |scalar| (given(group)?.scalar)(scalar, source()?)) }
}

/// Makes a small scalar.
///
/// @param scalar  Receives the scalar.
/// @param group   Such as oddcurve_jq255e_group.
/// @param value   Its value.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_from_integer(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    value: u64,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(scalar, group, || Ok(ScalarSource::Integer(value))) }
}

/// Decodes a scalar, and refuses one that is not below the group's order.
///
/// @param scalar     Receives the scalar.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      A little-endian integer.
/// @param bytes_len  ODDCURVE_SCALAR_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_from_bytes(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(scalar, group, || Ok(ScalarSource::Encoding(input(bytes, bytes_len)?))) }
}

/// Takes an integer modulo the group's order.
///
/// @param scalar     Receives the scalar.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      A little-endian integer.
/// @param bytes_len  ODDCURVE_SCALAR_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_from_bytes_reduced(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(scalar, group, || Ok(ScalarSource::Reduced(input(bytes, bytes_len)?))) }
}

/// Takes a wide integer modulo the group's order. Random bytes give a uniformly random scalar.
///
/// @param scalar     Receives the scalar.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      A little-endian integer.
/// @param bytes_len  ODDCURVE_UNIFORM_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_from_uniform(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(scalar, group, || Ok(ScalarSource::Uniform(input(bytes, bytes_len)?))) }
}

/// Hashes data to a scalar: by RFC 9497's HashToScalar in ristretto255, and by Rust's
/// hash_with_domain in the others. Give it another domain than oddcurve_element_hash.
///
/// @param scalar      Receives the scalar.
/// @param group       Such as oddcurve_jq255e_group.
/// @param domain      Names your protocol, and this use within it. In ristretto255 it must not
///                    be empty.
/// @param domain_len  Its length.
/// @param data        The data.
/// @param data_len    Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_hash(
    scalar: *mut oddcurve_scalar,
    group: oddcurve_group_scheme,
    domain: *const u8,
    domain_len: usize,
    data: *const u8,
    data_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        make(scalar, group, || {
            Ok(ScalarSource::Hash(input(domain, domain_len)?, input(data, data_len)?))
        })
    }
}

/// Encodes a scalar.
///
/// @param bytes      Receives the encoding.
/// @param bytes_len  ODDCURVE_SCALAR_SIZE.
/// @param scalar     The scalar.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_to_bytes(
    bytes: *mut u8,
    bytes_len: usize,
    scalar: *const oddcurve_scalar,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(get(scalar)?.encoding())) }
}

/// Compares two scalars. Their objects' bytes may differ even if they are equal.
///
/// @param equal  Receives 1 if they are equal, and 0 if not.
/// @param a      One scalar.
/// @param b      The other, of the same group.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_equal(
    equal: *mut c_int,
    a: *const oddcurve_scalar,
    b: *const oddcurve_scalar,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(equal, || Ok(get(a)?.equals(get(b)?)?.into())) }
}

/// Tells whether the scalar is 0.
///
/// @param is_zero  Receives 1 if it is, and 0 if not.
/// @param scalar   The scalar.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_scalar_is_zero(
    is_zero: *mut c_int,
    scalar: *const oddcurve_scalar,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(is_zero, || Ok(get(scalar)?.is_zero().into())) }
}

/// Erases the scalar, which is then empty.
///
/// @param scalar  The scalar, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_scalar_wipe(scalar: *mut oddcurve_scalar) {
    // SAFETY: the header's rules.
    unsafe { wipe(scalar) }
}
