//! Sums of the entries that public scalars pick from combs: the generator's, and prepared keys'.

use crate::backend::{Bounded, Lanes, U256, at, at_mut, per_lane, prefetch, routine};
use crate::curve::chunk::{CHUNK, Chunk, groups};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::chords::{Chord, FEWEST_PUBLIC, Sums, invert_runs_vartime, of_rows};
use crate::curve::mul::comb::Comb;
use crate::curve::mul::horner;
use crate::curve::mul::public_comb::{Combs, MOST_COMBS, Pick, PublicComb};
use crate::curve::tables::PUBLIC_COMB;

/// The generator's combs for a number of passes.
pub fn generator_combs(passes: usize) -> &'static Combs {
    match passes {
        8 => &const { Combs::new(PublicComb { passes: 8, ..PUBLIC_COMB }) },
        _ => &const { Combs::new(PUBLIC_COMB) },
    }
}

#[cfg(not(computed_tables))]
#[inline(always)]
pub fn generator_table<M: Model>() -> &'static [M::Row] {
    M::TABLES.public_comb
}

/// Computing it takes about as long as preparing a key, and far less than downloading it.
#[cfg(computed_tables)]
pub fn generator_table<M: Model>() -> &'static [M::Row] {
    (M::TABLES.public_comb)().get_or_init(|| {
        let half = super::mul_base::<M>(&Multiplier::<M>::from_u128(1).half());
        super::prepared::table::<M>(generator_combs(PUBLIC_COMB.passes), half).into()
    })
}

/// The bits that make s G from the generator's combs.
#[inline(always)]
pub fn generator_bits<M: Model>(s: &Multiplier<M>) -> U256 {
    *s.add(&const { Comb { combs: 1, teeth: 32, spacing: 8 }.offset() }).value()
}

/// The terms of one item, comb by comb and pass by pass: an entry, and 1 to negate it.
pub struct Terms<'t, M: Model>(Bounded<(&'t M::Row, u8), { 16 * MOST_COMBS }>);

impl<'t, M: Model> Terms<'t, M> {
    /// Those of s G.
    #[inline(always)]
    pub fn new_vartime(passes: usize, s: &Multiplier<M>) -> Self {
        let mut terms = Self(Bounded::new());
        terms.push_vartime(generator_combs(passes), generator_table::<M>(), generator_bits::<M>(s));
        terms
    }

    #[inline(always)]
    pub fn push_vartime(&mut self, combs: &Combs, table: &'t [M::Row], bits: U256) {
        let (start, passes) = (self.0.len(), combs.shape.passes);
        self.0.extend(core::iter::repeat_n((at(table, 0), 0), combs.spans().len() * passes));
        combs.shape.each_pass([bits], |pass, bits| {
            for (comb, span) in combs.spans().iter().enumerate() {
                let pick = span.pick_vartime(bits);
                let entry = at(table, pick.index(0));
                prefetch(entry);
                *at_mut(&mut self.0, start + comb * passes + pass) = (entry, pick.negative());
            }
        });
    }

    /// A lane takes every `N`th pass, or a share of the combs of one pass.
    fn sums_vartime<B: Lanes<N>, const N: usize>(&self, _: B, passes: usize) -> [M::Stored; N] {
        let (rows, nothing) = (passes.div_ceil(N), (&M::NEUTRAL_SUMMAND, 0));
        let sums: M::Points<B, N> = horner(
            [rows, self.0.len().div_ceil(rows * N)],
            N,
            #[inline(always)]
            |row, column| {
                let terms: [_; N] = per_lane(|lane| {
                    *self.0.get((column * rows + row) * N + lane).unwrap_or(&nothing)
                });
                let negative = (0..N).fold(0, |bits, lane| bits | terms[lane].1 << lane);
                of_rows::<B, M, N>(per_lane(|lane| terms[lane].0), B::mask_of_bits(negative))
                    .to_summand::<M::Points<B, N>, N>()
            },
        );
        sums.store()
    }

    #[cfg(feature = "alloc")]
    pub fn total_vartime<B: Lanes<N>, L: super::Layout, const N: usize>(
        &self,
        (lanes, layout): (B, L),
        passes: usize,
    ) -> M::Stored {
        let sums = self.sums_vartime(lanes, passes);
        if const { N == 1 } {
            return sums[0];
        }
        crate::curve::mul::horner_stored([passes.min(N), N.div_ceil(passes)], 1, |pass, share| {
            <L::Point<M>>::load(layout.backend(), [at(&sums, share * passes + pass)])
        })
    }
}

/// Points that add up to s G if point i counts 2^i times. `N` is 8.
#[inline(never)]
pub fn passes_vartime<M: Model, B: Lanes<N>, const N: usize>(
    lanes: B,
    s: &Multiplier<M>,
) -> [M::Stored; N] {
    Terms::<M>::new_vartime(N, s).sums_vartime(lanes, N)
}

/// The terms of groups of `N` items.
pub struct Picks<'p, const N: usize> {
    /// Comb by comb, group by group and pass by pass, which is the order in which they are added.
    pub picks: &'p mut [Pick<N>],
    pub groups: usize,
    pub passes: usize,
}

impl<const N: usize> Picks<'_, N> {
    /// Lays a group's bits under `combs`, which come after `earlier` other combs.
    pub fn set<B: Lanes<N>>(
        &mut self,
        group: usize,
        earlier: usize,
        combs: &Combs,
        bits: [U256; N],
    ) {
        routine!(B, {
            combs.shape.each_pass(
                bits,
                #[inline(always)]
                |pass, bits| {
                    for (comb, span) in (earlier..).zip(combs.spans()) {
                        let place = (comb * self.groups + group) * self.passes + pass;
                        *at_mut(self.picks, place) = span.pick_vartime(bits);
                    }
                },
            )
        });
    }

    /// Gives each group's sums to `take`. The first combs are the generator's, and each lane has its
    /// own table for any others.
    #[inline(always)]
    pub fn sum_vartime<M: Model, B: Lanes<N>>(
        &self,
        chords: &mut [Chord<B, M>],
        tables: &[[&[M::Row]; N]],
        mut take: impl FnMut(usize, M::Points<B, N>),
    ) {
        let (passes, sums) = (self.passes, self.groups * self.passes);
        let (shared, combs) = (generator_combs(passes).spans().len(), self.picks.len() / sums);
        let (generator, shift) = ([generator_table::<M>(); N], passes.trailing_zeros());
        let mut sums = Sums::new(
            chords,
            [sums, combs],
            #[inline(always)]
            |sum: usize, comb: usize| {
                // A server with many keys has few of them in its caches.
                if comb + 1 >= shared && comb + 1 < combs {
                    let (tables, next) =
                        (at(tables, sum >> shift), at(self.picks, (comb + 1) * sums + sum));
                    (0..N).for_each(|lane| prefetch(at(tables[lane], next.index(lane))));
                }
                let pick = at(self.picks, comb * sums + sum);
                let tables = if comb < shared { &generator } else { at(tables, sum >> shift) };
                let rows = per_lane(|lane| at(tables[lane], pick.index(lane)));
                of_rows::<B, M, N>(rows, B::mask_of_bits(pick.negative()))
            },
        );
        sums.shorten(
            FEWEST_PUBLIC,
            #[inline(always)]
            |runs| invert_runs_vartime(runs),
        );
        for group in 0..self.groups {
            let totals = horner(
                [passes, sums.parts()],
                1,
                #[inline(always)]
                |pass, part| sums.part(group * passes + pass, part),
            );
            take(group, totals);
        }
    }
}

/// s G for each of a chunk of public scalars, in eight lanes.
#[inline(never)]
pub fn mul_base_each_vartime<M: Model, B: Lanes<N>, const N: usize>(
    _: B,
    scalars: &mut dyn Iterator<Item = &Multiplier<M>>,
    products: &mut Chunk<M::Stored>,
) {
    const { assert!(N == 1 || N == 8) };
    const GROUPS: usize = CHUNK.div_ceil(8);
    let bits: Chunk<_> = scalars.map(generator_bits::<M>).collect();
    if bits.is_empty() {
        return;
    }
    let (combs, passes) = (generator_combs(PUBLIC_COMB.passes), PUBLIC_COMB.passes);
    let count = bits.len().div_ceil(N);
    let mut picks = Bounded::<_, { GROUPS * 8 * MOST_COMBS }>::new();
    picks.extend(core::iter::repeat_n(Pick::BLANK, combs.spans().len() * count * passes));
    let mut picks = Picks { picks: &mut picks, groups: count, passes };
    for (group, bits) in groups::<_, N>(&bits).enumerate() {
        picks.set::<B>(group, 0, combs, bits.map(|bits| *bits));
    }
    let mut take = |_, totals: M::Points<B, N>| {
        products.extend(totals.store().iter().copied().take(bits.len() - products.len()));
    };
    if const { M::CHORD_A.is_some() } {
        routine!(B, picks.sum_vartime(&mut [Chord::<B, M>::blank(); 8 * GROUPS], &[], &mut take));
    } else {
        picks.sum_vartime::<M, B>(&mut [], &[], &mut take);
    }
}
