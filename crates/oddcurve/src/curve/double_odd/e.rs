//! Curve e: y^2 = x (x^2 - 2) modulo 2^255 - 18651.

use super::{Curve, Endomorphism, Jacobian, Point};
use crate::backend::{Arithmetic, Backend, Modulus, Prime, U256};
use crate::curve::table::Tables;
use crate::curve::tables;
use crate::field::Gf;

#[derive(Clone, Copy)]
pub struct CurveE;

#[derive(Clone, Copy)]
pub struct Order;

impl Prime for CurveE {
    const M: u32 = 18651;
}

impl Modulus for Order {
    const VALUE: U256 =
        U256::bit(254).wrapping_sub(&U256::from_halves(0, 131528281291764213006042413802501683931));
}

const I: U256 =
    U256::from_halves(0x10ed2db33c69b85fe414983fe53688e3, 0xa60d864fb30e6336d99e0f1baa938aee);
const V1: U256 = U256::from_halves(0, 0x1a509f7a53c2c6e62accf9dec93f6111);
const V2: U256 = U256::from_halves(0, 0x7d440c6affbb3a930b7a31305466f77e);

impl Curve for CurveE {
    type Order = Order;

    const A: i32 = 0;
    const B_PRIME: i32 = 8;
    const B: U256 = Self::VALUE.wrapping_sub(&U256::from_word(2));
    const GENERATOR: [U256; 2] = [U256::from_word(3), U256::ONE];
    const ENDOMORPHISM: Option<Endomorphism> = Some(Endomorphism {
        i: I,
        v: [V1, V2],
        v_over_r: [
            V1.shl_div_rem_vartime(382, &Order::VALUE).0,
            V2.shl_div_rem_vartime(382, &Order::VALUE).0,
        ],
    });
    const TABLES: Tables<[U256; 2]> = tables::E;

    /// (E^4 : 2 Z^2 - E^2 : 2 E U), in 1M + 3S.
    #[inline(always)]
    fn double_extended<B: Arithmetic>(p: &Point<B, Self>) -> Jacobian<B, Self> {
        let ee = p.e.square();
        let j = p.e * (p.u + p.u);
        let w = (p.z.square_lazy().times(2) - ee).reduce();
        Jacobian { twice_x: ee.square_lazy().times(2), w, j }
    }

    /// (V^4 : V^2 - 2 W^4 : 2 W V J) with V = W^2 - 2X, in 1M + 5S.
    #[inline(always)]
    fn double_jacobian<B: Arithmetic>(p: &Jacobian<B, Self>) -> Jacobian<B, Self> {
        let ww = p.w.square();
        let v = (ww.lazy() - p.twice_x).reduce();
        let w4 = ww.square_lazy();
        let vv = v.square();
        let twice_wv = ((p.w + v).square_lazy() - ww - vv).reduce();
        let w = (vv.lazy() - w4.times(2)).reduce();
        let twice_x = vv.square_lazy().times(2);
        Jacobian { twice_x, w, j: p.j * twice_wv }
    }

    #[inline(always)]
    fn map_to_dual<B: Backend>(f: Gf<B, Self>) -> [Gf<B, Self>; 3] {
        let small = Gf::small;
        let twice_f = f + f;
        let (d, y) = (twice_f + twice_f, twice_f.square());
        let (n1, n2) = (y - small(7), Gf::splat(&I) * (y + small(7)));
        // The specification's sextics, factored.
        let (even, odd) = (y.square() + small(49), y * small(18));
        let (g1, g2) = (f * n1 * (even + odd), f * n2 * (odd - even));

        let first = g1.is_square();
        let either = first | g2.is_square();
        let n = Gf::select(either, Gf::select(first, n1, n2), n1 * n2);
        let g = Gf::select(either, Gf::select(first, g1, g2), g1 * g2);
        let m = g.sqrt().0 * Gf::select(either, small(2), small(4));
        [n, Gf::select(either, d, d.square()), m]
    }
}
