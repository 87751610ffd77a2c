//! Many additions of affine points on y^2 = x (x^2 + a x + b), which share one inversion.
//!
//! The chord through two points takes a division. By Montgomery's trick, an addition then costs
//! 5M + 1S, against 8M + 3S by the complete formulas. But two points with the same x have no chord.
//! They turn the shared product to zero, and the caller leaves its points to the complete formulas.

use core::borrow::Borrow;

use crate::backend::{Arithmetic, Lanes, Mask, at, at_mut, halt, per_lane, routine};
use crate::curve::law::InLanes;
use crate::curve::model::Model;
use crate::field::Gf;

/// The additions, in any number of lanes, that save as much time as their inversion takes.
pub const FEWEST: usize = 20;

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
    pub fn new(point: Xy<B, M>) -> Self {
        Self { point, run: point[0], rise: point[1] }
    }

    /// Starts adding a point. `runs` is the product of the runs so far.
    #[inline(always)]
    pub fn aim(&mut self, [x2, y2]: Xy<B, M>, runs: &mut Gf<B, M>) {
        let [x1, y1] = self.point;
        (self.run, self.rise) = (x2 - x1, (y2 - y1) * *runs);
        *runs = *runs * self.run;
    }

    /// Ends the addition that was the last to start. `inverse` is that of the product of the runs.
    #[inline(always)]
    pub fn land(&mut self, inverse: &mut Gf<B, M>) {
        let Some(a) = M::CHORD_A else { halt() };
        let ([x1, y1], slope) = (self.point, self.rise * *inverse);
        *inverse = *inverse * self.run;
        // x3 = slope^2 - a - x1 - x2, where x2 = x1 + run.
        let x3 = (slope.square_lazy() - x1 - x1 - self.run).plus(-a, Gf::small(1).lazy()).reduce();
        self.point = [x3, (slope.mul_lazy(x1 - x3) - y1).reduce()];
    }
}

/// A row of summands in each lane, and whether to negate it.
#[derive(Clone, Copy)]
pub struct Term<R, const N: usize>(pub [(R, Mask); N]);

impl<R: Copy, const N: usize> Term<R, N> {
    #[inline(always)]
    fn coordinate<B: Lanes<N>, M: Model>(&self, i: usize) -> B::Limbs
    where
        R: Borrow<M::Row>,
    {
        B::pack::<M>(per_lane(|lane| *at(self.0[lane].0.borrow().as_ref(), i)))
    }

    #[inline(always)]
    pub fn to_unsigned_xy<B: Lanes<N>, M: Model>(self) -> Xy<B, M>
    where
        R: Borrow<M::Row>,
    {
        [Gf::new(self.coordinate::<B, M>(0)), Gf::new(self.coordinate::<B, M>(1))]
    }

    #[inline(always)]
    pub fn to_xy<B: Lanes<N>, M: Model>(self) -> Xy<B, M>
    where
        R: Borrow<M::Row>,
    {
        let [x, y] = self.to_unsigned_xy();
        [x, y.negate_if(B::pack_masks(per_lane(|lane| self.0[lane].1)))]
    }

    /// As the complete formulas take it.
    #[inline(always)]
    pub fn to_summand<L: InLanes<N, Backend: Lanes<N>>>(self) -> L::Summand
    where
        R: Borrow<<L::Model as Model>::Row>,
    {
        L::summand(
            #[inline(always)]
            |i| self.coordinate::<L::Backend, L::Model>(i),
            per_lane(|lane| self.0[lane].1),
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
    pub fn part<R, const N: usize>(
        &self,
        sum: usize,
        part: usize,
    ) -> <M::Points<B, N> as InLanes<N>>::Summand
    where
        B: Lanes<N>,
        F: Fn(usize, usize) -> Term<R, N>,
        R: Copy + Borrow<M::Row>,
    {
        if const { M::CHORD_A.is_none() } || part >= self.held {
            return (self.term)(sum, self.taken + part - self.held).to_summand::<M::Points<B, N>>();
        }
        let point = &at(self.chords, part * self.sums + sum).point;
        <M::Points<B, N>>::summand(
            #[inline(always)]
            |i| at(point, i).0,
            [Mask::FALSE; N],
        )
    }

    /// Takes rounds for as long as they pay, and `has_chords` accepts the product of their runs.
    #[inline(always)]
    pub fn shorten<R, const N: usize>(&mut self, has_chords: impl Fn(Gf<B, M>) -> bool)
    where
        B: Lanes<N>,
        F: Fn(usize, usize) -> Term<R, N>,
        R: Copy + Borrow<M::Row>,
    {
        if const { M::CHORD_A.is_none() } {
            return;
        }
        let (sums, rows) = (self.sums, self.chords.len().checked_div(self.sums).unwrap_or(0));
        routine!(
            B,
            loop {
                let pairs = rows.min(self.parts() / 2);
                if pairs * sums < FEWEST {
                    return;
                }
                for row in self.held..pairs {
                    for sum in 0..sums {
                        let first = Chord::new((self.term)(sum, self.taken).to_xy());
                        *at_mut(self.chords, row * sums + sum) = first;
                    }
                    (self.held, self.taken) = (row + 1, self.taken + 1);
                }
                // Aiming changes no point, so a round can be given up until it has been counted.
                let (mut held, mut taken, mut runs) = (self.held, self.taken, Gf::small(1));
                for row in 0..pairs {
                    let is_term = taken < self.terms;
                    for sum in 0..sums {
                        let other = match is_term {
                            true => (self.term)(sum, taken).to_xy(),
                            false => at(self.chords, (held - 1) * sums + sum).point,
                        };
                        at_mut(self.chords, row * sums + sum).aim(other, &mut runs);
                    }
                    if is_term { taken += 1 } else { held -= 1 }
                }
                if !has_chords(runs) {
                    return;
                }
                let mut inverse = runs.invert();
                for chord in self.chords.iter_mut().take(pairs * sums).rev() {
                    chord.land(&mut inverse);
                }
                (self.held, self.taken) = (held, taken);
            }
        );
    }
}

/// Whether no lane of a public product of runs is zero.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn has_chords_vartime<B: Lanes<N>, M: Model, const N: usize>(runs: Gf<B, M>) -> bool {
    !B::unpack_masks(runs.is_zero()).iter().any(|zero| zero.is_set_vartime())
}
