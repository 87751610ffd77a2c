//! Takes a batch's items from JavaScript a chunk at a time, and hands each result back.

use alloc::string::ToString;
use alloc::vec::Vec;

use oddcurve_facade::batch::{Items, LONG_CHUNK, unanswered};
use oddcurve_facade::{self as facade, Bytes, Code};
use wasm_bindgen::prelude::*;

use super::without_deep_residue;
use crate::Result;

/// A chunk ends early past so many bytes, so that a batch of any size fits in memory.
const CHUNK_BYTES: usize = 16 << 20;

#[wasm_bindgen]
extern "C" {
    /// The class in `js/full/batch.ts`.
    pub type Batch;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Batch) -> usize;
    #[wasm_bindgen(method)]
    fn piece(this: &Batch, item: usize, column: usize) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn accept(this: &Batch, result: &[u8]);
    #[wasm_bindgen(method)]
    fn refuse(this: &Batch, code: &str, message: &str);
}

/// What an item gives if it is accepted.
pub trait Answer {
    fn bytes(&self) -> &[u8];
}

impl Answer for () {
    fn bytes(&self) -> &[u8] {
        &[]
    }
}

impl Answer for Bytes {
    fn bytes(&self) -> &[u8] {
        self
    }
}

impl Answer for Vec<u8> {
    fn bytes(&self) -> &[u8] {
        self
    }
}

/// A batch call of the facade, on one chunk.
type Step<'s, const N: usize, T> =
    &'s mut dyn FnMut(Items<'_, N>, &mut [facade::Result<T>]) -> facade::Result;

impl Batch {
    /// Gives all items to `step`, in order. Even an empty batch reaches it, to check the options.
    pub fn run<const N: usize, T: Answer>(&self, step: Step<'_, N, T>) -> Result {
        let (length, mut done) = (self.length(), 0);
        loop {
            let pieces = self.chunk(done..length, N);
            let pieces: Vec<_> = pieces.iter().map(Vec::as_slice).collect();
            let items = pieces.as_chunks().0;
            let mut results: Vec<_> = items.iter().map(|_| unanswered()).collect();
            without_deep_residue(|| step(items, &mut results))?;
            for result in &results {
                self.answer(result.as_ref().map(T::bytes));
            }
            done += items.len();
            if done == length {
                return Ok(());
            }
        }
    }

    /// The pieces of the first few of these items.
    fn chunk(&self, items: core::ops::Range<usize>, columns: usize) -> Vec<Vec<u8>> {
        let (mut pieces, mut bytes) = (Vec::new(), 0);
        for item in items.take(LONG_CHUNK) {
            for column in 0..columns {
                let piece = self.piece(item, column);
                bytes += piece.len();
                pieces.push(piece);
            }
            if bytes > CHUNK_BYTES {
                break;
            }
        }
        pieces
    }

    fn answer(&self, result: core::result::Result<&[u8], &facade::Error>) {
        match result {
            Ok(bytes) => self.accept(bytes),
            Err(error) => self.refuse(Code::from(*error).name(), &error.to_string()),
        }
    }
}
