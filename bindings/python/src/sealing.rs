//! Sealed messages.

use std::sync::Mutex;

use oddcurve_facade::Result;
use oddcurve_facade::batch::{Items, unanswered};
use oddcurve_facade::seal::{self, LONGEST_EXPORT, OVERHEAD, Options, Seal, TAG_SIZE};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Bytes, Data};
use crate::error::OrRaise;
use crate::residue::cleared;
use crate::streams::locked;

/// Defines the key exchange of a scheme that also has sealed messages.
macro_rules! sealing {
    ($path:tt) => {
        exchange!($path, Some(32), {
            /// The plaintext of a message that was sealed for this key, with the same `info` and
            /// `aad`. `sender` is the public key of the private one that sealed it, if any did.
            #[pyo3(
                signature = (sealed, info = Bytes::EMPTY, aad = Bytes::EMPTY, sender = None),
                text_signature = "($self, sealed, info=b'', aad=b'', sender=None)"
            )]
            fn open<'py>(
                &self,
                py: Python<'py>,
                sealed: Bytes,
                info: Bytes,
                aad: Bytes,
                sender: Option<Bytes>,
            ) -> PyResult<Bound<'py, PyBytes>> {
                let options =
                    facade::seal::Options { info: &info, aad: &aad, sender: sender.as_deref() };
                crate::sealing::open(py, &self.0, &sealed, options)
            }

            /// Gets ready for the frames of the Sealer that has this `enc`.
            #[pyo3(
                signature = (enc, info = Bytes::EMPTY, sender = None),
                text_signature = "($self, enc, info=b'', sender=None)"
            )]
            fn opener(
                &self,
                py: Python<'_>,
                enc: Bytes,
                info: Bytes,
                sender: Option<Bytes>,
            ) -> PyResult<Py<Opener>> {
                secret_object(py, || {
                    Seal::opener(&self.0, &enc, &info, sender.as_deref()).map(Opener::new).or_raise()
                })
            }
        });

        /// A message that only the owner of the public key can open: RFC 9180's enc, then the
        /// ciphertext. With a private key as `sender`, it opens only as one from that key.
        #[pyfunction(
            signature = (recipient_public, plaintext, info = Bytes::EMPTY, aad = Bytes::EMPTY, sender = None),
            text_signature = "(recipient_public, plaintext, info=b'', aad=b'', sender=None)"
        )]
        fn seal<'py>(
            py: Python<'py>,
            recipient_public: Bytes,
            plaintext: Data,
            info: Bytes,
            aad: Bytes,
            sender: Option<&ExchangeKey>,
        ) -> PyResult<Bound<'py, PyBytes>> {
            let sender = sender.map(|key| &key.0);
            let options = facade::seal::Options { info: &info, aad: &aad, sender };
            crate::sealing::seal(py, &recipient_public, &plaintext.0, options)
        }

        /// Starts a run of frames for the owner of the public key, or secrets to share with it.
        #[pyfunction(
            signature = (recipient_public, info = Bytes::EMPTY, sender = None),
            text_signature = "(recipient_public, info=b'', sender=None)"
        )]
        fn sealer(
            py: Python<'_>,
            recipient_public: Bytes,
            info: Bytes,
            sender: Option<&ExchangeKey>,
        ) -> PyResult<Py<Sealer>> {
            let sender = sender.map(|key| &key.0);
            secret_object(py, || {
                Seal::sealer(None, &recipient_public, &info, sender).map(Sealer::new).or_raise()
            })
        }

        /// The plaintext of each sealed message, or None where it does not open. `aad` and `sender`
        /// are each one for all items, or one for each.
        #[pyfunction(
            signature = (key, sealed_items, info = Bytes::EMPTY, aad = None, sender = None),
            text_signature = "(key, sealed_items, info=b'', aad=b'', sender=None)"
        )]
        fn open<'py>(
            key: Py<ExchangeKey>,
            sealed_items: &Any<'py>,
            info: Bytes,
            aad: Option<&Any<'py>>,
            sender: Option<&Any<'py>>,
        ) -> PyResult<List<'py>> {
            let sealed = Column::new("sealed_items", sealed_items, None)?;
            let (count, authenticated) = (sealed.count(), sender.is_some());
            let column = |name, object: Option<_>, width| match object {
                Some(object) => Column::one_or_each(name, object, width, count),
                None => Ok(Column::same(Bytes::EMPTY, count)),
            };
            let columns = [sealed, column("aad", aad, None)?, column("sender", sender, Some(32))?];
            Batch::new(columns, move |items, plaintexts| {
                crate::sealing::open_each(&key.get().0, items, &info, authenticated, plaintexts)
            })
            .bytes_or_none(sealed_items.py())
        }

        fn add_sealing(module: &Module<'_>, batch: &Module<'_>) -> PyResult<()> {
            add!(module, [], [seal, sealer]);
            add!(batch, [], [open]);
            Ok(())
        }
    };
}

/// New `bytes` of this length, which a context writes.
fn filled<'py, S: Send>(
    py: Python<'py>,
    length: usize,
    context: &Mutex<S>,
    fill: impl FnOnce(&mut S, &mut [u8]) -> std::result::Result<(), oddcurve::Error> + Send,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, length, |buffer| locked(py, context, |c| fill(c, buffer)).or_raise())
}

pub fn seal<'py, K: Seal>(
    py: Python<'py>,
    recipient: &[u8],
    plaintext: &[u8],
    options: Options<'_, K>,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, plaintext.len() + OVERHEAD, |buffer| {
        py.detach(|| cleared(|| K::seal(None, recipient, plaintext, options, buffer).map(drop)))
            .or_raise()
    })
}

pub fn open<'py>(
    py: Python<'py>,
    key: &impl Seal,
    sealed: &[u8],
    options: Options<'_>,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, sealed.len().saturating_sub(OVERHEAD), |buffer| {
        py.detach(|| cleared(|| key.open(sealed, options, buffer))).map(drop).or_raise()
    })
}

/// An item is a sealed message, its `aad` and, if `authenticated`, its sender.
pub fn open_each(
    key: &impl Seal,
    items: Items<'_, 3>,
    info: &[u8],
    authenticated: bool,
    plaintexts: &mut [Result<Bytes>],
) -> PyResult<()> {
    let room = |[sealed, ..]: &[&[u8]; 3]| {
        let (mut buffer, length) = (Vec::new(), sealed.len().saturating_sub(OVERHEAD));
        buffer.try_reserve_exact(length).map_err(|_| PyMemoryError::new_err(()))?;
        buffer.resize(length, 0);
        Ok(buffer)
    };
    let mut buffers: Vec<Vec<u8>> = items.iter().map(room).collect::<PyResult<_>>()?;
    let mut lengths = vec![unanswered(); items.len()];
    let arguments = items.iter().zip(&mut buffers).map(|(&[sealed, aad, sender], buffer)| {
        (sealed, Options { info, aad, sender: authenticated.then_some(sender) }, &mut buffer[..])
    });
    key.open_each(arguments, &mut lengths);
    for ((place, buffer), length) in plaintexts.iter_mut().zip(buffers).zip(lengths) {
        *place = length.map(|_| Bytes::Copied(buffer));
    }
    Ok(())
}

/// The bytes to reserve for an export. One too many is enough for the library to refuse.
fn export_size(length: usize) -> usize {
    length.min(LONGEST_EXPORT + 1)
}

/// Seals numbered frames for one recipient. A scheme's sealer() makes one.
#[pyclass(frozen, module = "oddcurve")]
pub struct Sealer {
    state: Mutex<seal::Sealer>,
    /// A forked child would give its frames the same numbers as its parent does.
    process: u32,
}

impl Sealer {
    pub fn new(sealer: seal::Sealer) -> Self {
        Self { state: Mutex::new(sealer), process: std::process::id() }
    }
}

#[pymethods]
impl Sealer {
    /// What the recipient needs for its Opener. It is public.
    fn enc<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &locked(py, &self.state, |sealer| sealer.enc()))
    }

    /// The number of the next frame, from 0.
    fn next_number(&self, py: Python<'_>) -> u64 {
        locked(py, &self.state, |sealer| sealer.next_number())
    }

    /// The next frame, which has 16 more bytes than `plaintext`.
    #[pyo3(signature = (plaintext, aad = Bytes::EMPTY), text_signature = "($self, plaintext, aad=b'')")]
    fn seal<'py>(
        &self,
        py: Python<'py>,
        plaintext: Data,
        aad: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        if self.process != std::process::id() {
            let message =
                "a Sealer serves only the process that made it: make a new one after a fork";
            return Err(PyRuntimeError::new_err(message));
        }
        filled(py, plaintext.0.len() + TAG_SIZE, &self.state, |sealer, frame| {
            sealer.seal(&plaintext.0, &aad, frame).map(drop)
        })
    }

    /// A secret that the Opener gets too. Those with another `context` or `length` are unrelated.
    fn export<'py>(
        &self,
        py: Python<'py>,
        context: Bytes,
        length: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        filled(py, export_size(length), &self.state, |sealer, secret| {
            sealer.export(&context, secret)
        })
    }

    fn __repr__(&self) -> &'static str {
        "oddcurve.Sealer(<redacted>)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("cannot copy or pickle a Sealer: two would reuse frame numbers"))
    }
}

/// Opens the frames of one Sealer. A key's opener() makes one.
#[pyclass(frozen, module = "oddcurve")]
pub struct Opener(Mutex<seal::Opener>);

impl Opener {
    pub fn new(opener: seal::Opener) -> Self {
        Self(Mutex::new(opener))
    }
}

#[pymethods]
impl Opener {
    /// The number of the frame that open() expects, from 0.
    fn next_number(&self, py: Python<'_>) -> u64 {
        locked(py, &self.0, |opener| opener.next_number())
    }

    /// The plaintext of the next frame. After a failure, the same frame is still expected.
    #[pyo3(signature = (frame, aad = Bytes::EMPTY), text_signature = "($self, frame, aad=b'')")]
    fn open<'py>(
        &self,
        py: Python<'py>,
        frame: Bytes,
        aad: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        filled(py, frame.len().saturating_sub(TAG_SIZE), &self.0, |opener, buffer| {
            opener.open(&frame, &aad, buffer).map(drop)
        })
    }

    /// The plaintext of the frame with this number. You must refuse a number that you have seen.
    #[pyo3(
        signature = (number, frame, aad = Bytes::EMPTY),
        text_signature = "($self, number, frame, aad=b'')"
    )]
    fn open_numbered<'py>(
        &self,
        py: Python<'py>,
        number: u64,
        frame: Bytes,
        aad: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        filled(py, frame.len().saturating_sub(TAG_SIZE), &self.0, |opener, buffer| {
            opener.open_numbered(number, &frame, &aad, buffer).map(drop)
        })
    }

    /// The secret of Sealer.export.
    fn export<'py>(
        &self,
        py: Python<'py>,
        context: Bytes,
        length: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        filled(py, export_size(length), &self.0, |opener, secret| opener.export(&context, secret))
    }

    fn __repr__(&self) -> &'static str {
        "oddcurve.Opener(<redacted>)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("cannot copy or pickle an Opener, which is secret"))
    }
}
