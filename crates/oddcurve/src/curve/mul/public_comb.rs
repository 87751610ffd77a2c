//! Signed combs for public scalars, whose size is chosen at run time.
//!
//! As in `comb.rs`, each bit counts +1 or -1, and entry j of a comb is its last tooth, plus the
//! teeth whose bits are set in j, minus the others. With eight passes there is a tooth for each byte
//! of the scalar, and a pass takes one bit of each. With four, a second run of teeth takes the high
//! half of each byte. So the table for four passes starts with that for eight.

use super::comb::low_bits;
use crate::backend::{U256, halt, per_lane};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PublicComb {
    /// The length of the scalars: 16 or 32.
    pub bytes: usize,
    /// 8 or 4.
    pub passes: usize,
    /// The most that one comb has.
    pub teeth: usize,
}

/// The most combs of one shape.
pub const MOST_COMBS: usize = 8;

/// One comb.
#[derive(Clone, Copy)]
pub struct Span {
    /// Its first tooth, and how many it has.
    pub first: usize,
    pub teeth: usize,
    /// Where the table has its entries.
    start: usize,
}

/// A shape with its combs.
pub struct Combs {
    pub shape: PublicComb,
    spans: [Span; MOST_COMBS],
    count: usize,
    /// Of the whole table.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub entries: usize,
}

/// For each lane, an entry's place in a table, above a bit that is set to negate it.
#[derive(Clone, Copy)]
pub struct Pick<const N: usize>([u16; N]);

impl<const N: usize> Pick<N> {
    pub const BLANK: Self = Self([0; N]);

    #[inline(always)]
    pub fn index(&self, lane: usize) -> usize {
        usize::from(self.0[lane] / 2)
    }

    /// A bit for each lane.
    #[inline(always)]
    pub fn negative(&self) -> u8 {
        low_bits(self.0.map(|pick| pick as u8))
    }
}

impl Combs {
    /// The teeth are shared out evenly, which gives the smallest table.
    pub const fn new(shape: PublicComb) -> Self {
        let all = 8 * shape.bytes / shape.passes;
        let mut spans = [Span { first: 0, teeth: 0, start: 0 }; MOST_COMBS];
        let (count, mut entries, mut comb) = (all.div_ceil(shape.teeth), 0, 0);
        while comb < count {
            let first = (comb * all).div_ceil(count);
            let teeth = ((comb + 1) * all).div_ceil(count) - first;
            spans[comb] = Span { first, teeth, start: entries };
            (entries, comb) = (entries + (1 << (teeth - 1)), comb + 1);
        }
        assert!(2 * entries <= 1 << u16::BITS);
        Self { shape, spans, count, entries }
    }

    #[inline(always)]
    pub fn spans(&self) -> &[Span] {
        self.spans.get(..self.count).unwrap_or_else(|| halt())
    }
}

impl PublicComb {
    /// The bit under a tooth in the first pass.
    #[cfg(feature = "alloc")]
    pub fn position(self, tooth: usize) -> usize {
        8 * (tooth % self.bytes) + self.passes * (tooth / self.bytes)
    }

    /// Gives `take` each pass, with the bits under all teeth of each lane's scalar.
    #[inline(always)]
    pub fn each_pass<const N: usize>(
        self,
        bits: [U256; N],
        mut take: impl FnMut(usize, &[u64; N]),
    ) {
        let mut words = [[0; N]; 4];
        for (i, words) in words.iter_mut().enumerate() {
            *words = per_lane(
                #[inline(always)]
                |lane| transpose(bits[lane].to_u64s()[i]),
            );
        }
        // The same bit of each byte.
        let of_bytes = |bit: usize, lane: usize| {
            (0..4).fold(0, |all, i| all | (words[i][lane] >> (8 * bit) & 0xff) << (8 * i))
        };
        for pass in 0..self.passes {
            let mut teeth = per_lane(
                #[inline(always)]
                |lane| of_bytes(pass, lane),
            );
            if self.passes == 4 {
                teeth = per_lane(
                    #[inline(always)]
                    |lane| teeth[lane] | of_bytes(pass + 4, lane) << self.bytes,
                );
            }
            take(pass, &teeth);
        }
    }
}

impl Span {
    /// The entries for one pass of [`PublicComb::each_pass`].
    #[inline(always)]
    pub fn pick_vartime<const N: usize>(self, bits: &[u64; N]) -> Pick<N> {
        let last = self.teeth - 1;
        Pick(per_lane(
            #[inline(always)]
            |lane| {
                let bits = bits[lane] >> self.first;
                let negative = !bits >> last & 1;
                let index =
                    self.start as u64 + ((bits ^ negative.wrapping_neg()) & ((1 << last) - 1));
                (2 * index + negative) as u16
            },
        ))
    }
}

/// Exchanges bit j of byte i with bit i of byte j, by exchanging ever larger blocks.
#[inline(always)]
fn transpose(mut matrix: u64) -> u64 {
    for (distance, blocks) in [(7, 0x00aa00aa00aa00aa), (14, 0x0000cccc0000cccc), (28, 0xf0f0f0f0)]
    {
        let difference = (matrix ^ (matrix >> distance)) & blocks;
        matrix ^= difference ^ (difference << distance);
    }
    matrix
}
