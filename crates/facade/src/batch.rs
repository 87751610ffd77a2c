//! The shape of every batch call.
//!
//! A call takes items of a few byte strings each, and a place for each item's result. The places
//! start as [`unanswered`], so an item that a bug leaves out has failed. The call itself fails only
//! if the scheme does not have its options.

use arrayvec::ArrayVec;

use crate::{Code, Error, Result};

/// As many items as the library takes at once. Threads should share a batch in multiples of it.
pub const CHUNK: usize = oddcurve::CHUNKS[0];

/// As many as it takes at once to verify under prepared keys, or in Ed25519.
pub const LONG_CHUNK: usize = oddcurve::CHUNKS[1];

/// The items of a batch.
pub type Items<'a, const N: usize> = &'a [[&'a [u8]; N]];

/// What a result is until its item has been seen.
pub const fn unanswered<T>() -> Result<T> {
    Err(Error::new(Code::Internal))
}

/// Puts each result in its place. Inlined, as `results` holds a chunk and a second frame would too.
#[inline(always)]
pub fn fill<'p, T: 'p, E: Into<Error>>(
    places: impl IntoIterator<Item = &'p mut Result<T>>,
    results: impl Iterator<Item = core::result::Result<T, E>>,
) {
    for (place, result) in places.into_iter().zip(results) {
        *place = result.map_err(Into::into);
    }
}

/// Lets `step` fill the places of the items that were decoded. The others get their errors.
pub fn on_decoded<I, T>(
    decoded: impl Iterator<Item = Result<I>>,
    results: &mut [Result<T>],
    step: impl Fn(&[I], ArrayVec<&mut Result<T>, CHUNK>),
) {
    on_decoded_in::<CHUNK, I, T>(decoded, results, step);
}

/// [`on_decoded`], in chunks of `N`.
pub fn on_decoded_in<const N: usize, I, T>(
    mut decoded: impl Iterator<Item = Result<I>>,
    results: &mut [Result<T>],
    step: impl Fn(&[I], ArrayVec<&mut Result<T>, N>),
) {
    for chunk in results.chunks_mut(N) {
        let (mut good, mut places) = (ArrayVec::<I, N>::new(), ArrayVec::new());
        for (place, item) in chunk.iter_mut().zip(&mut decoded) {
            match item {
                Ok(item) => {
                    good.push(item);
                    places.push(place);
                }
                Err(error) => *place = Err(error),
            }
        }
        step(&good, places);
    }
}
