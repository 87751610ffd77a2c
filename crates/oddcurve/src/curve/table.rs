//! The layout of the generated tables.

use crate::backend::U256;

/// A signed comb (Hamburg, "Fast and compact elliptic-curve cryptography", 2012).
///
/// Tooth t of comb c stands for bit (c `teeth` + t) `spacing` + pass. A multiplication makes
/// `spacing` passes, with one addition for each comb and a doubling between passes.
#[derive(Clone, Copy)]
pub struct Comb {
    pub combs: usize,
    pub teeth: usize,
    pub spacing: usize,
}

impl Comb {
    pub const fn bits(self) -> usize {
        self.combs * self.teeth * self.spacing
    }

    pub const fn entries_per_comb(self) -> usize {
        1 << (self.teeth - 1)
    }
}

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
}
