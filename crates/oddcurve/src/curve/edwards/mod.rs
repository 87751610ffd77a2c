//! edwards25519: -x^2 + y^2 = 1 + d x^2 y^2 modulo 2^255 - 19, with 8L points.
//!
//! The curve is Bernstein, Duif, Lange, Schwabe and Yang's ("High-speed high-security signatures",
//! 2011). The formulas are Hisil, Wong, Carter and Dawson's ("Twisted Edwards curves revisited",
//! 2008). The engine multiplies by a scalar's value in [0, L), so points may have any order.

#[cfg(feature = "ed25519")]
pub(crate) mod encoding;
mod law;
mod point;
#[cfg(feature = "ristretto255")]
pub(crate) mod ristretto;
#[cfg(any(feature = "ed25519", feature = "ristretto255"))]
mod roots;
mod spread;

pub(crate) use point::{Affine, Point};

use super::endomorphism::Endomorphism;
use super::model::Model;
use super::table::Tables;
use crate::backend::{Lanes, Modulus, Portable, Prime, U256};

#[derive(Clone, Copy)]
pub struct Edwards;

/// L, the order of the base point.
#[derive(Clone, Copy)]
pub struct Order;

/// A point as it is kept between operations.
pub type Stored = Point<Portable>;

/// -121665/121666.
pub const D: U256 =
    U256::from_halves(0x52036cee2b6ffe738cc740797779e898, 0x00700a4d4141d8ab75eb4dca135978a3);
const TWICE_D: U256 = D.shl(1);

impl Prime for Edwards {
    const M: u32 = 19;
}

impl Modulus for Order {
    const VALUE: U256 = U256::from_halves(1 << 124, 27742317777372353535851937790883648493);
}

impl Stored {
    pub const IDENTITY: Self = Self::from_limbs([U256::ZERO, U256::ONE, U256::ONE, U256::ZERO]);

    /// The base point, whose y is 4/5.
    #[cfg(feature = "ristretto255")]
    pub const GENERATOR: Self = Self::from_limbs([
        U256::from_halves(0x216936d3cd6e53fec0a4e231fdd6dc5c, 0x692cc7609525a7b2c9562d608f25d51a),
        U256::from_halves(0x66666666666666666666666666666666, 0x66666666666666666666666666666658),
        U256::ONE,
        U256::from_halves(0x67875f0fd78b766566ea4e8e64abe37d, 0x20f09f80775152f56dde8ab3a5b7dda3),
    ]);
}

impl Model for Edwards {
    type Order = Order;
    type Stored = Stored;
    type Normal = Affine;
    /// (y + x, y - x, 2 d x y), as a summand too.
    type Row = [U256; 3];
    type Points<B: Lanes<N>, const N: usize> = Point<B>;
    type Spread<B: crate::backend::Quad> = super::spread::Spread<B, Self>;

    const IDENTITY: Stored = Stored::IDENTITY;
    const ENDOMORPHISM: Option<Endomorphism> = None;
    const TABLES: Tables<[U256; 3]> = super::tables::EDWARDS;
    /// Its own formulas take only 7M, so chords would gain little.
    const CHORD_A: Option<i32> = None;
    const NEUTRAL_SUMMAND: [U256; 3] = [U256::ONE, U256::ONE, U256::ZERO];

    fn neg(point: &Stored) -> Stored {
        Point { x: -point.x, t: -point.t, ..*point }
    }

    fn z(point: &Stored) -> &U256 {
        &point.z.0
    }

    #[cfg(feature = "alloc")]
    fn summand_denominator(point: &Stored) -> U256 {
        point.z.0
    }
}
