//! The labelled line, in which the command keeps keys and signatures.

use core::ffi::{CStr, c_char};

use oddcurve_facade::{Code, Result, without_residue};
use oddcurve_formats::line::Label;

use super::sizes::ODDCURVE_LINE_OVERHEAD;
use super::status::oddcurve_status;
use crate::boundary::{cleared, given, input, report, require};

const _: () = assert!(ODDCURVE_LINE_OVERHEAD >= Label::OVERHEAD);

/// Takes the key or the signature out of a file of the command's, if its label is the one expected.
///
/// The result has yet to be validated, by the call that it is for.
///
/// @param bytes      Receives the key or the signature. It must not overlap the inputs.
/// @param capacity   The room there. Half of `text_len` is enough.
/// @param bytes_len  Receives its length.
/// @param scheme     Such as "jq255e".
/// @param purpose    Such as "signing-public" or "signature:blake2s".
/// @param text       The file's contents, in UTF-8.
/// @param text_len   Their length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_line_decode(
    bytes: *mut u8,
    capacity: usize,
    bytes_len: *mut usize,
    scheme: *const c_char,
    purpose: *const c_char,
    text: *const u8,
    text_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        convert(
            (bytes, capacity, bytes_len),
            [scheme, purpose],
            (text, text_len),
            |label, from, to| label.read(from, to),
        )
    }
}

/// Writes a key or a signature as a file for the command: one line, with no terminating zero.
///
/// @param text       Receives the line. It must not overlap the inputs.
/// @param capacity   The room there. Twice `bytes_len`, and ODDCURVE_LINE_OVERHEAD, is enough.
/// @param text_len   Receives its length.
/// @param scheme     Such as "jq255e".
/// @param purpose    Such as "signing-public" or "signature:blake2s".
/// @param bytes      The key or the signature, which is not validated.
/// @param bytes_len  Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_line_encode(
    text: *mut u8,
    capacity: usize,
    text_len: *mut usize,
    scheme: *const c_char,
    purpose: *const c_char,
    bytes: *const u8,
    bytes_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        convert(
            (text, capacity, text_len),
            [scheme, purpose],
            (bytes, bytes_len),
            |label, from, to| label.write(from, to),
        )
    }
}

/// Gives the caller the result of `step` and its length, or zeros.
unsafe fn convert(
    (output, capacity, output_len): (*mut u8, usize, *mut usize),
    label: [*const c_char; 2],
    (source, source_len): (*const u8, usize),
    step: fn(Label<'_>, &[u8], &mut [u8]) -> Result<usize>,
) -> oddcurve_status {
    let body = || {
        // SAFETY: the header's rules.
        let output_len = &mut unsafe { cleared(output_len, 1) }?[0];
        let is_apart = output.addr() >= source.addr().saturating_add(source_len)
            || source.addr() >= output.addr().saturating_add(capacity);
        require(is_apart, Code::InvalidArgument)?;
        // SAFETY: the header's rules, and the two do not overlap.
        let (output, source) = unsafe { (cleared(output, capacity)?, input(source, source_len)?) };
        // SAFETY: the header's rules.
        let label = unsafe { Label::new(word(label[0])?, word(label[1])?) }?;
        *output_len = step(label, source, output).inspect_err(|_| output.fill(0))?;
        Ok(())
    };
    without_residue(|| report(body))
}

/// The caller's string.
unsafe fn word<'a>(text: *const c_char) -> Result<&'a str> {
    // SAFETY: the header's rules. A string ends with a zero.
    let text = unsafe { given(text.as_ref()).map(|_| CStr::from_ptr(text)) }?;
    text.to_str().or(Err(Code::UnknownLabel.into()))
}
