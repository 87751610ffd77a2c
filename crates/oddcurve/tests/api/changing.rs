//! Messages that change while they are signed, and digests that cannot be digests.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use oddcurve::Error;
use oddcurve::double_odd::{HashName, Message, Signature, SigningKey, batch};

use crate::support::*;

test_each_suite!(double_odd, digests);

/// Around the sizes at which single calls and batches stop copying.
const LENGTHS: [usize; 9] = [0, 1, 1024, 2046, 2047, 2048, 2049, 20_000, 40_000];

fn message(length: usize) -> Vec<u8> {
    (0..length).map(|i| (i % 251) as u8).collect()
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Gives `first` and then `second`, in odd pieces.
fn reader<'a>(first: &'a [u8], second: &'a [u8]) -> impl FnMut(Sink) -> Result<(), Error> + 'a {
    let mut passes = [first, second].into_iter();
    move |sink| {
        passes.next().unwrap().chunks(4099).for_each(sink);
        Ok(())
    }
}

/// Signing in two passes agrees with `sign`, and refuses every kind of change.
#[track_caller]
fn check_two_passes<S: PartialEq + std::fmt::Debug>(
    sign: impl Fn(&[u8]) -> S,
    in_two_passes: impl Fn(&[u8], &[u8]) -> Result<S, Error>,
) {
    for data in LENGTHS.map(message) {
        assert_eq!(in_two_passes(&data, &data), Ok(sign(&data)), "{}", data.len());
        let [zero, one] = [0, 1].map(|byte| [&data[..], &[byte]].concat());
        for (first, second) in [(&zero, &one), (&zero, &data), (&data, &zero)] {
            assert_eq!(in_two_passes(first, second), Err(Error::MessageChanged));
        }
    }
}

/// While another thread flips a byte of its input, `sign` gives the signature of one of the two
/// inputs, or else `refusal`. Anything else is a second response to one of their nonces.
#[track_caller]
#[allow(unsafe_code)]
fn check_race<S: PartialEq + std::fmt::Debug>(
    length: usize,
    refusal: S,
    sign: impl Fn(&[u8]) -> S,
) {
    let shared: Vec<_> = (0..length).map(|_| AtomicU8::new(0)).collect();
    // SAFETY: none, by Rust's rules. This is what a mapped file does to a slice.
    let view = || unsafe { std::slice::from_raw_parts(shared.as_ptr().cast::<u8>(), length) };
    let honest = [1, 0].map(|byte| {
        shared[length / 2].store(byte, Relaxed);
        sign(view())
    });
    assert!(!honest.contains(&refusal));
    let done = AtomicBool::new(false);
    let results = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Relaxed) {
                shared[length / 2].fetch_xor(1, Relaxed);
            }
        });
        let results: Vec<_> = (0..150).map(|_| sign(std::hint::black_box(view()))).collect();
        done.store(true, Relaxed);
        results
    });
    for result in results {
        assert!(honest.contains(&result) || result == refusal, "{length}: {result:?}");
    }
}

/// [`check_race`] for a call that can fail, on a short input and on a long one.
#[track_caller]
fn check_races<S: PartialEq + std::fmt::Debug>(sign: impl Fn(&[u8]) -> Result<S, Error>) {
    for length in [200, 40_000] {
        check_race(length, Err(Error::MessageChanged), &sign);
    }
}

fn double_odd<G: TestGroup>() {
    let key = SigningKey::<G>::from_random_bytes(&[7; 32]).unwrap();
    let public = key.verifying_key();
    check_two_passes(
        |data| {
            let signature = key.sign_message(Message::raw(data), b"seed");
            public.verify_message(Message::raw(data), &signature).unwrap();
            signature
        },
        |first, second| key.sign_raw_in_two_passes(b"seed", reader(first, second)),
    );
    let all = LENGTHS.map(message);
    let all = all.iter().chain(all.iter().rev()).map(|data| Message::raw(data));
    assert!(batch::sign(&key, all.clone()).eq(all.map(|data| key.sign_message(data, &[]))));

    check_races(|data| key.try_sign_message(Message::raw(data), &[]));
    check_races(|data| batch::try_sign(&key, [Message::raw(data); 6]).next().unwrap());
    check_race(32, Err(Error::MessageChanged), |digest| {
        key.try_sign_message(Message::from_digest(HashName::SHA256, digest)?, &[])
    });

    let length = key.sign(b"").to_bytes().as_ref().len();
    let void = Signature::from_bytes(&[vec![0xff; length - 32], vec![0; 32]].concat()).unwrap();
    check_race(4000, void, |data| key.sign_message(Message::raw(data), &[]));
    assert_eq!(public.verify_message(Message::raw(&[0; 4000]), &void), Err(Error::BadSignature));
}

#[cfg(feature = "ed25519")]
#[test]
fn ed25519() {
    use oddcurve::ed25519::{Rules, Signature, SigningKey, Variant, VerifyingKey, batch};

    let key = SigningKey::from_random_bytes(&[7; 32]).unwrap();
    for variant in [Variant::PLAIN, Variant::ctx(b"context").unwrap()] {
        check_two_passes(
            |data| {
                let signature = key.sign_as(variant, data);
                key.verifying_key().verify_as(variant, Rules::Strict, data, &signature).unwrap();
                signature
            },
            |first, second| key.sign_in_two_passes(variant, reader(first, second)),
        );
    }
    let ph = Variant::ph(b"context").unwrap();
    assert_eq!(key.sign_in_two_passes(ph, reader(b"data", b"")), Ok(key.sign_as(ph, b"data")));
    let all = LENGTHS.map(message);
    assert!(batch::sign(&key, &all).eq(all.iter().map(|data| key.sign(data))));

    check_races(|data| key.try_sign_as(Variant::PLAIN, data));
    check_races(|data| batch::try_sign(&key, [data; 6]).next().unwrap());
    for data in [&[0; 10][..], &[0; 4000]] {
        let sign = |context: &[u8]| key.try_sign_as(Variant::ctx(context)?, data);
        check_race(255, Err(Error::MessageChanged), sign);
    }

    let void = Signature::from_bytes(&[&[2][..], &[0; 63]].concat()).unwrap();
    check_race(4000, void, |data| key.sign(data));
    // Its R is no point, even under the laxest rules.
    let r = VerifyingKey::from_bytes_with(Rules::Zip215, &void.to_bytes()[..32]);
    assert_eq!(r, Err(Error::NotOnCurve));
}

#[cfg(feature = "ibs")]
#[test]
fn identity_based() {
    use oddcurve::jq255e::ibs::{MasterKey, UserKey, batch};

    let master = MasterKey::from_random_bytes(&[7; 32]).unwrap();
    for identity in [message(8), message(3000)] {
        let issued = master.extract(&identity).to_bytes();
        let key = UserKey::from_bytes(&master.public_key(), &identity, &issued).unwrap();
        check_two_passes(
            |data| {
                let signature = key.sign_with_seed(data, b"seed");
                master.public_key().verify(&identity, data, &signature).unwrap();
                signature
            },
            |first, second| key.sign_in_two_passes(b"seed", reader(first, second)),
        );
        let all = LENGTHS.map(message);
        assert!(batch::sign(&key, &all).eq(all.iter().map(|data| key.sign(data))));
    }

    let key = master.extract("meter");
    check_races(|data| key.try_sign_with_seed(data, &[]));
    check_races(|data| batch::try_sign(&key, [data; 6]).next().unwrap());

    // Two keys with one R would give away the master key.
    let void = [master.public_key().to_bytes(), [0; 32]].concat();
    for length in [200, 4000] {
        check_race(length, void.clone(), |identity| master.extract(identity).to_bytes().to_vec());
    }
    check_races(|identity| master.try_extract_with_seed(identity, &[]).map(|key| key.to_bytes()));
    assert!(UserKey::from_bytes(&master.public_key(), [0; 4000], &void).is_err());
}

fn digests<G: TestGroup>() {
    let from_digest =
        |name, length| Message::<G::Suite>::from_digest(name, &[0; 200][..length]).err();
    for &name in HashName::<G::Suite>::KNOWN {
        let expected = name.digest_length().unwrap();
        for name in [name, HashName::custom(name.as_str()).unwrap()] {
            assert_eq!(from_digest(name, expected), None);
            for actual in [0, expected - 1, expected + 1, 2 * expected] {
                assert_eq!(
                    from_digest(name, actual),
                    Some(Error::DigestLength { expected, actual })
                );
            }
        }
    }
    let other = HashName::custom("1.2.3").unwrap();
    assert_eq!([0, 1, 200].map(|n| from_digest(other, n)), [Some(Error::EmptyDigest), None, None]);
}

#[test]
fn digest_lengths_are_those_of_the_functions() {
    use oddcurve::jq255e::HashName;
    use sha2::Digest;

    for (name, length) in [
        (HashName::SHA224, sha2::Sha224::output_size()),
        (HashName::SHA256, sha2::Sha256::output_size()),
        (HashName::SHA384, sha2::Sha384::output_size()),
        (HashName::SHA512, sha2::Sha512::output_size()),
        (HashName::SHA512_224, sha2::Sha512_224::output_size()),
        (HashName::SHA512_256, sha2::Sha512_256::output_size()),
        (HashName::SHA3_224, sha3::Sha3_224::output_size()),
        (HashName::SHA3_256, sha3::Sha3_256::output_size()),
        (HashName::SHA3_384, sha3::Sha3_384::output_size()),
        (HashName::SHA3_512, sha3::Sha3_512::output_size()),
        (HashName::BLAKE2S, blake2::Blake2s256::output_size()),
        (HashName::BLAKE2B, blake2::Blake2b512::output_size()),
    ] {
        assert_eq!(name.digest_length(), Some(length), "{name:?}");
    }
}
