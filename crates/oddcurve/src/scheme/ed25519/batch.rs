//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's, under all rules. A bad item never affects another. Items are read 32 ahead (one on
//! microcontrollers). Nothing is computed until the results are taken.
//!
//! Batches share inversions on every processor. With AVX-512 IFMA, eight items also run side by
//! side. The calls that handle secrets take constant time, as the single operations do.
//!
//! ```
//! use oddcurve::ed25519::{SigningKey, batch};
//!
//! let key = SigningKey::from_random_bytes(&[7; 32])?;
//! let messages: [&[u8]; 3] = [b"one", b"two", b"three"];
//! let mut signatures: Vec<_> = batch::sign(&key, messages).collect();
//! signatures[1] = signatures[0];
//!
//! let public = key.verifying_key();
//! let items = messages.into_iter().zip(&signatures).map(|(m, s)| (&public, m, s));
//! let good: Vec<_> = batch::verify(items.clone()).map(|verdict| verdict.is_ok()).collect();
//! assert_eq!(good, [true, false, true]);
//! assert_eq!(batch::verify_all(items).unwrap_err().index, 1);
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! With the `rayon` feature, the `par_` calls take slices and use all cores.

#[cfg(feature = "alloc")]
use super::PreparedKey;
use super::{Rules, Signature, SigningKey, VerifyingKey, chunks};
use crate::scheme::batch::{by_chunks, first_failure};
use crate::{BatchError, Error};

#[cfg(feature = "rayon")]
pub use super::par::*;

/// [`SigningKey::from_random_bytes`] for each item.
pub fn signing_keys<'a>(
    random_bytes: impl IntoIterator<Item = &'a [u8; 32]>,
) -> impl Iterator<Item = Result<SigningKey, Error>> {
    by_chunks(random_bytes.into_iter(), chunks::signing_keys)
}

/// [`SigningKey::sign`] for each message.
pub fn sign(
    key: &SigningKey,
    messages: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Signature> {
    try_sign(key, messages).map(|result| result.unwrap_or(Signature::VOID))
}

/// [`SigningKey::try_sign_as`] for each message, in plain Ed25519.
pub fn try_sign(
    key: &SigningKey,
    messages: impl IntoIterator<Item: AsRef<[u8]>>,
) -> impl Iterator<Item = Result<Signature, Error>> {
    by_chunks(messages.into_iter(), move |messages| chunks::sign(key, messages))
}

/// [`VerifyingKey::verify`] for each item.
pub fn verify<'a>(
    items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
) -> impl Iterator<Item = Result<(), Error>> {
    verify_with(Rules::Strict, items)
}

/// [`VerifyingKey::verify_with`] for each item.
pub fn verify_with<'a>(
    rules: Rules,
    items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), move |items| chunks::verify(rules, items))
}

/// [`verify`] for all items at once.
///
/// # Errors
///
/// The first item that fails, and why.
pub fn verify_all<'a>(
    items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
) -> Result<(), BatchError> {
    verify_all_with(Rules::Strict, items)
}

/// [`verify_with`] for all items at once.
///
/// # Errors
///
/// The first item that fails, and why.
pub fn verify_all_with<'a>(
    rules: Rules,
    items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
) -> Result<(), BatchError> {
    first_failure(verify_with(rules, items))
}

/// Decodes each key, then each signature, and verifies, under [`Rules::Strict`]. An item's error
/// is the first that those steps give.
pub fn verify_bytes(
    items: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    verify_bytes_with(Rules::Strict, items)
}

/// [`verify_bytes`] under any rules.
pub fn verify_bytes_with(
    rules: Rules,
    items: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), move |items| chunks::verify_bytes(rules, items))
}

/// [`PreparedKey::verify`] for each item.
#[cfg(feature = "alloc")]
pub fn verify_prepared<'a>(
    key: &PreparedKey,
    items: impl IntoIterator<Item = (&'a [u8], &'a Signature)>,
) -> impl Iterator<Item = Result<(), Error>> {
    verify_prepared_with(Rules::Strict, key, items)
}

/// [`PreparedKey::verify_with`] for each item.
#[cfg(feature = "alloc")]
pub fn verify_prepared_with<'a>(
    rules: Rules,
    key: &PreparedKey,
    items: impl IntoIterator<Item = (&'a [u8], &'a Signature)>,
) -> impl Iterator<Item = Result<(), Error>> {
    by_chunks(items.into_iter(), move |items| chunks::verify_prepared(rules, key, items))
}
