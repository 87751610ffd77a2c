//! Tables laid out for vector lookups.

use super::u256::WORDS;
use super::{U256, Word};

/// A table of 128 pairs of integers, stored word by word: row w holds word w of every pair. Eight
/// lanes can then each pick their own pair with a few permutations.
#[derive(Clone)]
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub struct Columns(pub(super) [[Word; Self::ENTRIES]; 2 * WORDS]);

impl Columns {
    pub const ENTRIES: usize = 128;
    pub const EMPTY: Self = Self([[0; Self::ENTRIES]; 2 * WORDS]);

    pub const fn set(&mut self, index: usize, pair: &[U256; 2]) {
        let mut w = 0;
        while w < 2 * WORDS {
            self.0[w][index] = pair[w / WORDS].0[w % WORDS];
            w += 1;
        }
    }

    /// The pair at a public index.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn get_vartime(&self, index: usize) -> [U256; 2] {
        U256::split(&core::array::from_fn(|w| self.0[w][index])).into()
    }
}
