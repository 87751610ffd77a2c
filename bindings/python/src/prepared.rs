//! What prepared keys add to arguments and pickles.

use pyo3::PyClass;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

use crate::arguments::same_count;
use crate::keywords::instance_of;

/// The meaning of an `oddcurve.Table`.
#[derive(Clone, Copy)]
pub struct Table(pub oddcurve::Table);

impl Table {
    /// Each with its value in Python, and what follows the key in a pickle.
    const ALL: [(oddcurve::Table, &str, &[u8]); 3] = [
        (oddcurve::Table::Small, "Small", b"S"),
        (oddcurve::Table::Medium, "Medium", b""),
        (oddcurve::Table::Large, "Large", b"L"),
    ];

    pub fn suffix(self) -> &'static [u8] {
        Self::ALL.iter().find(|(size, ..)| *size == self.0).map_or(&[], |(.., suffix)| suffix)
    }

    /// The key and the size in a pickle.
    pub fn split(pickled: &[u8]) -> PyResult<(&[u8], oddcurve::Table)> {
        let (key, rest) = pickled.split_at(pickled.len().min(32));
        let size = Self::ALL.iter().find(|(.., suffix)| *suffix == rest);
        Ok((key, size.ok_or_else(|| PyValueError::new_err("unknown table"))?.0))
    }
}

impl FromPyObject<'_, '_> for Table {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        instance_of(&object, "Table")?;
        let value = object.getattr("_value_")?;
        let value: &str = value.extract()?;
        let size = Self::ALL.iter().find(|(_, name, _)| *name == value);
        Ok(Self(size.ok_or_else(|| PyValueError::new_err("unknown table"))?.0))
    }
}

/// The prepared keys of a batch.
pub enum Keys<K> {
    ForAll(Py<K>),
    ForEach(Vec<Py<K>>),
}

impl<K: PyClass<Frozen = True> + Sync> Keys<K> {
    /// Reads one key, or an iterable with one for each of `count` items.
    pub fn new(object: &Bound<'_, PyAny>, count: usize) -> PyResult<Self> {
        if let Ok(key) = object.cast::<K>() {
            return Ok(Self::ForAll(key.clone().unbind()));
        }
        let refusal = |place: &str, found: &Bound<'_, PyAny>| -> PyResult<PyErr> {
            let (expected, found) = (K::type_object(found.py()), found.get_type());
            let (expected, found) =
                (expected.fully_qualified_name()?, found.fully_qualified_name()?);
            Ok(PyTypeError::new_err(format!("{place}expected {expected}, not {found}")))
        };
        let Ok(items) = object.try_iter() else { return Err(refusal("", object)?) };
        let mut keys = Vec::with_capacity(count);
        for item in items {
            if keys.len().is_multiple_of(64) {
                object.py().check_signals()?;
            }
            match item?.cast_into::<K>() {
                Ok(key) => keys.push(key.unbind()),
                Err(other) => {
                    return Err(refusal(&format!("key {}: ", keys.len()), &other.into_inner())?);
                }
            }
        }
        same_count(keys.len(), count)?;
        Ok(Self::ForEach(keys))
    }

    /// That of the item at this position.
    pub fn of(&self, position: usize) -> &K {
        match self {
            Self::ForAll(key) => key.get(),
            Self::ForEach(keys) => keys[position].get(),
        }
    }

    /// Those of the items from this position on.
    pub fn from(&self, position: usize) -> impl Iterator<Item = &K> {
        let keys = match self {
            Self::ForAll(key) => std::slice::from_ref(key),
            Self::ForEach(keys) => &keys[position..],
        };
        keys.iter().cycle().map(Py::get)
    }
}
