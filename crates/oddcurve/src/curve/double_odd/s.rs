//! Curve s: y^2 = x (x^2 - x + 1/2) modulo 2^255 - 3957.

use super::{Curve, Endomorphism, Jacobian, Point};
use crate::backend::{Arithmetic, Backend, Modulus, Prime, U256};
use crate::curve::table::Tables;
use crate::curve::tables;
use crate::field::Gf;

#[derive(Clone, Copy)]
pub struct CurveS;

#[derive(Clone, Copy)]
pub struct Order;

impl Prime for CurveS {
    const M: u32 = 3957;
}

impl Modulus for Order {
    const VALUE: U256 = U256::from_halves(1 << 126, 56904135270672826811114353017034461895);
}

impl Curve for CurveS {
    type Order = Order;

    const A: i32 = -1;
    const B_PRIME: i32 = -1;
    const B: U256 = Self::VALUE.wrapping_add(&U256::ONE).shr(1);
    const GENERATOR: [U256; 2] = [
        U256::from_halves(0x0f520b1ba747adac55e452a64612d10e, 0x6d7386b2348cc437104220cda2789410),
        U256::from_word(3),
    ];
    const ENDOMORPHISM: Option<Endomorphism> = None;
    const TABLES: Tables<[U256; 2]> = tables::S;

    /// 1M + 3S.
    #[inline(always)]
    fn double_extended<B: Arithmetic>(p: &Point<B, Self>) -> Jacobian<B, Self> {
        double(p.e, p.u, p.t + p.z)
    }

    /// With K = W J and V = (W + J)^2 - 2K, in 2M + 4S.
    #[inline(always)]
    fn double_jacobian<B: Arithmetic>(p: &Jacobian<B, Self>) -> Jacobian<B, Self> {
        let k = p.w * p.j;
        let v = (p.w + p.j).square_lazy() - k.lazy().times(2);
        let e = (p.twice_x - v).reduce();
        double(e, k, v.reduce())
    }

    /// Elligator 2.
    #[inline(always)]
    fn map_to_dual<B: Backend>(f: Gf<B, Self>) -> [Gf<B, Self>; 3] {
        let small = Gf::small;
        let ff = f.square();
        let d = small(1) - ff;
        let g = (d + d) * (ff * (ff - small(6)) + small(1));

        let square = g.is_square();
        let n = Gf::select(square, small(-2), ff + ff);
        let root = Gf::select(square, g, -(ff * g)).sqrt().0;
        [n, d, root.negate_if(!square)]
    }
}

/// (8 K^4 : 2 K^2 - V^2 : 2 K E), where K is U or W J, V is T + Z, and E is 2X - V.
#[inline(always)]
fn double<B: Arithmetic>(
    e: Gf<B, CurveS>,
    k: Gf<B, CurveS>,
    v: Gf<B, CurveS>,
) -> Jacobian<B, CurveS> {
    let twice_k = k + k;
    let twice_kk = k.square_lazy().times(2).reduce();
    let w = (twice_kk.lazy() - v.square_lazy()).reduce();
    let j = twice_k * e;
    Jacobian { twice_x: twice_kk.square_lazy().times(2).times(2), w, j }
}
