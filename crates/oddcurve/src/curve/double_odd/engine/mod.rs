//! Every operation on stored points, each on the backend and in the layout that suit it best.

mod batch;
mod multiscalar;

pub use batch::{
    commitments_vartime, decode_each, map_sum_each, mul_base_each, mul_each, normalize_each,
};
pub use multiscalar::{multiscalar, multiscalar_vartime};

use super::tables::COMB;
use super::{Affine, Curve, Multiplier, Point, Stored, StoredAffine};
#[cfg(parallel)]
use super::{spread::Spread, wide_comb};
use crate::backend::{Lanes, Mask, Portable, Serial, dispatch, routine};
use crate::curve::law::{Law, Tabled};
use crate::curve::mul::{horner, sliding, windows};
use crate::field::Gf;

/// An element of the curve's field.
pub type Coordinate<C> = Gf<Portable, C>;

#[inline(always)]
fn load<B: Lanes<N>, C: Curve, const N: usize>(backend: B, points: [&Stored<C>; N]) -> Point<B, C> {
    Point::load(backend, points)
}

#[inline(always)]
fn store<L: Law<1>>(point: L) -> L::Stored {
    let [stored] = point.store();
    stored
}

pub fn add<C: Curve>(p: &Stored<C>, q: &Stored<C>) -> Stored<C> {
    dispatch!(|serial| store(load(serial, [p]).add(&load(serial, [q])).extend()))
}

/// 2^`count` P.
pub fn double_times<C: Curve>(p: &Stored<C>, count: u32) -> Stored<C> {
    dispatch!(|serial| store(load(serial, [p]).double_times(count)))
}

/// The point whose u is the element's encoding.
pub fn normalize<C: Curve>(p: &Stored<C>) -> StoredAffine<C> {
    dispatch!(|serial| {
        let p = load(serial, [p]);
        Affine::from_limbs(p.normalize(&p.z.invert()).to_limbs())
    })
}

/// The point with an encoding, and whether there is one. If not, the identity.
pub fn decode<C: Curve>(u: &Coordinate<C>) -> (StoredAffine<C>, Mask) {
    let [decoded] = dispatch!(|serial| decode_in_lanes(serial, [u]));
    decoded
}

#[inline(always)]
fn decode_in_lanes<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    u: [&Coordinate<C>; N],
) -> [(StoredAffine<C>, Mask); N] {
    routine!(B, {
        let (points, valid) = Affine::<B, C>::decode(Gf::pack(u.map(|u| u.0)));
        let (points, valid) = (points.store(), B::unpack_masks(valid));
        core::array::from_fn(|lane| (points[lane], valid[lane]))
    })
}

/// The specification's map.
pub fn map<C: Curve>(f: &Coordinate<C>) -> Stored<C> {
    dispatch!(|serial| store(map_in_lanes(serial, [f])))
}

#[inline(always)]
fn map_in_lanes<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    f: [&Coordinate<C>; N],
) -> Point<B, C> {
    routine!(B, Point::map(Gf::pack(f.map(|f| f.0))))
}

/// k P.
pub fn mul<C: Curve>(p: &Stored<C>, k: &Multiplier<C>) -> Stored<C> {
    dispatch!(|serial| store(windows::mul(load(serial, [p]), [k])), |parallel| store(windows::mul(
        Spread::load(parallel, [p]),
        [k]
    )),)
}

/// k G.
pub fn mul_base<C: Curve>(k: &Multiplier<C>) -> Stored<C> {
    dispatch!(|serial| store(mul_base_by_scans(serial, k)), |parallel| wide_comb::sum_across_lanes(
        parallel,
        &[wide_comb::Product::generator::<C>([k])]
    ),)
}

fn mul_base_by_scans<B: Serial, C: Curve>(_: B, k: &Multiplier<C>) -> Point<B, C> {
    let bits = k.add(&const { COMB.offset() });
    horner([COMB.spacing, COMB.combs], 1, |pass, comb| {
        let digit = COMB.digit(bits.value(), comb, pass);
        let entries = &C::TABLES.comb[comb * COMB.entries_per_comb()..][..COMB.entries_per_comb()];
        Tabled(
            Affine::from_limbs(B::lookup(entries, digit.magnitude as u8)).negate_if(digit.negative),
        )
    })
}

/// k P + s G, for public inputs.
pub fn mul_add_base_vartime<C: Curve>(
    p: &Stored<C>,
    k: &Multiplier<C>,
    s: &Multiplier<C>,
) -> Stored<C> {
    let (products, generator) = (&[(p, k)], Some((C::TABLES.odd_multiples, s)));
    dispatch!(
        |serial| sliding::sum_of_products_vartime::<Point<_, C>, 1, 4>(serial, products, generator),
        |parallel| sliding::sum_of_products_vartime::<Spread<_, C>, 1, 4>(
            parallel, products, generator
        ),
    )
}

/// s G - c Q, for public inputs.
pub fn commitment_vartime<C: Curve>(q: &Stored<C>, c: u128, s: &Multiplier<C>) -> Stored<C> {
    let (minus_q, generator) = (&q.neg(), (C::TABLES.odd_multiples, s));
    dispatch!(
        |serial| sliding::mul_short_add_vartime(load(serial, [minus_q]), c, generator),
        |parallel| sliding::mul_short_add_vartime(Spread::load(parallel, [minus_q]), c, generator),
    )
}
