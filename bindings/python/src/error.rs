//! The library's errors as the exceptions of `_errors.py`.

use oddcurve_facade::{Code, Error};
use pyo3::prelude::*;

pyo3::import_exception!(oddcurve._errors, BadSignatureError);
pyo3::import_exception!(oddcurve._errors, CannotOpenError);
pyo3::import_exception!(oddcurve._errors, InvalidInputError);

/// Stands for a null in an Arrow array. Nothing else here has pointers that could give it.
pub const NULL: Code = Code::NullPointer;

/// The exception for `error`, about a batch's item if there is an `index`.
pub fn exception(error: Error, index: Option<usize>) -> PyErr {
    let code = Code::from(error);
    let (name, cause) = match code {
        NULL => ("Null", "it is null, or lies outside its Arrow array".into()),
        _ => (code.name(), error.to_string()),
    };
    let message = match index {
        Some(index) => format!("item {index}: {cause}"),
        None => cause,
    };
    match code {
        Code::NoRandomness => pyo3::exceptions::PyOSError::new_err(message),
        Code::Internal => pyo3::exceptions::PyRuntimeError::new_err(message),
        Code::BadSignature => BadSignatureError::new_err((message, name, index)),
        Code::CannotOpen => CannotOpenError::new_err((message, name, index)),
        _ => InvalidInputError::new_err((message, name, index)),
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

/// An exception, where the library needs a type that its own errors convert to.
pub struct Raised(pub PyErr);

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(exception(error, None))
    }
}

impl From<oddcurve::Error> for Raised {
    fn from(error: oddcurve::Error) -> Self {
        Error::from(error).into()
    }
}
