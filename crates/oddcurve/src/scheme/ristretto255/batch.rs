//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's. Items are read 32 ahead (one on microcontrollers). Nothing is computed until the
//! results are taken. With AVX-512 IFMA, eight items run side by side. All calls take constant
//! time, as the single operations do.
//!
//! ```
//! use oddcurve::ristretto255::{Element, Scalar, batch};
//!
//! let (k, digests) = (Scalar::from(7u64), [[1; 64], [2; 64]]);
//! let blinded: Vec<_> = batch::encode(batch::mul(&k, batch::from_uniform_bytes(&digests))).collect();
//! assert_eq!(blinded[1], (Element::from_uniform_bytes(&digests[1]) * k).to_bytes());
//! ```
//!
//! With the `rayon` feature, the `par_` calls take slices and use all cores.

#[cfg(feature = "rayon")]
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::iter::zip;

use super::{Element, Scalar};
use crate::Error;
use crate::curve::edwards::{Edwards, ristretto};
use crate::curve::{Chunk, engine};
use crate::error::exactly;
use crate::field::Gf;
#[cfg(feature = "rayon")]
use crate::scheme::batch::on_all_cores;
use crate::scheme::batch::{by_chunks, on_valid};

/// [`Element::from_bytes`] for each item.
pub fn decode(
    encodings: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Result<Element, Error>> {
    by_chunks(encodings.into_iter(), |inputs| {
        on_valid(inputs.iter().map(|input| exactly(input.as_ref())), |encodings| {
            let (s, in_range): (Chunk<_>, Chunk<_>) =
                encodings.iter().map(|bytes| Gf::from_bytes(bytes)).unzip();
            zip(in_range, ristretto::decode_each(&s))
                .map(|(in_range, decoded)| Element::from_decoded(in_range, decoded))
                .collect()
        })
    })
}

/// [`Element::to_bytes`] for each item.
pub fn encode(
    elements: impl IntoIterator<Item: Borrow<Element>>,
) -> impl Iterator<Item = [u8; 32]> {
    by_chunks(elements.into_iter().map(|element| element.borrow().0), ristretto::encode_each)
}

/// [`Element::from_uniform_bytes`] for each item.
pub fn from_uniform_bytes<'a>(
    items: impl IntoIterator<Item = &'a [u8; 64]>,
) -> impl Iterator<Item = Element> {
    by_chunks(items.into_iter(), ristretto::from_uniform_bytes_each).map(Element)
}

/// Each element times the one scalar `k`.
pub fn mul(
    k: &Scalar,
    elements: impl IntoIterator<Item: Borrow<Element>>,
) -> impl Iterator<Item = Element> {
    mul_each(elements.into_iter().map(move |element| (element, k)))
}

/// Each element times its own scalar.
pub fn mul_each<'a>(
    products: impl IntoIterator<Item = (impl Borrow<Element>, &'a Scalar)>,
) -> impl Iterator<Item = Element> {
    let products = products.into_iter().map(|(element, k)| (element.borrow().0, &k.0));
    by_chunks(products, engine::mul_each::<Edwards>).map(Element)
}

/// [`Element::mul_base`] for each scalar.
pub fn mul_base<'a>(
    scalars: impl IntoIterator<Item = &'a Scalar>,
) -> impl Iterator<Item = Element> {
    by_chunks(scalars.into_iter().map(|k| &k.0), engine::mul_base_each::<Edwards>).map(Element)
}

/// [`decode`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_decode(encodings: &[impl AsRef<[u8]> + Sync]) -> Vec<Result<Element, Error>> {
    on_all_cores(encodings, decode)
}

/// [`encode`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_encode(elements: &[Element]) -> Vec<[u8; 32]> {
    on_all_cores(elements, encode)
}

/// [`from_uniform_bytes`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_from_uniform_bytes(items: &[[u8; 64]]) -> Vec<Element> {
    on_all_cores(items, from_uniform_bytes)
}

/// [`mul`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_mul(k: &Scalar, elements: &[Element]) -> Vec<Element> {
    on_all_cores(elements, |elements| mul(k, elements))
}

/// [`mul_each`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_mul_each(products: &[(Element, &Scalar)]) -> Vec<Element> {
    on_all_cores(products, |products| mul_each(products.iter().copied()))
}

/// [`mul_base`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_mul_base(scalars: &[Scalar]) -> Vec<Element> {
    on_all_cores(scalars, mul_base)
}
