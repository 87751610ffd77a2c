//! NIST P-224: y^2 = x^3 - 3x + b modulo p = 2^224 - 2^96 + 1, of prime order n (SP 800-186).

mod mul;
pub(super) mod point;

use crate::backend::p224::{Montgomery, P224};
use crate::backend::{Modulus, U256};
use crate::field::p224::Fp;
use point::Pair;

/// n.
#[derive(Clone, Copy)]
pub struct Order;

impl Modulus for Order {
    const VALUE: U256 =
        U256::from_halves(0xffffffff_ffffffff_ffffffff, 0xffff16a2_e0b8f03e_13dd2945_5c5c2a3d);
}

const CONSTANT_B: U256 =
    U256::from_halves(0xb4050a85_0c04b3ab_f5413256, 0x5044b0b7_d7bfd8ba_270b3943_2355ffb4);

/// A point of the curve other than the identity. Both coordinates are below p.
#[derive(Clone, Copy)]
pub struct Point {
    x: U256,
    y: U256,
}

/// x^3 - 3x + b.
fn cubic<B: Montgomery>(_: B, x: &U256) -> Fp<B> {
    let x = Fp::from_integer(x);
    x.square_times(1).mul_apart(&x).lift::<12>() - x.triple() + const { Fp::constant(CONSTANT_B) }
}

impl Point {
    /// The standard generator.
    #[cfg(not(large_tables))]
    const G: Self = Self {
        x: U256::from_halves(0xb70e0cbd_6bb4bf7f_321390b9, 0x4a03c1d3_56c21122_343280d6_115c1d21),
        y: U256::from_halves(0xbd376388_b5f723fb_4c22dfe6, 0xcd4375a0_5a074764_44d58199_85007e34),
    };

    pub fn x(&self) -> &U256 {
        &self.x
    }

    pub fn y(&self) -> &U256 {
        &self.y
    }

    /// The point with these public coordinates, which are below p, if it is on the curve.
    pub(super) fn with_both_vartime<B: Montgomery>(backend: B, x: U256, y: U256) -> Option<Self> {
        let valid = Fp::from_integer(&y).square_times(1).equals(cubic(backend, &x));
        valid.is_set_vartime().then_some(Self { x, y })
    }

    /// The point with this public x, which is below p, and a y that is odd or even.
    pub(super) fn with_x_vartime<B: Montgomery>(backend: B, x: U256, odd: bool) -> Option<Self> {
        let root = cubic(backend, &x).sqrt_vartime()?.to_integer();
        // No point has order 2, so the root is not zero.
        let y = if (root.bit_at(0) == 1) == odd { root } else { P224::VALUE.wrapping_sub(&root) };
        Some(Self { x, y })
    }

    pub(super) fn mul_on<B: Montgomery>(&self, backend: B, k: &U256) -> Self {
        Self::from_pair(&mul::mul(&self.to_pair(backend), k))
    }

    pub(super) fn mul_base_on<B: Montgomery>(backend: B, k: &U256) -> Self {
        #[cfg(large_tables)]
        return Self::from_pair(&mul::mul_base(backend, k));
        #[cfg(not(large_tables))]
        Self::G.mul_on(backend, k)
    }

    fn to_pair<B: Montgomery>(self, _: B) -> Pair<B> {
        Pair { x: Fp::from_integer(&self.x), v: Fp::from_integer(&self.y).double() }
    }

    fn from_pair<B: Montgomery>(Pair { x, v }: &Pair<B>) -> Self {
        let half = const { Fp::constant(P224::VALUE.shr(1).wrapping_add(&U256::ONE)) };
        Self { x: x.to_integer(), y: v.mul_apart(&half).to_integer() }
    }
}
