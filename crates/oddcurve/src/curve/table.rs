//! The layout of the generated tables.

use crate::backend::{Column, Serial, U256};

/// One curve's tables. Each is a static of its own, so that the linker can drop those not used.
pub struct Tables<R: Copy + 'static> {
    /// The combs of `tables::COMB`, on G/2. If the curve has an endomorphism and there is a
    /// `tables::GAUSSIAN_COMB`, then those instead, on G.
    pub comb: &'static [R],
    /// The combs of `tables::WIDE_COMB`, on G/2: for each comb, a column for each coordinate.
    pub wide_comb: &'static [Column],
    /// The combs of `tables::PUBLIC_COMB`, on G/2, as summands.
    #[cfg(not(computed_tables))]
    pub public_comb: &'static [R],
    /// Where those combs are kept, from their first use.
    #[cfg(computed_tables)]
    pub public_comb: fn() -> &'static Computed<R>,
    /// The combs of `tables::WINDOWS`, on G/2, as summands. Only a curve with chords has them.
    pub windows: &'static [R],
    /// The same for `tables::WIDE_WINDOWS`, with a column for each coordinate of each window.
    pub wide_windows: &'static [Column],
    /// The first odd multiples of G and of 2^128 G.
    pub odd_multiples: [&'static [R]; 2],
}

/// A table that is computed at its first use.
#[cfg(computed_tables)]
pub type Computed<R> = once_cell::race::OnceBox<crate::backend::Aligned<R>>;

/// The coordinates of one entry.
pub trait Row: Copy + AsRef<[U256]> + AsMut<[U256]> + 'static {
    const COORDINATES: usize;

    /// `table[index]`, in constant time.
    fn scan<B: Serial>(table: &[Self], index: u8) -> Self;
}

impl<const K: usize> Row for [U256; K] {
    const COORDINATES: usize = K;

    #[inline(always)]
    fn scan<B: Serial>(table: &[Self], index: u8) -> Self {
        B::lookup(table, index)
    }
}

/// Entries of `K` coordinates, from the start of a cache line.
#[cfg_attr(not(tiny), repr(align(64)))]
pub struct Table<const K: usize, const ENTRIES: usize>(pub [[U256; K]; ENTRIES]);

impl<const K: usize, const ENTRIES: usize> Table<K, ENTRIES> {
    /// Reads 32-byte little-endian integers, at compile time.
    pub const fn parse(bytes: &[u8]) -> Self {
        Self(U256::rows_from_le_bytes(bytes))
    }

    /// The same entries, laid out for vector lookups. A build without lanes asks for no columns.
    pub const fn to_columns<const COLUMNS: usize>(&self) -> [Column; COLUMNS] {
        assert!(COLUMNS == 0 || K * ENTRIES == COLUMNS * Column::ENTRIES);
        let mut columns = [Column::EMPTY; COLUMNS];
        let mut i = 0;
        while i < COLUMNS * Column::ENTRIES {
            let (entry, k) = (i / K, i % K);
            columns[entry / Column::ENTRIES * K + k]
                .set(entry % Column::ENTRIES, &self.0[entry][k]);
            i += 1;
        }
        columns
    }
}
