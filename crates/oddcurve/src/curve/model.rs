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
    type Stored: Copy + Send + Sync;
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

    fn neg(point: &Self::Stored) -> Self::Stored;

    /// The denominator of the affine coordinates, which is never zero.
    fn z(point: &Self::Stored) -> &U256;

    #[cfg(feature = "alloc")]
    fn to_row(point: &Self::Normal) -> Self::Row;
}

/// A scalar.
pub type Multiplier<M> = crate::field::Residue<<M as Model>::Order>;
/// What a [`Law`] loads and stores.
pub type StoredBy<L, const N: usize = 1> = <<L as Law<N>>::Model as Model>::Stored;
