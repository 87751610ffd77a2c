//! Elements.

use core::fmt;

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{Point, PrimeGroup, Scalar, choice};
use crate::Error;
use crate::backend::guarded;
use crate::curve::engine;
use crate::curve::model::Model;
use crate::profile::depth;

/// An element of a group of prime order.
///
/// Everything without `_vartime` in its name takes constant time. An element is `Copy`, so it is
/// not wiped on drop, and it prints its encoding.
#[derive(Clone, Copy)]
pub struct Element<G: PrimeGroup>(pub(crate) Point<G>);

impl<G: PrimeGroup> Element<G> {
    /// The neutral element. It is encoded as 32 zero bytes.
    pub const IDENTITY: Self = Self(G::Model::IDENTITY);
    /// The specification's generator.
    pub const GENERATOR: Self = Self(G::GENERATOR);

    /// Decodes an element. Each has one encoding only. The time taken shows whether the bytes are
    /// valid, and nothing else.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`] or [`Error::NotOnCurve`].
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        G::element_from_bytes(bytes).map(Self)
    }

    /// Decodes an element other than the identity.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), or [`Error::Identity`].
    #[inline(always)]
    pub fn from_bytes_non_identity(bytes: &[u8]) -> Result<Self, Error> {
        G::non_identity_from_bytes(bytes).map(Self)
    }

    /// The canonical encoding.
    #[inline(always)]
    pub fn to_bytes(&self) -> [u8; 32] {
        G::element_to_bytes(&self.0)
    }

    /// Whether this is the neutral element.
    #[inline(always)]
    pub fn is_identity(&self) -> Choice {
        choice(G::element_is_identity(&self.0))
    }

    /// Twice this.
    #[must_use]
    #[inline(always)]
    pub fn double(&self) -> Self {
        self.double_times(1)
    }

    /// 2^`count` times this, faster than doubling `count` times. The count is public.
    #[must_use]
    #[inline(always)]
    pub fn double_times(&self, count: u32) -> Self {
        Self(G::double_element(&self.0, count))
    }

    /// `k` times the generator, several times faster than `GENERATOR * k`.
    #[inline(always)]
    pub fn mul_base(k: &Scalar<G>) -> Self {
        Self(G::mul_generator(&k.0))
    }

    /// `self * k + GENERATOR * s`. The time taken depends on both scalars, which must be public.
    #[must_use]
    pub fn mul_add_base_vartime(&self, k: &Scalar<G>, s: &Scalar<G>) -> Self {
        Self(G::mul_add_generator_vartime(&self.0, &k.0, &s.0))
    }

    /// The sum of the products, such as `elements.iter().zip(&scalars)`. The time taken depends
    /// only on how many there are.
    #[inline(always)]
    pub fn multiscalar_mul<'a>(
        products: impl IntoIterator<Item = (&'a Self, &'a Scalar<G>)>,
    ) -> Self {
        let products = products.into_iter().map(|(p, k)| (&p.0, &k.0));
        guarded(depth::SUM.of(G::FAMILY), || Self(engine::multiscalar::<G::Model>(products)))
    }

    /// The sum of the products, faster. The time taken depends on the scalars, which must be
    /// public. Of the elements, it can show which are equal, opposite or the identity. Long sums go
    /// through the iterator several times.
    pub fn multiscalar_mul_vartime<'a>(
        products: impl IntoIterator<Item = (&'a Self, &'a Scalar<G>), IntoIter: Clone>,
    ) -> Self {
        let products = products.into_iter().map(|(p, k)| (&p.0, &k.0));
        Self(engine::multiscalar_vartime::<G::Model>(products))
    }
}

impl<G: PrimeGroup> ConstantTimeEq for Element<G> {
    #[inline(always)]
    fn ct_eq(&self, other: &Self) -> Choice {
        choice(G::elements_equal(&self.0, &other.0))
    }
}

impl<G: PrimeGroup> ConditionallySelectable for Element<G> {
    #[inline(always)]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        guarded(depth::INLINE_STEP, || Self(G::select(choice.into(), &b.0, &a.0)))
    }
}

impl<G: PrimeGroup> Default for Element<G> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Zeroizing an element overwrites it with the identity.
impl<G: PrimeGroup> zeroize::DefaultIsZeroes for Element<G> {}

impl<G: PrimeGroup> fmt::Debug for Element<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::standard::debug_bytes(f, "Element", &self.to_bytes())
    }
}
