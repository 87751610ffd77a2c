//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's. A bad item never affects another. Items are read 32 ahead (one on
//! microcontrollers). Nothing is computed until the results are taken.
//!
//! ```
//! use oddcurve::x25519::{ExchangeKey, batch};
//!
//! let key = ExchangeKey::from_random_bytes(&[1; 32])?;
//! let peers = [[9; 32], [0; 32], [7; 32]];
//! let good: Vec<_> = batch::exchange(&key, &peers).map(|secret| secret.is_ok()).collect();
//! assert_eq!(good, [true, false, true]);
//! # Ok::<(), oddcurve::Error>(())
//! ```

#[cfg(feature = "rayon")]
use alloc::vec::Vec;
use core::iter::zip;

use zeroize::Zeroizing;

use super::{ExchangeKey, coordinate, integer, refuse_zero, residue};
use crate::Error;
use crate::curve::{Chunk, montgomery};
use crate::error::exactly;
use crate::scheme::SharedSecret;
#[cfg(feature = "rayon")]
use crate::scheme::batch::on_all_cores;
use crate::scheme::batch::{by_chunks, on_valid};

/// [`ExchangeKey::from_random_bytes`] for each item.
pub fn exchange_keys<'a>(
    random_bytes: impl IntoIterator<Item = &'a [u8; 32]>,
) -> impl Iterator<Item = Result<ExchangeKey, Error>> {
    by_chunks(random_bytes.into_iter(), keys_of_chunk)
}

/// [`ExchangeKey::exchange`] with each peer.
pub fn exchange(
    key: &ExchangeKey,
    peers: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Result<SharedSecret, Error>> {
    by_chunks(peers.into_iter(), move |peers| exchange_with_chunk(key, peers))
}

/// [`exchange_keys`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_exchange_keys(random_bytes: &[[u8; 32]]) -> Vec<Result<ExchangeKey, Error>> {
    on_all_cores(random_bytes, exchange_keys)
}

/// [`exchange`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_exchange(
    key: &ExchangeKey,
    peers: &[impl AsRef<[u8]> + Sync],
) -> Vec<Result<SharedSecret, Error>> {
    on_all_cores(peers, |peers| exchange_with_chunk(key, peers))
}

fn keys_of_chunk(random: &[&[u8; 32]]) -> Chunk<Result<ExchangeKey, Error>> {
    let scalars = Zeroizing::new(random.iter().map(|bytes| residue(bytes)).collect::<Chunk<_>>());
    let publics = montgomery::mul_base_each(&scalars.iter().collect::<Chunk<_>>());
    zip(random, publics)
        .map(|(secret, public)| Ok(ExchangeKey::with_public(secret, public)))
        .collect()
}

fn exchange_with_chunk(
    key: &ExchangeKey,
    peers: &[impl AsRef<[u8]>],
) -> Chunk<Result<SharedSecret, Error>> {
    on_valid(peers.iter().map(|peer| exactly(peer.as_ref()).map(coordinate)), |u| {
        let secrets = Zeroizing::new(montgomery::mul_each(u, &integer(&key.secret)));
        secrets.iter().map(|secret| refuse_zero(SharedSecret(*secret))).collect()
    })
}
