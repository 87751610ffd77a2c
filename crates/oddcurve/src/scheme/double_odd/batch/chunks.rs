//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.

use zeroize::Zeroizing;

use crate::Error;
use crate::curve::Chunk;
use crate::curve::double_odd::{Stored, encoding};
use crate::curve::engine::{self, Challenges};
use crate::field::{Gf, Residue};
use crate::scheme::batch::{borrow, on_valid};
use crate::scheme::double_odd::encoding::{Decoded, Normal, prescaled};
use crate::scheme::double_odd::equation;
use crate::scheme::double_odd::exchange::ExchangeKey;
use crate::scheme::double_odd::key_pair::KeyPair;
use crate::scheme::double_odd::sign::SigningKey;
use crate::scheme::double_odd::signature::challenge_of;
use crate::scheme::double_odd::suite::{Framed, Protocol, length};
use crate::scheme::double_odd::{Element, Group, Message, Scalar, Signature, VerifyingKey};
use crate::scheme::hash::Hashed;
use crate::scheme::scalar::HasScalars;
use crate::scheme::secret::SharedSecret;
use crate::scheme::{steady, verdict};

/// The pairs of `a` and `b`.
fn pairs<'a, A, B>(a: &'a [A], b: &'a [B]) -> impl Iterator<Item = (&'a A, &'a B)> {
    a.iter().zip(b)
}

fn elements<G: Group>(points: Chunk<Stored<G::Curve>>) -> Chunk<Element<G>> {
    points.into_iter().map(Element).collect()
}

/// Each k G, ready to be encoded.
fn times_generator<G: Group>(k: &[Scalar<G>]) -> impl Iterator<Item = Normal<G>> + use<G> {
    let k = Zeroizing::new(k.iter().map(prescaled).collect::<Chunk<_>>());
    Normal::of_products(&engine::mul_base_each::<G::Curve>(&k.iter().collect::<Chunk<_>>()))
}

pub fn encode<G: Group>(elements: &[Element<G>]) -> Chunk<[u8; 32]> {
    let points: Chunk<_> = elements.iter().map(|element| element.0).collect();
    Normal::<G>::each(&points).map(Normal::to_bytes).collect()
}

pub fn decode<G: Group>(inputs: &[impl AsRef<[u8]>]) -> Chunk<Result<Element<G>, Error>> {
    Decoded::each(inputs)
        .map(|decoded| decoded?.element().map(|point| point.to_element()))
        .collect()
}

pub fn mul_base<G: Group>(scalars: &[&Scalar<G>]) -> Chunk<Element<G>> {
    elements(engine::mul_base_each::<G::Curve>(&scalars.iter().map(|k| &k.0).collect::<Chunk<_>>()))
}

pub fn mul<G: Group>(products: &[(Element<G>, &Scalar<G>)]) -> Chunk<Element<G>> {
    elements(engine::mul_each::<G::Curve>(
        &products.iter().map(|(p, k)| (p.0, &k.0)).collect::<Chunk<_>>(),
    ))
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
    elements(encoding::map_sum_each(&inputs.collect::<Chunk<_>>()))
}

/// Hashes the messages of the default mode, and passes on what each message puts into hashes.
fn framed<G: Group, R>(
    messages: &[Message<'_, G::Suite>],
    next: impl FnOnce(&[Framed<'_>]) -> R,
) -> R {
    let digests = Message::digests(messages);
    next(
        &pairs(messages, &digests)
            .map(|(message, digest)| message.frame(digest))
            .collect::<Chunk<_>>(),
    )
}

fn key_pairs<G: Group, K>(
    random: &[&[u8; 32]],
    key: fn(KeyPair<G>) -> K,
) -> Chunk<Result<K, Error>> {
    let secrets = random.iter().map(|bytes| Scalar::from_bytes_reduced(bytes));
    let secrets = Zeroizing::new(secrets.collect::<Chunk<_>>());
    let publics = times_generator(&secrets);
    secrets
        .iter()
        .zip(publics)
        .map(|(secret, public)| KeyPair::with_public(secret, public).map(key))
        .collect()
}

pub fn signing_keys<G: Group>(random: &[&[u8; 32]]) -> Chunk<Result<SigningKey<G>, Error>> {
    key_pairs(random, SigningKey)
}

pub fn exchange_keys<G: Group>(random: &[&[u8; 32]]) -> Chunk<Result<ExchangeKey<G>, Error>> {
    key_pairs(random, ExchangeKey)
}

pub fn sign<G: Group>(
    key: &SigningKey<G>,
    messages: &[Message<'_, G::Suite>],
) -> Chunk<Result<Signature<G>, Error>> {
    framed::<G, _>(messages, |messages| {
        steady::sign_each(
            &[],
            &messages.iter().map(|message| message.0).collect::<Chunk<_>>(),
            |_, copies| sign_fixed(key, &copies.iter().copied().map(Framed).collect::<Chunk<_>>()),
            |pieces| key.sign_long(&[], &mut steady::reader(pieces)),
        )
    })
}

pub fn or_void<G: Group>(result: Result<Signature<G>, Error>) -> Signature<G> {
    result.unwrap_or_else(|_| Signature::void())
}

fn sign_fixed<G: Group>(key: &SigningKey<G>, messages: &[Framed<'_>]) -> Chunk<Signature<G>> {
    let (secret, public, no_seed) = (key.0.secret_bytes(), &key.0.public.bytes, length(&[]));
    let nonce = |&message| G::Suite::nonce(G::NAME, [&secret, public], &no_seed, &[], message);
    let nonces = Zeroizing::new(Hashed::hash_each(messages.iter().map(nonce)));
    let k = Zeroizing::new(nonces.iter().map(Scalar::from_bytes_reduced).collect::<Chunk<_>>());
    let commitments: Chunk<_> = times_generator(&k).map(Normal::to_bytes).collect();
    let challenges =
        pairs(&commitments, messages).map(|(r, &m)| G::Suite::challenge(G::NAME, r, public, m));
    let hashes = Hashed::hash_each(challenges);
    pairs(&k, &commitments).zip(&hashes).map(|((k, r), hash)| key.respond(k, r, hash)).collect()
}

/// What one verification takes.
pub type Claim<'a, G> = (&'a VerifyingKey<G>, Message<'a, <G as Group>::Suite>, &'a Signature<G>);

/// A challenge c and a response s, both prescaled.
type Pair<G> = (Residue<<G as HasScalars>::Order>, Residue<<G as HasScalars>::Order>);

/// The steps of [`equation`], given a way to compute s G - c Q for each claim.
fn verdicts<G: Group>(
    claims: &[Claim<'_, G>],
    solve: impl Fn(&[Pair<G>]) -> Chunk<Stored<G::Curve>>,
) -> Chunk<Result<(), Error>> {
    let commitments = |challenges: Chunk<Scalar<G>>| {
        let scalars =
            pairs(&challenges, claims).map(|(c, (.., sig))| (prescaled(c), prescaled(&sig.s)));
        Normal::<G>::of_products(&solve(&scalars.collect::<Chunk<_>>()))
            .map(Normal::to_bytes)
            .collect()
    };
    let hashes = |commitments: Chunk<[u8; 32]>| {
        let messages: Chunk<_> = claims.iter().map(|(_, message, _)| *message).collect();
        framed::<G, _>(&messages, |messages| {
            let inputs = pairs(claims, &commitments).zip(messages);
            Hashed::hash_each(
                inputs.map(|(((key, ..), r), &m)| G::Suite::challenge(G::NAME, r, &key.bytes, m)),
            )
        })
    };
    let heads: Chunk<_> = match G::Suite::CHALLENGES {
        Challenges::Half => hashes(commitments(
            claims.iter().map(|(.., sig)| challenge_of(sig.head.as_ref())).collect(),
        )),
        Challenges::Full => {
            let hashes = hashes(
                claims.iter().map(|(key, _, sig)| equation::commitment(*key, sig)).collect(),
            );
            commitments(hashes.iter().map(|hash| challenge_of(hash)).collect())
        }
    };
    pairs(claims, &heads)
        .map(|((.., sig), head)| verdict(G::Suite::head(head) == sig.head))
        .collect()
}

pub fn verify<G: Group>(claims: &[Claim<'_, G>]) -> Chunk<Result<(), Error>> {
    verdicts(claims, |scalars| {
        let items = pairs(claims, scalars).map(|((key, ..), &(c, s))| (key.to_element().0, c, s));
        engine::commitments_vartime::<G::Curve>(G::Suite::CHALLENGES, &items.collect::<Chunk<_>>())
    })
}

pub fn verify_bytes<G: Group>(
    items: &[(impl AsRef<[u8]>, Message<'_, G::Suite>, impl AsRef<[u8]>)],
) -> Chunk<Result<(), Error>> {
    let keys = items.iter().map(|(key, ..)| key);
    let keys: Chunk<_> =
        Decoded::each(keys).map(|key| key?.public_key().map(VerifyingKey::new)).collect();
    let signatures: Chunk<_> =
        items.iter().map(|(.., bytes)| Signature::<G>::from_bytes(bytes.as_ref())).collect();
    let claims = pairs(&keys, &signatures).zip(items).map(|((key, signature), (_, message, _))| {
        Ok((borrow(key)?, *message, borrow(signature)?))
    });
    on_valid(claims, verify)
}

#[cfg(feature = "alloc")]
pub fn verify_prepared<G: Group>(
    key: &crate::scheme::double_odd::PreparedKey<G>,
    items: &[(Message<'_, G::Suite>, &Signature<G>)],
) -> Chunk<Result<(), Error>> {
    let claims: Chunk<_> =
        items.iter().map(|&(message, signature)| (&key.key, message, signature)).collect();
    verdicts(&claims, |scalars| key.tables.commitments_vartime(scalars))
}

pub fn exchange<G: Group>(
    key: &ExchangeKey<G>,
    peers: &[impl AsRef<[u8]>],
) -> Chunk<Result<SharedSecret, Error>> {
    on_valid(Decoded::<G>::each(peers).map(|peer| peer?.public_key()), |peers| {
        let k = Zeroizing::new(prescaled(&key.0.secret));
        let products: Chunk<_> = peers.iter().map(|peer| (peer.to_element().0, &*k)).collect();
        let shared = Normal::<G>::of_products(&engine::mul_each::<G::Curve>(&products));
        let shared = Zeroizing::new(shared.map(Normal::to_shared_bytes).collect::<Chunk<_>>());
        let sorted: Chunk<_> = peers.iter().map(|peer| key.sorted_with(&peer.to_bytes())).collect();
        let success = [G::Suite::STATUS[0]];
        let inputs = pairs(&sorted, &shared).map(|([low, high], shared)| {
            G::Suite::exchanged_key(G::NAME, [low, high], &success, shared)
        });
        Zeroizing::new(Hashed::hash_each(inputs))
            .iter()
            .map(|secret| Ok(SharedSecret(*secret)))
            .collect()
    })
}
