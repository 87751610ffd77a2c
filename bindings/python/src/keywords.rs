//! The keyword arguments of signing and verifying.

use oddcurve_facade::{self as facade, Hash, Mode, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::Bytes;

/// Those of all schemes. Each call fills in the ones that it has.
#[derive(Default)]
pub struct Keywords {
    pub raw: bool,
    pub prehashed: Option<HashName>,
    pub seed: Option<Bytes>,
    pub context: Option<Bytes>,
    pub ph: bool,
    pub rules: Option<Rules>,
}

impl Keywords {
    pub fn options(&self) -> PyResult<Options<'_>> {
        let mode = match (&self.prehashed, self.context.as_deref()) {
            (Some(_), _) if self.raw => {
                return Err(PyValueError::new_err("raw and prehashed exclude each other"));
            }
            (Some(HashName::Known(hash)), _) => Mode::Digest(*hash),
            (Some(HashName::Custom(name)), _) => Mode::DigestNamed(name),
            (None, context) if self.ph => Mode::Ed25519ph(context.unwrap_or_default()),
            (None, Some(context)) => Mode::Ed25519ctx(context),
            (None, None) if self.raw => Mode::Raw,
            (None, None) => Mode::Default,
        };
        let rules = self.rules.as_ref().map_or(facade::Rules::Strict, |rules| rules.0);
        Ok(Options { mode, rules, seed: self.seed.as_deref().unwrap_or_default() })
    }
}

/// The meaning of an `oddcurve.HashName`.
pub enum HashName {
    Known(Hash),
    Custom(String),
}

impl FromPyObject<'_, '_> for HashName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        instance_of(&object, "HashName")?;
        let name: String = object.getattr("_name")?.extract()?;
        if object.getattr("_is_custom")?.extract()? {
            return Ok(Self::Custom(name));
        }
        let known = Hash::labelled(&name.replace('_', "-")).map(Self::Known);
        known.ok_or_else(|| PyValueError::new_err("unknown hash function: see HashName.custom"))
    }
}

/// The meaning of an `oddcurve.ed25519.Rules`.
pub struct Rules(facade::Rules);

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        instance_of(&object, "Rules")?;
        let value = object.getattr("_value_")?;
        let name: &str = value.extract()?;
        let known = facade::Rules::ALL.into_iter().find(|rules| rules.name() == name).map(Self);
        known.ok_or_else(|| PyValueError::new_err("unknown rules"))
    }
}

/// A class of `_options.py`.
pub fn option_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("oddcurve._options").map(Bound::unbind))?;
    module.bind(py).getattr(name)
}

/// Refuses anything but an instance of that class.
pub fn instance_of(object: &Bound<'_, PyAny>, name: &str) -> PyResult<()> {
    if !object.is_instance(&option_class(object.py(), name)?)? {
        let found = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected {name}, not {found}")));
    }
    Ok(())
}
