//! Groups of prime order as users see them. Nothing here knows of limbs, hashes or keys.

pub(crate) mod batch;
pub(crate) mod canonical;
pub(crate) mod double_odd;
mod element;
mod entry;
mod operators;
#[cfg(feature = "ristretto255")]
pub(crate) mod ristretto255;
mod scalar;

use core::fmt::Debug;

pub use element::Element;
pub use scalar::Scalar;

use crate::Error;
use crate::backend::{Mask, guarded};
use crate::curve::Chunk;
use crate::curve::model::{Model, Multiplier};
use crate::error::refuse_unless;
use crate::profile::{Family, depth};

/// A group of prime order, with its [`Element`]s and [`Scalar`]s: any of the double-odd groups, or
/// ristretto255. It cannot be implemented outside this crate.
///
/// ```
/// use oddcurve::{Element, PrimeGroup, Scalar};
///
/// fn commit<G: PrimeGroup>(value: u64, h: &Element<G>, blind: &Scalar<G>) -> [u8; 32] {
///     (Element::mul_base(&value.into()) + h * blind).to_bytes()
/// }
///
/// let h = oddcurve::jq255e::Element::hash_with_domain(b"my protocol", b"h");
/// assert_ne!(commit(1, &h, &7u64.into()), commit(2, &h, &7u64.into()));
/// ```
pub trait PrimeGroup: entry::GroupEntries + Copy + Debug + Send + Sync + 'static {}

/// What makes a curve's points a group of prime order: an encoding, and when two are the same.
#[doc(hidden)]
pub trait Definition: Copy + 'static {
    /// The group's name, as it goes into hashes.
    const LABEL: &'static str;

    const FAMILY: Family;

    type Model: Model;

    const GENERATOR: Point<Self>;

    /// Whether the bytes are valid becomes public.
    fn decode(bytes: &[u8; 32]) -> Result<Point<Self>, Error>;
    fn decode_each(encodings: &[&[u8; 32]]) -> Chunk<Result<Point<Self>, Error>>;

    fn encode(point: &Point<Self>) -> [u8; 32];
    fn encode_each(points: &[Point<Self>]) -> Chunk<[u8; 32]>;

    fn equals(p: &Point<Self>, q: &Point<Self>) -> Mask;
    fn is_identity(point: &Point<Self>) -> Mask;
    /// `a` if `mask` is set, else `b`.
    fn select(mask: Mask, a: &Point<Self>, b: &Point<Self>) -> Point<Self>;
}

/// What an [`Element`] holds. Protocols compute on these, within a guard of their own.
pub type Point<G> = <<G as Definition>::Model as Model>::Stored;
/// What a [`Scalar`] holds.
pub type Integer<G> = Multiplier<<G as Definition>::Model>;

/// `subtle` passes the bit through a stack frame of its own.
#[inline(always)]
fn choice(mask: Mask) -> subtle::Choice {
    guarded(depth::SMALL_STEP, || mask.into())
}

/// Refuses the identity. This makes the verdict public.
#[inline(always)]
pub fn non_identity<G: Definition>(decoded: Result<Point<G>, Error>) -> Result<Point<G>, Error> {
    let point = decoded?;
    refuse_unless(!G::is_identity(&point), Error::Identity)?;
    Ok(point)
}

/// Decodes a scalar. Whether it is in range becomes public.
#[inline(always)]
pub fn decode_integer<G: Definition>(bytes: &[u8]) -> Result<Integer<G>, Error> {
    let (integer, in_range) = Integer::<G>::from_bytes(crate::error::exactly(bytes)?);
    refuse_unless(in_range, Error::ScalarOutOfRange)?;
    Ok(integer)
}
