//! Every operation on stored points, each in the role of the machine that suits it best.
//!
//! All dispatch is here. An operation that has a better method for one lane asks for `N == 1`.

mod batch;
#[cfg(feature = "do255")]
pub mod do255;
pub mod double_odd;
#[cfg(any(feature = "ed25519", feature = "ristretto255"))]
pub mod edwards;
mod fixed_base;
mod hashes;
#[cfg(feature = "x25519")]
pub mod montgomery;
mod multiscalar;
#[cfg(feature = "p224")]
pub mod p224;
#[cfg(feature = "alloc")]
mod prepared;
mod public_combs;
mod windows;

#[cfg(any(feature = "ed25519", feature = "ibs"))]
pub use batch::mul_add_base_each_vartime;
#[cfg(all(feature = "ibs", feature = "alloc"))]
pub use batch::mul_each_vartime;
#[cfg(feature = "alloc")]
use batch::summands_each;
pub use batch::{commitments_vartime, mul_each, normalize_each, normalize_each_vartime};
pub use fixed_base::{mul_base, mul_base_each};
pub use hashes::blake2s_each;
#[cfg(feature = "ed25519")]
pub use hashes::sha512_each;
#[cfg(feature = "ed25519")]
pub use multiscalar::fewest_to_combine;
pub use multiscalar::{multiscalar, multiscalar_vartime};
#[cfg(feature = "alloc")]
pub use prepared::{Prepared, Table};

use super::law::{InLanes, Law};
use super::model::{Model, Multiplier, StoredBy};
use super::mul::sliding::Generator;
use super::mul::{self as methods, compact, compact_vartime, sliding};
use crate::backend::{Across, Arithmetic, Lanes, Machine, Quad, Serial, dispatch};
use crate::profile::PROFILE;
#[cfg(lanes)]
use crate::{
    backend::Mask,
    curve::double_odd::{Curve, encoding::Coordinate, isogeny},
};

/// A way to hold one point: what a machine's `Spread` role is to the curves.
pub trait Layout: Copy {
    type Backend: Arithmetic;
    type Point<M: Model>: Law<1, Backend = Self::Backend, Model = M>;

    fn backend(self) -> Self::Backend;

    /// [`isogeny::mul`], where this layout, the curve and the number of lanes allow it.
    #[cfg(lanes)]
    #[inline(always)]
    fn by_isogenies<C: Curve, B: Lanes<N>, const N: usize>(
        self,
        _: impl Serial,
        _: B,
        _: &Coordinate<C>,
        _: &Multiplier<C>,
    ) -> Option<(Coordinate<C>, Mask)> {
        None
    }
}

impl<B: Lanes<1>> Layout for B {
    type Backend = B;
    type Point<M: Model> = M::Points<B, 1>;

    #[inline(always)]
    fn backend(self) -> B {
        self
    }
}

impl<B: Quad> Layout for Across<B> {
    type Backend = B;
    type Point<M: Model> = M::Spread<B>;

    #[inline(always)]
    fn backend(self) -> B {
        self.0
    }

    #[cfg(lanes)]
    #[inline(always)]
    fn by_isogenies<C: Curve, L: Lanes<N>, const N: usize>(
        self,
        serial: impl Serial,
        lanes: L,
        u: &Coordinate<C>,
        k: &Multiplier<C>,
    ) -> Option<(Coordinate<C>, Mask)> {
        match &C::ENDOMORPHISM {
            Some(zeta) if const { N == 8 } => {
                Some(isogeny::mul((serial, self.0, lanes), zeta, u, k))
            }
            _ => None,
        }
    }
}

/// The name of the machine in use.
pub fn machine_name() -> &'static str {
    fn of<X: Machine>(_: X) -> &'static str {
        X::NAME
    }
    dispatch!(|machine| of(machine))
}

/// The most that [`most_singly`] gives.
pub const MOST_SINGLY: usize = 5;

/// A batch of at most so many items takes less time as single calls.
#[inline]
pub fn most_singly() -> usize {
    fn of<B: Lanes<N>, const N: usize>(_: B) -> usize {
        const { assert!(N <= 8) };
        (MOST_SINGLY * N / 8).max(1)
    }
    dispatch!(|machine| of(machine.chains()))
}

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
    fn on<M: Model, B: Lanes<1>>(backend: B, p: &M::Stored, q: &M::Stored) -> M::Stored {
        store(load::<M, B, 1>(backend, [p]).plus(&Law::load(backend, [q])))
    }
    dispatch!(|machine| on::<M, _>(machine.single(), p, q))
}

/// 2^`count` P.
pub fn double_times<M: Model>(p: &M::Stored, count: u32) -> M::Stored {
    fn on<M: Model, B: Lanes<1>>(backend: B, p: &M::Stored, count: u32) -> M::Stored {
        store(load::<M, B, 1>(backend, [p]).double_times(count))
    }
    dispatch!(|machine| on::<M, _>(machine.single(), p, count))
}

/// The affine coordinates.
pub fn normalize<M: Model>(p: &M::Stored) -> M::Normal {
    fn on<M: Model, B: Serial>(backend: B, p: &M::Stored) -> M::Normal {
        let [normal] = load::<M, B, 1>(backend, [p]).normalize(&B::invert::<M>(M::z(p)));
        normal
    }
    dispatch!(|machine| on::<M, _>(machine.serial(), p))
}

/// The same for a public point.
#[inline(always)]
pub fn normalize_vartime<M: Model>(p: &M::Stored) -> M::Normal {
    fn on<M: Model, B: Serial>(backend: B, p: &M::Stored) -> M::Normal {
        let [normal] = load::<M, B, 1>(backend, [p]).normalize(&B::invert_vartime::<M>(M::z(p)));
        normal
    }
    // Firmware has only one inversion, and should hold one copy of the rest.
    match const { PROFILE.compact } {
        true => normalize::<M>(p),
        false => dispatch!(|machine| on::<M, _>(machine.serial(), p)),
    }
}

/// k P.
#[cfg_attr(tiny, inline(never))]
pub fn mul<M: Model>(p: &M::Stored, k: &Multiplier<M>) -> M::Stored {
    fn on<M: Model, L: Layout>(layout: L, p: &M::Stored, k: &Multiplier<M>) -> M::Stored {
        store(methods::windows::mul(<L::Point<M>>::load(layout.backend(), [p]), [k]))
    }
    dispatch!(|machine| match const { PROFILE.compact } {
        true => compact::mul::<M::Points<_, 1>>(machine.serial(), p, k),
        false => on::<M, _>(machine.spread(), p, k),
    })
}

/// Lends `sum` a public s G. Eight lanes take its comb in less time than its sliding windows would add.
#[inline(always)]
fn with_generator_vartime<M: Model, B: Lanes<N>, const N: usize>(
    lanes: B,
    s: &Multiplier<M>,
    sum: impl FnOnce(Generator<'_, M>) -> M::Stored,
) -> M::Stored {
    if const { N == 8 } && !s.is_zero().is_set_vartime() {
        return sum(Generator::Passes(&public_combs::passes_vartime::<M, B, N>(lanes, s)));
    }
    sum(Generator::Times(s))
}

/// The sum of `K` products and s G, for public inputs. `TERMS` is 2 `K` + 2.
pub fn mul_add_base_vartime<M: Model, const K: usize, const TERMS: usize>(
    products: &[(&M::Stored, &Multiplier<M>); K],
    s: &Multiplier<M>,
) -> M::Stored {
    #[inline(always)]
    fn on<M: Model, L: Layout, B: Lanes<N>, const N: usize, const K: usize, const TERMS: usize>(
        (layout, lanes): (L, B),
        products: &[(&M::Stored, &Multiplier<M>)],
        s: &Multiplier<M>,
    ) -> M::Stored {
        with_generator_vartime::<M, B, N>(lanes, s, |generator| {
            sliding::sum_of_products_vartime::<L::Point<M>, K, TERMS>(
                layout.backend(),
                products,
                Some(generator),
            )
        })
    }
    dispatch!(|machine| match const { PROFILE.compact } {
        true => compact_vartime::sum_of_products_vartime::<M::Points<_, 1>, K, TERMS>(
            machine.serial(),
            products,
            s
        ),
        false => on::<M, _, _, _, K, TERMS>((machine.spread(), machine.points()), products, s),
    })
}

/// k P, for public inputs.
#[cfg(any(feature = "ibs", all(feature = "ed25519", feature = "x25519")))]
pub fn mul_vartime<M: Model>(p: &M::Stored, k: &Multiplier<M>) -> M::Stored {
    mul_add_base_vartime::<M, 1, 4>(&[(p, k)], &Multiplier::<M>::ZERO)
}

/// s G - c Q, for public inputs. Q is made on demand, and the result is lent to `then`, so that
/// neither stays on a small stack. There, Q gets a table of `ENTRIES` multiples.
#[inline(always)]
pub fn commitment_vartime<M: Model, const ENTRIES: usize, R>(
    challenges: Challenges,
    q: impl Fn() -> M::Stored,
    c: &Multiplier<M>,
    s: &Multiplier<M>,
    then: impl FnOnce(&M::Stored) -> R,
) -> R {
    #[inline(always)]
    fn on<M: Model, L: Layout, B: Lanes<N>, const N: usize>(
        (layout, lanes): (L, B),
        q: impl Fn() -> M::Stored,
        c: &Multiplier<M>,
        s: &Multiplier<M>,
    ) -> M::Stored {
        with_generator_vartime::<M, B, N>(lanes, s, |generator| {
            sliding::mul_short_sub_vartime::<L::Point<M>>(layout.backend(), q, c, generator)
        })
    }
    if const { PROFILE.compact } {
        use compact_vartime::mul_sub_vartime as on;
        let short = challenges == Challenges::Half;
        return dispatch!(|machine| on::<M::Points<_, 1>, ENTRIES, R>(
            machine.serial(),
            short,
            q,
            [c, s],
            then
        ));
    }
    then(&match challenges {
        Challenges::Half => {
            dispatch!(|machine| on::<M, _, _, _>((machine.spread(), machine.points()), q, c, s))
        }
        Challenges::Full => mul_add_base_vartime::<M, 1, 4>(&[(&M::neg(&q()), c)], s),
    })
}
