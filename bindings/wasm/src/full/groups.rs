//! Group arithmetic. Any element or scalar may be a secret. None changes once it is made.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use oddcurve_facade::batch::Items;
use oddcurve_facade::group::{
    self, AnyElement, AnyScalar, ElementSource, ElementStep, ScalarSource, ScalarStep,
};
use oddcurve_facade::{self as facade, Bytes, same_scheme, without_residue};
use wasm_bindgen::prelude::*;

use super::batch::Batch;
use super::{Settings, without_deep_residue};
use crate::Result;
use crate::schemes::find;

type Encodings<'r> = &'r mut [facade::Result<Bytes>];

/// The calls of [`group::Group`], as a trait object.
pub trait Arithmetic {
    fn element(&self, source: ElementSource<'_>) -> Result<Element>;
    fn scalar(&self, source: ScalarSource<'_>) -> Result<Scalar>;
    fn sum(&self, terms: &Terms, vartime: bool) -> Result<Element>;
    fn mul_each(&self, k: &Scalar, items: Items<'_, 1>, products: Encodings<'_>) -> facade::Result;
    fn hash_each(&self, domain: &[u8], items: Items<'_, 1>, elements: Encodings<'_>);
    fn derive_each(&self, items: Items<'_, 1>, elements: Encodings<'_>) -> facade::Result;
}

impl<G: group::Group> Arithmetic for PhantomData<G> {
    fn element(&self, source: ElementSource<'_>) -> Result<Element> {
        without_residue(|| Ok(Element(Box::new(G::element(source)?))))
    }

    fn scalar(&self, source: ScalarSource<'_>) -> Result<Scalar> {
        without_residue(|| Ok(Scalar(Box::new(G::scalar(source)?))))
    }

    fn sum(&self, terms: &Terms, vartime: bool) -> Result<Element> {
        let terms = terms.0.iter().map(|(p, k)| (&*p.0 as _, &*k.0 as _));
        without_deep_residue(|| Ok(Element(Box::new(group::sum::<G>(terms, vartime)?))))
    }

    fn mul_each(&self, k: &Scalar, items: Items<'_, 1>, products: Encodings<'_>) -> facade::Result {
        G::mul_each(same_scheme(&*k.0)?, items, products);
        Ok(())
    }

    fn hash_each(&self, domain: &[u8], items: Items<'_, 1>, elements: Encodings<'_>) {
        G::hash_each(domain, items, elements);
    }

    fn derive_each(&self, items: Items<'_, 1>, elements: Encodings<'_>) -> facade::Result {
        G::derive_each(items, elements)
    }
}

#[wasm_bindgen]
pub struct Group(&'static dyn Arithmetic);

#[wasm_bindgen]
impl Group {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str) -> Self {
        Self(find(scheme, |scheme| scheme.group))
    }

    pub fn identity(&self) -> Result<Element> {
        self.0.element(ElementSource::Identity)
    }

    pub fn generator(&self) -> Result<Element> {
        self.0.element(ElementSource::Generator)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Element> {
        self.0.element(ElementSource::Encoding(bytes))
    }

    pub fn decode_non_identity(&self, bytes: &[u8]) -> Result<Element> {
        self.0.element(ElementSource::NonIdentity(bytes))
    }

    pub fn mul_base(&self, k: &Scalar) -> Result<Element> {
        self.0.element(ElementSource::GeneratorTimes(&*k.0))
    }

    pub fn hash(&self, domain: &[u8], data: &[u8]) -> Result<Element> {
        self.0.element(ElementSource::Hash(domain, data))
    }

    pub fn hash_message(&self, data: &[u8], settings: Settings) -> Result<Element> {
        self.0.element(ElementSource::Message(data, &settings.options()?))
    }

    pub fn derive(&self, uniform: &[u8]) -> Result<Element> {
        self.0.element(ElementSource::Uniform(uniform))
    }

    pub fn sum(&self, terms: &Terms, vartime: bool) -> Result<Element> {
        self.0.sum(terms, vartime)
    }

    pub fn decode_scalar(&self, bytes: &[u8]) -> Result<Scalar> {
        self.0.scalar(ScalarSource::Encoding(bytes))
    }

    pub fn reduce(&self, bytes: &[u8]) -> Result<Scalar> {
        self.0.scalar(ScalarSource::Reduced(bytes))
    }

    pub fn reduce_wide(&self, bytes: &[u8]) -> Result<Scalar> {
        self.0.scalar(ScalarSource::Uniform(bytes))
    }

    pub fn hash_scalar(&self, domain: &[u8], data: &[u8]) -> Result<Scalar> {
        self.0.scalar(ScalarSource::Hash(domain, data))
    }

    pub fn mul_each(&self, k: &Scalar, batch: &Batch) -> Result {
        batch.run(&mut |items, products| self.0.mul_each(k, items, products))
    }

    pub fn hash_each(&self, domain: &[u8], batch: &Batch) -> Result {
        batch.run(&mut |items, elements| {
            self.0.hash_each(domain, items, elements);
            Ok(())
        })
    }

    pub fn derive_each(&self, batch: &Batch) -> Result {
        batch.run(&mut |items, elements| self.0.derive_each(items, elements))
    }
}

/// Defines the handle on an element or a scalar, and the calls that the two share.
macro_rules! value {
    ($value:ident, $copies:ident: $any:ident, $step:ident) => {
        trait $copies: $any {
            fn copy(&self) -> $value;
        }

        impl<T: $any + Copy> $copies for T {
            fn copy(&self) -> $value {
                $value(Box::new(*self))
            }
        }

        #[wasm_bindgen]
        pub struct $value(Box<dyn $copies>);

        impl $value {
            fn after(&self, step: $step<'_>) -> Result<Self> {
                without_residue(|| {
                    let mut result = self.0.copy();
                    result.0.apply(step)?;
                    Ok(result)
                })
            }
        }

        #[wasm_bindgen]
        impl $value {
            pub fn to_bytes(&self) -> Vec<u8> {
                without_residue(|| self.0.encoding().to_vec())
            }

            pub fn equals(&self, other: &$value) -> Result<bool> {
                without_residue(|| Ok(self.0.equals(&*other.0)?))
            }

            pub fn add(&self, other: &$value) -> Result<$value> {
                self.after($step::Add(&*other.0))
            }

            pub fn subtract(&self, other: &$value) -> Result<$value> {
                self.after($step::Subtract(&*other.0))
            }

            pub fn multiply(&self, k: &Scalar) -> Result<$value> {
                self.after($step::Multiply(&*k.0))
            }

            pub fn negate(&self) -> Result<$value> {
                self.after($step::Negate)
            }
        }
    };
}

value!(Element, CopiesElement: AnyElement, ElementStep);
value!(Scalar, CopiesScalar: AnyScalar, ScalarStep);

#[wasm_bindgen]
impl Element {
    pub fn double(&self) -> Result<Element> {
        self.after(ElementStep::Double)
    }

    pub fn is_identity(&self) -> bool {
        without_residue(|| self.0.is_identity())
    }
}

#[wasm_bindgen]
impl Scalar {
    pub fn invert(&self) -> Result<Scalar> {
        self.after(ScalarStep::Invert)
    }

    pub fn is_zero(&self) -> bool {
        without_residue(|| self.0.is_zero())
    }
}

/// The products of one sum. They are copies, as JavaScript may free a value to make room.
#[wasm_bindgen]
#[derive(Default)]
pub struct Terms(Vec<(Element, Scalar)>);

#[wasm_bindgen]
impl Terms {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, p: &Element, k: &Scalar) {
        without_residue(|| self.0.push((p.0.copy(), k.0.copy())));
    }
}
