//! One ladder in each lane.

use core::array::from_fn;

use super::{A24, Element, Fraction, doubles_sum};
use crate::backend::{Arithmetic, Lanes, U256, elements, fused_times, routine};
use crate::curve::edwards::Edwards;
use crate::field::{Gf, Lazy};

elements! {
    /// A point (X : Z) as X + Z and X - Z, which is all that a step reads.
    pub struct Point<B: Arithmetic> {
        plus: Element<B>,
        minus: Element<B>,
    }

    /// The two points that a step yields.
    pub struct Rung<B: Arithmetic> {
        double: Point<B>,
        sum: Point<B>,
    }

    /// What a step needs besides the rung.
    pub struct Operands<B: Arithmetic> {
        /// The one of the rung's points that is to be doubled.
        chosen: Point<B>,
        /// The u-coordinate of their difference.
        u: Element<B>,
    }
}

impl<B: Arithmetic> Point<B> {
    #[inline(always)]
    fn new(x: Lazy<B, Edwards>, z: Lazy<B, Edwards>) -> Self {
        Self { plus: (x + z).reduce(), minus: (x - z).reduce() }
    }
}

/// The step of RFC 7748, section 5, in 5M + 4S and one product by a small constant.
#[inline(always)]
fn next<B: Arithmetic>(rung: &Rung<B>, Operands { chosen, u }: &Operands<B>) -> Rung<B> {
    let da = rung.sum.minus.mul_lazy(rung.double.plus);
    let cb = rung.sum.plus.mul_lazy(rung.double.minus);
    let (aa, bb) = (chosen.plus.square_lazy(), chosen.minus.square_lazy());
    let (plus, minus) = ((da + cb).reduce(), (da - cb).reduce());
    let e = (aa - bb).reduce();
    let minus_squared = minus.square();
    let factor = (aa + e.mul_small_lazy(A24)).reduce();
    Rung {
        double: Point::new(aa.reduce().mul_lazy(bb.reduce()), e.mul_lazy(factor)),
        sum: Point::new(plus.square_lazy(), u.mul_lazy(minus_squared)),
    }
}

#[inline(always)]
pub fn step<B: Arithmetic>(rung: &mut Rung<B>, operands: &Operands<B>) {
    fused_times!(B, Edwards, "ladder_step", 1, rung, operands, |rung, operands| next(
        rung, operands
    ));
}

impl<B: Arithmetic> Operands<B> {
    /// The first rung of a ladder on `u`, with infinity chosen.
    #[inline(always)]
    pub fn start(u: Element<B>) -> (Rung<B>, Self) {
        let one = Gf::small(1);
        let double = Point { plus: one, minus: one };
        (Rung { double, sum: Point { plus: u + one, minus: u - one } }, Self { chosen: double, u })
    }
}

/// u(k P) for each lane's u(P).
pub fn mul<B: Lanes<N>, const N: usize>(_: B, u: [&U256; N], k: &U256) -> [Fraction; N] {
    routine!(B, {
        let (mut rung, mut operands) = Operands::<B>::start(Gf::pack(u.map(|u| *u)));
        for mask in doubles_sum(k) {
            let mask = B::pack_masks([mask; N]);
            operands.chosen.plus.0 = B::select(mask, &rung.sum.plus.0, &rung.double.plus.0);
            operands.chosen.minus.0 = B::select(mask, &rung.sum.minus.0, &rung.double.minus.0);
            step(&mut rung, &operands);
        }
        let Point { plus, minus } = rung.double;
        let (x, z) = ((plus + minus).unpack::<N>(), (plus - minus).unpack::<N>());
        from_fn(|lane| [x[lane], z[lane]])
    })
}
