//! What the traced programs share: their inputs, and the marks around each piece of work.
//!
//! A program takes the names of the rows that are wanted. For each that it has, it runs the work
//! between two calls of `mark`, and prints a line: the name, the count of items and a hash of the
//! results, with tabs between.

use std::array::from_fn;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

/// The items of a batch.
pub const BATCH: usize = 32;

/// The inputs of one row of verification, whose time depends on them.
pub const SAMPLES: usize = 4;

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn mark() {
    black_box(());
}

/// Random bytes for each item of a batch. Each `seed` gives others.
pub fn inputs(seed: u8) -> [[u8; 32]; BATCH] {
    from_fn(|item| from_fn(|byte| hash((seed, item, byte)) as u8))
}

/// Offers a row, whose `work` handles so many items. Peers must agree on what it returns.
pub fn row<T: Hash>(name: &str, items: usize, work: impl Fn() -> T) {
    if std::env::args().any(|wanted| wanted == name) {
        // A first run may detect the processor's features.
        black_box(work());
        mark();
        let results = black_box(black_box(&work)());
        mark();
        println!("{name}\t{items}\t{:016x}", hash(results));
    }
}

/// Offers a row that is the mean of [`SAMPLES`] verifications, all of which must pass.
pub fn verification(name: &str, verify: impl Fn(usize) -> bool) {
    row(name, SAMPLES, || assert!((0..SAMPLES).all(&verify)));
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
