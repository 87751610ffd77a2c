//! Arithmetic in the groups of prime order.
//!
//! [`Group`] makes the library's elements and scalars from bytes. A binding may then hold them as
//! [`AnyElement`] and [`AnyScalar`], which compute in place, so that the binding chooses the storage.
//! Values of two groups in one call give [`SchemeMismatch`](crate::Code::SchemeMismatch).

use core::any::Any;

use oddcurve::{Element, PrimeGroup, Scalar};

use crate::batch::{Items, fill, on_decoded};
use crate::error::UNSUPPORTED;
use crate::{Bytes, Options, Result, exactly, same_scheme};

/// Where an element comes from.
#[derive(Clone, Copy)]
pub enum ElementSource<'a> {
    /// The neutral element.
    Identity,
    /// The specification's generator.
    Generator,
    /// An element's encoding.
    Encoding(&'a [u8]),
    /// That of any element but the identity.
    NonIdentity(&'a [u8]),
    /// The generator times this.
    GeneratorTimes(&'a dyn AnyScalar),
    /// A domain and data: RFC 9380's hash on ristretto255, and `hash_with_domain` elsewhere.
    Hash(&'a [u8], &'a [u8]),
    /// In jq255 and do255: the specification's hash of data in a mode.
    Message(&'a [u8], &'a Options<'a>),
    /// In ristretto255: RFC 9496's derivation from 64 bytes.
    Uniform(&'a [u8]),
}

/// Where a scalar comes from. Bytes are little-endian.
#[derive(Clone, Copy)]
pub enum ScalarSource<'a> {
    /// A small integer.
    Integer(u64),
    /// 32 bytes, whose value is below the order.
    Encoding(&'a [u8]),
    /// Any 32 bytes, modulo the order.
    Reduced(&'a [u8]),
    /// Any 64 bytes, modulo the order.
    Uniform(&'a [u8]),
    /// A domain and data, as in [`ElementSource::Hash`].
    Hash(&'a [u8], &'a [u8]),
}

/// What to do to an element.
#[derive(Clone, Copy)]
pub enum ElementStep<'a> {
    /// Add this.
    Add(&'a dyn AnyElement),
    /// Subtract this.
    Subtract(&'a dyn AnyElement),
    /// Multiply by this.
    Multiply(&'a dyn AnyScalar),
    /// Negate it.
    Negate,
    /// Double it.
    Double,
}

/// What to do to a scalar.
#[derive(Clone, Copy)]
pub enum ScalarStep<'a> {
    /// Add this.
    Add(&'a dyn AnyScalar),
    /// Subtract this.
    Subtract(&'a dyn AnyScalar),
    /// Multiply by this.
    Multiply(&'a dyn AnyScalar),
    /// Negate it.
    Negate,
    /// Invert it. 0 stays 0.
    Invert,
}

/// An element of any group.
pub trait AnyElement: Any + Send + Sync {
    /// Its encoding.
    fn encoding(&self) -> Bytes;
    /// Whether it is the neutral element.
    fn is_identity(&self) -> bool;
    /// Whether the two are the same, in constant time.
    fn equals(&self, other: &dyn AnyElement) -> Result<bool>;
    /// Replaces it by the step's result. A failure leaves it as it was.
    fn apply(&mut self, step: ElementStep<'_>) -> Result;
}

/// A scalar of any group. Its holder must wipe it.
pub trait AnyScalar: Any + Send + Sync {
    /// Its encoding.
    fn encoding(&self) -> Bytes;
    /// Whether it is 0.
    fn is_zero(&self) -> bool;
    /// Whether the two are the same, in constant time.
    fn equals(&self, other: &dyn AnyScalar) -> Result<bool>;
    /// Replaces it by the step's result. A failure leaves it as it was.
    fn apply(&mut self, step: ScalarStep<'_>) -> Result;
}

impl<G: PrimeGroup> AnyElement for Element<G> {
    fn encoding(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn is_identity(&self) -> bool {
        self.is_identity().into()
    }

    fn equals(&self, other: &dyn AnyElement) -> Result<bool> {
        Ok(self == same_scheme::<Self>(other)?)
    }

    fn apply(&mut self, step: ElementStep<'_>) -> Result {
        *self = match step {
            ElementStep::Add(other) => *self + same_scheme::<Self>(other)?,
            ElementStep::Subtract(other) => *self - same_scheme::<Self>(other)?,
            ElementStep::Multiply(k) => *self * same_scheme::<Scalar<G>>(k)?,
            ElementStep::Negate => -*self,
            ElementStep::Double => self.double(),
        };
        Ok(())
    }
}

impl<G: PrimeGroup> AnyScalar for Scalar<G> {
    fn encoding(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn is_zero(&self) -> bool {
        self.is_zero().into()
    }

    fn equals(&self, other: &dyn AnyScalar) -> Result<bool> {
        Ok(self == same_scheme::<Self>(other)?)
    }

    fn apply(&mut self, step: ScalarStep<'_>) -> Result {
        *self = match step {
            ScalarStep::Add(other) => *self + same_scheme::<Self>(other)?,
            ScalarStep::Subtract(other) => *self - same_scheme::<Self>(other)?,
            ScalarStep::Multiply(other) => *self * same_scheme::<Self>(other)?,
            ScalarStep::Negate => -*self,
            ScalarStep::Invert => self.invert(),
        };
        Ok(())
    }
}

/// The sum of the products. If `vartime`, it is faster, and its time depends on the scalars.
pub fn sum<'a, G: PrimeGroup>(
    terms: impl Iterator<Item = (&'a dyn AnyElement, &'a dyn AnyScalar)> + Clone,
    vartime: bool,
) -> Result<Element<G>> {
    let terms = terms.map(|(p, k)| Result::Ok((same_scheme(p)?, same_scheme(k)?)));
    terms.clone().try_for_each(|term| term.map(drop))?;
    // The line above shows that this leaves out no term.
    let terms = terms.filter_map(Result::ok);
    Ok(if vartime { sum_vartime(terms) } else { Element::multiscalar_mul(terms) })
}

/// Its frame is large. Inlined, it would put a secret sum deeper than `without_residue` clears.
#[inline(never)]
fn sum_vartime<'a, G: PrimeGroup>(
    terms: impl Iterator<Item = (&'a Element<G>, &'a Scalar<G>)> + Clone,
) -> Element<G> {
    Element::multiscalar_mul_vartime(terms)
}

/// A group of prime order. The results of its [batches](crate::batch) are encodings.
pub trait Group: PrimeGroup {
    /// Makes an element.
    fn element(source: ElementSource<'_>) -> Result<Element<Self>> {
        Ok(match source {
            ElementSource::Identity => Element::IDENTITY,
            ElementSource::Generator => Element::GENERATOR,
            ElementSource::Encoding(bytes) => Element::from_bytes(bytes)?,
            ElementSource::NonIdentity(bytes) => Element::from_bytes_non_identity(bytes)?,
            ElementSource::GeneratorTimes(k) => Element::mul_base(same_scheme(k)?),
            ElementSource::Hash(domain, data) => Self::hash(domain, data)?,
            ElementSource::Message(data, options) => Self::hash_message(data, options)?,
            ElementSource::Uniform(bytes) => Self::derive(bytes)?,
        })
    }

    /// Makes a scalar.
    fn scalar(source: ScalarSource<'_>) -> Result<Scalar<Self>> {
        Ok(match source {
            ScalarSource::Integer(value) => value.into(),
            ScalarSource::Encoding(bytes) => Scalar::from_bytes(bytes)?,
            ScalarSource::Reduced(bytes) => Scalar::from_bytes_reduced(exactly(bytes)?),
            ScalarSource::Uniform(bytes) => Scalar::from_uniform_bytes(exactly(bytes)?),
            ScalarSource::Hash(domain, data) => Self::hash_scalar(domain, data)?,
        })
    }

    /// [`ElementSource::Hash`].
    fn hash(domain: &[u8], data: &[u8]) -> Result<Element<Self>>;

    /// [`ScalarSource::Hash`].
    fn hash_scalar(domain: &[u8], data: &[u8]) -> Result<Scalar<Self>>;

    /// [`ElementSource::Message`].
    fn hash_message(_data: &[u8], _options: &Options<'_>) -> Result<Element<Self>> {
        Err(UNSUPPORTED)
    }

    /// [`ElementSource::Uniform`].
    fn derive(_uniform: &[u8]) -> Result<Element<Self>> {
        Err(UNSUPPORTED)
    }

    /// Each encoded element times `k`.
    fn mul_each(k: &Scalar<Self>, items: Items<'_, 1>, products: &mut [Result<Bytes>]);

    /// [`hash`](Self::hash) for each item.
    fn hash_each(domain: &[u8], items: Items<'_, 1>, elements: &mut [Result<Bytes>]);

    /// [`derive`](Self::derive) for each item.
    fn derive_each(_items: Items<'_, 1>, _elements: &mut [Result<Bytes>]) -> Result {
        Err(UNSUPPORTED)
    }
}

/// The library's batch of encodings, as results.
macro_rules! encoded {
    ($module:ident, $elements:expr) => {
        oddcurve::$module::batch::encode($elements).map(|bytes| Result::Ok(Bytes::secret(bytes)))
    };
}

/// The one call that is the same in each group's module.
macro_rules! mul_each {
    ($module:ident) => {
        fn mul_each(k: &Scalar<Self>, items: Items<'_, 1>, products: &mut [Result<Bytes>]) {
            let elements = oddcurve::$module::batch::decode(items.as_flattened());
            on_decoded(elements.map(|element| Ok(element?)), products, |good, places| {
                fill(places, encoded!($module, oddcurve::$module::batch::mul(k, good)));
            });
        }
    };
}

macro_rules! double_odd {
    ($module:ident, $group:ident) => {
        impl Group for oddcurve::double_odd::$group {
            fn hash(domain: &[u8], data: &[u8]) -> Result<Element<Self>> {
                Ok(Element::<Self>::hash_with_domain(domain, data))
            }

            fn hash_scalar(domain: &[u8], data: &[u8]) -> Result<Scalar<Self>> {
                Ok(Scalar::<Self>::hash_with_domain(domain, data))
            }

            fn hash_message(data: &[u8], options: &Options<'_>) -> Result<Element<Self>> {
                crate::error::supported(options.seed.is_empty())?;
                Ok(Element::<Self>::hash(options.framing()?(data)?))
            }

            mul_each!($module);

            fn hash_each(domain: &[u8], items: Items<'_, 1>, elements: &mut [Result<Bytes>]) {
                let hashed =
                    oddcurve::$module::batch::hash_with_domain(domain, items.as_flattened());
                fill(elements, encoded!($module, hashed));
            }
        }
    };
}

double_odd!(jq255e, Jq255e);
double_odd!(jq255s, Jq255s);
#[cfg(feature = "all-schemes")]
double_odd!(do255e, Do255e);
#[cfg(feature = "all-schemes")]
double_odd!(do255s, Do255s);

#[cfg(feature = "all-schemes")]
impl Group for oddcurve::ristretto255::Ristretto255 {
    fn hash(domain: &[u8], data: &[u8]) -> Result<Element<Self>> {
        Ok(Element::hash_to_group(domain, data)?)
    }

    fn hash_scalar(domain: &[u8], data: &[u8]) -> Result<Scalar<Self>> {
        Ok(Scalar::hash_to_scalar(domain, data)?)
    }

    fn derive(uniform: &[u8]) -> Result<Element<Self>> {
        Ok(Element::from_uniform_bytes(exactly(uniform)?))
    }

    mul_each!(ristretto255);

    fn hash_each(domain: &[u8], items: Items<'_, 1>, elements: &mut [Result<Bytes>]) {
        let hashed = oddcurve::ristretto255::batch::hash_to_group(domain, items.as_flattened());
        on_decoded(hashed.map(|element| Ok(element?)), elements, |good, places| {
            fill(places, encoded!(ristretto255, good));
        });
    }

    fn derive_each(items: Items<'_, 1>, elements: &mut [Result<Bytes>]) -> Result {
        on_decoded(items.iter().map(|[bytes]| exactly(bytes)), elements, |good, places| {
            let derived = oddcurve::ristretto255::batch::from_uniform_bytes(good.iter().copied());
            fill(places, encoded!(ristretto255, derived));
        });
        Ok(())
    }
}
