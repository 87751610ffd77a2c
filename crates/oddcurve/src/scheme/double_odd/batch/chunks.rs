//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.

use zeroize::Zeroizing;

use crate::Error;
use crate::curve::Chunk;
use crate::curve::double_odd::{Stored, encoding};
use crate::curve::engine;
use crate::field::Gf;
use crate::scheme::blake2s::hash_each;
use crate::scheme::double_odd::encoding::{Decoded, Normal};
use crate::scheme::double_odd::exchange::ExchangeKey;
use crate::scheme::double_odd::jq255::{self, Framed};
use crate::scheme::double_odd::key_pair::KeyPair;
use crate::scheme::double_odd::sign::SigningKey;
use crate::scheme::double_odd::verify::check;
use crate::scheme::double_odd::{Element, Group, Message, Scalar, Signature, VerifyingKey};
use crate::scheme::secret::SharedSecret;

/// The pairs of `a` and `b`.
fn pairs<'a, A, B>(a: &'a [A], b: &'a [B]) -> impl Iterator<Item = (&'a A, &'a B)> {
    a.iter().zip(b)
}

/// Runs `step` on the inputs that are not errors, and puts its results in their places.
fn on_valid<I, O>(
    inputs: impl Iterator<Item = Result<I, Error>>,
    step: impl FnOnce(&[I]) -> Chunk<Result<O, Error>>,
) -> Chunk<Result<O, Error>> {
    let mut valid = Chunk::new();
    let places: Chunk<_> = inputs.map(|input| input.map(|input| valid.push(input))).collect();
    let mut results = step(&valid).into_iter();
    places
        .into_iter()
        .filter_map(|place| place.map_or_else(|e| Some(Err(e)), |()| results.next()))
        .collect()
}

fn encodings<G: Group>(points: &[Stored<G::Curve>]) -> Chunk<[u8; 32]> {
    Normal::<G>::each(points).map(Normal::to_bytes).collect()
}

fn elements<G: Group>(points: Chunk<Stored<G::Curve>>) -> Chunk<Element<G>> {
    points.into_iter().map(Element).collect()
}

fn times_generator<'a, G: Group>(
    k: impl IntoIterator<Item = &'a Scalar<G>>,
) -> Chunk<Stored<G::Curve>> {
    engine::mul_base_each::<G::Curve>(&k.into_iter().map(|k| &k.0).collect::<Chunk<_>>())
}

pub fn encode<G: Group>(elements: &[Element<G>]) -> Chunk<[u8; 32]> {
    encodings::<G>(&elements.iter().map(|element| element.0).collect::<Chunk<_>>())
}

pub fn decode<G: Group>(inputs: &[impl AsRef<[u8]>]) -> Chunk<Result<Element<G>, Error>> {
    Decoded::each(inputs).map(|decoded| decoded?.element().map(Normal::to_element)).collect()
}

pub fn mul_base<G: Group>(scalars: &[&Scalar<G>]) -> Chunk<Element<G>> {
    elements(times_generator(scalars.iter().copied()))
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
    let length = jq255::length(domain);
    let messages = items.iter().map(|data| Framed::in_domain(&length, domain, data.as_ref()));
    hash_framed(&messages.collect::<Chunk<_>>())
}

fn hash_framed<G: Group>(messages: &[Framed<'_>]) -> Chunk<Element<G>> {
    let [first, second] =
        [0, 1].map(|i| hash_each(messages.iter().map(|&m| jq255::to_element(m)[i])));
    let inputs = pairs(&first, &second).map(|(a, b)| [Gf::from_bytes(a).0, Gf::from_bytes(b).0]);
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
    let publics = Normal::each(&times_generator(&*secrets));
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
) -> Chunk<Signature<G>> {
    framed::<G, _>(messages, |messages| sign_framed(key, messages))
}

fn sign_framed<G: Group>(key: &SigningKey<G>, messages: &[Framed<'_>]) -> Chunk<Signature<G>> {
    let (secret, public, no_seed) = (key.0.secret_bytes(), &key.0.public.bytes, jq255::length(&[]));
    let nonces =
        messages.iter().map(|&message| jq255::nonce(&secret, public, &no_seed, &[], message));
    let nonces = Zeroizing::new(hash_each(nonces));
    let k = Zeroizing::new(nonces.iter().map(Scalar::from_bytes_reduced).collect::<Chunk<_>>());
    let commitments = encodings::<G>(&times_generator(&*k));
    let challenges = pairs(&commitments, messages).map(|(r, &m)| jq255::challenge(r, public, m));
    pairs(&k, &hash_each(challenges)).map(|(k, hash)| key.respond(k, hash)).collect()
}

/// What one verification takes.
pub type Claim<'a, G> = (&'a VerifyingKey<G>, Message<'a, <G as Group>::Suite>, &'a Signature<G>);

/// The verdicts, given s G - c Q for each claim.
fn verdicts<G: Group>(
    claims: &[Claim<'_, G>],
    points: &[Stored<G::Curve>],
) -> Chunk<Result<(), Error>> {
    let commitments = encodings::<G>(points);
    let messages: Chunk<_> = claims.iter().map(|(_, message, _)| *message).collect();
    let hashes = framed::<G, _>(&messages, |messages| {
        let inputs = pairs(claims, &commitments).zip(messages);
        hash_each(inputs.map(|(((key, ..), r), &message)| jq255::challenge(r, &key.bytes, message)))
    });
    pairs(claims, &hashes).map(|((.., signature), hash)| check(hash, signature)).collect()
}

pub fn verify<G: Group>(claims: &[Claim<'_, G>]) -> Chunk<Result<(), Error>> {
    let items = claims.iter().map(|(key, _, sig)| (key.to_element().0, sig.c(), sig.s.0));
    verdicts(
        claims,
        &engine::commitments_vartime::<G::Curve>(
            engine::Challenges::Half,
            &items.collect::<Chunk<_>>(),
        ),
    )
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
        Ok((key.as_ref().map_err(|e| *e)?, *message, signature.as_ref().map_err(|e| *e)?))
    });
    on_valid(claims, verify)
}

#[cfg(feature = "alloc")]
pub fn verify_prepared<G: Group>(
    key: &crate::scheme::double_odd::PreparedKey<G>,
    items: &[(Message<'_, G::Suite>, &Signature<G>)],
) -> Chunk<Result<(), Error>> {
    let scalars: Chunk<_> =
        items.iter().map(|(_, signature)| (signature.c(), signature.s.0)).collect();
    let claims: Chunk<_> =
        items.iter().map(|&(message, signature)| (&key.key, message, signature)).collect();
    verdicts(&claims, &key.tables.commitments_vartime(&scalars))
}

pub fn exchange<G: Group>(
    key: &ExchangeKey<G>,
    peers: &[impl AsRef<[u8]>],
) -> Chunk<Result<SharedSecret, Error>> {
    on_valid(Decoded::<G>::each(peers).map(|peer| peer?.public_key()), |peers| {
        let products: Chunk<_> =
            peers.iter().map(|peer| (peer.to_element().0, &key.0.secret.0)).collect();
        let shared = Zeroizing::new(encodings::<G>(&engine::mul_each::<G::Curve>(&products)));
        let sorted: Chunk<_> = peers.iter().map(|peer| key.sorted_with(&peer.to_bytes())).collect();
        let inputs = pairs(&sorted, &shared).map(|([low, high], shared)| {
            jq255::exchanged_key([low, high], &[jq255::EXCHANGE_SUCCESS], shared)
        });
        Zeroizing::new(hash_each(inputs)).iter().map(|secret| Ok(SharedSecret(*secret))).collect()
    })
}
