//! Batches give exactly the single operations' results.

use fastrand::Rng;
use oddcurve::Error;
use oddcurve::double_odd::{
    Element, ExchangeKey, HashName, Message, Scalar, Signature, SigningKey, Suite, VerifyingKey,
    batch,
};

use crate::support::*;

/// Around the sizes of a vector and of a chunk.
const LENGTHS: [usize; 8] = [0, 1, 3, 7, 9, 32, 33, 75];

static DATA: [u8; 400] = {
    let mut data = [0; 400];
    let mut i = 0;
    while i < data.len() {
        data[i] = (i * i / 7) as u8;
        i += 1;
    }
    data
};

/// Any mode and length.
fn any_message<S: Suite>(rng: &mut Rng) -> Message<'static, S> {
    let data = &DATA[rng.usize(..100)..][..rng.usize(..300)];
    [Message::new(data), Message::raw(data), Message::prehashed(HashName::SHA256, data)]
        [rng.usize(..3)]
}

/// Half are valid; the rest are refused for each possible reason, or are the identity.
fn any_encoding<G: TestGroup>(rng: &mut Rng) -> Vec<u8> {
    match rng.u8(..10) {
        0 => vec![0; 32],
        1 => undecodable::<G>().to_vec(),
        2 => le32(&(G::q() + 1u32)).to_vec(),
        3 => vec![1; [0, 31, 33][rng.usize(..3)]],
        4 => random_bytes::<32>(rng).to_vec(),
        _ => random_element::<G>(rng).to_bytes().to_vec(),
    }
}

fn any_element<G: TestGroup>(rng: &mut Rng) -> Element<G> {
    if rng.u8(..4) == 0 { Element::IDENTITY } else { random_element(rng) }
}

fn signature_length<G: TestGroup>() -> usize {
    size_of::<<G::Suite as Suite>::SignatureBytes>()
}

/// A signature that is good, belongs to another message, or has an extreme challenge or scalar.
fn any_signature<G: TestGroup>(
    rng: &mut Rng,
    key: &SigningKey<G>,
    message: Message<'_, G::Suite>,
) -> Signature<G> {
    let forged = |c: u128, s: Scalar<G>| {
        let head = [c.to_le_bytes(), [0; 16]];
        let head = &head.as_flattened()[..signature_length::<G>() - 32];
        Signature::from_bytes(&[head, &s.to_bytes()].concat()).unwrap()
    };
    let c = [0, 1, u128::MAX - 1, u128::MAX][rng.usize(..4)];
    match rng.u8(..8) {
        0 => key.sign(b"something else"),
        1 => forged(c, Scalar::ZERO),
        // In jq255, s G - c Q is the identity.
        2 => forged(c, Scalar::from(c) * key.to_scalar()),
        _ => key.sign_message(message, &[]),
    }
}

/// For each length, `batch` on that many items must give what `single` gives for each.
#[track_caller]
fn same<I, O: PartialEq + std::fmt::Debug>(
    mut item: impl FnMut(&mut Rng) -> I,
    single: impl Fn(&I) -> O,
    batch: impl Fn(&[I]) -> Vec<O>,
) -> Vec<O> {
    let mut rng = rng();
    let mut all = Vec::new();
    for length in LENGTHS {
        let items: Vec<I> = (0..length).map(|_| item(&mut rng)).collect();
        let expected: Vec<O> = items.iter().map(&single).collect();
        assert_eq!(batch(&items), expected, "{length} items");
        all.extend(expected);
    }
    all
}

/// The inputs must have drawn each of these outcomes, or the comparison proved little.
#[track_caller]
fn assert_covers<T>(results: &[Result<T, Error>], errors: &[Error]) {
    assert!(results.iter().any(Result::is_ok));
    for error in errors {
        assert!(results.iter().any(|result| result.as_ref().err() == Some(error)), "{error}");
    }
}

const BAD_KEYS: [Error; 4] = [
    Error::Identity,
    Error::NotOnCurve,
    Error::ElementOutOfRange,
    Error::Length { expected: 32, actual: 31 },
];

fn key_generation<G: TestGroup>() {
    let bytes = |rng: &mut Rng| match rng.u8(..8) {
        0 => [0; 32],
        1 => le32(&G::r()),
        _ => random_bytes(rng),
    };
    let signing = |key: SigningKey<G>| (key.to_bytes(), key.verifying_key().to_bytes());
    let single = |bytes: &[u8; 32]| SigningKey::from_random_bytes(bytes).map(signing);
    let results = same(bytes, single, |items| {
        batch::signing_keys(items).map(|key| key.map(signing)).collect()
    });
    assert_covers(&results, &[Error::ZeroKey]);
    let exchanging = |key: ExchangeKey<G>| (key.to_bytes(), key.public_key());
    same(bytes, single, |items| {
        batch::exchange_keys(items).map(|key| key.map(exchanging)).collect()
    });
}

fn signing<G: TestGroup>() {
    let key = random_key::<G>(&mut rng());
    let single = |message: &Message<'_, _>| key.sign_message(*message, &[]);
    same(any_message, single, |items| batch::sign(&key, items.iter().copied()).collect());

    // Every length, so that each hash input ends at each place in a block.
    let messages = (0..=130).flat_map(|n| [Message::raw(&DATA[..n]), Message::new(&DATA[..n])]);
    assert!(batch::sign(&key, messages.clone()).eq(messages.map(|message| single(&message))));
}

fn verifying<G: TestGroup>() {
    let claim = |rng: &mut Rng| {
        let (key, message) = (random_key::<G>(rng), any_message(rng));
        (key.verifying_key(), message, any_signature(rng, &key, message))
    };
    let results = same(
        claim,
        |(key, message, signature)| key.verify_message(*message, signature),
        |items| {
            let claims = items.iter().map(|(key, message, signature)| (key, *message, signature));
            let verdicts: Vec<_> = batch::verify(claims.clone()).collect();
            let failure = batch::verify_all(claims).err().map(|e| (e.index, e.error));
            let first = verdicts.iter().position(Result::is_err);
            assert_eq!(failure, first.map(|index| (index, Error::BadSignature)));
            verdicts
        },
    );
    assert_covers(&results, &[Error::BadSignature]);
}

fn verifying_bytes<G: TestGroup>() {
    let claim = |rng: &mut Rng| {
        let (key, message) = (random_key::<G>(rng), any_message(rng));
        let signature = match rng.u8(..10) {
            0 => vec![0xff; signature_length::<G>()],
            1 => vec![0; 47],
            _ => any_signature(rng, &key, message).to_bytes().as_ref().to_vec(),
        };
        let own = key.verifying_key().to_bytes().to_vec();
        (if rng.bool() { own } else { any_encoding::<G>(rng) }, message, signature)
    };
    let results = same(
        claim,
        |(key, message, signature)| {
            VerifyingKey::<G>::from_bytes(key)?
                .verify_message(*message, &Signature::from_bytes(signature)?)
        },
        |items| batch::verify_bytes::<G>(items.iter().map(|(k, m, s)| (k, *m, s))).collect(),
    );
    let short = Error::Length { expected: signature_length::<G>(), actual: 47 };
    assert_covers(&results, &[Error::BadSignature, Error::ScalarOutOfRange, short]);
    assert_covers(&results, &BAD_KEYS[..3]);
}

fn exchanging<G: TestGroup>() {
    let key = ExchangeKey::<G>::from_random_bytes(&[9; 32]).unwrap();
    let bytes = |secret: oddcurve::SharedSecret| *secret.as_bytes();
    let results = same(
        any_encoding::<G>,
        |peer| key.exchange(peer).map(bytes),
        |peers| batch::exchange(&key, peers).map(|secret| secret.map(bytes)).collect(),
    );
    assert_covers(&results, &BAD_KEYS);
}

fn coding<G: TestGroup>() {
    let results = same(
        any_encoding::<G>,
        |bytes| Element::<G>::from_bytes(bytes),
        |items| batch::decode(items).collect(),
    );
    assert_covers(&results, &BAD_KEYS[1..]);
    same(any_element::<G>, Element::to_bytes, |items| batch::encode::<G>(items).collect());
}

fn hashing<G: TestGroup>() {
    same(
        any_message,
        |message| Element::<G>::hash(*message),
        |items| batch::hash(items.iter().copied()).collect(),
    );
    same(
        |rng| &DATA[..rng.usize(..200)],
        |data| Element::<G>::hash_with_domain(b"psi", data),
        |items| batch::hash_with_domain(b"psi", items).collect(),
    );
}

fn multiplying<G: TestGroup>() {
    let k = random_scalar::<G>(&mut rng());
    same(any_element::<G>, |p| p * k, |items| batch::mul(&k, items).collect());

    let (scalars, mut rng) = (edge_scalars::<G>(), rng());
    assert!(batch::mul_base(&scalars).eq(scalars.iter().map(Element::mul_base)));
    let products: Vec<_> = scalars.iter().map(|k| (any_element::<G>(&mut rng), k)).collect();
    assert!(batch::mul_each(products.clone()).eq(products.iter().map(|(p, k)| p * *k)));
}

/// Also with the challenges that a forger can choose, where both must find the same commitment.
#[cfg(feature = "alloc")]
fn prepared_keys<G: TestGroup>() {
    let key = random_key::<G>(&mut rng());
    let (public, prepared) = (key.verifying_key(), key.verifying_key().prepare());
    assert_eq!(prepared.verifying_key(), public);
    assert_eq!(prepared.verify(b"data", &key.sign(b"data")), Ok(()));
    assert_eq!(prepared.verify(b"date", &key.sign(b"data")), Err(Error::BadSignature));
    let claim = |rng: &mut Rng| {
        let message = any_message(rng);
        (message, any_signature(rng, &key, message))
    };
    let single =
        |(message, signature): &(Message<'_, _>, _)| public.verify_message(*message, signature);
    same(claim, single, |items| {
        items.iter().map(|(m, s)| prepared.verify_message(*m, s)).collect()
    });
    let results = same(claim, single, |items| {
        batch::verify_prepared(&prepared, items.iter().map(|(m, s)| (*m, s))).collect()
    });
    assert_covers(&results, &[Error::BadSignature]);
}

/// Keys in no order, with tables of every size, past the end of a long chunk.
#[cfg(feature = "alloc")]
fn a_prepared_key_for_each_item<G: TestGroup>() {
    use oddcurve::Table;

    let mut rng = rng();
    let keys = [Table::Small, Table::Medium, Table::Large, Table::Medium].map(|size| {
        let key = random_key::<G>(&mut rng);
        (key.verifying_key().prepare_with(size), key)
    });
    let claims = Vec::from_iter((0..300).map(|_| {
        let ((prepared, key), message) = (&keys[rng.usize(..4)], any_message(&mut rng));
        let signer = if rng.u8(..8) == 0 { &keys[rng.usize(..4)].1 } else { key };
        (prepared, message, any_signature(&mut rng, signer, message))
    }));
    let claims = Vec::from_iter(claims.iter().map(|(key, m, s)| (*key, *m, s)));
    let expected =
        Vec::from_iter(claims.iter().map(|(key, m, s)| key.verifying_key().verify_message(*m, s)));
    assert_covers(&expected, &[Error::BadSignature]);
    assert!(claims.iter().map(|(key, m, s)| key.verify_message(*m, s)).eq(expected.clone()));
    for length in LENGTHS.into_iter().chain([5, 257, 300]) {
        let verdicts = Vec::from_iter(batch::verify_prepared_each(claims[..length].to_vec()));
        assert_eq!(verdicts, expected[..length]);
    }
    #[cfg(feature = "rayon")]
    assert_eq!(batch::par_verify_prepared_each(&claims), expected);
}

#[cfg(feature = "rayon")]
fn all_cores<G: TestGroup>() {
    let mut rng = rng();
    let random: Vec<[u8; 32]> = (0..70).map(|_| random_bytes(&mut rng)).collect();
    let messages: Vec<_> = random.iter().map(|bytes| Message::new(bytes)).collect();
    let scalars: Vec<_> = random.iter().map(Scalar::<G>::from_bytes_reduced).collect();

    let elements = batch::par_mul_base(&scalars);
    assert!(batch::mul_base(&scalars).eq(elements.clone()));
    let encodings = batch::par_encode(&elements);
    let keys = batch::par_signing_keys::<G>(&random).into_iter().flatten();
    assert!(keys.map(|key| key.verifying_key().to_bytes()).eq(encodings.clone()));
    let keys: Vec<_> = batch::par_exchange_keys::<G>(&random).into_iter().flatten().collect();
    assert!(keys.iter().map(ExchangeKey::public_key).eq(encodings.clone()));
    assert!(batch::decode::<G>(&random).eq(batch::par_decode(&random)));
    assert!(batch::hash::<G>(messages.clone()).eq(batch::par_hash(&messages)));
    assert!(
        batch::hash_with_domain::<G>(b"d", &random).eq(batch::par_hash_with_domain(b"d", &random))
    );
    assert!(batch::mul(&scalars[0], &elements).eq(batch::par_mul(&scalars[0], &elements)));
    let products: Vec<_> = elements.iter().copied().zip(&scalars).collect();
    assert!(batch::mul_each(products.clone()).eq(batch::par_mul_each(&products)));
    let bytes = |secret: Result<oddcurve::SharedSecret, _>| secret.map(|secret| *secret.as_bytes());
    let secrets = batch::par_exchange(&keys[0], &random).into_iter().map(bytes);
    assert!(batch::exchange(&keys[0], &random).map(bytes).eq(secrets));

    let key = random_key::<G>(&mut rng);
    let public = key.verifying_key();
    let mut signatures = batch::par_sign(&key, &messages);
    signatures.swap(40, 69);
    let verdict = |i| if [40, 69].contains(&i) { Err(Error::BadSignature) } else { Ok(()) };
    let expected: Vec<_> = (0..70).map(verdict).collect();
    let signed: Vec<_> = messages.iter().copied().zip(&signatures).collect();
    let claims: Vec<_> = signed.iter().map(|&(m, s)| (&public, m, s)).collect();
    let wire: Vec<_> = signed.iter().map(|&(m, s)| (public.to_bytes(), m, s.to_bytes())).collect();
    assert_eq!(batch::par_verify(&claims), expected);
    assert_eq!(batch::par_verify_bytes::<G>(&wire), expected);
    assert_eq!(batch::par_verify_prepared(&public.prepare(), &signed), expected);
    assert_eq!(batch::par_verify_all(&claims).unwrap_err().index, 40);
}

#[test]
fn reading_ahead_is_bounded() {
    use oddcurve::jq255e::{Element, batch};
    let read = std::cell::Cell::new(0);
    let endless = std::iter::repeat(Element::GENERATOR).inspect(|_| read.set(read.get() + 1));
    let mut results = batch::encode(endless);
    assert_eq!(read.get(), 0);
    assert_eq!(results.nth(32), Some(Element::GENERATOR.to_bytes()));
    assert_eq!(read.get(), if cfg!(tiny) { 33 } else { 64 });

    let mut results = batch::encode([Element::GENERATOR; 40]);
    results.next();
    assert_eq!(results.size_hint(), (39, Some(39)));
}

#[cfg(feature = "alloc")]
#[test]
fn long_chunks_count_their_results() {
    let key = oddcurve::jq255e::SigningKey::from_bytes(&[1; 32]).unwrap();
    let (prepared, signature) = (key.verifying_key().prepare(), key.sign(b"data"));
    let claims = [(&prepared, Message::new(b"data"), &signature); 300];
    let mut verdicts = batch::verify_prepared_each(claims);
    assert_eq!(verdicts.next(), Some(Ok(())));
    assert_eq!(verdicts.size_hint(), (299, Some(299)));
}

test_each_suite!(
    key_generation,
    signing,
    verifying,
    verifying_bytes,
    exchanging,
    coding,
    hashing,
    multiplying
);

#[cfg(feature = "alloc")]
mod with_alloc {
    use super::{a_prepared_key_for_each_item, prepared_keys};
    test_each_suite!(prepared_keys, a_prepared_key_for_each_item);
}

#[cfg(feature = "rayon")]
mod with_rayon {
    use super::all_cores;
    test_each_group!(all_cores);
}
