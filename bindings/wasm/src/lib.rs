//! Handles on the library's keys, with the scheme chosen by name.
//!
//! These exports are private to the package. The classes in `js/` check the arguments' types and
//! are the public interface.

/// Evaluates `$body` with `$module` as the library's module of the scheme's name. The schemes after
/// the semicolon are in the full build only.
macro_rules! by_name {
    ($scheme:expr, [$($always:ident),*; $($full:ident),*], |$module:ident| $body:expr) => {
        match $scheme {
            $(stringify!($always) => {
                use oddcurve::$always as $module;
                $body
            })*
            $(#[cfg(feature = "full")]
            stringify!($full) => {
                use oddcurve::$full as $module;
                $body
            })*
            _ => wasm_bindgen::throw_str("this build has no such scheme"),
        }
    };
}

/// A private key from its encoding, or from random bytes.
macro_rules! private_key {
    ($key:ty, $bytes:expr, $random:expr) => {
        match $random {
            true => <$key>::from_random_bytes(crate::exactly($bytes)?)?,
            false => <$key>::from_bytes($bytes)?,
        }
    };
}

mod exchange;
mod heap;
mod ibs;
mod signatures;

use oddcurve::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../js/error.js")]
extern "C" {
    type OddcurveError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> OddcurveError;
}

/// An error on its way to JavaScript, where the variant's name is its `code`.
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let code = match error {
            Error::Length { .. } => "Length".into(),
            Error::DigestLength { .. } => "DigestLength".into(),
            _ => format!("{error:?}"),
        };
        OddcurveError::new(&code, &error.to_string()).into()
    }
}

fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], Error> {
    bytes.try_into().map_err(|_| Error::Length { expected: N, actual: bytes.len() })
}
