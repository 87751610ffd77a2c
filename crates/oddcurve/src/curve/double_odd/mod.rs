//! The double-odd curves y^2 = x (x^2 + a x + b), as the quartics e^2 = b' u^4 + a' u^2 + 1.
//!
//! The formulas and their variable names are Thomas Pornin's: "Double-Odd Elliptic Curves" (ePrint
//! 2020/1558) and "Double-Odd Jacobi Quartic" (ePrint 2022/1052). A group element is a pair
//! {P, P + N}, where N has order two, and either point may stand for it.

#[cfg(feature = "do255")]
pub(crate) mod by_w;
mod e;
pub(crate) mod encoding;
#[cfg(lanes)]
pub(crate) mod isogeny;
pub(crate) mod ladder;
mod law;
mod point;
mod s;
pub(super) mod spread;

pub(crate) use e::CurveE;
pub(crate) use point::{Affine, Jacobian, Point};
pub(crate) use s::CurveS;

use super::model::Model;
use super::table::Tables;
use crate::backend::{Arithmetic, Backend, Lanes, Modulus, Portable, Prime, U256};
use crate::curve::endomorphism::Endomorphism;
use crate::field::Gf;

/// A point as it is kept between operations, in a form that every backend can load.
pub type Stored<C> = Point<Portable, C>;
pub type StoredAffine<C> = Affine<Portable, C>;

/// A curve's constants, and the few steps in which the two curves differ.
pub trait Curve: Prime {
    /// r, the order of the group.
    type Order: Modulus;

    const A: i32;
    /// a' = -2a.
    const A_PRIME: i32 = -2 * Self::A;
    /// b' = a^2 - 4b.
    const B_PRIME: i32;
    const B: U256;
    /// Whether the doubling formulas give 2P + N in place of 2P.
    const DOUBLING_ADDS_N: bool = Self::A != 0;
    /// (e, u).
    const GENERATOR: [U256; 2];
    const ENDOMORPHISM: Option<Endomorphism>;
    const TABLES: Tables<[U256; 2]>;

    /// Doubles a point on its way into Jacobian coordinates.
    fn double_extended<B: Arithmetic>(p: &Point<B, Self>) -> Jacobian<B, Self>;

    fn double_jacobian<B: Arithmetic>(p: &Jacobian<B, Self>) -> Jacobian<B, Self>;

    /// The first half of the map: (n, d, m) with (n/d, m/d^2) on y^2 = x (x^2 + a' x + b').
    fn map_to_dual<B: Backend>(f: Gf<B, Self>) -> [Gf<B, Self>; 3];
}

impl<C: Curve> Model for C {
    type Order = <C as Curve>::Order;
    type Stored = Stored<C>;
    type Normal = StoredAffine<C>;
    /// (e, u), or as a summand (x, y).
    type Row = [U256; 2];
    type Points<B: Lanes<N>, const N: usize> = Point<B, C>;
    type Spread<B: crate::backend::Quad> = super::spread::Spread<B, C>;

    const IDENTITY: Stored<C> = Stored::IDENTITY;
    const ENDOMORPHISM: Option<Endomorphism> = <C as Curve>::ENDOMORPHISM;
    const TABLES: Tables<[U256; 2]> = <C as Curve>::TABLES;
    const CHORD_A: Option<i32> = Some(C::A);
    /// N, as infinity has no x.
    const NEUTRAL_SUMMAND: [U256; 2] = [U256::ZERO; 2];

    fn neg(point: &Stored<C>) -> Stored<C> {
        point.neg()
    }

    fn z(point: &Stored<C>) -> &U256 {
        &point.z.0
    }

    #[cfg(feature = "alloc")]
    fn summand_denominator(point: &Stored<C>) -> U256 {
        (point.t + point.t).0
    }
}
