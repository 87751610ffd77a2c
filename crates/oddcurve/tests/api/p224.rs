//! P-224: the vectors, Wycheproof, a model in big integers, and every rejection.

use num_bigint::BigInt;
use oddcurve::Error;
use oddcurve::p224::{
    ExchangeKey, NISTP224_56_BASE, NISTP224_BASE, SharedSecret, batch, compress, decompress,
    nistp224, nistp224_56, nistp224_exponent,
};
use serde_json::Value;
use subtle::ConstantTimeEq;
use wycheproof::TestResult;
use wycheproof::ecdh::{EcdhEncoding, TestName, TestSet};

use crate::support::{random_bytes, rng};
use crate::vectors::{items, vectors};

const P: &str = "ffffffffffffffffffffffffffffffff000000000000000000000001";
const N: &str = "ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d";
const G: &str = "04b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21\
                 bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34";

fn array<const L: usize>(text: &str) -> [u8; L] {
    hex::decode(text).unwrap().try_into().unwrap()
}

fn integer(bytes: &[u8]) -> BigInt {
    BigInt::from_bytes_be(num_bigint::Sign::Plus, bytes)
}

fn big_endian<const L: usize>(value: &BigInt) -> [u8; L] {
    array(&format!("{value:0digits$x}", digits = 2 * L))
}

fn reversed(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

fn order() -> BigInt {
    integer(&array::<28>(N))
}

fn key() -> ExchangeKey {
    ExchangeKey::from_random_bytes(&[7; 32]).unwrap()
}

fn key_of(k: &BigInt) -> ExchangeKey {
    ExchangeKey::from_bytes(&big_endian::<28>(k)).unwrap()
}

fn bytes(secret: Result<SharedSecret, Error>) -> Result<[u8; 28], Error> {
    secret.map(|secret| *secret.as_bytes())
}

/// k times an uncompressed point, bit by bit in affine coordinates, for k from 1 to n - 1.
fn model(point: &[u8; 57], k: &BigInt) -> [u8; 57] {
    let p = &integer(&array::<28>(P));
    let reduce = |value: BigInt| (value % p + p) % p;
    let add = |[x1, y1]: &[BigInt; 2], [x2, y2]: &[BigInt; 2]| {
        let (rise, run) = if x1 == x2 { (3 * x1 * x1 - 3, 2 * y1) } else { (y2 - y1, x2 - x1) };
        let slope = reduce(rise * reduce(run).modinv(p).unwrap());
        let x = reduce(&slope * &slope - x1 - x2);
        [x.clone(), reduce(slope * (x1 - x) - y1)]
    };
    let base = [integer(&point[1..29]), integer(&point[29..])];
    let [x, y] = (0..k.bits() - 1).rev().fold(base.clone(), |total, bit| {
        let twice = add(&total, &total);
        if k.bit(bit) { add(&twice, &base) } else { twice }
    });
    big_endian(&((BigInt::from(4) << 448) + (x << 224) + y))
}

#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn conformance() {
    let file = vectors("nistp224.json");
    fn get<const L: usize>(value: &Value) -> [u8; L] {
        array(value.as_str().unwrap())
    }

    assert_eq!((NISTP224_BASE, NISTP224_56_BASE), (get(&file["base_28"]), get(&file["base_56"])));
    for v in items(&file["third_party_key_pairs"]["pairs"], 2) {
        assert_eq!(nistp224(&NISTP224_BASE, &get(&v["secret"])), Ok(get(&v["public"])));
    }
    for v in items(&file["nistp224"], 48) {
        let result = nistp224(&get(&v["point"]), &get(&v["e"]));
        assert_eq!(result.ok(), v["result"].as_str().map(array), "{}", v["comment"]);
    }
    for v in items(&file["nistp224_56"], 52) {
        let result = nistp224_56(&get(&v["point"]), &get(&v["e"]));
        assert_eq!(result.ok(), v["result"].as_str().map(array), "{}", v["comment"]);
    }
    for v in items(&file["key_exchange"], 4) {
        for (own, peer) in [("a", "b"), ("b", "a")] {
            let secret = &get(&v[format!("secret_{own}")]);
            let public = |party, size| &v[format!("public_{party}_{size}")];
            assert_eq!(nistp224(&NISTP224_BASE, secret), Ok(get(public(own, 28))));
            assert_eq!(nistp224(&get(public(peer, 28)), secret), Ok(get(&v["shared_28"])));
            assert_eq!(nistp224_56(&NISTP224_56_BASE, secret), Ok(get(public(own, 56))));
            assert_eq!(nistp224_56(&get(public(peer, 56)), secret), Ok(get(&v["shared_56"])));
        }
    }
    for v in items(&file["sec1_ecdh"], 4) {
        let key = ExchangeKey::from_bytes(&get::<28>(&v["secret"])).unwrap();
        assert_eq!(key.public_key(), get(&v["public_uncompressed"]));
        assert_eq!(key.compressed_public_key(), get(&v["public_compressed"]));
        let (short, long) = (get::<29>(&v["peer_compressed"]), get::<57>(&v["peer_uncompressed"]));
        assert_eq!(bytes(key.exchange(&short)), Ok(get(&v["shared"])));
        assert_eq!(bytes(key.exchange(&long)), Ok(get(&v["shared"])));
        let x = reversed(&short[1..]).try_into().unwrap();
        let shared = nistp224(&x, &get(&v["same_secret_as_nistp224_exponent"])).unwrap();
        assert_eq!(reversed(&shared), get::<28>(&v["shared"]));
    }
}

/// The library reads no DER, so of the first set this takes the keys that are a point after one of
/// the two fixed prefixes. None of the others is valid.
#[test]
fn wycheproof() {
    let prefixes = [
        "304e301006072a8648ce3d020106052b81040021033a00",
        "3032301006072a8648ce3d020106052b81040021031e00",
    ];
    let prefixes = prefixes.map(array::<23>);
    let (mut accepted, mut refused) = (0, 0);
    for name in [TestName::EcdhSecp224r1, TestName::EcdhSecp224r1Ecpoint] {
        for group in TestSet::load(name).unwrap().test_groups {
            for test in group.tests {
                let public: &[u8] = &test.public_key;
                let point = match group.encoding {
                    EcdhEncoding::EcPoint => Some(public),
                    EcdhEncoding::Asn1 => prefixes.iter().find_map(|der| public.strip_prefix(der)),
                };
                let Some(point) = point else {
                    assert_ne!(test.result, TestResult::Valid, "{}", test.tc_id);
                    continue;
                };
                let private = big_endian::<28>(&integer(&test.private_key));
                if let Ok(shared) = ExchangeKey::from_bytes(&private).unwrap().exchange(point) {
                    assert_ne!(test.result, TestResult::Invalid, "{}", test.tc_id);
                    assert_eq!(shared.as_bytes()[..], test.shared_secret[..], "{}", test.tc_id);
                    accepted += 1;
                } else {
                    assert_ne!(test.result, TestResult::Valid, "{}", test.tc_id);
                    refused += 1;
                }
            }
        }
    }
    assert_eq!((accepted, refused), (880, 39));
}

#[test]
fn samples() {
    // A key pair made by the original library, from the tests of Bruce Guenter's srlog2.
    let secret = array("2a5a6d5a4828f0e56c46dbf227f63a84fb10a55a1952eedf6f2d3e43");
    let public = array("929b61b58b7ee309cf18652458d873428e7a4056343f30c3766bf72b");
    assert_eq!(nistp224(&NISTP224_BASE, &secret), Ok(public));
    assert_eq!(nistp224_56(&NISTP224_56_BASE, &secret).unwrap()[..28], public);
    assert_eq!(NISTP224_56_BASE[28] % 2, 0);

    let secret = array::<28>("3f88516df09d8c06865cdf0e7428e6d78ad9908643239948156a9c9d");
    let public = array("023d8a473ea1d2d715bc7de9526d23d199c3576ad125f535514397956f");
    let peer = array::<29>("02bf3fd1acb0d1db8630e7d9fddd7751016f25d3fa777a8e7af9a00e6f");
    let shared = array("69176e9d3313838d09762bfcdbda5b91903a62c38da4049d3791d595");
    let key = ExchangeKey::from_bytes(&secret).unwrap();
    assert_eq!((key.to_bytes(), key.compressed_public_key()), (secret, public));
    assert_eq!(bytes(key.exchange(&peer)), Ok(shared));
}

/// Near 0 and n, an incomplete addition would meet equal or opposite points.
#[test]
fn scalars_near_zero_and_the_order() {
    let p = integer(&array::<28>(P));
    for k in (1..=70).map(BigInt::from) {
        let [point, opposite] = [&k, &(order() - &k)].map(|k| key_of(k).public_key());
        assert_eq!(point, model(&array(G), &k));
        assert_eq!(point[..29], opposite[..29]);
        for k in [order() - &k, k.clone()] {
            assert_eq!(key_of(&k).exchange(&array::<57>(G)).unwrap().as_bytes(), &point[1..29]);
        }
        assert_eq!(integer(&point[29..]) + integer(&opposite[29..]), p);
    }
}

/// Between them, these keys read every entry of the generator's tables.
#[test]
fn keys_with_one_digit_in_every_window() {
    for nibble in 0..16 {
        let k = (integer(&[0x11 * nibble; 28]) * 2 + 1) % (BigInt::from(1) << 224) % order();
        assert_eq!(key_of(&k).public_key(), model(&array(G), &k));
    }
}

#[test]
fn every_form_agrees_with_the_model() {
    let mut rng = rng();
    let mut point = array(G);
    for _ in 0..8 {
        let exponent = random_bytes(&mut rng);
        let k = ((BigInt::from(1) << 224) + integer(&exponent) - integer(&[136; 28])) % order();
        let expected = model(&point, &k);

        let key = key_of(&k);
        let short = compress(&point).unwrap();
        assert_eq!(key.exchange(&point).unwrap().as_bytes(), &expected[1..29]);
        assert_eq!(key.exchange(&short).unwrap().as_bytes(), &expected[1..29]);

        let little = |point: &[u8; 57]| [reversed(&point[1..29]), reversed(&point[29..])].concat();
        let (xy, product) = (little(&point), little(&expected));
        assert_eq!(nistp224_56(xy[..].try_into().unwrap(), &exponent).unwrap()[..], product);
        assert_eq!(nistp224(xy[..28].try_into().unwrap(), &exponent).unwrap(), product[..28]);
        point = expected;
    }
}

#[test]
fn compression_round_trips() {
    let mut rng = rng();
    for _ in 0..32 {
        let key = ExchangeKey::from_random_bytes(&random_bytes(&mut rng)).unwrap();
        let (short, long) = (key.compressed_public_key(), key.public_key());
        assert_eq!(short[0], 2 + long[56] % 2);
        for form in [&short[..], &long] {
            assert_eq!((compress(form), decompress(form)), (Ok(short), Ok(long)));
        }
    }
}

#[test]
fn bad_sec1_points_are_refused() {
    let key = key();
    let refuses = |point: &[u8], error| {
        assert_eq!(bytes(key.exchange(point)), Err(error), "{}", hex::encode(point));
        assert_eq!((compress(point), decompress(point)), (Err(error), Err(error)));
    };
    let (g, p) = (array::<57>(G), array::<28>(P));
    let (x, y) = (&g[1..29], &g[29..]);

    refuses(&[0], Error::Identity);
    refuses(&[], Error::Length { expected: 29, actual: 0 });
    refuses(x, Error::Length { expected: 29, actual: 28 });
    refuses(&g[1..], Error::Length { expected: 57, actual: 56 });
    refuses(&[9; 42], Error::Length { expected: 29, actual: 42 });
    refuses(&[9; 43], Error::Length { expected: 57, actual: 43 });
    for actual in (1..100).filter(|length| *length != 29) {
        refuses(&vec![2; actual], Error::Length { expected: 29, actual });
        refuses(&vec![3; actual], Error::Length { expected: 29, actual });
    }
    for actual in (1..100).filter(|length| *length != 57) {
        refuses(&vec![4; actual], Error::Length { expected: 57, actual });
    }
    for prefix in (0..=255).filter(|prefix| !(2..=4).contains(prefix)) {
        refuses(&[&[prefix], x].concat(), Error::UnknownPointFormat);
        refuses(&[&[prefix], x, y].concat(), Error::UnknownPointFormat);
    }

    // 3 is the least x on the curve, so p + 3 would pass if it were reduced.
    let three = decompress(&big_endian::<29>(&((BigInt::from(2) << 224) + 3))).unwrap();
    for large in [p, big_endian(&(integer(&p) + 3)), [0xff; 28]] {
        refuses(&[&[2], &large[..]].concat(), Error::ElementOutOfRange);
        refuses(&[&[4], &large[..], &three[29..]].concat(), Error::ElementOutOfRange);
        refuses(&[&[4], x, &large].concat(), Error::ElementOutOfRange);
    }
    for twist in 0..3 {
        refuses(&big_endian::<29>(&((BigInt::from(3) << 224) + twist)), Error::NotOnCurve);
    }
    refuses(&big_endian::<57>(&(BigInt::from(4) << 448)), Error::NotOnCurve);
    for position in 1..57 {
        let mut changed = g;
        changed[position] ^= 1;
        refuses(&changed, Error::NotOnCurve);
    }
}

#[test]
fn bad_nistp224_inputs_are_refused() {
    let (good, order) = ([1; 28], "88888888888888888888888888879f2b694178c69c65b1cde4e4b2c5");
    assert_eq!(nistp224(&NISTP224_BASE, &array(order)), Err(Error::ZeroKey));
    assert_eq!(nistp224_56(&NISTP224_56_BASE, &array(order)), Err(Error::ZeroKey));

    let p = reversed(&array::<28>(P));
    assert_eq!(nistp224(&[0; 28], &good), Err(Error::NotOnCurve));
    assert_eq!(nistp224(p[..].try_into().unwrap(), &good), Err(Error::ElementOutOfRange));
    for start in [0, 28] {
        let mut point = NISTP224_56_BASE;
        point[start] ^= 1;
        assert_eq!(nistp224_56(&point, &good), Err(Error::NotOnCurve));
        point[start..][..28].copy_from_slice(&p);
        assert_eq!(nistp224_56(&point, &good), Err(Error::ElementOutOfRange));
    }
}

#[test]
fn generated_exponents_stay_below_the_order() {
    for first in 0..=255 {
        let exponent = nistp224_exponent(&[first; 28]);
        assert_eq!((exponent[0], &exponent[1..]), (first % 128 + 8, &[first; 27][..]));
    }
}

#[test]
fn private_keys() {
    let error = |bytes: &[u8]| ExchangeKey::from_bytes(bytes).unwrap_err();
    assert_eq!(error(&[0; 28]), Error::ZeroKey);
    assert_eq!(error(&array::<28>(N)), Error::ScalarOutOfRange);
    assert_eq!(error(&[0xff; 28]), Error::ScalarOutOfRange);
    for actual in [0, 27, 29, 32] {
        assert_eq!(error(&vec![1; actual]), Error::Length { expected: 28, actual });
    }

    let from_random = |value: &BigInt| ExchangeKey::from_random_bytes(&big_endian(value));
    for value in [1.into(), order() + 1, integer(&[0xff; 32]), integer(&[0x5a; 32])] {
        assert_eq!(from_random(&value).unwrap().to_bytes(), big_endian(&(value % order())));
    }
    for multiple in [0, 1, u32::MAX] {
        assert_eq!(from_random(&(multiple * order())).unwrap_err(), Error::ZeroKey);
    }
}

#[test]
#[cfg(feature = "getrandom")]
fn generated_keys_differ_and_agree() {
    let [a, b] = [(); 2].map(|_| ExchangeKey::generate().unwrap());
    assert_ne!(a.to_bytes(), b.to_bytes());
    assert_eq!(
        bytes(a.exchange(&b.public_key())).unwrap(),
        *b.exchange(&a.public_key()).unwrap().as_bytes()
    );
}

#[test]
fn secrets_are_redacted_and_comparable() {
    let key = key();
    let [one, other] = [array(G), key.public_key()].map(|peer| key.exchange(&peer).unwrap());
    assert_eq!(format!("{key:?} {one:?}"), "ExchangeKey(<redacted>) SharedSecret(<redacted>)");
    assert!(bool::from(one.ct_eq(&one.clone()) & !one.ct_eq(&other)));
}

#[test]
fn batches_match_single_calls() {
    let (key, mut rng) = (key(), rng());
    // About half of these x are on the curve.
    let mut peers: Vec<_> =
        (0..70).map(|_| [&[2][..], &random_bytes::<28>(&mut rng)].concat()).collect();
    peers.extend([vec![], vec![0], key.public_key().into()]);
    let expected: Vec<_> = peers.iter().map(|peer| bytes(key.exchange(peer))).collect();
    assert!(expected.iter().any(Result::is_ok) && expected.contains(&Err(Error::NotOnCurve)));
    assert_eq!(Vec::from_iter(batch::exchange(&key, &peers).map(bytes)), expected);
    #[cfg(feature = "rayon")]
    assert_eq!(Vec::from_iter(batch::par_exchange(&key, &peers).into_iter().map(bytes)), expected);
}
