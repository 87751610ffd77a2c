//! What a backend with eight lanes provides beyond the common contract.

use super::{Column, Lanes, Prime};

/// Operations that cross lanes, or that only pay in lanes.
pub trait Parallel: Lanes<8> {
    /// Lane i gets lane `from[i]`. The pattern is public.
    fn permute(a: &Self::Limbs, from: [u8; 8]) -> Self::Limbs;

    fn mix(a: &Self::Lazy, mix: &Mix) -> Self::Lazy;

    /// Each lane's own entry from one shared table, all of which is read.
    fn lookup_column<P: Prime>(table: &Column, index: Self::Index) -> Self::Limbs;

    /// The 32-byte BLAKE2s digests of eight inputs, each of which is given in pieces.
    fn blake2s(self, inputs: [&[&[u8]]; 8]) -> [[u8; 32]; 8];
}

/// A linear map on the lanes, compiled to a few whole-vector terms.
pub struct Mix {
    pub(super) added: [Option<Term>; 2],
    pub(super) subtracted: [Option<Term>; 2],
}

/// Lane i is lane `from[i]` times 2^`shift[i]`. A shift of 64 leaves zero.
///
/// The fields are bytes because the compiler does not see through a constant of 64 bytes.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub from: [u8; 8],
    pub shift: [u8; 8],
}

impl Mix {
    /// Lane i becomes the sum over row i of coefficient times lane. A coefficient is zero or ± a
    /// power of two. Lanes without a row hold anything.
    pub const fn new(rows: &[&[(i32, u8)]]) -> Self {
        const LANES: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        let mut terms = [[Some(Term { from: LANES, shift: [0; 8] }), None], [None, None]];
        let mut lane = 0;
        while lane < rows.len() {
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
                    None => Term { from: LANES, shift: [64; 8] },
                };
                term.from[lane] = from;
                term.shift[lane] = coefficient.trailing_zeros() as u8;
                terms[sign][used[sign]] = Some(term);
                used[sign] += 1;
            }
            assert!(used[0] > 0, "each row needs a positive term");
            lane += 1;
        }
        Self { added: terms[0], subtracted: terms[1] }
    }
}
