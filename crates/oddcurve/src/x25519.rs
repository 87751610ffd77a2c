//! X25519, Daniel J. Bernstein's key exchange on Curve25519, as RFC 7748 specifies it.
//!
//! ```
//! use oddcurve::x25519::ExchangeKey;
//!
//! let alice = ExchangeKey::from_random_bytes(&[1; 32])?; // or ExchangeKey::generate()?
//! let bob = ExchangeKey::from_random_bytes(&[2; 32])?;
//! let secret = alice.exchange(&bob.public_key())?;
//! assert_eq!(secret.as_bytes(), bob.exchange(&alice.public_key())?.as_bytes());
//! # Ok::<(), oddcurve::Error>(())
//! ```

pub use crate::SharedSecret;
pub use crate::scheme::x25519::{ExchangeKey, x25519};

/// Many operations in one call: iterators in, iterators out.
///
/// Each call gives one result for each item, in order, and that result is exactly the single
/// operation's. A bad item never affects another. Items are read 32 ahead (one on
/// microcontrollers). Nothing is computed until the results are taken.
///
/// ```
/// use oddcurve::x25519::{ExchangeKey, batch};
///
/// let key = ExchangeKey::from_random_bytes(&[1; 32])?;
/// let peers = [[9; 32], [0; 32], [7; 32]];
/// let good: Vec<_> = batch::exchange(&key, &peers).map(|secret| secret.is_ok()).collect();
/// assert_eq!(good, [true, false, true]);
/// # Ok::<(), oddcurve::Error>(())
/// ```
pub mod batch {
    #[cfg(feature = "rayon")]
    use alloc::vec::Vec;

    use super::{ExchangeKey, SharedSecret};
    use crate::Error;
    use crate::scheme::batch::by_chunks;
    #[cfg(feature = "rayon")]
    use crate::scheme::batch::on_all_cores;
    use crate::scheme::x25519 as chunks;

    /// [`ExchangeKey::from_random_bytes`] for each item.
    pub fn exchange_keys<'a>(
        random_bytes: impl IntoIterator<Item = &'a [u8; 32]>,
    ) -> impl Iterator<Item = Result<ExchangeKey, Error>> {
        by_chunks(random_bytes.into_iter(), chunks::exchange_keys)
    }

    /// [`ExchangeKey::exchange`] with each peer.
    pub fn exchange(
        key: &ExchangeKey,
        peers: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> impl Iterator<Item = Result<SharedSecret, Error>> {
        by_chunks(peers.into_iter(), move |peers| chunks::exchange(key, peers))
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
        on_all_cores(peers, |peers| chunks::exchange(key, peers))
    }
}
