//! Signing data that the caller reads on demand.

use core::ffi::c_void;

use oddcurve_facade::{Code, Error};
use zeroize::Zeroizing;

use super::constants::ODDCURVE_OK;
use super::options::{oddcurve_options, read_options};
use super::status::oddcurve_status;
use super::types::oddcurve_signing_key;
use crate::boundary::deliver;
use crate::objects::Failure;
use crate::opaque::get;

/// Reads some of the data from `offset` on into `buffer`, as pread does, and sets `len` to the
/// number of bytes: at most `capacity`, and 0 only at the end. It returns ODDCURVE_OK, or a negative
/// number of the caller's choice. It must return: no longjmp, and no exception.
pub type oddcurve_reader = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        offset: u64,
        buffer: *mut u8,
        capacity: usize,
        len: *mut usize,
    ) -> oddcurve_status,
>;

/// Gives all of the data to `sink`.
unsafe fn pass(
    reader: oddcurve_reader,
    context: *mut c_void,
    buffer: &mut [u8],
    sink: &mut dyn FnMut(&[u8]),
) -> Result<(), Failure> {
    let (reader, mut offset) = (reader.ok_or(Code::NullPointer)?, 0);
    loop {
        // A reader that forgets to set it must not seem to be at the end.
        let mut len = usize::MAX;
        // SAFETY: the header's rules.
        match unsafe { reader(context, offset, buffer.as_mut_ptr(), buffer.len(), &mut len) } {
            ODDCURVE_OK if len == 0 => return Ok(()),
            ODDCURVE_OK => sink(buffer.get(..len).ok_or(Code::Length)?),
            status => return Err(Failure(status)),
        }
        offset += len as u64;
    }
}

/// Gives oddcurve_sign's signature of data of any size, in any mode but the digest modes. It reads
/// the data once in the modes of oddcurve_signer_start, and twice in the others.
///
/// @param signature      Receives the signature.
/// @param signature_len  oddcurve_signature_size(key).
/// @param key            The key.
/// @param reader         Reads the data.
/// @param context        The reader's first argument.
/// @param options        The options, or NULL.
/// @return The reader's failure, or ODDCURVE_ERROR_MESSAGE_CHANGED if two readings differ.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sign_reading(
    signature: *mut u8,
    signature_len: usize,
    key: *const oddcurve_signing_key,
    reader: oddcurve_reader,
    context: *mut c_void,
    options: *const oddcurve_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        // The buffer is here, so that the frames that `deliver` clears stay small.
        let (mut buffer, mut failure) = (Zeroizing::new([0; 16 << 10]), None);
        let status = deliver(signature, signature_len, || {
            let read = &mut |sink: &mut dyn FnMut(&[u8])| pass(reader, context, &mut *buffer, sink);
            get(key)?.reading(read, &read_options(options)?).map_err(|Failure(status)| {
                failure = Some(status);
                Error::from(Code::Internal)
            })
        });
        failure.unwrap_or(status)
    }
}
