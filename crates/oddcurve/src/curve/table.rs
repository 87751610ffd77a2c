//! The layout of the generated tables.

#[cfg(any(parallel, feature = "alloc"))]
use crate::backend::Columns;
use crate::backend::U256;

/// Entries that each fill a cache line.
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub struct Table<const ENTRIES: usize>(pub [[U256; 2]; ENTRIES]);

impl<const ENTRIES: usize> Table<ENTRIES> {
    /// Reads pairs of 32-byte little-endian integers, at compile time.
    pub const fn parse(bytes: &[u8]) -> Self {
        assert!(bytes.len() == 64 * ENTRIES);
        let values = bytes.as_chunks().0;
        let mut entries = [[U256::ZERO; 2]; ENTRIES];
        let mut i = 0;
        while i < values.len() {
            entries[i / 2][i % 2] = U256::from_le_bytes(&values[i]);
            i += 1;
        }
        Self(entries)
    }

    /// The same entries, laid out for vector lookups.
    #[cfg(any(parallel, feature = "alloc"))]
    pub const fn to_columns<const COMBS: usize>(&self) -> [Columns; COMBS] {
        assert!(ENTRIES == COMBS * Columns::ENTRIES);
        let mut combs = [Columns::EMPTY; COMBS];
        let mut i = 0;
        while i < ENTRIES {
            combs[i / Columns::ENTRIES].set(i % Columns::ENTRIES, &self.0[i]);
            i += 1;
        }
        combs
    }
}
