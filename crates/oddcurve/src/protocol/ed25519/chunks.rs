//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.
//!
//! All are generic or `#[inline]`, so that only a crate that calls one compiles it.

use core::borrow::Borrow;
use core::iter::zip;

use super::equation::Equation;
use super::sign::Secret;
use super::{Integer, Rules, Signature, SigningKey, Variant, VerifyingKey};
use crate::Error;
use crate::backend::in_own_frame;
use crate::batch::{borrow, on_valid};
use crate::curve::edwards::encoding::Compressed;
use crate::curve::edwards::{Affine, Edwards};
use crate::curve::{CHUNK, Chunk, Long, engine};
use crate::error::exactly;
use crate::protocol::sha512::Sha512;
use crate::protocol::steady;

/// What one verification takes.
type Claim<'a> = (&'a VerifyingKey, &'a [u8], &'a Signature);
type Verdict = Result<(), Error>;
/// The rules for all items, or `None` for those of each item's key.
type Imposed = Option<Rules>;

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
    let nonces = scalars(messages.iter().map(|message| key.nonce_input(message)));
    let commitments: Chunk<_> = times_base(nonces.iter()).iter().map(|r| r.to_bytes()).collect();
    let challenges =
        zip(&commitments, messages).map(|(r, message)| key.as_ref().challenge_input(r, message));
    zip(&commitments, zip(&scalars(challenges), &nonces))
        .map(|(r, (k, nonce))| key.respond(*r, k, nonce))
        .collect()
}

/// The hash of each input in plain Ed25519, modulo L.
fn scalars<'a, const N: usize>(inputs: impl Iterator<Item = [&'a [u8]; N]>) -> Chunk<Integer> {
    Sha512::hash_each(inputs)
        .iter()
        .map(|[low, high]| Integer::from_wide_bytes(low, high))
        .collect()
}

fn challenges<'a>(claims: impl Iterator<Item = Claim<'a>>) -> Chunk<Integer> {
    scalars(claims.map(|(key, data, signature)| key.challenge_input(&signature.r, data)))
}

/// The equation of each claim, unless the rules refuse its A or its R.
#[inline]
fn equations(imposed: Imposed, claims: &[Claim<'_>]) -> Chunk<Result<Equation, Error>> {
    let compressed: Chunk<_> = claims.iter().map(|(.., sig)| Compressed::new(&sig.r)).collect();
    let points = engine::edwards::decode_each_vartime(&compressed);
    zip(claims, zip(&points, &challenges(claims.iter().copied())))
        .map(|((key, _, signature), (&decoded, &k))| {
            let rules = imposed.unwrap_or(key.rules());
            let r = rules.admit_both(&key.bytes, &signature.r, decoded)?;
            Ok(Equation { a: key.point, r, k, s: signature.s, rules })
        })
        .collect()
}

/// A combination that fails is wasted, so a quarter of the equations goes first, and the rest is
/// combined only if that held. Then no forgery makes a batch take much longer than single calls.
#[inline]
fn verdicts(equations: &[Result<Equation, Error>]) -> Long<Verdict> {
    let quarter = equations.len() / 4;
    let first =
        if quarter < CHUNK.max(engine::fewest_to_combine()) { equations.len() } else { quarter };
    let mut held = 0;
    for part in <[_; 2]>::from(equations.split_at(first)) {
        if !in_own_frame(|| Equation::hold_together(&Long::from_iter(part.iter().flatten()))) {
            break;
        }
        held += part.len();
    }
    let (held, doubtful) = equations.split_at(held);
    let exact = |chunk: &[_]| on_valid(chunk.iter().map(borrow), Equation::verdicts);
    let held = held.iter().map(|equation| borrow(equation).map(drop));
    held.chain(doubtful.chunks(CHUNK).flat_map(exact)).collect()
}

#[inline]
pub fn verify(imposed: Imposed, claims: &[Claim<'_>]) -> Long<Verdict> {
    let chunks = claims.chunks(CHUNK);
    verdicts(&in_own_frame(|| Long::from_iter(chunks.flat_map(|chunk| equations(imposed, chunk)))))
}

#[cfg(feature = "alloc")]
pub fn verify_prepared<'a, I>(
    imposed: Imposed,
    items: &[I],
    claim: impl Fn(&I) -> (&'a super::PreparedKey, &'a [u8], &'a Signature),
) -> Chunk<Verdict> {
    let k = challenges(
        items.iter().map(&claim).map(|(key, data, signature)| (&key.key, data, signature)),
    );
    let pairs: Chunk<_> = zip(items.iter().map(&claim), k)
        .map(|((key, _, signature), k)| (&key.tables, (k, signature.s)))
        .collect();
    let expected =
        engine::normalize_each_vartime::<Edwards>(&engine::Prepared::commitments_vartime(&pairs));
    zip(items.iter().map(claim), &expected)
        .map(|((key, _, signature), expected)| {
            imposed.map_or(key.key.judge, Rules::judge).verdict(
                &key.key.bytes,
                &signature.r,
                expected,
            )
        })
        .collect()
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
) -> Long<Verdict> {
    let chunks = items.chunks(CHUNK);
    // Without a heap, decoding and checking would not fit a small thread together.
    verdicts(&in_own_frame(|| Long::from_iter(chunks.flat_map(|chunk| decode(rules, chunk)))))
}

fn decode(
    rules: Rules,
    items: &[(impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)],
) -> Chunk<Result<Equation, Error>> {
    let encodings = items.iter().map(|(key, ..)| exactly(key.as_ref()));
    let keys = on_valid(encodings, |encodings| verifying_keys(rules, encodings));
    let signatures: Chunk<_> =
        items.iter().map(|(.., bytes)| Signature::from_bytes(bytes.as_ref())).collect();
    let claims = zip(zip(&keys, &signatures), items).map(|((key, signature), (_, data, _))| {
        Ok((borrow(key)?, data.as_ref(), borrow(signature)?))
    });
    on_valid(claims, |claims| equations(None, claims))
}

/// What [`verify_bytes`] gives for one item.
pub fn verify_one(
    rules: Rules,
    (key, data, signature): &(impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>),
) -> Verdict {
    let key = VerifyingKey::from_bytes_with(rules, key.as_ref())?;
    key.verify(data.as_ref(), &Signature::from_bytes(signature.as_ref())?)
}
