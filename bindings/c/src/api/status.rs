//! Status codes. Their values never change.

use core::ffi::{c_char, c_int};

use oddcurve::Error;

use crate::boundary::Failure;

/// ODDCURVE_OK or one of the ODDCURVE_ERROR_ codes. Later versions may add codes.
pub type oddcurve_status = c_int;

/// Success.
pub const ODDCURVE_OK: oddcurve_status = 0;
/// The signature is well formed, but is not this key's signature of this message.
pub const ODDCURVE_ERROR_BAD_SIGNATURE: oddcurve_status = 1;
/// An input, such as a digest, or an output has the wrong number of bytes.
pub const ODDCURVE_ERROR_LENGTH: oddcurve_status = 2;
/// An encoded element is not below the field's modulus.
pub const ODDCURVE_ERROR_ELEMENT_OUT_OF_RANGE: oddcurve_status = 3;
/// The bytes encode no element of the group.
pub const ODDCURVE_ERROR_NOT_ON_CURVE: oddcurve_status = 4;
/// An element is the group's identity, which is not allowed here.
pub const ODDCURVE_ERROR_IDENTITY: oddcurve_status = 5;
/// A point has small order, so it gives the same result with every key.
pub const ODDCURVE_ERROR_SMALL_ORDER: oddcurve_status = 6;
/// An encoded scalar is not below the group's order.
pub const ODDCURVE_ERROR_SCALAR_OUT_OF_RANGE: oddcurve_status = 7;
/// A private key is zero.
pub const ODDCURVE_ERROR_ZERO_KEY: oddcurve_status = 8;
/// A user key was not issued for this identity by this master key.
pub const ODDCURVE_ERROR_KEY_MISMATCH: oddcurve_status = 9;
/// A P-224 public key's first byte is not 2, 3 or 4.
pub const ODDCURVE_ERROR_UNKNOWN_POINT_FORMAT: oddcurve_status = 10;
/// A hash name is empty, is not ASCII, or holds a zero byte or, in do255, a colon.
pub const ODDCURVE_ERROR_INVALID_HASH_NAME: oddcurve_status = 11;
/// An Ed25519 context has more than 255 bytes, or is empty in Ed25519ctx.
pub const ODDCURVE_ERROR_INVALID_CONTEXT: oddcurve_status = 12;
/// The operating system gave no random bytes, or there is none.
pub const ODDCURVE_ERROR_NO_RANDOMNESS: oddcurve_status = 13;
/// The scheme, the mode or the call does not have one of the options that are set.
pub const ODDCURVE_ERROR_UNSUPPORTED: oddcurve_status = 14;
/// A pointer that is needed is NULL.
pub const ODDCURVE_ERROR_NULL_POINTER: oddcurve_status = 15;
/// An object is empty: it was never made, or making it failed, or it was wiped or finished.
pub const ODDCURVE_ERROR_UNINITIALIZED: oddcurve_status = 16;
/// A mode, a rule set or a flag is unknown, a reserved field is set, or a pointer is misaligned.
pub const ODDCURVE_ERROR_INVALID_ARGUMENT: oddcurve_status = 17;
/// Threads could not be started, or the library has a bug. Standard error has the details.
pub const ODDCURVE_ERROR_INTERNAL: oddcurve_status = 18;
/// Something wrote to the message while it was being signed.
pub const ODDCURVE_ERROR_MESSAGE_CHANGED: oddcurve_status = 19;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::BadSignature => ODDCURVE_ERROR_BAD_SIGNATURE,
            Error::Length { .. } | Error::DigestLength { .. } | Error::EmptyDigest => {
                ODDCURVE_ERROR_LENGTH
            }
            Error::MessageChanged => ODDCURVE_ERROR_MESSAGE_CHANGED,
            Error::ElementOutOfRange => ODDCURVE_ERROR_ELEMENT_OUT_OF_RANGE,
            Error::NotOnCurve => ODDCURVE_ERROR_NOT_ON_CURVE,
            Error::Identity => ODDCURVE_ERROR_IDENTITY,
            Error::SmallOrder => ODDCURVE_ERROR_SMALL_ORDER,
            Error::ScalarOutOfRange => ODDCURVE_ERROR_SCALAR_OUT_OF_RANGE,
            Error::ZeroKey => ODDCURVE_ERROR_ZERO_KEY,
            Error::KeyMismatch => ODDCURVE_ERROR_KEY_MISMATCH,
            Error::UnknownPointFormat => ODDCURVE_ERROR_UNKNOWN_POINT_FORMAT,
            Error::InvalidHashName => ODDCURVE_ERROR_INVALID_HASH_NAME,
            Error::InvalidContext => ODDCURVE_ERROR_INVALID_CONTEXT,
            Error::NoRandomness => ODDCURVE_ERROR_NO_RANDOMNESS,
            _ => ODDCURVE_ERROR_INVALID_ARGUMENT,
        })
    }
}

/// A C string in a section of its own, which a linker can drop. Literals would share one.
macro_rules! text {
    ($text:literal) => {{
        const BYTES: &[u8] = concat!($text, "\0").as_bytes();
        static TEXT: [u8; BYTES.len()] = *BYTES.first_chunk().unwrap();
        TEXT.as_ptr().cast()
    }};
}

/// Describes a status in English. The string is static, and never NULL.
///
/// @param status  Any value.
#[unsafe(no_mangle)]
pub extern "C" fn oddcurve_status_message(status: oddcurve_status) -> *const c_char {
    match status {
        ODDCURVE_OK => text!("success"),
        ODDCURVE_ERROR_BAD_SIGNATURE => {
            text!("the signature does not match the key and the message")
        }
        ODDCURVE_ERROR_LENGTH => text!("wrong number of bytes"),
        ODDCURVE_ERROR_ELEMENT_OUT_OF_RANGE => {
            text!("the encoded element is not below the field's modulus")
        }
        ODDCURVE_ERROR_NOT_ON_CURVE => text!("the bytes encode no element of the group"),
        ODDCURVE_ERROR_IDENTITY => text!("the element is the identity"),
        ODDCURVE_ERROR_SMALL_ORDER => text!("the point has small order"),
        ODDCURVE_ERROR_SCALAR_OUT_OF_RANGE => text!("the scalar is not below the group's order"),
        ODDCURVE_ERROR_ZERO_KEY => text!("the private key is zero"),
        ODDCURVE_ERROR_KEY_MISMATCH => {
            text!("the user key is not from this master key for this identity")
        }
        ODDCURVE_ERROR_UNKNOWN_POINT_FORMAT => text!("the point's first byte is not 2, 3 or 4"),
        ODDCURVE_ERROR_INVALID_HASH_NAME => {
            text!("the hash name is empty, is not ASCII or holds a separator")
        }
        ODDCURVE_ERROR_INVALID_CONTEXT => {
            text!("the context has more than 255 bytes, or is empty in Ed25519ctx")
        }
        ODDCURVE_ERROR_NO_RANDOMNESS => text!("no random bytes could be had"),
        ODDCURVE_ERROR_UNSUPPORTED => {
            text!("the scheme, the mode or the call does not have this option")
        }
        ODDCURVE_ERROR_NULL_POINTER => text!("a pointer is null"),
        ODDCURVE_ERROR_UNINITIALIZED => {
            text!("the key or the stream is not initialized, or was wiped")
        }
        ODDCURVE_ERROR_INVALID_ARGUMENT => {
            text!("unknown mode, rules or flag, reserved field set, or misaligned pointer")
        }
        ODDCURVE_ERROR_INTERNAL => text!("threads could not be started, or the library has a bug"),
        ODDCURVE_ERROR_MESSAGE_CHANGED => text!("the message changed while it was being signed"),
        _ => text!("unknown status"),
    }
}
