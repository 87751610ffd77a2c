//! What is particular to the do255 suite, and conversions between the suites.

use num_bigint::BigUint;
use oddcurve::Error;
use oddcurve::double_odd::{
    Do255, Do255e, Do255s, Element, ExchangeKey, HashName, Message, Scalar, Signature,
    VerifyingKey, batch,
};
use sha3::{Digest, Sha3_256};
use shake::Shake256;
use shake::digest::ExtendableOutput;

use crate::support::*;

trait DoGroup: TestGroup<Suite = Do255> {}
impl DoGroup for Do255e {}
impl DoGroup for Do255s {}

/// SHAKE256 of the group's name and the parts.
fn shake<G: DoGroup, const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let mut output = [0; N];
    Shake256::digest_xof([G::NAME.as_bytes(), &parts.concat()].concat(), &mut output);
    output
}

/// The verdict on a raw message, which must be the same by every route.
fn verdict<G: DoGroup>(
    key: &VerifyingKey<G>,
    data: &[u8],
    r: &[u8],
    s: Scalar<G>,
) -> Result<(), Error> {
    let (message, signature) =
        (Message::raw(data), Signature::from_bytes(&[r, &s.to_bytes()].concat())?);
    let verdict = key.verify_message(message, &signature);
    let mut stream = key.raw_verifier(&signature);
    stream.update(data);
    assert_eq!(stream.finish(), verdict);
    assert_eq!(batch::verify([(key, message, &signature); 6]).next(), Some(verdict));
    #[cfg(feature = "alloc")]
    assert_eq!(key.prepare().verify_message(message, &signature), verdict);
    verdict
}

fn the_equation_decides<G: DoGroup>() {
    let key = random_key::<G>(&mut rng());
    let public = key.verifying_key();
    let cd = |r: &[u8]| {
        let c = shake::<G, 32>(&[b"-sign-e:", r, &public.to_bytes(), b":data"]);
        Scalar::from_bytes_reduced(&c) * key.to_scalar()
    };
    let (neutral, bad) = ([0; 32], Err(Error::BadSignature));
    assert_eq!(verdict(&public, b"data", &neutral, cd(&neutral)), Ok(()));
    assert_eq!(verdict(&public, b"data", &neutral, cd(&neutral) + Scalar::ONE), bad);
    assert_eq!(verdict(&public, b"data", &neutral, Scalar::ZERO), bad);

    let g = Element::<G>::GENERATOR.to_bytes();
    assert_eq!(verdict(&public, b"data", &g, cd(&g) + Scalar::ONE), Ok(()));
    assert_eq!(verdict(&public, b"data", &g, cd(&g) - Scalar::ONE), bad);

    // None of these encodes an element, whatever decoding might make of them.
    for r in [le32(&G::q()), undecodable::<G>()] {
        assert_eq!(verdict(&public, b"data", &r, cd(&r)), bad);
    }
    let unreduced = le32(&(integer(&g) + G::q()));
    assert_eq!(verdict(&public, b"data", &unreduced, cd(&unreduced) + Scalar::ONE), bad);
}

fn malformed_signatures<G: DoGroup>() {
    for actual in [0, 48, 63, 65] {
        let refused = Signature::<G>::from_bytes(&vec![0; actual]);
        assert_eq!(refused, Err(Error::Length { expected: 64, actual }));
    }
    let refused = Signature::<G>::from_bytes(&[[0; 32], le32(&G::r())].concat());
    assert_eq!(refused, Err(Error::ScalarOutOfRange));
}

fn modes<G: DoGroup>() {
    let mut rng = rng();
    for _ in 0..100 {
        let (key, data) = (random_key::<G>(&mut rng), random_bytes::<50>(&mut rng));
        let (signature, public) = (key.sign(&data), key.verifying_key());
        let digest = Sha3_256::digest(data);
        assert_eq!(key.sign_message(message("2.16.840.1.101.3.4.2.8", &digest), &[]), signature);
        let (mut signer, mut verifier) = (key.signer(), public.verifier(&signature));
        for piece in data.chunks(7) {
            signer.update(piece);
            verifier.update(piece);
        }
        assert_eq!((signer.finish(), verifier.finish()), (signature, Ok(())));
        assert_eq!(
            public.verify_message(Message::raw(&data), &signature),
            Err(Error::BadSignature)
        );
    }
}

#[test]
fn hash_names() {
    type Name = HashName<'static, Do255>;
    let names = [
        Name::SHA256,
        Name::SHA384,
        Name::SHA512,
        Name::SHA224,
        Name::SHA512_224,
        Name::SHA512_256,
        Name::SHA3_224,
        Name::SHA3_256,
        Name::SHA3_384,
        Name::SHA3_512,
    ];
    for (last, name) in (1..).zip(names) {
        assert_eq!(HashName::custom(&format!("2.16.840.1.101.3.4.2.{last}")), Ok(name));
    }
    for name in ["", "1.2:3", "1.2\0"] {
        assert_eq!(Name::custom(name), Err(Error::InvalidHashName));
    }
}

fn failed_exchanges<G: DoGroup>() {
    let key = ExchangeKey::<G>::from_random_bytes(&[5; 32]).unwrap();
    let own = key.public_key().to_vec();
    let tie = [&own[..], &[0]].concat();
    for peer in [vec![], vec![0; 32], vec![0xff; 31], vec![0xff; 32], vec![1; 33], tie] {
        let value = |bytes: &[u8]| BigUint::from_bytes_le(bytes);
        let [low, high] = if value(&peer) < value(&own) { [&peer, &own] } else { [&own, &peer] };
        let (secret, ok) = key.exchange_or_unguessable(&peer);
        assert!(!bool::from(ok) && key.exchange(&peer).is_err());
        assert_eq!(
            *secret.as_bytes(),
            shake::<G, 32>(&[b"-ecdh:\xff", &key.to_bytes(), low, high])
        );
    }
}

fn domains<G: DoGroup>() {
    let message = b"\0\x02\0\0\0\0\0\0\0abcd";
    let halves = shake::<G, 64>(&[b"-hash-to-curve:", message]);
    let expected: Element<G> = halves.as_chunks().0.iter().map(Element::map).sum();
    assert_eq!(Element::hash_with_domain(b"ab", b"cd"), expected);
    let expected =
        Scalar::<G>::from_uniform_bytes(&shake::<G, 64>(&[b"-hash-to-scalar:", message]));
    assert_eq!(Scalar::hash_with_domain(b"ab", b"cd"), expected);
}

test_each_group!(@group do255e Do255e the_equation_decides malformed_signatures modes failed_exchanges domains);
test_each_group!(@group do255s Do255s the_equation_decides malformed_signatures modes failed_exchanges domains);

macro_rules! conversions {
    ($test:ident, $from:ident, $to:ident) => {
        #[test]
        fn $test() {
            use oddcurve::{$from as from, $to as to};
            assert_eq!(to::Element::from(from::Element::IDENTITY).to_bytes(), [0; 32]);
            let mut rng = rng();
            for _ in 0..20 {
                let bytes = random_bytes(&mut rng);
                let key = from::SigningKey::from_random_bytes(&bytes).unwrap();
                let expected = to::SigningKey::from_random_bytes(&bytes).unwrap();
                assert_eq!(to::SigningKey::from(&key).sign(b"data"), expected.sign(b"data"));
                assert_eq!(to::Scalar::from(key.to_scalar()), expected.to_scalar());

                let public = expected.verifying_key().to_bytes();
                assert_ne!(key.verifying_key().to_bytes(), public);
                assert_eq!(to::VerifyingKey::from(key.verifying_key()).to_bytes(), public);
                let element = from::Element::from_bytes(&key.verifying_key().to_bytes()).unwrap();
                assert_eq!(to::Element::from(element).to_bytes(), public);
                let key = from::ExchangeKey::from_random_bytes(&bytes).unwrap();
                assert_eq!(to::ExchangeKey::from(&key).public_key(), public);
            }
        }
    };
}
conversions!(from_jq255e, jq255e, do255e);
conversions!(to_jq255e, do255e, jq255e);
conversions!(from_jq255s, jq255s, do255s);
conversions!(to_jq255s, do255s, jq255s);
