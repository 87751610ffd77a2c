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

use core::borrow::Borrow;
use core::iter::zip;

use super::{ExchangeKey, coordinate, integer, refuse_zero, residue};
use crate::Error;
use crate::batch::{batch_calls, on_valid};
use crate::curve::Chunk;
use crate::curve::engine::montgomery;
use crate::error::exactly;
use crate::protocol::SharedSecret;

batch_calls! { []
    /// [`ExchangeKey::from_random_bytes`] for each item.
    fn exchange_keys, par_exchange_keys<'a>(; random_bytes: &'a [u8; 32] | [u8; 32])
        -> Result<ExchangeKey, Error>, BATCH
    { keys_of_chunk(random_bytes) }
    else |bytes| { ExchangeKey::from_random_bytes(bytes) }

    /// [`ExchangeKey::exchange`] with each peer.
    fn exchange, par_exchange(key: &ExchangeKey; peers: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
        -> Result<SharedSecret, Error>, BATCH
    { exchange_with_chunk(key, peers) }
    else |peer| { key.exchange(peer.as_ref()) }
}

#[cfg(feature = "seal")]
crate::protocol::seal::batch_calls!();

fn keys_of_chunk(random: &[impl Borrow<[u8; 32]>]) -> Chunk<Result<ExchangeKey, Error>> {
    let scalars: Chunk<_> = random.iter().map(|bytes| residue(bytes.borrow())).collect();
    let publics = montgomery::mul_base_each(&scalars.iter().collect::<Chunk<_>>());
    zip(random, publics)
        .map(|(secret, public)| Ok(ExchangeKey::with_public(secret.borrow(), public)))
        .collect()
}

fn exchange_with_chunk(
    key: &ExchangeKey,
    peers: &[impl AsRef<[u8]>],
) -> Chunk<Result<SharedSecret, Error>> {
    on_valid(peers.iter().map(|peer| exactly(peer.as_ref()).map(coordinate)), |u| {
        let secrets = montgomery::mul_each(u, &integer(&key.secret));
        secrets.into_iter().map(|secret| refuse_zero(SharedSecret(secret))).collect()
    })
}
