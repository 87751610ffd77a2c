//! Tables laid out for vector lookups.

use super::U256;

/// One coordinate of a table's 128 entries, stored word by word: row w holds word w of each. Lanes
/// can then each pick their own entry with a few permutations.
#[derive(Clone)]
#[cfg_attr(lanes, repr(align(64)))]
pub struct Column(pub(super) [[u64; Self::ENTRIES]; 4]);

impl Column {
    pub const ENTRIES: usize = 128;
    pub const EMPTY: Self = Self([[0; Self::ENTRIES]; 4]);

    pub(super) fn get(&self, index: usize) -> U256 {
        U256::from_u64s(self.0.each_ref().map(|row| row[index]))
    }

    pub const fn set(&mut self, index: usize, value: &U256) {
        let [a, b, c, d] = &mut self.0;
        [a[index], b[index], c[index], d[index]] = value.to_u64s();
    }
}
