//! A list or a tuple of nothing but `bytes`. One thread reads it while the others wait, so it takes
//! as few calls of the interpreter as can be.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

pub struct Plain {
    /// They live as long as `_owner`, and no longer.
    items: Vec<&'static [u8]>,
    _owner: Py<PyTuple>,
}

impl Plain {
    /// `None` for any other object, and for subclasses, which may iterate in their own way.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let owner = match (object.cast_exact::<PyList>(), object.cast_exact::<PyTuple>()) {
            (Ok(list), _) => list.to_tuple(),
            (_, Ok(tuple)) => tuple.clone(),
            _ => return Ok(None),
        };
        let mut items = Vec::with_capacity(owner.len());
        for item in owner.iter_borrowed() {
            if items.len().is_multiple_of(1 << 16) {
                object.py().check_signals()?;
            }
            let Ok(bytes) = item.cast_exact::<PyBytes>() else { return Ok(None) };
            // SAFETY: neither a tuple nor `bytes` can change, and `items` lends them for no longer
            // than this holds the tuple.
            items.push(unsafe { &*std::ptr::from_ref(bytes.as_bytes()) });
        }
        Ok(Some(Self { items, _owner: owner.unbind() }))
    }

    pub fn items(&self) -> &[&[u8]] {
        &self.items
    }
}
