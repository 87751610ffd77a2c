//! What the engine needs of a curve.

use super::endomorphism::Endomorphism;
use super::law::{InLanes, Law};
use super::table::{Row, Tables};
use crate::backend::{Lanes, Modulus, Prime, Quad, U256};

/// A curve modulo 2^255 - m, with its ways to hold points.
pub trait Model: Prime {
    /// The order of the generator.
    type Order: Modulus;
    /// A point as it is kept between operations, in a form that every backend can load.
    type Stored: Copy + Send + Sync + 'static;
    /// A stored point in the affine coordinates from which it is encoded.
    type Normal: Copy;
    /// An entry of a generated table.
    type Row: Row + Send + Sync;

    /// One point in each lane.
    type Points<B: Lanes<N>, const N: usize>: InLanes<N, Backend = B, Model = Self>;
    /// One point spread across the lanes.
    type Spread<B: Quad>: Law<1, Backend = B, Model = Self>;

    const IDENTITY: Self::Stored;
    const ENDOMORPHISM: Option<Endomorphism>;
    const TABLES: Tables<Self::Row>;

    /// Tables of points that are summed in bulk hold *summands*. If those are (x, y) on
    /// y^2 = x (x^2 + a x + b), so that `mul/chords.rs` can add them, this is a.
    const CHORD_A: Option<i32>;
    const NEUTRAL_SUMMAND: Self::Row;

    fn neg(point: &Self::Stored) -> Self::Stored;

    /// The denominator of the affine coordinates, which is never zero.
    fn z(point: &Self::Stored) -> &U256;

    /// The denominator of the point as a summand. It is zero at most for the neutral element.
    #[cfg(feature = "alloc")]
    fn summand_denominator(point: &Self::Stored) -> U256;
}

/// A scalar.
pub type Multiplier<M> = crate::field::Residue<<M as Model>::Order>;
/// What a [`Law`] loads and stores.
pub type StoredBy<L, const N: usize = 1> = <<L as Law<N>>::Model as Model>::Stored;
