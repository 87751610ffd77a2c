//! Arrow arrays of byte strings, read where they lie.
//!
//! `_arrow.py` takes an array apart into buffers. Those tell their lengths, which Arrow's C interface
//! does not, so each item's place is checked, and an array from a damaged file cannot lead outside.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Bytes, Data};

pub struct Arrow {
    parts: Vec<Part>,
    /// The position of each part's first item, and then the number of items.
    starts: Vec<usize>,
}

/// `_arrow.Part`. What says where the items are is copied, as others might write to it.
#[derive(FromPyObject)]
struct Part {
    length: usize,
    layout: Layout,
    width: usize,
    validity: Option<Bytes>,
    first_bit: usize,
    places: Bytes,
    data: Vec<Data>,
}

enum Layout {
    /// Each item has `width` bytes.
    Fixed,
    /// An offset of `width` bytes for the start of each item, and one for the end.
    Offsets,
    /// For each item, 16 bytes that hold it or name a place in one of several buffers.
    Views,
}

impl FromPyObject<'_, '_> for Layout {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract()? {
            "fixed" => Ok(Self::Fixed),
            "offsets" => Ok(Self::Offsets),
            "views" => Ok(Self::Views),
            _ => Err(PyValueError::new_err("unknown layout")),
        }
    }
}

impl Arrow {
    /// `None` unless `object` is one of pyarrow's arrays.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let parts = object.py().import("oddcurve._arrow")?.call_method1("parts", (object,))?;
        let Some(parts) = parts.extract::<Option<Vec<Part>>>()? else { return Ok(None) };
        let mut starts = vec![0];
        parts.iter().for_each(|part| starts.push(starts[starts.len() - 1] + part.length));
        Ok(Some(Self { parts, starts }))
    }

    pub fn count(&self) -> usize {
        self.starts[self.parts.len()]
    }

    /// An item, unless it is null or lies outside its buffer.
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        let part = self.starts.partition_point(|&start| start <= index) - 1;
        self.parts[part].get(index - self.starts[part])
    }
}

impl Part {
    fn get(&self, index: usize) -> Option<&[u8]> {
        let bit = self.first_bit + index;
        if let Some(validity) = &self.validity
            && validity.get(bit / 8)? >> (bit % 8) & 1 == 0
        {
            return None;
        }
        let (buffer, start, end) = match self.layout {
            Layout::Fixed => (0, index * self.width, (index + 1) * self.width),
            Layout::Offsets => {
                (0, self.integer(index, self.width)?, self.integer(index + 1, self.width)?)
            }
            Layout::Views => {
                let field = |place| self.integer(4 * index + place, 4);
                let length = field(0)?;
                if length <= 12 {
                    return self.places.get(16 * index + 4..)?.get(..length);
                }
                (field(2)?, field(3)?, field(3)? + length)
            }
        };
        self.data.get(buffer)?.0.get(start..end)
    }

    /// An integer of `places`, which has them in `size` bytes each. None is negative.
    fn integer(&self, index: usize, size: usize) -> Option<usize> {
        let bytes = self.places.get(index * size..)?;
        match size {
            4 => i32::from_ne_bytes(*bytes.first_chunk()?).try_into().ok(),
            _ => i64::from_ne_bytes(*bytes.first_chunk()?).try_into().ok(),
        }
    }
}
