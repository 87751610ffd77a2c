//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's. A bad item never affects another. Items are read 32 ahead (one on
//! microcontrollers). Nothing is computed until the results are taken. With AVX-512 IFMA, eight
//! items run side by side.
//!
//! ```
//! use oddcurve::jq255e::ibs::{MasterKey, batch};
//!
//! let master = MasterKey::from_random_bytes(&[7; 32])?;
//! let signature = master.extract("meter-1").sign(b"42 kWh").to_bytes();
//! let frames = [("meter-1", "42 kWh", signature), ("meter-2", "42 kWh", signature)];
//! let good: Vec<_> = batch::verify_bytes(&master.public_key(), frames).map(|v| v.is_ok()).collect();
//! assert_eq!(good, [true, false]);
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! With the `rayon` feature, the `par_` calls take slices and use all cores.

#[cfg(feature = "rayon")]
use alloc::vec::Vec;

#[cfg(feature = "alloc")]
use super::PreparedKey;
use super::chunks::{self, Claim};
use super::{Group, MasterPublicKey, Signature, UserKey};
#[cfg(feature = "rayon")]
use crate::scheme::batch::on_all_cores;
use crate::scheme::batch::{by_chunks, first_failure};
use crate::{BatchError, Error};

/// [`UserKey::sign`] for each message.
pub fn sign<G: Group>(
    key: &UserKey<G, impl AsRef<[u8]>>,
    messages: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Signature<G>> {
    try_sign(key, messages).map(|result| result.unwrap_or_else(|_| key.void_signature()))
}

/// [`UserKey::try_sign_with_seed`] for each message, with an empty seed.
pub fn try_sign<G: Group>(
    key: &UserKey<G, impl AsRef<[u8]>>,
    messages: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Result<Signature<G>, Error>> {
    by_chunks(messages.into_iter(), move |messages| chunks::sign(key, messages))
}

/// [`MasterPublicKey::verify`] for each (key, identity, data, signature).
pub fn verify<'a, G: Group>(
    items: impl IntoIterator<Item = Claim<'a, G>>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), chunks::verify)
}

/// [`verify`] for all items at once.
///
/// # Errors
///
/// The first item that fails, and why.
pub fn verify_all<'a, G: Group>(
    items: impl IntoIterator<Item = Claim<'a, G>>,
) -> Result<(), BatchError> {
    first_failure(verify(items))
}

/// Decodes the signature of each (identity, data, signature), and verifies it.
pub fn verify_bytes<G: Group>(
    key: &MasterPublicKey<G>,
    items: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), move |items| chunks::verify_bytes(key, items))
}

/// [`PreparedKey::verify`] for each (identity, data, signature).
#[cfg(feature = "alloc")]
pub fn verify_prepared<'a, G: Group>(
    key: &PreparedKey<G>,
    items: impl IntoIterator<Item = (&'a [u8], &'a [u8], &'a Signature<G>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), move |items| chunks::verify_prepared(key, items))
}

/// [`sign`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_sign<G: Group>(
    key: &UserKey<G, impl AsRef<[u8]> + Sync>,
    messages: &[impl AsRef<[u8]> + Sync],
) -> Vec<Signature<G>> {
    on_all_cores(messages, |messages| sign(key, messages))
}

/// [`try_sign`] on all cores.
#[cfg(feature = "rayon")]
pub fn par_try_sign<G: Group>(
    key: &UserKey<G, impl AsRef<[u8]> + Sync>,
    messages: &[impl AsRef<[u8]> + Sync],
) -> Vec<Result<Signature<G>, Error>> {
    on_all_cores(messages, |messages| chunks::sign(key, messages))
}

/// [`verify`] on all cores.
#[cfg(feature = "rayon")]
#[must_use = "the verdicts are in the result"]
pub fn par_verify<G: Group>(items: &[Claim<'_, G>]) -> Vec<Result<(), Error>> {
    on_all_cores(items, chunks::verify)
}

/// [`verify_all`] on all cores.
///
/// # Errors
///
/// The first item that fails, and why.
#[cfg(feature = "rayon")]
pub fn par_verify_all<G: Group>(items: &[Claim<'_, G>]) -> Result<(), BatchError> {
    first_failure(par_verify(items).into_iter())
}

/// [`verify_bytes`] on all cores.
#[cfg(feature = "rayon")]
#[must_use = "the verdicts are in the result"]
pub fn par_verify_bytes<G: Group>(
    key: &MasterPublicKey<G>,
    items: &[(impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)],
) -> Vec<Result<(), Error>> {
    on_all_cores(items, |items| chunks::verify_bytes(key, items))
}

/// [`verify_prepared`] on all cores.
#[cfg(feature = "rayon")]
#[must_use = "the verdicts are in the result"]
pub fn par_verify_prepared<G: Group>(
    key: &PreparedKey<G>,
    items: &[(&[u8], &[u8], &Signature<G>)],
) -> Vec<Result<(), Error>> {
    on_all_cores(items, |items| chunks::verify_prepared(key, items))
}
