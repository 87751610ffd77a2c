//! Points as SEC 1 encodes them (version 2.0, sections 2.3.3 and 2.3.4).

use super::{from_big_endian, halves, to_big_endian};
use crate::Error;
use crate::curve::p224::Point;
use crate::error::exactly;

/// Validates a public point in either form.
pub(super) fn decode_vartime(bytes: &[u8]) -> Result<Point, Error> {
    match bytes {
        [0] => Err(Error::Identity),
        [2 | 3, ..] => {
            let [prefix, x @ ..] = exactly::<29>(bytes)?;
            Point::from_x_vartime(from_big_endian(x), *prefix == 3)
        }
        [4, ..] => {
            let [_, xy @ ..] = exactly::<57>(bytes)?;
            let [x, y] = halves(xy).map(from_big_endian);
            Point::new_vartime(x, y)
        }
        _ => Err(match bytes.len() {
            29 | 57 => Error::UnknownPointFormat,
            actual => Error::Length { expected: if actual < 43 { 29 } else { 57 }, actual },
        }),
    }
}

pub(super) fn uncompressed(point: &Point) -> [u8; 57] {
    let mut bytes = [4; 57];
    bytes[1..29].copy_from_slice(&to_big_endian(point.x()));
    bytes[29..].copy_from_slice(&to_big_endian(point.y()));
    bytes
}

pub(super) fn compressed(point: &Point) -> [u8; 29] {
    let mut bytes = [2 | point.y().bit_at(0) as u8; 29];
    bytes[1..].copy_from_slice(&to_big_endian(point.x()));
    bytes
}

/// Validates a point in either SEC 1 form, and gives its uncompressed form: 4, x and y.
///
/// The time taken depends on the point, which must be public.
///
/// # Errors
///
/// - [`Error::Length`], unless there are 29 bytes that start with 2 or 3, or 57 that start with 4.
/// - [`Error::UnknownPointFormat`] for any other first byte, such as a hybrid form's 6 or 7.
/// - [`Error::Identity`] for the single byte 0.
/// - [`Error::ElementOutOfRange`] or [`Error::NotOnCurve`].
pub fn decompress(point: &[u8]) -> Result<[u8; 57], Error> {
    Ok(uncompressed(&decode_vartime(point)?))
}

/// Validates a point in either SEC 1 form, and gives its compressed form: 2 if y is even or 3 if it
/// is odd, then x.
///
/// The time taken depends on the point, which must be public.
///
/// # Errors
///
/// Those of [`decompress`].
pub fn compress(point: &[u8]) -> Result<[u8; 29], Error> {
    Ok(compressed(&decode_vartime(point)?))
}
