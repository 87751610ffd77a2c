//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.
//!
//! All are generic or `#[inline]`, so that only a crate that calls one compiles it.

use core::borrow::Borrow;
use core::iter::zip;

use super::sign::Secret;
use super::{Integer, Rules, Signature, SigningKey, Variant, VerifyingKey};
use crate::Error;
use crate::batch::{borrow, on_valid};
use crate::curve::Chunk;
use crate::curve::edwards::encoding::Compressed;
use crate::curve::edwards::{Affine, Edwards, Stored};
use crate::curve::engine::{self, Challenges};
use crate::error::exactly;
use crate::protocol::steady;

/// What one verification takes.
type Claim<'a> = (&'a VerifyingKey, &'a [u8], &'a Signature);
type Verdicts = Chunk<Result<(), Error>>;

fn times_base<'a>(scalars: impl Iterator<Item = &'a Integer>) -> Chunk<Affine> {
    let points = engine::mul_base_each::<Edwards>(&scalars.collect::<Chunk<_>>());
    engine::normalize_each::<Edwards>(&points)
}

pub fn signing_keys(random: &[impl Borrow<[u8; 32]>]) -> Chunk<Result<SigningKey, Error>> {
    let secrets: Chunk<_> = random.iter().map(|bytes| Secret::new(bytes.borrow())).collect();
    let publics = times_base(secrets.iter().map(|secret| &secret.s));
    zip(secrets, publics)
        .map(|(secret, public)| Ok(SigningKey::with_public(secret, public)))
        .collect()
}

pub fn sign<R>(
    key: &SigningKey,
    messages: &[impl AsRef<[u8]>],
    finish: impl Fn(Result<Signature, Error>) -> R,
) -> Chunk<R> {
    steady::sign_each(
        &[],
        &messages.iter().map(|message| [message.as_ref()]).collect::<Chunk<_>>(),
        |_, copies| sign_fixed(key, copies.as_flattened()),
        |message| key.sign_long(Variant::PLAIN, &mut steady::reader(message)),
        finish,
    )
}

#[inline]
fn sign_fixed(key: &SigningKey, messages: &[&[u8]]) -> Chunk<Signature> {
    let nonces: Chunk<_> =
        messages.iter().map(|message| key.nonce(Variant::PLAIN, message)).collect();
    zip(messages, zip(nonces.iter(), times_base(nonces.iter())))
        .map(|(message, (nonce, r))| key.conclude(Variant::PLAIN, message, nonce, r))
        .collect()
}

fn challenge((key, data, signature): &Claim<'_>) -> Integer {
    key.challenge(Variant::PLAIN, &signature.r, data)
}

/// The verdicts, given each claim's S B - k A.
#[inline]
fn judge(rules: Rules, claims: &[Claim<'_>], expected: &[Stored]) -> Verdicts {
    zip(claims, &engine::normalize_each::<Edwards>(expected))
        .map(|((key, _, signature), expected)| rules.judge(&key.bytes, &signature.r, expected))
        .collect()
}

#[inline]
pub fn verify(rules: Rules, claims: &[Claim<'_>]) -> Verdicts {
    let items: Chunk<_> = claims
        .iter()
        .map(|claim @ (key, _, signature)| (key.point.extend(), challenge(claim), signature.s))
        .collect();
    judge(rules, claims, &engine::commitments_vartime::<Edwards>(Challenges::Full, &items))
}

#[cfg(feature = "alloc")]
#[inline]
pub fn verify_prepared(
    rules: Rules,
    key: &super::PreparedKey,
    items: &[(&[u8], &Signature)],
) -> Verdicts {
    let claims: Chunk<_> =
        items.iter().map(|&(data, signature)| (&key.key, data, signature)).collect();
    let pairs: Chunk<_> =
        claims.iter().map(|claim @ (.., signature)| (challenge(claim), signature.s)).collect();
    judge(rules, &claims, &key.tables.commitments_vartime(&pairs))
}

/// [`VerifyingKey::from_bytes_with`] for each.
#[inline]
fn verifying_keys(rules: Rules, encodings: &[&[u8; 32]]) -> Chunk<Result<VerifyingKey, Error>> {
    let compressed: Chunk<_> = encodings.iter().map(|bytes| Compressed::new(bytes)).collect();
    zip(encodings, engine::edwards::decode_each_vartime(&compressed))
        .map(|(bytes, point)| VerifyingKey::from_decoded(rules, bytes, point))
        .collect()
}

pub fn verify_bytes(
    rules: Rules,
    items: &[(impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)],
) -> Verdicts {
    let encodings = items.iter().map(|(key, ..)| exactly(key.as_ref()));
    let keys = on_valid(encodings, |encodings| verifying_keys(rules, encodings));
    let signatures: Chunk<_> =
        items.iter().map(|(.., bytes)| Signature::from_bytes(bytes.as_ref())).collect();
    let claims = zip(zip(&keys, &signatures), items).map(|((key, signature), (_, data, _))| {
        Ok((borrow(key)?, data.as_ref(), borrow(signature)?))
    });
    on_valid(claims, |claims| verify(rules, claims))
}
