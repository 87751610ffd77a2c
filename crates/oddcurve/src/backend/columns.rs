//! Tables laid out for vector lookups.

use super::u256::WORDS;
use super::{U256, Word};

/// One coordinate of a table's 128 entries, stored word by word: row w holds word w of each. Eight
/// lanes can then each pick their own entry with a few permutations.
#[derive(Clone)]
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub struct Column(pub(super) [[Word; Self::ENTRIES]; WORDS]);

impl Column {
    pub const ENTRIES: usize = 128;
    pub const EMPTY: Self = Self([[0; Self::ENTRIES]; WORDS]);

    pub const fn set(&mut self, index: usize, value: &U256) {
        let mut w = 0;
        while w < WORDS {
            self.0[w][index] = value.0[w];
            w += 1;
        }
    }
}
