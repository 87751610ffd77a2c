//! Arguments from Python, in forms that can be read without the interpreter's lock.

use std::ops::Deref;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyInt};

use crate::error::OrRaise;

/// A bytes-like argument. Even a read-only buffer may be a view of something that changes, so all
/// but `bytes` and long messages are copied.
pub enum Bytes {
    Immutable(PyBackedBytes),
    Copied(Vec<u8>),
    /// That of a public key or an element.
    Encoding([u8; 32]),
    /// Contiguous and not empty.
    Shared(PyUntypedBuffer),
}

impl Bytes {
    pub const EMPTY: Self = Self::Copied(Vec::new());

    /// The bytes that are copied between two looks at Ctrl-C.
    const BLOCK: usize = 1 << 24;

    /// A message, which may be a mapped file of any size. The library reads it once, or else checks
    /// that it stayed the same.
    pub fn message(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(object, 1024)
    }

    pub fn stable(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(object, usize::MAX)
    }

    fn new(object: &Bound<'_, PyAny>, longest_copy: usize) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Immutable(bytes.clone().into()));
        }
        let buffer = PyUntypedBuffer::get(object)?;
        if buffer.item_size() != 1 || !buffer.is_c_contiguous() {
            return Err(PyTypeError::new_err("a buffer must be contiguous and hold single bytes"));
        }
        match buffer.len_bytes() {
            0 => Ok(Self::EMPTY),
            length if length > longest_copy => Ok(Self::Shared(buffer)),
            _ => Self::Shared(buffer).copy(object.py()),
        }
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.len()).map_err(|_| PyMemoryError::new_err(()))?;
        let copied = self.chunks(Self::BLOCK).try_for_each(|block| {
            bytes.extend_from_slice(block);
            if block.len() == Self::BLOCK { py.check_signals() } else { Ok(()) }
        });
        // An interrupted copy is wiped too.
        let copy = Self::Copied(bytes);
        copied.map(|()| copy)
    }

    pub fn exactly<const N: usize>(&self) -> PyResult<&[u8; N]> {
        oddcurve_facade::exactly(self).or_raise()
    }
}

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::stable(&object)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Immutable(bytes) => bytes,
            Self::Copied(bytes) => bytes,
            Self::Encoding(bytes) => bytes,
            // SAFETY: a contiguous buffer has this many readable bytes until it is released. Others
            // may write to them, but no length or address is ever computed from their values.
            Self::Shared(buffer) => unsafe {
                std::slice::from_raw_parts(buffer.buf_ptr().cast(), buffer.len_bytes())
            },
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// A caller who keeps a secret in a `bytearray` means to wipe it.
impl Drop for Bytes {
    fn drop(&mut self) {
        if let Self::Copied(bytes) = self {
            bytes.fill(0);
            zeroize::optimization_barrier(&bytes[..]);
        }
    }
}

/// An argument that is a [`Bytes::message`].
pub struct Data(pub Bytes);

impl FromPyObject<'_, '_> for Data {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Bytes::message(&object).map(Self)
    }
}

pub fn same_count(first: usize, second: usize) -> PyResult<()> {
    if first != second {
        let message = format!("one argument has {first} items and the next has {second}");
        return Err(PyValueError::new_err(message));
    }
    Ok(())
}

/// An `int` modulo `largest` + 1, both in 32 little-endian bytes.
pub fn reduced(value: &Bound<'_, PyAny>, largest: &[u8; 32]) -> PyResult<Bytes> {
    let py = value.py();
    if !value.is_instance_of::<PyInt>() {
        let found = value.get_type().fully_qualified_name()?;
        return Err(PyTypeError::new_err(format!(
            "expected this group's Scalar or an int, not {found}"
        )));
    }
    let largest = (PyBytes::new(py, largest), "little");
    let order = py.get_type::<PyInt>().call_method1("from_bytes", largest)?.add(1)?;
    value.rem(order)?.call_method1("to_bytes", (32, "little"))?.extract()
}
