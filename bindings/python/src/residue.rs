//! PyO3 moves a result through frames that nothing clears. So a call on secrets makes its Python
//! object itself, and returns only a pointer. `.ci/run shipped` checks that nothing is left.

use std::ops::Deref;

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zeroize::Zeroize;

/// Runs a call, and clears the frames between here and the library's own guard.
#[inline(always)]
pub fn cleared<R>(call: impl FnOnce() -> R) -> R {
    oddcurve_facade::without_residue_in::<1024, R>(call)
}

/// The same for a batch, whose frames hold a chunk of results.
#[inline(always)]
pub fn cleared_batch<R>(call: impl FnOnce() -> R) -> R {
    oddcurve_facade::without_residue_in::<2048, R>(call)
}

/// Keeps a value on the heap. Unlike a `Box`, it leaves nothing there when the value is moved out.
pub struct Slot<T>(Vec<T>);

impl<T> Slot<T> {
    pub fn new(value: T) -> Self {
        Self(vec![value])
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }

    pub fn into_inner(mut self) -> T {
        self.0.remove(0)
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        self.0.clear();
        self.0.spare_capacity_mut().zeroize();
    }
}

/// An object that holds a secret, which `make` gives without the interpreter's lock.
pub fn secret_object<T: PyClass + Send + Into<PyClassInitializer<T>>>(
    py: Python<'_>,
    make: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<Py<T>> {
    cleared(|| Py::new(py, py.detach(make)?))
}

/// The same for bytes that come from a secret.
pub fn bytes_from_secret<B: Deref<Target: AsRef<[u8]>> + Send>(
    py: Python<'_>,
    make: impl FnOnce() -> PyResult<B> + Send,
) -> PyResult<Bound<'_, PyBytes>> {
    cleared(|| Ok(PyBytes::new(py, (*py.detach(make)?).as_ref())))
}
