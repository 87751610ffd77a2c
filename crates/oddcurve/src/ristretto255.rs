//! ristretto255: a group of prime order built on Curve25519, after Mike Hamburg's Decaf. RFC 9496 is
//! by Henry de Valence, Jack Grigg, Hamburg, Isis Lovecruft, George Tankersley and Filippo Valsorda.
//!
//! ```
//! use oddcurve::ristretto255::{Element, Scalar};
//!
//! # let random_bytes = [7; 64];
//! let input = Element::hash_to_group(b"my protocol, version 1", b"alice@example.com")?;
//! let blind = Scalar::from_uniform_bytes(&random_bytes);
//! let sent: [u8; 32] = (input * blind).to_bytes();
//! assert_eq!(Element::from_bytes(&sent)? * blind.invert(), input);
//! # Ok::<(), oddcurve::Error>(())
//! ```

pub use crate::group::ristretto255::Ristretto255;

/// An element of the group.
pub type Element = crate::Element<Ristretto255>;
/// An integer modulo the group's order.
pub type Scalar = crate::Scalar<Ristretto255>;

/// Many operations in one call: iterators in, iterators out.
///
/// Each call gives one result for each item, in order, and that result is exactly the single
/// operation's. Items are read 32 ahead (one on microcontrollers). Nothing is computed until the
/// results are taken. With AVX-512 IFMA, eight items run side by side. All calls take constant
/// time, as the single operations do.
///
/// ```
/// use oddcurve::ristretto255::{Element, Scalar, batch};
///
/// let (k, digests) = (Scalar::from(7u64), [[1; 64], [2; 64]]);
/// let blinded: Vec<_> = batch::encode(batch::mul(&k, batch::from_uniform_bytes(&digests))).collect();
/// assert_eq!(blinded[1], (Element::from_uniform_bytes(&digests[1]) * k).to_bytes());
/// ```
///
/// With the `rayon` feature, the `par_` calls take slices and use all cores.
pub mod batch {
    use crate::group::ristretto255::{Ristretto255, derive_each};

    crate::group::batch::group_calls!([], Ristretto255);

    crate::batch::batch_calls! { []
        /// [`Element::from_uniform_bytes`] for each item.
        fn from_uniform_bytes, par_from_uniform_bytes<'a>(; items: &'a [u8; 64] | [u8; 64])
            -> Element<Ristretto255>, BATCH_HASHING
        { derive_each(items) }
        else |bytes| { Element::from_uniform_bytes(bytes) }

        /// [`Element::hash_to_group`] for each item.
        fn hash_to_group, par_hash_to_group(dst: &[u8]; items: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
            -> Result<Element<Ristretto255>, Error>, BATCH_XMD
        { crate::protocol::xmd::hash_each(dst, items) }
        else |data| { Element::hash_to_group(dst, data.as_ref()) }
    }
}

#[cfg(feature = "ibs")]
crate::ibs::ibs_module!(ristretto255, super::Ristretto255);
