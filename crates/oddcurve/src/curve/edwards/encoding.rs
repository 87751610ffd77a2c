//! The encoding of RFC 8032, section 5.1.2: y, with the parity of x in bit 255.

use core::array::from_fn;

use super::roots::sqrt_ratio;
use super::{Affine, D, Edwards};
use crate::backend::{Lanes, Mask, Modulus, Portable, U256, routine};
use crate::field::Gf;

/// The y of two of the points of order 8. The other two have its opposite.
const ORDER_8_Y: U256 =
    U256::from_halves(0x05fc536d880238b13933c6d305acdfd5, 0xf098eff289f4c345b027b2c28f95e826);

impl Affine {
    pub fn to_bytes(self) -> [u8; 32] {
        let mut bytes = self.y.to_bytes();
        bytes[31] |= self.x.is_odd().word() as u8 & 0x80;
        bytes
    }
}

/// The two parts of an encoding, which need not be canonical or describe a point.
#[derive(Clone, Copy)]
pub struct Compressed {
    /// Below 2^255.
    y: Gf<Portable, Edwards>,
    odd_x: Mask,
}

impl Compressed {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let y = Gf::new(U256::from_le_bytes(bytes).low_bits(255));
        Self { y, odd_x: Mask::from_low_bit((bytes[31] >> 7).into()) }
    }

    /// Whether y is below p.
    pub fn is_in_range(&self) -> Mask {
        self.y.0.is_below(&Edwards::VALUE)
    }

    /// Whether this asks for an odd x where x is 0.
    pub fn has_odd_zero(&self) -> Mask {
        self.odd_x & self.y_is_plus_or_minus(&U256::ONE)
    }

    /// Whether y is that of one of the eight points whose order divides 8.
    pub fn has_small_order(&self) -> Mask {
        self.y.is_zero() | self.y_is_plus_or_minus(&U256::ONE) | self.y_is_plus_or_minus(&ORDER_8_Y)
    }

    fn y_is_plus_or_minus(&self, value: &U256) -> Mask {
        self.y.equals(Gf::splat(value)) | (self.y + Gf::splat(value)).is_zero()
    }
}

/// The point, if there is one. Any y counts modulo p, and an x of 0 may have either sign.
#[inline(always)]
pub fn decode_vartime<B: Lanes<N>, const N: usize>(
    _: B,
    items: [&Compressed; N],
) -> [Option<Affine>; N] {
    routine!(B, {
        let yy = Gf::<B, Edwards>::pack(items.map(|item| item.y.0)).square();
        let (valid, x) = sqrt_ratio(yy - Gf::small(1), yy * Gf::splat(&D) + Gf::small(1));
        let x = x.negate_if(B::pack_masks(items.map(|item| item.odd_x))).unpack();
        let valid = B::unpack_masks(valid);
        from_fn(|i| valid[i].is_set_vartime().then_some(Affine { x: Gf::new(x[i]), y: items[i].y }))
    })
}
