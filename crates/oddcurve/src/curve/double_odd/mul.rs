//! Constant-time multiplication of any point, by signed windows.

use super::{Curve, Point, point::Sum};
use crate::backend::{Backend, Lanes, Mask, U256, routine};
use crate::curve::recode;
use crate::field::{Gf, Residue};

const WIDTH: usize = 5;

/// P, 2P, ..., 2^(WIDTH - 1) P.
struct Multiples<B: Backend>([[B::Limbs; 4]; 1 << (WIDTH - 1)]);

impl<B: Backend> Multiples<B> {
    #[inline(always)]
    fn new<C: Curve>(p: &Point<B, C>) -> Self {
        let mut table = [p.to_limbs(); 1 << (WIDTH - 1)];
        for k in 2..=table.len() {
            let multiple = match k % 2 {
                0 => Point::<B, C>::from_limbs(table[k / 2 - 1]).double_times(1),
                _ => Point::from_limbs(table[k - 2]).add(p).extend(),
            };
            table[k - 1] = multiple.to_limbs();
        }
        Self(table)
    }

    /// P times digit number `window` of each lane's scalar.
    #[inline(always)]
    fn get<C: Curve, const N: usize>(&self, k: &[U256; N], window: usize) -> Point<B, C>
    where
        B: Lanes<N>,
    {
        routine!(B, {
            let digits = k.each_ref().map(|k| recode::window(k, window * WIDTH, WIDTH));
            let index = B::pack_indices(digits.map(|d| (d.magnitude as u8).wrapping_sub(1)));
            let zero = B::pack_masks(digits.map(|d| Mask::from_zero(d.magnitude)));
            let p = Point::from_limbs(B::lookup(&self.0, index));
            let [e, z] = [Gf::select(zero, Gf::small(1), p.e), Gf::select(zero, Gf::small(1), p.z)];
            Point { e, z, ..p }.negate_if(B::pack_masks(digits.map(|d| d.negative)))
        })
    }
}

impl<B: Backend, C: Curve> Point<B, C> {
    /// Each lane's point times that lane's scalar.
    #[inline(always)]
    pub fn mul<const N: usize>(&self, k: [&Residue<C::Order>; N]) -> Self
    where
        B: Lanes<N>,
    {
        routine!(B, {
            // k = k0 + mu k1 with the endomorphism, and k = k0 without it.
            let (parts, bits) = match &C::ENDOMORPHISM {
                Some(zeta) => (k.map(|k| zeta.split(k)), 128usize),
                None => (k.map(|k| [k.centered(), U256::ZERO]), 255),
            };
            let (k0, k1) = (parts.map(|[k0, _]| k0), parts.map(|[_, k1]| k1));
            let table = Multiples::new(self);

            let top = bits.div_ceil(WIDTH) - 1;
            let mut sum = Sum::from_point(&table.get(&k0, top));
            for window in (0..=top).rev() {
                if window < top {
                    sum = sum.double_times(WIDTH as u32).add(&table.get(&k0, window));
                }
                if let Some(zeta) = &C::ENDOMORPHISM {
                    let term = table.get(&k1, window).zeta(&zeta.i);
                    sum = sum.extend().add(&term);
                }
            }
            sum.extend()
        })
    }
}
