//! Making, reading and summing elements. The other operations are in `arithmetic`.

use core::ffi::c_int;

use oddcurve_facade::Result;
use oddcurve_facade::group::ElementSource;

use super::options::{oddcurve_options, read_options};
use super::schemes::oddcurve_group_scheme;
use super::status::oddcurve_status;
use super::types::{oddcurve_element, oddcurve_scalar};
use crate::boundary::{answer, deliver, given, input};
use crate::opaque::{get, replace, wipe};

unsafe fn make<'a>(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    source: impl FnOnce() -> Result<ElementSource<'a>>,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { replace(element, |element| (given(group)?.element)(element, source()?)) }
}

/// Makes the neutral element.
///
/// @param element  Receives the element.
/// @param group    Such as oddcurve_jq255e_group.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_identity(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::Identity)) }
}

/// Makes the specification's generator.
///
/// @param element  Receives the element.
/// @param group    Such as oddcurve_jq255e_group.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_generator(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::Generator)) }
}

/// Decodes an element. Each has one encoding only.
///
/// @param element    Receives the element.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      The encoding.
/// @param bytes_len  ODDCURVE_ELEMENT_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_from_bytes(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::Encoding(input(bytes, bytes_len)?))) }
}

/// Decodes an element other than the identity.
///
/// @param element    Receives the element.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      The encoding.
/// @param bytes_len  ODDCURVE_ELEMENT_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_from_bytes_non_identity(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::NonIdentity(input(bytes, bytes_len)?))) }
}

/// In ristretto255: derives an element by RFC 9496, from bytes such as SHA-512 gives.
///
/// @param element    Receives the element.
/// @param group      Such as oddcurve_jq255e_group.
/// @param bytes      Uniform bytes.
/// @param bytes_len  ODDCURVE_UNIFORM_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_from_uniform(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::Uniform(input(bytes, bytes_len)?))) }
}

/// Hashes data to the group: by RFC 9380 in ristretto255, and by Rust's hash_with_domain in the
/// others. Nobody knows the result's discrete logarithm.
///
/// @param element     Receives the element.
/// @param group       Such as oddcurve_jq255e_group.
/// @param domain      Names your protocol, and this use within it. In ristretto255 it must not
///                    be empty.
/// @param domain_len  Its length.
/// @param data        The data.
/// @param data_len    Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_hash(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    domain: *const u8,
    domain_len: usize,
    data: *const u8,
    data_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        make(element, group, || {
            Ok(ElementSource::Hash(input(domain, domain_len)?, input(data, data_len)?))
        })
    }
}

/// In jq255 and do255: the specification's hash to the group.
///
/// @param element   Receives the element.
/// @param group     Such as oddcurve_jq255e_group.
/// @param data      The message or, in a digest mode, its digest.
/// @param data_len  Its length.
/// @param options   The mode, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_hash_message(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    data: *const u8,
    data_len: usize,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        replace(element, |element| {
            let (data, options) = (input(data, data_len)?, read_options(options)?);
            (given(group)?.element)(element, ElementSource::Message(data, &options))
        })
    }
}

/// Multiplies the generator, several times faster than oddcurve_element_mul.
///
/// @param element  Receives the element.
/// @param group    Such as oddcurve_jq255e_group.
/// @param scalar   The scalar, of that group.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_mul_base(
    element: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    scalar: *const oddcurve_scalar,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { make(element, group, || Ok(ElementSource::GeneratorTimes(get(scalar)?))) }
}

/// Computes the sum of each element times its scalar.
///
/// @param sum       Receives the sum.
/// @param group     Such as oddcurve_jq255e_group.
/// @param elements  The elements.
/// @param scalars   The scalars.
/// @param count     The number of each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_multiscalar_mul(
    sum: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    elements: *const oddcurve_element,
    scalars: *const oddcurve_scalar,
    count: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        replace(sum, |sum| {
            (given(group)?.sum)(sum, (input(elements, count)?, input(scalars, count)?), false)
        })
    }
}

/// Computes the same sum, faster. Its time depends on the scalars, which must be public.
///
/// @param sum       Receives the sum.
/// @param group     Such as oddcurve_jq255e_group.
/// @param elements  The elements.
/// @param scalars   The scalars.
/// @param count     The number of each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_multiscalar_mul_vartime(
    sum: *mut oddcurve_element,
    group: oddcurve_group_scheme,
    elements: *const oddcurve_element,
    scalars: *const oddcurve_scalar,
    count: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        replace(sum, |sum| {
            (given(group)?.sum)(sum, (input(elements, count)?, input(scalars, count)?), true)
        })
    }
}

/// Encodes an element.
///
/// @param bytes      Receives the encoding.
/// @param bytes_len  ODDCURVE_ELEMENT_SIZE.
/// @param element    The element.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_to_bytes(
    bytes: *mut u8,
    bytes_len: usize,
    element: *const oddcurve_element,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { deliver(bytes, bytes_len, || Ok(get(element)?.encoding())) }
}

/// Compares two elements. Their objects' bytes may differ even if they are equal.
///
/// @param equal  Receives 1 if they are equal, and 0 if not.
/// @param a      One element.
/// @param b      The other, of the same group.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_equal(
    equal: *mut c_int,
    a: *const oddcurve_element,
    b: *const oddcurve_element,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(equal, || Ok(get(a)?.equals(get(b)?)?.into())) }
}

/// Tells whether the element is the neutral one.
///
/// @param is_identity  Receives 1 if it is, and 0 if not.
/// @param element      The element.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_element_is_identity(
    is_identity: *mut c_int,
    element: *const oddcurve_element,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(is_identity, || Ok(get(element)?.is_identity().into())) }
}

/// Erases the element, which is then empty.
///
/// @param element  The element, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_element_wipe(element: *mut oddcurve_element) {
    // SAFETY: the header's rules.
    unsafe { wipe(element) }
}
