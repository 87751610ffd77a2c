//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's, under all rules. A bad item never affects another. Items are read at most 32 ahead,
//! or 256 for verification with `alloc` (one on microcontrollers). Nothing is computed until the
//! results are taken.
//!
//! Under [`Rules::Zip215`] and [`Rules::Rfc8032`], one random combination checks many signatures, at
//! over twice the speed. If it fails, each is verified alone. Its multipliers are 128-bit hashes of
//! all that it checks, so a forgery passes with a chance of 2^-128 for each batch that is tried.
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
use super::{Rules, Signature, SigningKey, Variant, VerifyingKey, chunks};
use crate::Error;

crate::batch::batch_calls! { []
    /// [`SigningKey::from_random_bytes`] for each item.
    fn signing_keys, par_signing_keys<'a>(; random_bytes: &'a [u8; 32] | [u8; 32])
        -> Result<SigningKey, Error>, BATCH
    { chunks::signing_keys(random_bytes) }
    else |bytes| { SigningKey::from_random_bytes(bytes) }

    /// [`SigningKey::sign`] for each message.
    fn sign, par_sign(key: &SigningKey; messages: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
        -> Signature, BATCH_SIGNING
    { chunks::sign(key, messages, |signed| signed.unwrap_or(Signature::VOID)) }
    else |data| { key.sign(data.as_ref()) }

    /// [`SigningKey::try_sign_as`] for each message, in plain Ed25519.
    fn try_sign, par_try_sign(key: &SigningKey; messages: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
        -> Result<Signature, Error>, BATCH_SIGNING
    { chunks::sign(key, messages, |signed| signed) }
    else |data| { key.try_sign_as(Variant::PLAIN, data.as_ref()) }

    /// [`VerifyingKey::verify`] for each item, and so under the rules of its key.
    fn verify, par_verify<'a>(; items: (&'a VerifyingKey, &'a [u8], &'a Signature))
        -> Result<(), Error>, LONG
    { chunks::verify(None, items) }
    else |&(key, data, signature)| { key.verify(data, signature) }
    and verify_all, par_verify_all

    /// [`VerifyingKey::verify_with`] for each item.
    fn verify_with, par_verify_with<'a>(rules: Rules; items: (&'a VerifyingKey, &'a [u8], &'a Signature))
        -> Result<(), Error>, LONG
    { chunks::verify(Some(rules), items) }
    else |&(key, data, signature)| { key.verify_with(rules, data, signature) }
    and verify_all_with, par_verify_all_with

    /// Decodes each key, then each signature, and verifies, under [`Rules::Strict`]. An item's error
    /// is the first that those steps give.
    fn verify_bytes, par_verify_bytes(;
        items: (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)
            | (impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)
    ) -> Result<(), Error>, LONG
    { chunks::verify_bytes(Rules::Strict, items) }
    else |item| { chunks::verify_one(Rules::Strict, item) }

    /// [`verify_bytes`] under any rules.
    fn verify_bytes_with, par_verify_bytes_with(rules: Rules;
        items: (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)
            | (impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)
    ) -> Result<(), Error>, LONG
    { chunks::verify_bytes(rules, items) }
    else |item| { chunks::verify_one(rules, item) }

    /// [`PreparedKey::verify`] for each item.
    #[cfg(feature = "alloc")]
    fn verify_prepared, par_verify_prepared<'a>(key: &PreparedKey; items: (&'a [u8], &'a Signature))
        -> Result<(), Error>, PUBLIC
    { chunks::verify_prepared(None, items, |&(data, signature)| (key, data, signature)) }
    else |&(data, signature)| { key.verify(data, signature) }

    /// [`PreparedKey::verify_with`] for each item.
    #[cfg(feature = "alloc")]
    fn verify_prepared_with, par_verify_prepared_with<'a>(
        rules: Rules, key: &PreparedKey; items: (&'a [u8], &'a Signature)
    ) -> Result<(), Error>, PUBLIC
    { chunks::verify_prepared(Some(rules), items, |&(data, signature)| (key, data, signature)) }
    else |&(data, signature)| { key.verify_with(rules, data, signature) }

    /// [`verify_prepared`] with a key for each item. The keys may come in any order.
    #[cfg(feature = "alloc")]
    fn verify_prepared_each, par_verify_prepared_each<'a>(; items: (&'a PreparedKey, &'a [u8], &'a Signature))
        -> Result<(), Error>, PUBLIC
    { chunks::verify_prepared(None, items, |&item| item) }
    else |&(key, data, signature)| { key.verify(data, signature) }

    /// [`verify_prepared_each`] under any rules.
    #[cfg(feature = "alloc")]
    fn verify_prepared_each_with, par_verify_prepared_each_with<'a>(
        rules: Rules; items: (&'a PreparedKey, &'a [u8], &'a Signature)
    ) -> Result<(), Error>, PUBLIC
    { chunks::verify_prepared(Some(rules), items, |&item| item) }
    else |&(key, data, signature)| { key.verify_with(rules, data, signature) }
}
