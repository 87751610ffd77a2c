//! The keyword arguments of signing and verifying.

use oddcurve_facade::{self as facade, Hash, Mode, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::Bytes;
use crate::ruled::Ruled;

/// The schemes that have the same keywords.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    DoubleOdd,
    Ed25519,
}

impl Family {
    /// The rules that take every key that any do.
    pub fn laxest_rules(self) -> facade::Rules {
        if self == Self::Ed25519 { facade::Rules::Zip215 } else { facade::Rules::Strict }
    }
}

impl From<Family> for Keywords {
    fn from(family: Family) -> Self {
        Self { family, ..Default::default() }
    }
}

/// Those of all schemes. Each call fills in the ones that it has.
#[derive(Default)]
pub struct Keywords {
    pub family: Family,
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
            (Some(name), context) if self.family == Family::Ed25519 => {
                if !matches!(name, HashName::Known(hash) if hash.label() == "sha512") {
                    return Err(PyValueError::new_err("Ed25519ph takes only HashName.SHA512"));
                }
                Mode::Ed25519phDigest(context.unwrap_or_default())
            }
            (Some(HashName::Known(hash)), _) => Mode::Digest(*hash),
            (Some(HashName::Custom(name)), _) => Mode::DigestNamed(name),
            (None, context) if self.ph => Mode::Ed25519ph(context.unwrap_or_default()),
            (None, Some(context)) => Mode::Ed25519ctx(context),
            (None, None) if self.raw => Mode::Raw,
            (None, None) => Mode::Default,
        };
        let rules = self.rules_or(facade::Rules::Strict);
        Ok(Options { mode, rules, seed: self.seed.as_deref().unwrap_or_default() })
    }

    /// The options of a verification under this key.
    pub fn options_for<K>(&self, key: &Ruled<K>) -> PyResult<Options<'_>> {
        Ok(Options { rules: self.rules_or(key.rules), ..self.options()? })
    }

    pub fn rules_or(&self, kept: facade::Rules) -> facade::Rules {
        self.rules.as_ref().map_or(kept, |rules| rules.0)
    }

    /// Whether signing reads the data only once.
    pub fn reads_once(&self) -> bool {
        if self.family == Family::Ed25519 { self.ph } else { !self.raw }
    }

    pub fn expect_one_reading(&self) -> PyResult<()> {
        let way = if self.family == Family::Ed25519 { "ph=True" } else { "the default mode" };
        let message = || format!("this mode reads its data twice: use sign_file, or {way}");
        self.reads_once().then_some(()).ok_or_else(|| PyValueError::new_err(message()))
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
