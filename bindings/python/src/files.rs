//! Key files, by `oddcurve-formats`.
//!
//! A secret passes to and from the schemes' classes in a `bytearray`, which is then wiped.

use oddcurve_formats::{self as formats, Key, KeyFormat, Kind, Lock, Purpose, Scheme};
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use crate::arguments::Bytes;
use crate::error::InvalidInputError;
use crate::schemes::prelude::Any;

/// The class of each kind of key, with its place below its scheme's module. A public key for
/// exchange is `bytes`.
const CLASSES: [(Purpose, &str, &str); 8] = [
    (Purpose::SIGN, "", "SigningKey"),
    (Purpose::VERIFY, "", "VerifyingKey"),
    (Purpose::VERIFY, "", "PreparedKey"),
    (Purpose::EXCHANGE, "", "ExchangeKey"),
    (Purpose::EXTRACT, ".ibs", "MasterKey"),
    (Purpose::VERIFY_IDENTITY, ".ibs", "MasterPublicKey"),
    (Purpose::VERIFY_IDENTITY, ".ibs", "PreparedKey"),
    (Purpose::SIGN_IDENTITY, ".ibs", "UserKey"),
];
const USER_KEY_LENGTH: usize = 64;

/// The key in a file that says what it holds: labelled, PEM, DER, JWK, OpenSSH, minisign or signify.
///
/// `data` is the file's contents. A public key for exchange is returned as bytes.
#[pyfunction]
#[pyo3(signature = (data, passphrase = None))]
pub fn load_key<'py>(py: Python<'py>, data: Text, passphrase: Option<Text>) -> PyResult<Any<'py>> {
    let passphrase = passphrase.as_ref().map(|text| &*text.0);
    object_for(py, &py.detach(|| Key::load(&data.0, passphrase)).map_err(exception)?)
}

/// The contents of a file for `key`, which load_key and the oddcurve command read.
///
/// `format` is a name that the command's --key-format takes. A public key for exchange is bytes, so
/// it needs its `scheme`.
#[pyfunction]
#[pyo3(signature = (key, format = "text", *, passphrase = None, scheme = None))]
pub fn dump_key<'py>(
    key: &Any<'py>,
    format: &str,
    passphrase: Option<Text>,
    scheme: Option<&str>,
) -> PyResult<Bound<'py, PyBytes>> {
    let Some(&(format, _)) = KeyFormat::NAMES.iter().find(|(_, name)| *name == format) else {
        let names: Vec<_> = KeyFormat::NAMES.iter().map(|&(_, name)| name).collect();
        return Err(PyValueError::new_err(format!("format must be one of: {}", names.join(", "))));
    };
    let passphrase = passphrase.as_ref().map(|text| str::from_utf8(&text.0)).transpose();
    let passphrase =
        passphrase.map_err(|_| PyValueError::new_err("a new passphrase must be UTF-8"))?;
    let (py, key) = (key.py(), key_of(key, scheme)?);
    let file = py.detach(|| match passphrase {
        Some(passphrase) => key.encode_locked(format, &Lock::new(passphrase, None)?),
        None => key.encode(format),
    });
    Ok(PyBytes::new(py, &file.map_err(exception)?))
}

fn object_for<'py>(py: Python<'py>, key: &Key) -> PyResult<Any<'py>> {
    let Some((_, place, name)) = CLASSES.iter().find(|(purpose, ..)| *purpose == key.purpose())
    else {
        return Ok(PyBytes::new(py, key.as_bytes()).into_any());
    };
    let class = py.import(format!("oddcurve.{}{place}", key.scheme()))?.getattr(name)?;
    let Ok(identity) = key.identity() else {
        let encoding = Wiped(PyByteArray::new(py, key.as_bytes()));
        return class.call_method1("from_bytes", (&encoding.0,));
    };
    let master = object_for(py, &key.public().map_err(exception)?)?;
    let encoding = Wiped(PyByteArray::new(py, &key.as_bytes()[..USER_KEY_LENGTH]));
    class.call_method1("from_bytes", (master, PyBytes::new(py, identity), &encoding.0))
}

fn key_of(object: &Any<'_>, stated: Option<&str>) -> PyResult<Key> {
    let new = |scheme, purpose, bytes: &[u8]| {
        Scheme::named(scheme).and_then(|scheme| Key::new(scheme, purpose, bytes)).map_err(exception)
    };
    let class = object.get_type().fully_qualified_name()?.to_string();
    let found = CLASSES.iter().find_map(|(purpose, place, name)| {
        let scheme = class.strip_prefix("oddcurve.")?.strip_suffix(&format!("{place}.{name}"))?;
        (!scheme.contains('.')).then_some((scheme, *purpose))
    });
    let (scheme, purpose) = match (found, stated) {
        (Some(found), None) => found,
        (None, Some(scheme)) => return new(scheme, Purpose::PEER, &Bytes::stable(object)?),
        _ => {
            let expected =
                "a key object, or the bytes of a public key for exchange and their scheme";
            return Err(PyTypeError::new_err(format!("expected {expected}, not {class}")));
        }
    };
    let bytes_from = |method| Bytes::stable(&object.call_method0(method)?);
    if purpose == purpose.public() {
        return new(scheme, purpose, &bytes_from("to_bytes")?);
    }
    let secret = Bytes::stable(&Wiped(object.call_method0("_to_bytearray")?.cast_into()?).0)?;
    if purpose != Purpose::SIGN_IDENTITY {
        return new(scheme, purpose, &secret);
    }
    let master = key_of(&object.call_method0("master_public_key")?, None)?;
    let whole = [&secret, master.as_bytes(), &bytes_from("identity")?].concat();
    new(scheme, purpose, &formats::Bytes::new(whole))
}

fn exception(error: formats::Error) -> PyErr {
    let hint = match error.kind() {
        Kind::System => return PyOSError::new_err(error.to_string()),
        Kind::Unrecognised => {
            " (give a file's contents, not its name; a bare key goes to from_bytes)"
        }
        _ => "",
    };
    InvalidInputError::new_err((
        format!("{error}{hint}"),
        format!("{:?}", error.kind()),
        None::<usize>,
    ))
}

/// A `str`, in UTF-8, or a bytes-like argument.
pub struct Text(Bytes);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(text) = object.cast::<PyString>() else { return Bytes::stable(&object).map(Self) };
        // Python's own error would hold the text.
        let text =
            text.to_str().map_err(|_| PyValueError::new_err("the text has a lone surrogate"))?;
        Ok(Self(Bytes::Copied(text.as_bytes().to_vec())))
    }
}

struct Wiped<'py>(Bound<'py, PyByteArray>);

impl Drop for Wiped<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else refers to this bytearray, and no Python code runs meanwhile.
        zeroize::Zeroize::zeroize(unsafe { self.0.as_bytes_mut() });
    }
}
