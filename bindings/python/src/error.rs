//! The library's errors as the exceptions of `_errors.py`.

use oddcurve::Error;
use pyo3::prelude::*;

pyo3::import_exception!(oddcurve._errors, BadSignatureError);
pyo3::import_exception!(oddcurve._errors, InvalidInputError);

/// The exception for `error`, about a batch's item if there is an `index`.
pub fn exception(error: Error, index: Option<usize>) -> PyErr {
    let code = match error {
        Error::NoRandomness => return pyo3::exceptions::PyOSError::new_err(error.to_string()),
        Error::Length { .. } => "Length".into(),
        Error::DigestLength { .. } => "DigestLength".into(),
        _ => format!("{error:?}"),
    };
    let message = match index {
        Some(index) => format!("item {index}: {error}"),
        None => error.to_string(),
    };
    match error {
        Error::BadSignature => BadSignatureError::new_err((message, code, index)),
        _ => InvalidInputError::new_err((message, code, index)),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error, None))
    }
}
