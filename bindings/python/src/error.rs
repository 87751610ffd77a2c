//! The library's errors as the exceptions of `_errors.py`.

use oddcurve_facade::{Code, Error};
use pyo3::prelude::*;

pyo3::import_exception!(oddcurve._errors, BadSignatureError);
pyo3::import_exception!(oddcurve._errors, InvalidInputError);

/// The exception for `error`, about a batch's item if there is an `index`.
pub fn exception(error: Error, index: Option<usize>) -> PyErr {
    let code = Code::from(error);
    let message = match index {
        Some(index) => format!("item {index}: {error}"),
        None => error.to_string(),
    };
    match code {
        Code::NoRandomness => pyo3::exceptions::PyOSError::new_err(message),
        Code::Internal => pyo3::exceptions::PyRuntimeError::new_err(message),
        Code::BadSignature => BadSignatureError::new_err((message, code.name(), index)),
        _ => InvalidInputError::new_err((message, code.name(), index)),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into(), None))
    }
}
