//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.

use core::borrow::Borrow;
use core::iter::zip;

use super::equation::Plain;
use super::key_pair::KeyPair;
use super::signature::challenge_of;
use super::suite::{Exchange, Expansion, Framed, Framing, HasherOf, Schnorr, length};
use super::{ExchangeKey, Group, Message, Signature, SigningKey, VerifyingKey, equation};
use crate::Error;
use crate::batch::{borrow, on_valid};
use crate::curve::Chunk;
use crate::curve::engine::{self, Challenges};
use crate::error::{exactly, verdict};
use crate::field::Gf;
use crate::group::batch::elements;
use crate::group::canonical::{Canonical, Decoded, prescaled};
use crate::group::{Element, Integer};
use crate::profile::WHOLE;
use crate::protocol::hash::Input;
use crate::protocol::{SharedSecret, steady};

fn hash_each<G: Group>(inputs: impl Iterator<Item: Input>) -> Chunk<[u8; 32]> {
    Input::hash_each::<HasherOf<G>>(inputs)
}

/// Each k G, ready to be encoded.
fn times_generator<G: Group>(k: &[Integer<G>]) -> impl Iterator<Item = Canonical<G>> + use<G> {
    let k: Chunk<_> = k.iter().map(prescaled::<G>).collect();
    Canonical::of_products(&engine::mul_base_each::<G::Curve>(&k.iter().collect::<Chunk<_>>()))
}

/// Decodes elements other than the identity.
fn public_keys<'a, G: Group>(
    encodings: impl Iterator<Item = &'a [u8]>,
) -> Chunk<Result<Canonical<G>, Error>> {
    on_valid(encodings.map(exactly), |encodings| {
        Decoded::each(encodings).map(|decoded| decoded.public_key()).collect()
    })
}

pub fn hash<G: Group>(messages: &[Message<'_, G::Suite>]) -> Chunk<Element<G>> {
    framed::<G, _>(messages, hash_framed)
}

pub fn hash_with_domain<G: Group>(domain: &[u8], items: &[impl AsRef<[u8]>]) -> Chunk<Element<G>> {
    let length = length(domain);
    let messages = items.iter().map(|data| G::Suite::in_domain(&length, domain, data.as_ref()));
    hash_framed(&messages.collect::<Chunk<_>>())
}

fn hash_framed<G: Group>(messages: &[Framed<'_>]) -> Chunk<Element<G>> {
    let expanded = G::Suite::expand_each(G::NAME, messages);
    let inputs = expanded.iter().map(|halves| halves.each_ref().map(|half| Gf::from_bytes(half).0));
    elements(&engine::double_odd::map_sum_each::<G::Curve>(&inputs.collect::<Chunk<_>>()))
}

/// Hashes the messages of the default mode, and passes on what each message puts into hashes.
fn framed<G: Group, R>(
    messages: &[Message<'_, G::Suite>],
    next: impl FnOnce(&[Framed<'_>]) -> R,
) -> R {
    let digests = Message::digests(messages);
    next(
        &zip(messages, &digests)
            .map(|(message, digest)| message.frame(digest))
            .collect::<Chunk<_>>(),
    )
}

fn key_pairs<G: Group, K>(
    random: &[impl Borrow<[u8; 32]>],
    key: fn(KeyPair<G>) -> K,
) -> Chunk<Result<K, Error>> {
    let secrets: Chunk<_> =
        random.iter().map(|bytes| Integer::<G>::from_bytes(bytes.borrow()).0).collect();
    zip(&secrets, times_generator(&secrets))
        .map(|(secret, public)| KeyPair::with_public(secret, public).map(key))
        .collect()
}

pub fn signing_keys<G: Group>(
    random: &[impl Borrow<[u8; 32]>],
) -> Chunk<Result<SigningKey<G>, Error>> {
    key_pairs(random, SigningKey)
}

pub fn exchange_keys<G: Group>(
    random: &[impl Borrow<[u8; 32]>],
) -> Chunk<Result<ExchangeKey<G>, Error>> {
    key_pairs(random, ExchangeKey)
}

pub fn sign<G: Group, R>(
    key: &SigningKey<G>,
    messages: &[Message<'_, G::Suite>],
    finish: impl Fn(Result<Signature<G>, Error>) -> R,
) -> Chunk<R> {
    framed::<G, _>(messages, |messages| {
        steady::sign_each(
            &[],
            &messages.iter().map(|message| message.0).collect::<Chunk<_>>(),
            |_, copies| sign_fixed(key, copies),
            |pieces| key.sign_long(&[], &mut steady::reader(pieces)),
            finish,
        )
    })
}

#[inline(never)]
fn sign_fixed<G: Group>(key: &SigningKey<G>, messages: &[[&[u8]; 4]]) -> Chunk<Signature<G>> {
    let (secret, public, no_seed) = (&key.0.secret.to_bytes(), &key.0.public.bytes, &length(&[]));
    let messages = messages.iter().copied().map(Framed);
    let nonces =
        messages.clone().map(|m| G::Suite::nonce(G::NAME, [secret, public], no_seed, &[], m));
    let k: Chunk<_> =
        hash_each::<G>(nonces).iter().map(|k| Integer::<G>::from_bytes(k).0).collect();
    let commitments: Chunk<_> = times_generator::<G>(&k).map(Canonical::to_bytes).collect();
    let challenges =
        zip(&commitments, messages).map(|(r, m)| G::Suite::challenge(G::NAME, r, public, m));
    let hashes = hash_each::<G>(challenges);
    zip(&k, &commitments).zip(&hashes).map(|((k, r), hash)| key.respond(k, r, hash)).collect()
}

/// What one verification takes.
pub type Claim<'a, G> = (&'a VerifyingKey<G>, Message<'a, <G as Group>::Suite>, &'a Signature<G>);

/// A challenge c and a response s, both prescaled.
type Pair<G> = (Integer<G>, Integer<G>);

/// The hash of each claim, given the encoding of its R.
fn challenges<G: Group>(claims: &[Claim<'_, G>], commitments: &[[u8; 32]]) -> Chunk<[u8; 32]> {
    let messages: Chunk<_> = claims.iter().map(|(_, message, _)| *message).collect();
    framed::<G, _>(&messages, |messages| {
        let inputs = zip(claims, commitments).zip(messages);
        hash_each::<G>(
            inputs.map(|(((key, ..), r), &m)| G::Suite::challenge(G::NAME, r, &key.bytes, m)),
        )
    })
}

/// The steps of [`equation`] before s G - c Q.
fn pairs<G: Group>(claims: &[Claim<'_, G>]) -> Chunk<Pair<G>> {
    let pair = |(.., sig): &Claim<'_, G>, c: &[u8]| {
        (prescaled::<G>(&challenge_of::<G>(c)), prescaled::<G>(&sig.s))
    };
    if G::Suite::CHALLENGES == Challenges::Half {
        return claims.iter().map(|claim| pair(claim, claim.2.head.as_ref())).collect();
    }
    let commitments: Chunk<_> = claims
        .iter()
        .map(|(key, _, sig)| equation::commitment(&Plain::<_, WHOLE>(key), sig))
        .collect();
    zip(claims, &challenges(claims, &commitments)).map(|(claim, c)| pair(claim, c)).collect()
}

/// The steps after it, which take their R from `commitments`.
fn verdicts<G: Group>(
    claims: &[Claim<'_, G>],
    commitments: &mut impl Iterator<Item = Canonical<G>>,
) -> Chunk<Result<(), Error>> {
    let commitments: Chunk<_> = commitments.take(claims.len()).map(Canonical::to_bytes).collect();
    let heads = match G::Suite::CHALLENGES {
        Challenges::Half => challenges(claims, &commitments),
        Challenges::Full => commitments,
    };
    zip(claims, &heads).map(|((.., sig), head)| verdict(G::Suite::head(head) == sig.head)).collect()
}

pub fn verify<G: Group>(claims: &[Claim<'_, G>]) -> Chunk<Result<(), Error>> {
    let items: Chunk<_> = zip(claims, &pairs(claims))
        .map(|((key, ..), &(c, s))| (key.point.extend(), c, s))
        .collect();
    let points = engine::commitments_vartime::<G::Curve>(G::Suite::CHALLENGES, &items);
    verdicts(claims, &mut Canonical::of_products_vartime(&points))
}

pub fn verify_bytes<G: Group>(
    items: &[(impl AsRef<[u8]>, Message<'_, G::Suite>, impl AsRef<[u8]>)],
) -> Chunk<Result<(), Error>> {
    let keys = public_keys(items.iter().map(|(key, ..)| key.as_ref()));
    let keys: Chunk<_> = keys.iter().map(|key| key.map(VerifyingKey::new)).collect();
    let signatures: Chunk<_> =
        items.iter().map(|(.., bytes)| Signature::<G>::from_bytes(bytes.as_ref())).collect();
    let claims = zip(&keys, &signatures).zip(items).map(|((key, signature), (_, message, _))| {
        Ok((borrow(key)?, *message, borrow(signature)?))
    });
    on_valid(claims, verify)
}

#[cfg(feature = "alloc")]
pub fn verify_prepared<'a, G: Group, I>(
    items: &[I],
    claim: impl Fn(&I) -> (&'a super::PreparedKey<G>, Message<'a, G::Suite>, &'a Signature<G>),
) -> crate::curve::Long<Result<(), Error>> {
    use crate::curve::{CHUNK, Long, long_for};

    let claims: Long<_> =
        items.iter().map(&claim).map(|(key, m, sig)| (&key.key, m, sig)).collect();
    let mut tables = items.iter().map(|item| &claim(item).0.tables);
    let (mut equations, mut results) = (long_for(items.len()), long_for(items.len()));
    for claims in claims.chunks(CHUNK) {
        equations.extend(zip(&pairs(claims), &mut tables).map(|(&pair, tables)| (tables, pair)));
    }
    let points = engine::Prepared::commitments_vartime(&equations);
    let commitments = &mut Canonical::of_products_vartime(&points);
    claims.chunks(CHUNK).for_each(|claims| results.extend(verdicts(claims, commitments).drain()));
    results
}

pub fn exchange<G: Group>(
    key: &ExchangeKey<G>,
    peers: &[impl AsRef<[u8]>],
) -> Chunk<Result<SharedSecret, Error>> {
    on_valid(public_keys::<G>(peers.iter().map(AsRef::as_ref)).drain(), |peers| {
        let k = &prescaled::<G>(&key.0.secret);
        let products: Chunk<_> = peers.iter().map(|peer| (peer.extend(), k)).collect();
        let shared = Canonical::<G>::of_products(&engine::mul_each::<G::Curve>(&products));
        let shared: Chunk<_> = shared.map(Canonical::to_shared_bytes).collect();
        let sorted: Chunk<_> = peers.iter().map(|peer| key.sorted_with(&peer.to_bytes())).collect();
        let success = [G::Suite::STATUS[0]];
        let inputs = zip(&sorted, &shared).map(|([low, high], shared)| {
            G::Suite::exchanged_key(G::NAME, [low, high], &success, shared)
        });
        hash_each::<G>(inputs).iter().map(|secret| Ok(SharedSecret(*secret))).collect()
    })
}
