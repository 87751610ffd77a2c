//! The plural arguments of a batch.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arguments::Bytes;

type Reader = fn(&Bound<'_, PyAny>) -> PyResult<Bytes>;

/// One byte string for each item of a batch.
pub enum Column {
    Items(Vec<Bytes>),
    Rows { bytes: Bytes, width: usize, count: usize },
}

impl Column {
    /// Reads an iterable of byte strings or a buffer with a row for each. If all valid items have
    /// one `width`, a flat buffer will do too.
    pub fn new(name: &str, object: &Bound<'_, PyAny>, width: Option<usize>) -> PyResult<Self> {
        Self::read(object, width, Bytes::stable).inspect_err(|error| note(error, object.py(), name))
    }

    /// The same, where each item is a [`Bytes::message`].
    pub fn messages(name: &str, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::read(object, None, Bytes::message).inspect_err(|error| note(error, object.py(), name))
    }

    fn read(object: &Bound<'_, PyAny>, width: Option<usize>, reader: Reader) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected byte strings, not a str"));
        }
        if !object.is_instance_of::<PyList>() && !object.is_instance_of::<PyTuple>() {
            // NumPy offers an array of objects as a buffer of their addresses.
            match PyUntypedBuffer::get(object) {
                Ok(buffer) if buffer.format() != c"O" => {
                    return Self::rows(reader(object)?, buffer.shape(), width);
                }
                _ => {}
            }
        }
        let py = object.py();
        let items = object.try_iter()?.enumerate().map(|(index, item)| {
            if index.is_multiple_of(64) {
                py.check_signals()?;
            }
            reader(&item?).map_err(|error| match error.is_instance_of::<PyTypeError>(py) {
                true => PyTypeError::new_err(format!("item {index}: {}", error.value(py))),
                false => error,
            })
        });
        items.collect::<PyResult<_>>().map(Self::Items)
    }

    fn rows(bytes: Bytes, shape: &[usize], width: Option<usize>) -> PyResult<Self> {
        let (count, width) = match (shape, width) {
            (&[count, width], _) => (count, width),
            (&[_], Some(width)) if bytes.len().is_multiple_of(width) => {
                (bytes.len() / width, width)
            }
            (&[length], Some(width)) => {
                let message =
                    format!("{length} bytes are not a whole number of {width}-byte items");
                return Err(PyValueError::new_err(message));
            }
            _ => {
                let message =
                    "expected a sequence of byte strings, or a buffer with a row for each";
                return Err(PyTypeError::new_err(message));
            }
        };
        Ok(Self::Rows { bytes, width, count })
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Rows { count, .. } => *count,
        }
    }

    pub fn get(&self, index: usize) -> &[u8] {
        match self {
            Self::Items(items) => &items[index],
            Self::Rows { bytes, width, .. } => &bytes[index * width..][..*width],
        }
    }
}

fn note(error: &PyErr, py: Python<'_>, name: &str) {
    // The note is a courtesy: the error stands without it.
    let _ = error.add_note(py, format!("while processing '{name}'"));
}
