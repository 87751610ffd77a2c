//! P-224's encodings, and the interface of D. J. Bernstein's nistp224.

use core::ffi::c_int;

use oddcurve::p224;
use oddcurve_facade::Bytes;

use super::constants::ODDCURVE_OK;
use super::sizes::ODDCURVE_P224_COMPRESSED_SIZE;
use super::status::oddcurve_status;
use crate::boundary::{array, deliver, input};

/// The base point of nistp224: 28 newlines. It is not NIST's generator.
#[unsafe(no_mangle)]
pub static oddcurve_nistp224_base: [u8; 28] = p224::NISTP224_BASE;

/// The base point in 56 bytes: the same x, and the even y.
#[unsafe(no_mangle)]
pub static oddcurve_nistp224_56_base: [u8; 56] = p224::NISTP224_56_BASE;

/// Validates a P-224 public key, and writes it in either of SEC 1's forms.
///
/// @param bytes      Receives the public key.
/// @param bytes_len  ODDCURVE_P224_PUBLIC_SIZE or ODDCURVE_P224_COMPRESSED_SIZE.
/// @param point      The public key, in either form.
/// @param point_len  Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_p224_convert(
    bytes: *mut u8,
    bytes_len: usize,
    point: *const u8,
    point_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(bytes, bytes_len, || {
            let point = input(point, point_len)?;
            Ok(match bytes_len {
                ODDCURVE_P224_COMPRESSED_SIZE => Bytes::new(&p224::compress(point)?),
                _ => Bytes::new(&p224::decompress(point)?),
            })
        })
    }
}

/// Key exchange in the formats of D. J. Bernstein's nistp224 package.
///
/// A public key is the product of the base point. A shared secret is the product of the peer's
/// public key: pass it through a key derivation function.
///
/// @param product       Receives the product, in the point's form.
/// @param product_len   The same as `point_len`.
/// @param point         A point's x coordinate, or x and then y, in little-endian order.
/// @param point_len     28 or 56.
/// @param exponent      The secret exponent: any bytes.
/// @param exponent_len  ODDCURVE_P224_SECRET_SIZE.
/// @return ODDCURVE_ERROR_ZERO_KEY if the product is the point at infinity.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_nistp224_multiply(
    product: *mut u8,
    product_len: usize,
    point: *const u8,
    point_len: usize,
    exponent: *const u8,
    exponent_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(product, product_len, || {
            let e = array(exponent, exponent_len)?;
            Ok(match point_len {
                56 => Bytes::secret(p224::nistp224_56(array(point, point_len)?, e)?),
                _ => Bytes::secret(p224::nistp224(array(point, point_len)?, e)?),
            })
        })
    }
}

/// Makes an exponent whose products are never the point at infinity.
///
/// @param exponent      Receives the secret exponent.
/// @param exponent_len  ODDCURVE_P224_SECRET_SIZE.
/// @param random        Secret, uniformly random bytes.
/// @param random_len    ODDCURVE_P224_SECRET_SIZE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_nistp224_exponent_from_random(
    exponent: *mut u8,
    exponent_len: usize,
    random: *const u8,
    random_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        deliver(exponent, exponent_len, || {
            Ok(Bytes::secret(p224::nistp224_exponent(array(random, random_len)?)))
        })
    }
}

/// For ports: oddcurve_nistp224_multiply with the arguments and the return value of the package's
/// function nistp224. The result is no status.
///
/// @param xe  Receives the product's x coordinate.
/// @param x   A point's x coordinate, little-endian.
/// @param e   The secret exponent: any bytes.
/// @return 1 on success. 0, with zeros in the output, if the point is not valid, the product is the
///         point at infinity, or a pointer is NULL.
/// cbindgen:ptrs-as-arrays=[[xe;28],[x;28],[e;28]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_nistp224(xe: *mut u8, x: *const u8, e: *const u8) -> c_int {
    // SAFETY: the header's rules.
    (unsafe { oddcurve_nistp224_multiply(xe, 28, x, 28, e, 28) } == ODDCURVE_OK).into()
}

/// The same on whole points, after the package's nistp224_56. Its layout and base point could not
/// be compared with the original's.
///
/// @param xye  Receives the product.
/// @param xy   A point: x, then y, both little-endian.
/// @param e    The secret exponent: any bytes.
/// @return 1 on success. 0, with zeros in the output, if the point is not valid, the product is the
///         point at infinity, or a pointer is NULL.
/// cbindgen:ptrs-as-arrays=[[xye;56],[xy;56],[e;28]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_nistp224_56(xye: *mut u8, xy: *const u8, e: *const u8) -> c_int {
    // SAFETY: the header's rules.
    (unsafe { oddcurve_nistp224_multiply(xye, 56, xy, 56, e, 28) } == ODDCURVE_OK).into()
}

/// For ports: oddcurve_nistp224_exponent_from_random in the same style.
///
/// @param e       Receives the secret exponent.
/// @param random  Secret, uniformly random bytes.
/// @return 1 on success, or 0 if a pointer is NULL.
/// cbindgen:ptrs-as-arrays=[[e;28],[random;28]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_nistp224_exponent(e: *mut u8, random: *const u8) -> c_int {
    // SAFETY: the header's rules.
    (unsafe { oddcurve_nistp224_exponent_from_random(e, 28, random, 28) } == ODDCURVE_OK).into()
}
