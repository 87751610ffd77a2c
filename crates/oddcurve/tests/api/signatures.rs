//! What verification accepts and refuses.

use oddcurve::Error;
use oddcurve::double_odd::{Element, HashName, Message, Scalar, Signature, VerifyingKey};

use crate::support::{JqGroup, blake2s, integer, le32, random_key, rng, signature_bytes};

test_each_group!(
    any_changed_bit_is_refused,
    another_key_or_message_is_refused,
    modes_do_not_mix,
    the_default_mode_is_blake2s,
    only_the_seed_varies_a_signature,
    s_plus_r_is_refused,
    a_neutral_commitment_is_accepted,
    extreme_challenges_are_accepted,
    extreme_forgeries_are_refused,
);

const DATA: &[u8] = b"thirty-two bytes, as in a digest";
const REFUSED: Result<(), Error> = Err(Error::BadSignature);

fn verify_raw<G: JqGroup>(key: VerifyingKey<G>, bytes: &[u8]) -> Result<(), Error> {
    key.verify_message(Message::raw(DATA), &Signature::from_bytes(bytes)?)
}

fn any_changed_bit_is_refused<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let good = signature_bytes(&key.sign_message(Message::raw(DATA), &[]));
    assert_eq!(verify_raw(key.verifying_key(), &good), Ok(()));
    for bit in 0..384 {
        let mut bad = good;
        bad[bit / 8] ^= 1 << (bit % 8);
        let expected =
            if integer(&bad[16..]) < G::r() { REFUSED } else { Err(Error::ScalarOutOfRange) };
        assert_eq!(verify_raw(key.verifying_key(), &bad), expected, "bit {bit}");
    }
}

fn another_key_or_message_is_refused<G: JqGroup>() {
    let mut rng = rng();
    let key = random_key::<G>(&mut rng);
    let (public, signature) = (key.verifying_key(), key.sign(DATA));
    assert_eq!(public.verify(DATA, &signature), Ok(()));
    for data in [&[], &DATA[1..], &[DATA, &[0]].concat()] {
        assert_eq!(public.verify(data, &signature), REFUSED);
    }
    let opposite = VerifyingKey::from_element(&-public.to_element()).unwrap();
    for other in [opposite, random_key(&mut rng).verifying_key()] {
        assert_eq!(other.verify(DATA, &signature), REFUSED);
    }
}

fn modes_do_not_mix<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let framed = [b"sha256\0", DATA].concat();
    let messages = [
        Message::new(DATA),
        Message::raw(DATA),
        Message::raw(&framed),
        Message::prehashed(HashName::BLAKE2S, DATA),
        Message::prehashed(HashName::SHA256, DATA),
        // Names are not normalised, and a digest's length is not checked.
        Message::prehashed(HashName::custom("SHA256").unwrap(), DATA),
        Message::prehashed(HashName::SHA256, &[]),
    ];
    for (i, signed) in messages.into_iter().enumerate() {
        let signature = key.sign_message(signed, &[]);
        for (j, claimed) in messages.into_iter().enumerate() {
            let expected = if i == j { Ok(()) } else { REFUSED };
            assert_eq!(
                key.verifying_key().verify_message(claimed, &signature),
                expected,
                "{i}, {j}"
            );
        }
    }
}

fn the_default_mode_is_blake2s<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let expected = key.sign_message(Message::prehashed(HashName::BLAKE2S, &blake2s(&[DATA])), &[]);
    assert_eq!(key.sign(DATA), expected);
    assert_eq!(key.sign_message(Message::new(DATA), &[]), expected);
}

fn only_the_seed_varies_a_signature<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let sign = |seed| key.sign_message(Message::new(DATA), seed);
    let seeds: [&[u8]; 4] = [&[], &[0], &[0, 0], &[7; 1000]];
    for seed in seeds {
        assert_eq!(key.verifying_key().verify(DATA, &sign(seed)), Ok(()));
        for other in seeds {
            assert_eq!(sign(seed) == sign(other), seed == other);
        }
    }
}

fn s_plus_r_is_refused<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let good = signature_bytes(&key.sign_message(Message::raw(DATA), &[]));
    let bad = [&good[..16], &le32(&(integer(&good[16..]) + G::r()))].concat();
    assert_eq!(verify_raw(key.verifying_key(), &bad), Err(Error::ScalarOutOfRange));
}

/// The challenge of a raw signature on `DATA`.
fn challenge<G: JqGroup>(commitment: Element<G>, key: VerifyingKey<G>) -> u128 {
    let digest = blake2s(&[&commitment.to_bytes(), &key.to_bytes(), b"R", DATA]);
    u128::from_le_bytes(*digest.first_chunk().unwrap())
}

fn assemble<G: JqGroup>(c: u128, s: Scalar<G>) -> Vec<u8> {
    [&c.to_le_bytes()[..], &s.to_bytes()].concat()
}

fn a_neutral_commitment_is_accepted<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let c = challenge(Element::IDENTITY, key.verifying_key());
    let signature = assemble(c, Scalar::from(c) * key.to_scalar());
    assert_eq!(verify_raw(key.verifying_key(), &signature), Ok(()));
}

/// A valid challenge is a hash, so the most extreme ones have to be searched for. The largest here
/// start with enough ones that their signed digits carry into a 129th place.
fn extreme_challenges_are_accepted<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    let mut commitment = Element::IDENTITY;
    let mut candidates = Vec::from_iter((1..3000u64).map(|k| {
        commitment += Element::GENERATOR;
        (challenge(commitment, key.verifying_key()), k)
    }));
    candidates.sort();
    assert!(candidates[candidates.len() - 1].0.leading_ones() >= 9);
    for &(c, k) in candidates.iter().take(20).chain(candidates.iter().rev().take(20)) {
        let signature = assemble(c, Scalar::from(k) + Scalar::from(c) * key.to_scalar());
        assert_eq!(verify_raw(key.verifying_key(), &signature), Ok(()), "{c:#x}");
    }
}

/// These are well-formed, even with a zero s or c or a neutral commitment: the equation decides.
fn extreme_forgeries_are_refused<G: JqGroup>() {
    let key = random_key::<G>(&mut rng());
    for c in (0..33).flat_map(|n| [n, u128::MAX - n]) {
        for s in
            [Scalar::ZERO, -Scalar::ONE, Scalar::from(u128::MAX), Scalar::from(c) * key.to_scalar()]
        {
            assert_eq!(verify_raw(key.verifying_key(), &assemble(c, s)), REFUSED, "{c:#x}");
        }
    }
}
