//! A buffer with a row for each item, and any strides: a NumPy array, or a slice of its columns.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Byte j of item i is at `i * strides[0] + j * strides[1]`, for i below `count` and j below `width`.
pub struct Rows {
    buffer: PyUntypedBuffer,
    count: usize,
    width: usize,
    strides: [isize; 2],
}

impl Rows {
    /// If all valid items have one `width`, a flat buffer will do too.
    pub fn new(buffer: PyUntypedBuffer, width: Option<usize>) -> PyResult<Self> {
        if buffer.suboffsets().is_some() {
            return Err(PyTypeError::new_err("a buffer must not hold pointers to its rows"));
        }
        let size = buffer.item_size();
        let (count, width, strides) = match (buffer.shape(), buffer.strides(), width) {
            (&[count], &[stride], _) if is_record(&buffer, width) => (count, size, [stride, 1]),
            _ if size != 1 => return Err(PyTypeError::new_err("a buffer must hold single bytes")),
            (&[count, width], &[row, byte], _) => (count, width, [row, byte]),
            (&[length], &[byte], Some(width)) if length.is_multiple_of(width) => {
                (length / width, width, [byte.wrapping_mul(width as isize), byte])
            }
            (&[length], _, Some(width)) => {
                let message =
                    format!("{length} bytes are not a whole number of {width}-byte items");
                return Err(PyValueError::new_err(message));
            }
            _ => {
                let message =
                    "expected a sequence of byte strings, or a buffer with a row for each";
                return Err(PyTypeError::new_err(message));
            }
        };
        Ok(Self { buffer, count, width, strides })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the bytes of each row are next to each other.
    pub fn are_contiguous(&self) -> bool {
        self.strides[1] == 1 || self.width <= 1
    }

    /// A row, if rows are contiguous.
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        if self.width == 0 {
            return Some(&[]);
        }
        // SAFETY: the buffer's shape and strides make these bytes readable until it is released.
        // Others may write to them, but no length or address is ever computed from their values.
        self.are_contiguous()
            .then(|| unsafe { std::slice::from_raw_parts(self.address(index, 0), self.width) })
    }

    /// Appends a row to `bytes`.
    pub fn copy(&self, index: usize, bytes: &mut Vec<u8>) {
        match self.get(index) {
            Some(row) => bytes.extend_from_slice(row),
            // SAFETY: as in `get`.
            None => bytes.extend((0..self.width).map(|j| unsafe { *self.address(index, j) })),
        }
    }

    fn address(&self, i: usize, j: usize) -> *const u8 {
        assert!(i < self.count && j < self.width);
        let offset = i as isize * self.strides[0] + j as isize * self.strides[1];
        self.buffer.buf_ptr().cast::<u8>().wrapping_offset(offset)
    }
}

/// Whether each element is one item: NumPy's `V32`, say, or its `S32` where items have 32 bytes.
/// In an `S` of another width, zeros at the end may or may not be padding.
fn is_record(buffer: &PyUntypedBuffer, width: Option<usize>) -> bool {
    let (format, size) = (buffer.format().to_string_lossy(), buffer.item_size());
    format == format!("{size}x") || format == format!("{size}s") && width == Some(size)
}
