//! Every operation on stored points, each on the backend and in the layout that suit it best.

mod batch;
mod multiscalar;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(parallel)]
mod wide_comb;

#[cfg(feature = "ibs")]
pub use batch::mul_add_base_each_vartime;
#[cfg(all(feature = "ibs", feature = "alloc"))]
pub use batch::mul_each_vartime;
pub use batch::{commitments_vartime, mul_base_each, mul_each, normalize_each};
pub use multiscalar::{multiscalar, multiscalar_vartime};
#[cfg(feature = "alloc")]
pub use prepared::Prepared;

use super::endomorphism::Endomorphism;
use super::law::{InLanes, Law, Tabled};
use super::model::{Model, Multiplier, StoredBy};
use super::mul::comb::Comb;
use super::mul::{compact, horner_stored, sliding, windows};
use super::table::Row;
use super::tables::{COMB, GAUSSIAN_COMB};
#[cfg(parallel)]
use crate::backend::Parallel;
use crate::backend::{Lanes, Serial, apart, dispatch, halt};

/// How long the challenges of a signature scheme are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Challenges {
    /// Below 2^128.
    Half,
    Full,
}

/// One point in each lane.
#[inline(always)]
pub fn load<M: Model, B: Lanes<N>, const N: usize>(
    backend: B,
    points: [&M::Stored; N],
) -> M::Points<B, N> {
    Law::load(backend, points)
}

#[inline(always)]
pub fn store<L: Law<1>>(point: L) -> StoredBy<L> {
    let [stored] = point.store();
    stored
}

pub fn add<M: Model>(p: &M::Stored, q: &M::Stored) -> M::Stored {
    dispatch!(|serial| store(load::<M, _, 1>(serial, [p]).plus(&Law::load(serial, [q]))))
}

/// 2^`count` P.
pub fn double_times<M: Model>(p: &M::Stored, count: u32) -> M::Stored {
    dispatch!(|serial| store(load::<M, _, 1>(serial, [p]).double_times(count)))
}

/// The affine coordinates.
pub fn normalize<M: Model>(p: &M::Stored) -> M::Normal {
    fn on<M: Model, B: Serial>(backend: B, p: &M::Stored) -> M::Normal {
        let [normal] = load::<M, B, 1>(backend, [p]).normalize(&B::invert::<M>(M::z(p)));
        normal
    }
    dispatch!(|serial| on::<M, _>(serial, p))
}

/// k P.
pub fn mul<M: Model>(p: &M::Stored, k: &Multiplier<M>) -> M::Stored {
    dispatch! {
        |serial| match cfg!(little_ram) {
            true => compact::mul::<M::Points<_, 1>>(serial, p, k),
            false => store(windows::mul(load::<M, _, 1>(serial, [p]), [k])),
        },
        |parallel| store(windows::mul(M::Spread::load(parallel.quad(), [p]), [k])),
    }
}

/// k G.
pub fn mul_base<M: Model>(k: &Multiplier<M>) -> M::Stored {
    dispatch! {
        |serial| mul_base_by_scans::<M, _>(serial, k),
        |parallel| wide_comb::mul_base_across_lanes::<M, _>(parallel, k),
    }
}

/// The generator's table holds combs of `size` rows.
#[inline(always)]
fn rows_of_comb<M: Model>(comb: usize, size: usize) -> &'static [M::Row] {
    let start = comb * size;
    M::TABLES.comb.get(start..start + size).unwrap_or_else(|| halt())
}

fn mul_base_by_scans<M: Model, B: Serial>(_: B, k: &Multiplier<M>) -> M::Stored {
    if let (Some(_), Some(zeta)) = (GAUSSIAN_COMB, &M::ENDOMORPHISM) {
        return mul_base_with_endomorphism::<M, B>(k, zeta);
    }
    let bits = k.add(&const { COMB.offset() });
    horner_stored::<M::Points<B, 1>, _>([COMB.spacing, COMB.combs], 1, |pass, comb| {
        Tabled(apart!({
            let digit = COMB.digit(bits.value(), comb, pass);
            let entries = rows_of_comb::<M>(comb, COMB.entries_per_comb());
            let entry = Row::scan::<B>(entries, digit.magnitude as u8);
            <M::Points<B, 1>>::load_affine(&entry, digit.negative)
        }))
    })
}

/// Each tooth takes a bit from both halves of the scalar, and a table serves four times its size.
#[inline(always)]
fn mul_base_with_endomorphism<M: Model, B: Serial>(
    k: &Multiplier<M>,
    zeta: &Endomorphism,
) -> M::Stored {
    const SHAPE: Comb = match GAUSSIAN_COMB {
        Some(shape) => shape,
        None => COMB,
    };
    let halves = &zeta.split_signs(k, SHAPE.bits());
    horner_stored::<M::Points<B, 1>, _>([SHAPE.spacing, SHAPE.combs], 1, |pass, comb| {
        Tabled(apart!({
            let (digit, size) =
                (SHAPE.gaussian_digit(halves, comb, pass), SHAPE.entries_per_comb().pow(2));
            let entry = Row::scan::<B>(rows_of_comb::<M>(comb, size), digit.index);
            <M::Points<B, 1>>::load_turned(&entry, digit, zeta)
        }))
    })
}

/// The sum of `K` products and s G, for public inputs. `TERMS` is 2 `K` + 2.
pub fn mul_add_base_vartime<M: Model, const K: usize, const TERMS: usize>(
    products: &[(&M::Stored, &Multiplier<M>); K],
    s: &Multiplier<M>,
) -> M::Stored {
    use sliding::sum_of_products_vartime as sum;
    dispatch! {
        |serial| sum::<M::Points<_, 1>, K, TERMS>(serial, products, Some(s)),
        |parallel| sum::<M::Spread<_>, K, TERMS>(parallel.quad(), products, Some(s)),
    }
}

/// k P, for public inputs.
#[cfg(feature = "ibs")]
pub fn mul_vartime<M: Model>(p: &M::Stored, k: &Multiplier<M>) -> M::Stored {
    mul_add_base_vartime::<M, 1, 4>(&[(p, k)], &Multiplier::<M>::ZERO)
}

/// s G - c Q, for public inputs.
#[inline(always)]
pub fn commitment_vartime<M: Model>(
    challenges: Challenges,
    q: &M::Stored,
    c: &Multiplier<M>,
    s: &Multiplier<M>,
) -> M::Stored {
    match challenges {
        Challenges::Half => short_commitment_vartime::<M>(|| *q, c, s),
        Challenges::Full => mul_add_base_vartime::<M, 1, 4>(&[(&M::neg(q), c)], s),
    }
}

/// [`commitment_vartime`] for c below 2^128. Q is made on demand, so as not to stay on the stack.
#[inline(always)]
pub fn short_commitment_vartime<M: Model>(
    q: impl Fn() -> M::Stored,
    c: &Multiplier<M>,
    s: &Multiplier<M>,
) -> M::Stored {
    use sliding::mul_short_sub_vartime as short;
    dispatch! {
        |serial| short::<M::Points<_, 1>>(serial, q, c, s),
        |parallel| short::<M::Spread<_>>(parallel.quad(), q, c, s),
    }
}
