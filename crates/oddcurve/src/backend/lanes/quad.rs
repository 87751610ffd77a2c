//! What a backend provides whose four lanes work on one point together.

use crate::backend::{Mask, Pack, Prime};

/// A machine's `Spread` role, where it has lanes for it.
#[derive(Clone, Copy)]
pub struct Across<B: Quad>(pub B);

/// Where a method takes `a` and `b`, lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`.
pub trait Quad: Pack<4> {
    /// Lane i gets lane `from[i]`. The pattern is public.
    fn permute(a: &Self::Limbs, b: &Self::Limbs, from: [u8; 4]) -> Self::Limbs;
    fn mix(a: &Self::Lazy, b: &Self::Lazy, mix: &Mix) -> Self::Lazy;
    /// Each lane times its own public factor, which is below 2^17. It counts as a product.
    fn scale<P: Prime>(a: &Self::Limbs, factors: [u32; 4]) -> Self::Lazy;

    /// All of `a` if `mask` is set, or else all of `b`.
    fn select(mask: Mask, a: &Self::Lazy, b: &Self::Lazy) -> Self::Lazy;
    /// Reads the whole table and keeps `table[index]`, or `otherwise` if there is no such entry.
    fn lookup(table: &[Self::Lazy], index: u8, otherwise: &Self::Lazy) -> Self::Lazy;
}

/// A linear map on the lanes, compiled to a few whole-vector terms.
pub struct Mix {
    pub(in crate::backend) added: [Option<Term>; 2],
    pub(in crate::backend) subtracted: [Option<Term>; 2],
}

/// Lane i is lane `from[i]` times 2^`shift[i]`. A shift of 64 leaves zero.
///
/// The fields are bytes because the compiler does not see through larger constants.
#[derive(Clone, Copy)]
pub(in crate::backend) struct Term {
    pub from: [u8; 4],
    pub shift: [u8; 4],
}

impl Mix {
    /// Lane i becomes the sum over row i of coefficient times lane. A coefficient is zero or ± a
    /// power of two, and a row has at most two of each sign.
    pub const fn new(rows: [&[(i32, u8)]; 4]) -> Self {
        let mut terms = [[None; 2]; 2];
        let mut lane = 0;
        while lane < 4 {
            let mut used = [0, 0];
            let mut i = 0;
            while i < rows[lane].len() {
                let (coefficient, from) = rows[lane][i];
                i += 1;
                if coefficient == 0 {
                    continue;
                }
                assert!(coefficient.unsigned_abs().is_power_of_two());
                let sign = (coefficient < 0) as usize;
                let mut term = match terms[sign][used[sign]] {
                    Some(term) => term,
                    None => Term { from: [0, 1, 2, 3], shift: [64; 4] },
                };
                term.from[lane] = from;
                term.shift[lane] = coefficient.trailing_zeros() as u8;
                terms[sign][used[sign]] = Some(term);
                used[sign] += 1;
            }
            lane += 1;
        }
        Self { added: terms[0], subtracted: terms[1] }
    }

    /// The coefficients and lanes whose sum becomes `lane`.
    #[cfg(feature = "hazmat")]
    pub fn row(&self, lane: usize) -> [(i32, u8); 4] {
        let entry = |term: Option<Term>, sign: i32| match term {
            Some(term) if term.shift[lane] < 64 => (sign << term.shift[lane], term.from[lane]),
            _ => (0, 0),
        };
        let ([a, b], [c, d]) = (self.added, self.subtracted);
        [entry(a, 1), entry(b, 1), entry(c, -1), entry(d, -1)]
    }

    /// Takes each term into `sum`, with whether it is subtracted.
    #[inline(always)]
    pub(in crate::backend) fn fold<T>(&self, mut sum: T, take: impl Fn(T, &Term, bool) -> T) -> T {
        for slot in 0..2 {
            if let Some(term) = &self.added[slot] {
                sum = take(sum, term, false);
            }
            if let Some(term) = &self.subtracted[slot] {
                sum = take(sum, term, true);
            }
        }
        sum
    }
}
