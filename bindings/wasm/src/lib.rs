//! Handles on the library's keys, with the scheme chosen by name.
//!
//! These exports are private to the package. The classes in `js/` check the arguments' types and
//! are the public interface.

// The standard library's panics would cost each entry point two kilobytes.
#![cfg_attr(target_arch = "wasm32", no_std)]

extern crate alloc;

#[cfg(feature = "exchange")]
mod exchange;
#[cfg(feature = "full")]
mod full;
#[cfg(feature = "ibs")]
mod ibs;
#[cfg(target_arch = "wasm32")]
mod runtime;
mod schemes;
#[cfg(feature = "signatures")]
mod signatures;

use alloc::string::ToString;

use oddcurve_facade::{Code, Error};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../js/error.js")]
extern "C" {
    type OddcurveError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> OddcurveError;
}

/// An error on its way to JavaScript.
pub struct Failure(Error);

type Result<T = ()> = core::result::Result<T, Failure>;

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        OddcurveError::new(Code::from(error).name(), &error.to_string()).into()
    }
}
