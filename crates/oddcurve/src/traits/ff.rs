//! Scalars as the `ff` crate's prime fields.

use group::ff::{Field, FromUniformBytes, PrimeField};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

use super::rand_core::random_bytes;
use crate::backend::{Modulus, U256};
use crate::curve::double_odd::{Curve, CurveE, CurveS};
use crate::curve::model::Model;
use crate::field::Residue;
use crate::group::{PrimeGroup, Scalar};

type OrderOf<G> = <<G as crate::group::Definition>::Model as Model>::Order;

/// Facts about the units modulo r, where r - 1 = 2^S t with t odd and S at most 2.
pub trait Units: Modulus {
    const HEX: &'static str;
    /// The least generator g.
    const GENERATOR: u128;
    /// g^t, whose order is 2^S.
    const ROOT: U256;

    const S: u32 = (Self::VALUE.bits_from(0) - 1).trailing_zeros();
}

impl Units for <CurveE as Curve>::Order {
    const HEX: &'static str = "0x3fffffffffffffffffffffffffffffff9d0c930f54078c531f52c8ae74d84525";
    const GENERATOR: u128 = 2;
    const ROOT: U256 =
        U256::from_halves(0x3304a73398caeadb37382c8933c3f6d9, 0xb153382d88e2cf399c46ef0c23df370d);
}

impl Units for <CurveS as Curve>::Order {
    const HEX: &'static str = "0x400000000000000000000000000000002acf567a912b7f03dcf2ac65396152c7";
    const GENERATOR: u128 = 7;
    const ROOT: U256 = Self::VALUE.wrapping_sub(&U256::ONE);
}

#[cfg(feature = "ristretto255")]
impl Units for crate::curve::edwards::Order {
    const HEX: &'static str = "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
    const GENERATOR: u128 = 2;
    const ROOT: U256 =
        U256::from_halves(0x094a7310e07981e77d3d6d60abc1c27a, 0x0ef0565342ce83febe8775dfebbe07d4);
}

impl<G: PrimeGroup<Model: Model<Order: Units>>> Scalar<G> {
    const fn constant(value: U256) -> Self {
        Self(Residue::constant(value))
    }

    /// A square root, and whether there is one. x = a^((t + 1)/2) has x^2 = a^t a, and for a square
    /// a^t is ±1.
    fn root(&self) -> (Self, Choice) {
        let exponent = OrderOf::<G>::VALUE.shr(OrderOf::<G>::S as usize + 1).to_le_bytes();
        let words: [u64; 4] =
            core::array::from_fn(|i| u64::from_le_bytes(exponent.as_chunks().0[i]));
        let x = self.pow_vartime(words) * self;
        let x = Self::conditional_select(&(x * Self::ROOT_OF_UNITY), &x, x.square().ct_eq(self));
        (x, x.square().ct_eq(self))
    }
}

impl<G: PrimeGroup<Model: Model<Order: Units>>> Field for Scalar<G> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::from_uniform_bytes(&*random_bytes(rng)?))
    }

    fn square(&self) -> Self {
        self * self
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        CtOption::new(self.invert(), !self.is_zero())
    }

    fn sqrt(&self) -> CtOption<Self> {
        let (root, found) = self.root();
        CtOption::new(root, found)
    }

    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        let ratio = numerator * denominator.invert();
        let ((root, found), (other, _)) = (ratio.root(), (ratio * Self::ROOT_OF_UNITY).root());
        let defined = numerator.is_zero() | !denominator.is_zero();
        (found & defined, Self::conditional_select(&other, &root, found))
    }
}

impl<G: PrimeGroup<Model: Model<Order: Units>>> PrimeField for Scalar<G> {
    /// Little-endian.
    type Repr = [u8; 32];

    const MODULUS: &'static str = OrderOf::<G>::HEX;
    const NUM_BITS: u32 = OrderOf::<G>::VALUE.length_vartime() as u32;
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self::constant(OrderOf::<G>::VALUE.shr(1).wrapping_add(&U256::ONE));
    const MULTIPLICATIVE_GENERATOR: Self = Self(Residue::from_u128(OrderOf::<G>::GENERATOR));
    const S: u32 = OrderOf::<G>::S;
    const ROOT_OF_UNITY: Self = Self::constant(OrderOf::<G>::ROOT);
    const ROOT_OF_UNITY_INV: Self = Self::constant(match OrderOf::<G>::S {
        1 => OrderOf::<G>::ROOT,
        _ => OrderOf::<G>::VALUE.wrapping_sub(&OrderOf::<G>::ROOT),
    });
    const DELTA: Self = Self(Residue::from_u128(OrderOf::<G>::GENERATOR.pow(1 << OrderOf::<G>::S)));

    fn from_u128(value: u128) -> Self {
        value.into()
    }

    fn from_repr(bytes: [u8; 32]) -> CtOption<Self> {
        let (residue, in_range) = Residue::from_bytes(&bytes);
        CtOption::new(Self(residue), in_range.into())
    }

    fn to_repr(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        (self.to_bytes()[0] & 1).into()
    }
}

impl<G: PrimeGroup<Model: Model<Order: Units>>> FromUniformBytes<64> for Scalar<G> {
    fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self::from_uniform_bytes(bytes)
    }
}
