//! The batch calls that every group has, and their steps on one chunk.

use core::borrow::Borrow;

use super::{Element, Integer, Point, PrimeGroup, Scalar};
use crate::Error;
use crate::batch::on_valid;
use crate::curve::{Chunk, engine};
use crate::error::exactly;

/// Defines the calls for the group `$G`, which may be among the type parameters `$generic`.
macro_rules! group_calls {
    ($generic:tt, $G:ty) => {
        use core::borrow::Borrow;

        use $crate::group::batch as steps;
        use $crate::{Element, Error, Scalar};

        $crate::batch::batch_calls! { $generic
            /// [`Element::from_bytes`] for each item.
            fn decode, par_decode(; encodings: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
                -> Result<Element<$G>, Error>, BATCH_DECODING
            { steps::decode(encodings) }
            else |bytes| { Element::from_bytes(bytes.as_ref()) }

            /// [`Element::to_bytes`] for each item.
            fn encode, par_encode(; elements: impl Borrow<Element<$G>> | Element<$G>)
                -> [u8; 32], BATCH_ENCODING
            { steps::encode::<$G>(elements) }
            else |p| { steps::element::<$G>(p).to_bytes() }

            /// Each element times the one scalar `k`.
            fn mul, par_mul(k: &Scalar<$G>; elements: impl Borrow<Element<$G>> | Element<$G>)
                -> Element<$G>, BATCH_PRODUCTS
            { steps::mul(elements.iter().map(|p| (p.borrow(), k))) }
            else |p| { steps::element::<$G>(p) * k }

            /// Each element times its own scalar.
            fn mul_each, par_mul_each<'a>(;
                products: (impl Borrow<Element<$G>>, &'a Scalar<$G>) | (Element<$G>, &'a Scalar<$G>)
            ) -> Element<$G>, BATCH_PRODUCTS
            { steps::mul(products.iter().map(|(p, k)| (p.borrow(), *k))) }
            else |(p, k)| { steps::element::<$G>(p) * *k }

            /// [`Element::mul_base`] for each scalar.
            fn mul_base, par_mul_base<'a>(; scalars: &'a Scalar<$G> | Scalar<$G>)
                -> Element<$G>, BATCH
            { steps::mul_base(scalars) }
            else |k| { Element::mul_base(k) }

            /// [`Scalar::invert`] for each scalar, with one inversion for a chunk. A 0 gives 0, affects
            /// no other item, and does not show in the time taken.
            fn invert, par_invert<'a>(; scalars: &'a Scalar<$G> | Scalar<$G>)
                -> Scalar<$G>, BATCH_SCALARS
            { steps::invert(scalars) }
            else |k| { Scalar::invert(k) }
        }
    };
}
pub(crate) use group_calls;

#[inline(always)]
pub fn element<G: PrimeGroup>(item: &impl Borrow<Element<G>>) -> &Element<G> {
    item.borrow()
}

#[inline(always)]
pub fn elements<G: PrimeGroup>(points: &[Point<G>]) -> Chunk<Element<G>> {
    points.iter().copied().map(Element).collect()
}

#[inline(always)]
pub fn decode<G: PrimeGroup>(inputs: &[impl AsRef<[u8]>]) -> Chunk<Result<Element<G>, Error>> {
    let points = on_valid(inputs.iter().map(|input| exactly(input.as_ref())), G::decode_each);
    points.iter().map(|point| point.map(Element)).collect()
}

#[inline(always)]
pub fn encode<G: PrimeGroup>(elements: &[impl Borrow<Element<G>>]) -> Chunk<[u8; 32]> {
    G::encode_each(&elements.iter().map(|element| element.borrow().0).collect::<Chunk<_>>())
}

pub fn mul<'a, G: PrimeGroup>(
    products: impl Iterator<Item = (&'a Element<G>, &'a Scalar<G>)>,
) -> Chunk<Element<G>> {
    let products: Chunk<_> = products.map(|(p, k)| (p.0, &k.0)).collect();
    elements(&engine::mul_each::<G::Model>(&products))
}

pub fn mul_base<G: PrimeGroup>(scalars: &[impl Borrow<Scalar<G>>]) -> Chunk<Element<G>> {
    let scalars: Chunk<_> = scalars.iter().map(|k| &k.borrow().0).collect();
    elements(&engine::mul_base_each::<G::Model>(&scalars))
}

/// Montgomery's trick: the inverse of a product, times all its factors but one, is that one's inverse.
pub fn invert<G: PrimeGroup>(scalars: &[impl Borrow<Scalar<G>>]) -> Chunk<Scalar<G>> {
    let one = Scalar::<G>::ONE.0;
    // A 0 would make the whole product 0, so 1 stands in for it.
    let factor = |k: &Integer<G>| Integer::<G>::select(k.is_zero(), &one, k);
    let (mut product, mut results) = (one, Chunk::new());
    for k in scalars {
        results.push(Scalar(product));
        product = product.mul(&factor(&k.borrow().0));
    }
    // At each step, this is the inverse of the product up to and including k.
    let mut inverse = product.invert();
    for (k, Scalar(before)) in scalars.iter().zip(results.iter_mut()).rev() {
        let k = &k.borrow().0;
        *before = Integer::<G>::select(k.is_zero(), k, &inverse.mul(before));
        inverse = inverse.mul(&factor(k));
    }
    results
}
