//! The batch calls on all cores.

use alloc::vec::Vec;

use super::{PreparedKey, Rules, Signature, SigningKey, VerifyingKey, batch, chunks};
use crate::scheme::batch::{first_failure, on_all_cores};
use crate::{BatchError, Error};

/// [`batch::signing_keys`] on all cores.
pub fn par_signing_keys(random_bytes: &[[u8; 32]]) -> Vec<Result<SigningKey, Error>> {
    on_all_cores(random_bytes, batch::signing_keys)
}

/// [`batch::sign`] on all cores.
pub fn par_sign(key: &SigningKey, messages: &[impl AsRef<[u8]> + Sync]) -> Vec<Signature> {
    on_all_cores(messages, |messages| batch::sign(key, messages))
}

/// [`batch::try_sign`] on all cores.
pub fn par_try_sign(
    key: &SigningKey,
    messages: &[impl AsRef<[u8]> + Sync],
) -> Vec<Result<Signature, Error>> {
    on_all_cores(messages, |messages| chunks::sign(key, messages))
}

/// [`batch::verify`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify(items: &[(&VerifyingKey, &[u8], &Signature)]) -> Vec<Result<(), Error>> {
    par_verify_with(Rules::Strict, items)
}

/// [`batch::verify_with`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify_with(
    rules: Rules,
    items: &[(&VerifyingKey, &[u8], &Signature)],
) -> Vec<Result<(), Error>> {
    on_all_cores(items, |items| chunks::verify(rules, items))
}

/// [`batch::verify_all`] on all cores.
///
/// # Errors
///
/// The first item that fails, and why.
pub fn par_verify_all(items: &[(&VerifyingKey, &[u8], &Signature)]) -> Result<(), BatchError> {
    par_verify_all_with(Rules::Strict, items)
}

/// [`batch::verify_all_with`] on all cores.
///
/// # Errors
///
/// The first item that fails, and why.
pub fn par_verify_all_with(
    rules: Rules,
    items: &[(&VerifyingKey, &[u8], &Signature)],
) -> Result<(), BatchError> {
    first_failure(par_verify_with(rules, items).into_iter())
}

/// [`batch::verify_bytes`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify_bytes(
    items: &[(impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)],
) -> Vec<Result<(), Error>> {
    par_verify_bytes_with(Rules::Strict, items)
}

/// [`batch::verify_bytes_with`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify_bytes_with(
    rules: Rules,
    items: &[(impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)],
) -> Vec<Result<(), Error>> {
    on_all_cores(items, |items| chunks::verify_bytes(rules, items))
}

/// [`batch::verify_prepared`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify_prepared(
    key: &PreparedKey,
    items: &[(&[u8], &Signature)],
) -> Vec<Result<(), Error>> {
    par_verify_prepared_with(Rules::Strict, key, items)
}

/// [`batch::verify_prepared_with`] on all cores.
#[must_use = "the verdicts are in the result"]
pub fn par_verify_prepared_with(
    rules: Rules,
    key: &PreparedKey,
    items: &[(&[u8], &Signature)],
) -> Vec<Result<(), Error>> {
    on_all_cores(items, |items| chunks::verify_prepared(rules, key, items))
}
