//! The plural arguments of a batch.

use std::ops::Range;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arguments::Bytes;
use crate::arrow::Arrow;
use crate::plain::Plain;
use crate::rows::Rows;

/// One byte string for each item of a batch.
pub struct Column {
    source: Source,
    /// Whether the library may read memory that others can write to. It can for a message.
    in_place: bool,
}

enum Source {
    Items(Vec<Bytes>),
    Plain(Plain),
    Same(Bytes, usize),
    Rows(Rows),
    Arrow(Arrow),
}

impl Column {
    /// Reads an iterable of byte strings, a buffer with a row for each, or an Arrow array. If all
    /// valid items have one `width`, a flat buffer will do too.
    pub fn new(name: &str, object: &Bound<'_, PyAny>, width: Option<usize>) -> PyResult<Self> {
        Self::of_objects(name, object, width, Bytes::stable)
    }

    /// The same, where `reader` takes the items of an iterable, unless all are `bytes`.
    pub fn of_objects(
        name: &str,
        object: &Bound<'_, PyAny>,
        width: Option<usize>,
        reader: impl FnMut(&Bound<'_, PyAny>) -> PyResult<Bytes>,
    ) -> PyResult<Self> {
        let source = Source::new(object, width, reader).inspect_err(|error| {
            // The note is a courtesy: the error stands without it.
            let _ = error.add_note(object.py(), format!("while processing '{name}'"));
        })?;
        Ok(Self { source, in_place: false })
    }

    /// The same, where each item is a [`Bytes::message`].
    pub fn messages(name: &str, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { in_place: true, ..Self::of_objects(name, object, None, Bytes::message)? })
    }

    /// The same bytes for each of `count` items.
    pub fn same(bytes: Bytes, count: usize) -> Self {
        Self { source: Source::Same(bytes, count), in_place: false }
    }

    /// [`Self::same`] if `object` is one byte string, of the `width` if there is one. Otherwise it
    /// has one for each item.
    pub fn one_or_each(
        name: &str,
        object: &Bound<'_, PyAny>,
        width: Option<usize>,
        count: usize,
    ) -> PyResult<Self> {
        let is_one = PyUntypedBuffer::get(object).is_ok_and(|buffer| {
            let fits = width.is_none_or(|width| buffer.len_bytes() == width);
            buffer.dimensions() == 1 && buffer.item_size() == 1 && fits
        });
        if is_one {
            Ok(Self::same(Bytes::stable(object)?, count))
        } else {
            Self::new(name, object, width)
        }
    }

    pub fn count(&self) -> usize {
        match &self.source {
            Source::Items(items) => items.len(),
            Source::Plain(plain) => plain.items().len(),
            Source::Same(_, count) => *count,
            Source::Rows(rows) => rows.count(),
            Source::Arrow(arrow) => arrow.count(),
        }
    }

    /// The number of bytes in an item.
    pub fn length(&self, index: usize) -> usize {
        match &self.source {
            Source::Rows(rows) => rows.width(),
            _ => self.lend(index).map_or(0, <[u8]>::len),
        }
    }

    /// An item where it lies, unless it is null or its bytes are not in a row.
    fn lend(&self, index: usize) -> Option<&[u8]> {
        match &self.source {
            Source::Items(items) => Some(&items[index]),
            Source::Plain(plain) => Some(plain.items()[index]),
            Source::Same(bytes, _) => Some(bytes),
            Source::Rows(rows) => rows.get(index),
            Source::Arrow(arrow) => arrow.get(index),
        }
    }

    /// Some items, with `None` for a null. Those that cannot be read in place go to `scratch`
    /// together, so that no batch holds a copy of a whole column.
    pub fn chunk<'a>(
        &'a self,
        items: Range<usize>,
        scratch: &'a mut Bytes,
    ) -> PyResult<Vec<Option<&'a [u8]>>> {
        let in_place = match &self.source {
            Source::Items(_) | Source::Plain(_) | Source::Same(..) => true,
            Source::Rows(rows) => self.in_place && rows.are_contiguous(),
            Source::Arrow(_) => self.in_place,
        };
        if in_place {
            return Ok(items.map(|index| self.lend(index)).collect());
        }
        let (mut bytes, total) = (Vec::new(), items.clone().map(|index| self.length(index)).sum());
        bytes.try_reserve_exact(total).map_err(|_| PyMemoryError::new_err(()))?;
        let copy = |index| {
            let start = bytes.len();
            match &self.source {
                Source::Rows(rows) => rows.copy(index, &mut bytes),
                _ => bytes.extend_from_slice(self.lend(index)?),
            }
            Some(start..bytes.len())
        };
        let places: Vec<_> = items.map(copy).collect();
        *scratch = Bytes::Copied(bytes);
        Ok(places.into_iter().map(|place| place.map(|place| &scratch[place])).collect())
    }
}

impl Source {
    fn new(
        object: &Bound<'_, PyAny>,
        width: Option<usize>,
        mut reader: impl FnMut(&Bound<'_, PyAny>) -> PyResult<Bytes>,
    ) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected byte strings, not a str"));
        }
        if !object.is_instance_of::<PyList>() && !object.is_instance_of::<PyTuple>() {
            // NumPy offers an array of objects as a buffer of their addresses.
            match PyUntypedBuffer::get(object) {
                Ok(buffer) if buffer.format() != c"O" => {
                    return Rows::new(buffer, width).map(Self::Rows);
                }
                _ => {}
            }
            if let Some(arrow) = Arrow::new(object)? {
                return Ok(Self::Arrow(arrow));
            }
        } else if let Some(plain) = Plain::new(object)? {
            return Ok(Self::Plain(plain));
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
}
