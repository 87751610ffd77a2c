//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's. A bad item never affects another. Nothing is computed until the results are taken.
//! On one core, a batch on this curve takes as long as its single operations.
//!
//! ```
//! use oddcurve::p224::{ExchangeKey, batch};
//!
//! let key = ExchangeKey::from_random_bytes(&[1; 32])?;
//! let peers = [ExchangeKey::from_random_bytes(&[2; 32])?.public_key(), [4; 57]];
//! let good: Vec<_> = batch::exchange(&key, &peers).map(|secret| secret.is_ok()).collect();
//! assert_eq!(good, [true, false]);
//! # Ok::<(), oddcurve::Error>(())
//! ```

use super::exchange::ExchangeKey;
use crate::curve::Chunk;
use crate::{Error, SharedSecret};

crate::batch::batch_calls! { []
    /// [`ExchangeKey::exchange`] with each peer.
    fn exchange, par_exchange(key: &ExchangeKey; peers: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
        -> Result<SharedSecret<28>, Error>, BATCH {
            peers.iter().map(|peer| key.exchange(peer.as_ref())).collect::<Chunk<_>>()
        } else |peer| { key.exchange(peer.as_ref()) }
}
