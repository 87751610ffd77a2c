//! Many additions of affine points on y^2 = x (x^2 + a x + b), which share one inversion.
//!
//! The chord through two points takes a division. By Montgomery's trick, an addition then costs
//! 5M + 1S, against 8M + 3S by the complete formulas. But two points with the same x have no chord.
//! They turn the shared product to zero, and the caller leaves its points to the complete formulas.

use core::borrow::Borrow;

use crate::backend::{Arithmetic, Backend, Lanes, at, at_mut, halt, per_lane, routine};
use crate::curve::law::InLanes;
use crate::curve::model::Model;
use crate::field::{Gf, Lazy};

/// The additions, in any number of lanes, that save as much time as their inversion takes.
pub const FEWEST: usize = 20;
/// The same for an inversion of public values.
pub const FEWEST_PUBLIC: usize = 14;

/// x and y.
pub type Xy<B, M> = [Gf<B, M>; 2];

/// A point, and the addition to it that is under way.
#[derive(Clone, Copy)]
pub struct Chord<B: Arithmetic, M> {
    pub point: Xy<B, M>,
    /// x2 - x1.
    run: Gf<B, M>,
    /// y2 - y1, times the runs of the chords that were aimed before.
    rise: Gf<B, M>,
}

impl<B: Arithmetic, M: Model> Chord<B, M> {
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = Gf::small(0);
        Self { point: [zero; 2], run: zero, rise: zero }
    }

    #[cfg(feature = "alloc")]
    pub fn blanks(count: usize) -> alloc::vec::Vec<Self> {
        routine!(B, {
            let mut chords = alloc::vec::Vec::with_capacity(count);
            for _ in 0..count {
                chords.push(Self::blank());
            }
            chords
        })
    }

    /// Starts adding a point. `runs` is the product of the runs so far.
    #[inline(always)]
    pub fn aim(&mut self, x2: Gf<B, M>, y2: Lazy<B, M>, runs: &mut Gf<B, M>) {
        let [x1, y1] = self.point;
        (self.run, self.rise) = (x2 - x1, (y2 - y1).reduce() * *runs);
        *runs = *runs * self.run;
    }

    /// Ends the additions, given the inverse of the product of their runs.
    ///
    /// Each of a chord's three steps waits for the one before. So one turn of the loop takes them
    /// on three chords, which keeps the multiplier busy.
    #[inline(always)]
    pub fn land(chords: &mut [Self], mut inverse: Gf<B, M>) {
        let Some(a) = M::CHORD_A else { halt() };
        for i in (0..chords.len() + 2).rev() {
            if let Some(Self { run, rise: slope, .. }) = chords.get_mut(i.wrapping_sub(2)) {
                (*slope, inverse) = (*slope * inverse, inverse * *run);
            }
            // x3 = slope^2 - a - x1 - x2, where x2 = x1 + run. The next run is from x3 to x1.
            if let Some(Self { point: [x, _], run, rise: slope }) =
                chords.get_mut(i.wrapping_sub(1))
            {
                let x3 =
                    (slope.square_lazy() - *x - *x - *run).plus(-a, Gf::small(1).lazy()).reduce();
                (*x, *run) = (x3, *x - x3);
            }
            if let Some(Self { point: [_, y], run, rise: slope }) = chords.get_mut(i) {
                *y = (slope.mul_lazy(*run) - *y).reduce();
            }
        }
    }
}

/// A summand in each lane.
#[derive(Clone, Copy)]
pub struct Term<B: Backend, C> {
    /// Fetches one of their coordinates.
    coordinate: C,
    negative: B::Mask,
}

/// The term with a table's row in each lane.
#[inline(always)]
pub fn of_rows<B: Lanes<N>, M: Model, const N: usize>(
    rows: [impl Borrow<M::Row>; N],
    negative: B::Mask,
) -> Term<B, impl Fn(usize) -> B::Limbs> {
    Term::new(
        negative,
        #[inline(always)]
        move |i| B::pack::<M>(per_lane(|lane| *at(rows[lane].borrow().as_ref(), i))),
    )
}

impl<B: Backend, C: Fn(usize) -> B::Limbs> Term<B, C> {
    #[inline(always)]
    pub fn new(negative: B::Mask, coordinate: C) -> Self {
        Self { coordinate, negative }
    }

    #[inline(always)]
    pub fn to_unsigned_xy<M: Model>(&self) -> Xy<B, M> {
        [Gf::new((self.coordinate)(0)), Gf::new((self.coordinate)(1))]
    }

    /// x and y, as [`Chord::aim`] takes them.
    #[inline(always)]
    pub fn to_xy<M: Model>(&self) -> (Gf<B, M>, Lazy<B, M>) {
        let [x, y] = self.to_unsigned_xy::<M>();
        (x, Lazy::new(B::negate_lazy_if::<M>(&y.0, self.negative)))
    }

    /// As the complete formulas take it.
    #[inline(always)]
    pub fn to_summand<L: InLanes<N, Backend = B>, const N: usize>(&self) -> L::Summand {
        L::summand(
            #[inline(always)]
            |i| (self.coordinate)(i),
            Some(self.negative),
        )
    }
}

/// Sums with the same number of terms, which chords make shorter.
///
/// Each sum holds a few partial sums. In one round, each of those takes a term, or at the end
/// another of them. With room for more partial sums there are fewer rounds.
pub struct Sums<'c, B: Arithmetic, M, F> {
    /// A row for each partial sum, with a place for each sum.
    chords: &'c mut [Chord<B, M>],
    sums: usize,
    terms: usize,
    /// Gives a sum's term.
    term: F,
    /// The rows in use, and the terms that are in them.
    held: usize,
    taken: usize,
}

impl<'c, B: Arithmetic, M: Model, F> Sums<'c, B, M, F> {
    #[inline(always)]
    pub fn new(chords: &'c mut [Chord<B, M>], [sums, terms]: [usize; 2], term: F) -> Self {
        Self { chords, sums, terms, term, held: 0, taken: 0 }
    }

    /// The partial sums and terms that are left of each sum.
    #[inline(always)]
    pub fn parts(&self) -> usize {
        self.held + self.terms - self.taken
    }

    /// One of those.
    #[inline(always)]
    pub fn part<C, const N: usize>(
        &self,
        sum: usize,
        part: usize,
    ) -> <M::Points<B, N> as InLanes<N>>::Summand
    where
        B: Lanes<N>,
        F: Fn(usize, usize) -> Term<B, C>,
        C: Fn(usize) -> B::Limbs,
    {
        if const { M::CHORD_A.is_none() } || part >= self.held {
            return (self.term)(sum, self.taken + part - self.held)
                .to_summand::<M::Points<B, N>, N>();
        }
        let point = &at(self.chords, part * self.sums + sum).point;
        <M::Points<B, N>>::summand(
            #[inline(always)]
            |i| at(point, i).0,
            None,
        )
    }

    /// Takes rounds of at least `fewest` chords, for as long as `invert` accepts the product of their
    /// runs.
    #[inline(always)]
    pub fn shorten<C, const N: usize>(
        &mut self,
        fewest: usize,
        invert: impl Fn(Gf<B, M>) -> Option<Gf<B, M>>,
    ) where
        B: Lanes<N>,
        F: Fn(usize, usize) -> Term<B, C>,
        C: Fn(usize) -> B::Limbs,
    {
        if const { M::CHORD_A.is_none() } {
            return;
        }
        let (sums, rows) = (self.sums, self.chords.len().checked_div(self.sums).unwrap_or(0));
        routine!(
            B,
            loop {
                let pairs = rows.min(self.parts() / 2);
                if pairs * sums < fewest {
                    return;
                }
                for row in self.held..pairs {
                    for sum in 0..sums {
                        let (x, y) = (self.term)(sum, self.taken).to_xy();
                        at_mut(self.chords, row * sums + sum).point = [x, y.reduce()];
                    }
                    (self.held, self.taken) = (row + 1, self.taken + 1);
                }
                // Aiming changes no point, so a round can be given up until it has been counted.
                let (mut held, mut taken, mut runs) = (self.held, self.taken, Gf::small(1));
                for row in 0..pairs {
                    let is_term = taken < self.terms;
                    for sum in 0..sums {
                        let (x, y) = if is_term {
                            (self.term)(sum, taken).to_xy()
                        } else {
                            let [x, y] = at(self.chords, (held - 1) * sums + sum).point;
                            (x, y.lazy())
                        };
                        at_mut(self.chords, row * sums + sum).aim(x, y, &mut runs);
                    }
                    if is_term { taken += 1 } else { held -= 1 }
                }
                let Some(inverse) = invert(runs) else { return };
                Chord::land(self.chords.get_mut(..pairs * sums).unwrap_or_else(|| halt()), inverse);
                (self.held, self.taken) = (held, taken);
            }
        );
    }
}

/// Whether no lane of a product of runs is zero. The time taken tells nothing else.
#[inline(always)]
pub fn has_chords_vartime<B: Lanes<N>, M: Model, const N: usize>(runs: Gf<B, M>) -> bool {
    !B::unpack_masks(runs.is_zero()).iter().any(|zero| zero.is_set_vartime())
}

/// The inverse of a public product of runs, if there are chords.
#[inline(always)]
pub fn invert_runs_vartime<B: Lanes<N>, M: Model, const N: usize>(
    runs: Gf<B, M>,
) -> Option<Gf<B, M>> {
    if has_chords_vartime(runs) { Some(runs.invert_vartime()) } else { None }
}
