//! Data that comes in pieces.

use std::sync::{Mutex, PoisonError};

use oddcurve_facade::{self as facade, Options, Sign, Stream};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Bytes, Data};
use crate::error::{OrRaise, Raised};
use crate::residue::{Slot, bytes_from_secret, cleared};

/// A [`Stream`] of any scheme.
pub trait AnyStream<T>: Send {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>) -> facade::Result<T>;
}

impl<T, S: Stream<T> + Send> AnyStream<T> for Slot<S> {
    fn update(&mut self, piece: &[u8]) {
        self.get_mut().update(piece);
    }

    fn finish(self: Box<Self>) -> facade::Result<T> {
        self.into_inner().finish()
    }
}

pub fn boxed<'a, T>(stream: impl Stream<T> + Send + 'a) -> Box<dyn AnyStream<T> + 'a> {
    Box::new(Slot::new(stream))
}

pub type Signing<'a> = Box<dyn AnyStream<facade::Bytes> + 'a>;

/// A key and its options, which a signer borrows.
pub trait Signatory: Send + Sync {
    fn start(&self) -> PyResult<Signing<'_>>;
}

type Unfinished<'a> = Option<Signing<'a>>;

self_cell::self_cell! {
    struct OwningSigner {
        owner: Box<dyn Signatory>,
        #[not_covariant]
        dependent: Unfinished,
    }
}

/// Runs `step` on an object's state, without the interpreter's lock.
pub fn locked<S: Send, R: Send>(
    py: Python<'_>,
    state: &Mutex<S>,
    step: impl FnOnce(&mut S) -> R + Send,
) -> R {
    py.detach(|| cleared(|| step(&mut state.lock().unwrap_or_else(PoisonError::into_inner))))
}

fn unfinished<T>(stream: Option<T>) -> PyResult<T> {
    stream.ok_or_else(|| PyValueError::new_err("finish() has been called already"))
}

/// Signs data that comes in pieces. A key's signer() makes one.
#[pyclass(frozen, module = "oddcurve")]
pub struct Signer(Mutex<OwningSigner>);

impl Signer {
    pub fn new(signatory: impl Signatory + 'static) -> PyResult<Self> {
        let signer = cleared(|| {
            OwningSigner::try_new(Box::new(signatory), |owner| owner.start().map(Some))
        })?;
        Ok(Self(Mutex::new(signer)))
    }
}

#[pymethods]
impl Signer {
    /// Takes the next piece of the data.
    #[pyo3(signature = (piece, /))]
    fn update(&self, py: Python<'_>, piece: Data) -> PyResult<()> {
        self.write(py, piece).map(drop)
    }

    /// The same, as a file's method. It gives the length of the piece.
    #[pyo3(signature = (piece, /))]
    fn write(&self, py: Python<'_>, piece: Data) -> PyResult<usize> {
        unfinished(locked(py, &self.0, |signer| {
            signer.with_dependent_mut(|_, stream| stream.as_mut().map(|s| s.update(&piece.0)))
        }))?;
        Ok(piece.0.len())
    }

    /// The signature of all the pieces in a row.
    fn finish<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        cleared(|| {
            let signature = unfinished(locked(py, &self.0, |signer| {
                signer.with_dependent_mut(|_, stream| stream.take().map(AnyStream::finish))
            }))?;
            Ok(PyBytes::new(py, &signature.or_raise()?))
        })
    }
}

/// Verifies data that comes in pieces. A key's verifier() makes one.
#[pyclass(frozen, module = "oddcurve")]
pub struct Verifier(Mutex<Option<Box<dyn AnyStream<()>>>>);

impl Verifier {
    pub fn new(stream: facade::Result<impl Stream<()> + Send + 'static>) -> PyResult<Self> {
        Ok(Self(Mutex::new(Some(boxed(stream.or_raise()?)))))
    }
}

#[pymethods]
impl Verifier {
    /// Takes the next piece of the data. Do not act on it before finish().
    #[pyo3(signature = (piece, /))]
    fn update(&self, py: Python<'_>, piece: Data) -> PyResult<()> {
        self.write(py, piece).map(drop)
    }

    /// The same, as a file's method. It gives the length of the piece.
    #[pyo3(signature = (piece, /))]
    fn write(&self, py: Python<'_>, piece: Data) -> PyResult<usize> {
        unfinished(locked(py, &self.0, |stream| stream.as_mut().map(|s| s.update(&piece.0))))?;
        Ok(piece.0.len())
    }

    /// Raises an oddcurve.Error unless the key signed all the pieces in a row.
    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        unfinished(locked(py, &self.0, |stream| stream.take().map(AnyStream::finish)))?.or_raise()
    }
}

/// Signs the rest of a binary file, which must be seekable unless the mode reads it `once`.
pub fn sign_file<'py>(
    key: &impl Sign,
    file: &Bound<'py, PyAny>,
    options: Options<'_>,
    once: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let py = file.py();
    let start = if once { None } else { Some(file.call_method0("tell")?.unbind()) };
    let file = file.as_unbound();
    let sign = || match &start {
        None => {
            let mut signer = key.signer(options)?;
            read(file, &mut |piece| Stream::update(&mut signer, piece))?;
            Ok(Stream::finish(signer)?)
        }
        Some(start) => {
            let mut pass = |sink: &mut dyn FnMut(&[u8])| {
                Python::attach(|py| file.call_method1(py, "seek", (start,)).map(drop))?;
                read(file, sink)
            };
            key.sign_in_passes(&mut pass, &options)
        }
    };
    bytes_from_secret(py, || sign().map_err(|Raised(error)| error))
}

fn read(file: &Py<PyAny>, sink: &mut dyn FnMut(&[u8])) -> Result<(), Raised> {
    const PIECE: usize = 1 << 20;
    loop {
        let piece = Python::attach(|py| {
            py.check_signals()?;
            Bytes::message(&file.bind(py).call_method1("read", (PIECE,))?)
        })?;
        if piece.is_empty() {
            return Ok(());
        }
        sink(&piece);
    }
}
