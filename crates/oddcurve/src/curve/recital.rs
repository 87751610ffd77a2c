//! Runs each point formula that is not fused, so that `checks/proofs` can compare it with the group
//! law. The names and the order of the coordinates are those of `checks/proofs/laws`.

use core::array::from_fn;

use super::double_odd::spread::isogeny;
use super::double_odd::{Curve, CurveE, CurveS, Point};
use super::edwards::Edwards;
use super::law::{InLanes, Law};
use super::model::Model;
use super::montgomery::spread::step;
use super::mul::chords::Chord;
use super::p224::point::{Jacobian, Pair};
use super::recode::GaussianDigit;
use super::spread::Formulas;
use crate::backend::p224::Montgomery;
use crate::backend::{Mask, Prime, Quad, U256};
use crate::field::Gf;
use crate::field::p224::Fp;

/// A backend that computes on symbols, for which integers stand.
pub trait Listener: Montgomery {
    /// The same in four lanes.
    type Lanes: Quad;

    /// A token for those lanes.
    fn lanes(self) -> Self::Lanes;

    /// Notes what `body` makes of `N` new symbols, modulo 2^255 - `m`. An `m` of 0 stands for P-224.
    fn hear<const N: usize, const K: usize>(
        m: u32,
        name: &[&str],
        body: impl FnOnce([U256; N]) -> [U256; K],
    );
}

/// Runs all of the formulas.
pub fn recite<B: Listener>(listener: B) {
    layouts::<B, CurveE, 2, 6>(listener);
    layouts::<B, CurveS, 2, 6>(listener);
    layouts::<B, Edwards, 3, 7>(listener);
    chords::<B, CurveE>();
    chords::<B, CurveS>();
    isogenies::<B>();
    spread_ladder::<B>();
    p224::<B>();
}

fn signs() -> [(&'static str, Mask); 2] {
    [("plus", Mask::FALSE), ("minus", !Mask::FALSE)]
}

/// A table's row has `R` coordinates, and a point with a row `N`.
fn layouts<B: Listener, M: Formulas<Row = [U256; R]>, const R: usize, const N: usize>(listener: B) {
    law::<B, M::Points<B, 1>, R, N>("points", listener);
    law::<B, M::Spread<B::Lanes>, R, N>("spread", listener.lanes());
    in_place::<B, M::Points<B, 1>, R, N>(listener);
}

fn load<L: Law<1, Model: Formulas>>(backend: L::Backend, x: &[U256]) -> L {
    L::load(backend, [&L::Model::from_coordinates(from_fn(|i| x[i]))])
}

fn store<L: Law<1, Model: Formulas>>(point: L) -> [U256; 4] {
    L::Model::coordinates(&point.store()[0])
}

fn law<B: Listener, L, const R: usize, const N: usize>(layout: &str, backend: L::Backend)
where
    L: Law<1, Model: Formulas<Row = [U256; R]>>,
{
    let m = L::Model::M;
    let point = |x: &[U256]| load::<L>(backend, x);
    let row = |x: &[U256], sign| L::load_affine(&from_fn(|i| x[i]), sign);
    let finish = |sum: L::Sum| store(L::finish(&sum, 0));

    B::hear(m, &[layout, "add"], |x: [_; 8]| finish(point(&x).add(&point(&x[4..]))));
    B::hear(m, &[layout, "double"], |x: [_; 4]| store(point(&x).double_times(1)));
    B::hear(m, &[layout, "to_sum"], |x: [_; 4]| finish(point(&x).to_sum()));
    B::hear(m, &[layout, "row_to_sum"], |x: [_; R]| {
        finish(L::affine_to_sum(&row(&x, Mask::FALSE)))
    });
    for (name, sign) in signs() {
        B::hear(m, &[layout, name], |x: [_; 4]| store(point(&x).negate_if([sign])));
        B::hear(m, &[layout, name, "row"], |x: [_; N]| {
            finish(point(&x).add_affine(&row(&x[4..], sign)))
        });
    }
    if let Some(endomorphism) = &L::Model::ENDOMORPHISM {
        B::hear(m, &[layout, "zeta"], |x: [_; 4]| store(point(&x).zeta(endomorphism)));
    }
}

/// What only points in a lane each have.
fn in_place<B: Listener, L, const R: usize, const N: usize>(backend: B)
where
    L: InLanes<1, Backend = B, Model: Formulas<Row = [U256; R]>>,
{
    let m = L::Model::M;
    let point = |x: &[U256]| load::<L>(backend, x);
    let row = |x: &[U256]| from_fn(|i| x[i]);
    let finish = |sum: L::Sum| store(L::finish(&sum, 0));
    let change = |x: &[U256], step: &dyn Fn(&mut L::Sum)| {
        let mut sum = point(x).to_sum();
        step(&mut sum);
        finish(sum)
    };

    // A formula is named after the law that it must keep.
    B::hear(m, &["points add"], |x: [_; 8]| {
        change(&x, &|sum| L::accumulate_cached(sum, 0, &L::cache(&point(&x[4..]).to_sum())))
    });
    B::hear(m, &["points plus row"], |x: [_; N]| {
        change(&x, &|sum| L::accumulate_row(sum, 0, &row(&x[4..])))
    });
    B::hear(m, &["points plus"], |x: [_; 4]| {
        change(&x, &|sum| L::accumulate_cached(sum, 0, &L::cache(&L::identity())))
    });
    B::hear(m, &["points minus"], |x: [_; 4]| change(&x, &L::negate_sum));
    for (name, sign) in signs() {
        B::hear(m, &["points", name, "row"], |x: [_; N]| {
            change(&x, &|sum| L::accumulate_affine(sum, 0, &L::affine(|i| x[4 + i], [sign])))
        });
    }
    #[cfg(feature = "alloc")]
    B::hear(m, &["to_summand"], |x: [_; 5]| point(&x).to_summands(&x[4])[0]);

    let Some(zeta) = &L::Model::ENDOMORPHISM else { return };
    B::hear(m, &["points zeta"], |x: [_; 4]| change(&x, &|sum| L::turn_sum(sum, zeta)));
    for (name, negative) in signs() {
        let digit = GaussianDigit { index: 0, negative, turned: !Mask::FALSE };
        B::hear(m, &[name, "turned row"], |x: [_; R]| {
            finish(L::affine_to_sum(&L::load_turned(&x, digit, zeta)))
        });
    }
}

fn chords<B: Listener, C: Curve>() {
    B::hear(C::M, &["summand"], |xy: [_; 2]| Point::<B, C>::summand(|i| xy[i], None).to_limbs());
    // Two additions, and the inverse of the product of their runs.
    B::hear(C::M, &["chords"], |x: [_; 9]| {
        let [x1, y1, x2, y2, x3, y3, x4, y4, inverse] = x.map(Gf::<B, C>::new);
        let (mut chords, mut runs) = ([Chord::blank(); 2], Gf::small(1));
        (chords[0].point, chords[1].point) = ([x1, y1], [x3, y3]);
        chords[0].aim(x2, y2.lazy(), &mut runs);
        chords[1].aim(x4, y4.lazy(), &mut runs);
        Chord::land(&mut chords, inverse);
        let [first, second] = chords;
        [first.point[0], first.point[1], second.point[0], second.point[1], runs].map(|x| x.0)
    });
}

/// One doubling, and the a that lies halfway.
fn isogenies<B: Listener>() {
    B::hear(CurveE::M, &["isogenies"], |lanes: [_; 4]| {
        let halfway = isogeny::<B::Lanes, CurveE, 1>(Gf::pack(lanes));
        let [a, b, j, power] = isogeny::<_, _, 2>(halfway).unpack();
        [a, b, j, power, halfway.unpack()[0]]
    });
}

fn spread_ladder<B: Listener>() {
    for (name, doubles_sum) in [("double", Mask::FALSE), ("sum", !Mask::FALSE)] {
        B::hear(Edwards::M, &["spread", "ladder", name], |[a, b, d, c, a24, u]| {
            let constants = Gf::pack([U256::ZERO, a24, U256::ZERO, u]);
            step::<B::Lanes>(Gf::pack([a, b, d, c]).lazy(), doubles_sum, constants)
                .reduce()
                .unpack()
        });
    }
}

fn p224<B: Listener>() {
    let pair = |x, v| Pair::<B> { x: Fp::from_stored(x), v: Fp::from_stored(v) };
    let point = |x, v, z| Jacobian { pair: pair(x, v), z: Fp::from_stored(z) };
    let store = |p: Jacobian<B>| [p.pair.x, p.pair.v, p.z].map(Fp::to_stored);

    B::hear(0, &["double"], |[x, v, z]| {
        let mut p = point(x, v, z);
        p.double_times(1);
        store(p)
    });
    #[cfg(large_tables)]
    B::hear(0, &["add_affine"], |[x, v, z, x2, v2]| {
        let mut p = point(x, v, z);
        p.add_affine(&pair(x2, v2));
        store(p)
    });
    B::hear(0, &["double_and_add"], |[x, v, z, x2, v2]| {
        let mut p = point(x, v, z);
        p.double_and_add(&pair(x2, v2));
        store(p)
    });
    B::hear(0, &["add_and_rescale"], |[x, v, x2, v2]| {
        let mut p = pair(x, v);
        let (sum, h) = p.add_and_rescale(&pair(x2, v2));
        [sum.x, sum.v, p.x, p.v, h].map(Fp::to_stored)
    });
}
