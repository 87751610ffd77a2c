//! X25519 against RFC 7748, Wycheproof and curve25519-dalek.

use curve25519_dalek::MontgomeryPoint;
use fastrand::Rng;
use oddcurve::Error;
use oddcurve::x25519::{ExchangeKey, SharedSecret, batch, x25519};
use serde_json::Value;
use wycheproof::xdh::{TestName, TestSet};

use crate::support::random_bytes;
use crate::vectors::vectors;

const BASE: [u8; 32] = near_zero(9);

const fn near_zero(low: u8) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes[0] = low;
    bytes
}

/// 2^255 - 256 + `low`.
fn near_modulus(low: u8) -> [u8; 32] {
    let mut bytes = [0xff; 32];
    (bytes[0], bytes[31]) = (low, 0x7f);
    bytes
}

fn bytes(result: Result<SharedSecret, Error>) -> Result<[u8; 32], Error> {
    result.map(|secret| *secret.as_bytes())
}

#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn rfc_7748() {
    let file = vectors("rfc7748-x25519.json");
    let decode = |value: &Value| -> [u8; 32] {
        hex::decode(value.as_str().unwrap()).unwrap().try_into().unwrap()
    };

    let single = file["single"].as_array().unwrap();
    assert_eq!(single.len(), 6);
    for vector in single {
        let [scalar, u, output] = ["scalar", "input", "output"].map(|name| decode(&vector[name]));
        let key = ExchangeKey::from_bytes(&scalar).unwrap();
        assert_eq!(x25519(&scalar, &u), output);
        assert_eq!(bytes(key.exchange(&u)), Ok(output));
        assert_eq!(key.public_key() == output, u == BASE);
    }

    for (vector, times) in [(&file["iterated"][0], 1), (&file["iterated"][1], 1000)] {
        assert_eq!(vector["times"], times);
        let (k, _) = (0..times).fold((BASE, BASE), |(k, u), _| (x25519(&k, &u), k));
        assert_eq!(k, decode(&vector["key"]));
    }
}

#[test]
fn wycheproof() {
    let set = TestSet::load(TestName::X25519).unwrap();
    let (mut agreed, mut refused) = (0, 0);
    for test in set.test_groups.iter().flat_map(|group| &group.tests) {
        let [scalar, u, output] = [&test.private_key, &test.public_key, &test.shared_secret]
            .map(|bytes| <[u8; 32]>::try_from(&bytes[..]).unwrap());
        assert_eq!(x25519(&scalar, &u), output, "case {}", test.tc_id);

        let expected = if output == [0; 32] { Err(Error::SmallOrder) } else { Ok(output) };
        let key = ExchangeKey::from_bytes(&scalar).unwrap();
        assert_eq!(bytes(key.exchange(&u)), expected, "case {}", test.tc_id);
        let batched: Vec<_> = batch::exchange(&key, [u; 6]).take(1).map(bytes).collect();
        assert_eq!(batched, [expected], "case {}", test.tc_id);
        *if expected.is_ok() { &mut agreed } else { &mut refused } += 1;
    }
    assert!(agreed > 400 && refused > 20, "{agreed} and {refused}");
}

#[test]
fn agrees_with_dalek() {
    let mut rng = Rng::with_seed(25519);
    let edges = [[0; 32], [0xff; 32], [0x55; 32], near_zero(1), near_modulus(0xec)];
    let mut pairs: Vec<_> = edges.iter().flat_map(|&k| edges.map(|u| (k, u))).collect();
    pairs.extend((0..100).map(|_| (random_bytes::<32>(&mut rng), random_bytes::<32>(&mut rng))));
    for (k, u) in pairs {
        assert_eq!(x25519(&k, &u), MontgomeryPoint(u).mul_clamped(k).0);
        let key = ExchangeKey::from_random_bytes(&k).unwrap();
        assert_eq!(key.public_key(), MontgomeryPoint::mul_base_clamped(k).0);
        assert_eq!(key.to_bytes(), k);
    }
}

#[test]
fn refusals_name_their_cause() {
    let length = |actual| Error::Length { expected: 32, actual };
    assert_eq!(ExchangeKey::from_bytes(&[1; 31]).unwrap_err(), length(31));
    let key = ExchangeKey::from_bytes(&[1; 32]).unwrap();
    assert_eq!(bytes(key.exchange(&[9; 33])), Err(length(33)));
    // 0, 1, -1, and 0 and 1 again past the modulus.
    for u in [near_zero(0), near_zero(1)].into_iter().chain([0xec, 0xed, 0xee].map(near_modulus)) {
        assert_eq!(bytes(key.exchange(&u)), Err(Error::SmallOrder));
        assert_eq!(x25519(&key.to_bytes(), &u), [0; 32]);
    }
    assert_eq!(format!("{key:?}"), "ExchangeKey(<redacted>)");
}

#[cfg(feature = "getrandom")]
#[test]
fn generated_keys_differ_and_agree() {
    let [a, b] = [(); 2].map(|()| ExchangeKey::generate().unwrap());
    assert_ne!(a.public_key(), b.public_key());
    let secret = bytes(a.exchange(&b.public_key())).unwrap();
    assert_eq!(bytes(b.exchange(&a.public_key())), Ok(secret));
}

#[test]
fn a_batch_of_exchanges_gives_the_single_results() {
    let mut rng = Rng::with_seed(25519);
    let key = ExchangeKey::from_random_bytes(&random_bytes::<32>(&mut rng)).unwrap();
    // Bad items fall in every lane, and fill one whole group of eight.
    let peer = |i| match i {
        40..48 => vec![0; 32],
        _ if i % 5 == 3 => near_zero(i % 2).to_vec(),
        _ if i % 11 == 7 => vec![9; i.into()],
        _ => random_bytes::<32>(&mut rng).to_vec(),
    };
    let peers: Vec<_> = (0..70).map(peer).collect();
    let single: Vec<_> = peers.iter().map(|peer| bytes(key.exchange(peer))).collect();
    for count in [0, 1, 7, 8, 9, 33, 70] {
        let batched: Vec<_> = batch::exchange(&key, &peers[..count]).map(bytes).collect();
        assert_eq!(batched, single[..count]);
    }
    #[cfg(feature = "rayon")]
    assert!(batch::par_exchange(&key, &peers).into_iter().map(bytes).eq(single));
}

#[test]
fn a_batch_of_keys_gives_the_single_results() {
    let mut rng = Rng::with_seed(25519);
    let mut secrets = vec![[0; 32], [0xff; 32]];
    secrets.extend((0..39).map(|_| random_bytes::<32>(&mut rng)));
    let halves = |key: Result<ExchangeKey, _>| key.map(|key| (key.to_bytes(), key.public_key()));
    let single: Vec<_> = secrets.iter().map(ExchangeKey::from_random_bytes).map(halves).collect();
    for count in [0, 1, 9, 41] {
        let batched: Vec<_> = batch::exchange_keys(&secrets[..count]).map(halves).collect();
        assert_eq!(batched, single[..count]);
    }
    #[cfg(feature = "rayon")]
    assert!(batch::par_exchange_keys(&secrets).into_iter().map(halves).eq(single));
}
