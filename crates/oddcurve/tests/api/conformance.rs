//! The designer's test vectors for the double-odd groups, and our known answers in the same format.

use oddcurve::Error;
use oddcurve::double_odd::{Element, ExchangeKey, Scalar, Signature, SigningKey, VerifyingKey};
use serde_json::Value;
use shake::Shake256;
use shake::digest::ExtendableOutput;

use crate::support::{TestGroup, message};
use crate::vectors::vectors;

macro_rules! test_group {
    ($name:ident, $group:ident) => {
        mod $name {
            use oddcurve::double_odd::$group;

            #[test]
            fn known_answers() {
                let text = include_str!(concat!("../answers/", stringify!($name), ".json"));
                super::check_file::<$group>(serde_json::from_str(text).unwrap());
            }

            #[test]
            #[ignore = "needs ODDCURVE_VECTORS"]
            fn every_vector() {
                super::check_file::<$group>(super::vectors(concat!(stringify!($name), ".json")));
            }
        }
    };
}
test_group!(jq255e, Jq255e);
test_group!(jq255s, Jq255s);
#[cfg(feature = "do255")]
test_group!(do255e, Do255e);
#[cfg(feature = "do255")]
test_group!(do255s, Do255s);

fn check_file<G: TestGroup>(mut file: Value) {
    let file = file.as_object_mut().unwrap();
    assert_eq!(file["group"], G::NAME);

    let mut check = |name: &str, test: fn(Vector)| {
        let vectors = match file.remove(name) {
            Some(Value::Array(vectors)) => vectors,
            Some(vector @ Value::Object(_)) => vec![vector],
            _ => Vec::new(),
        };
        assert!(!vectors.is_empty(), "there are no {name} vectors");
        for (i, vector) in vectors.into_iter().enumerate() {
            // Shown after a failure, when the last line names the culprit.
            println!("{name}[{i}]");
            test(Vector(vector));
        }
    };
    check("decode", decode::<G>);
    check("map", map::<G>);
    check("add", add::<G>);
    check("mul", mul::<G>);
    check("mul_chain", mul_chain::<G>);
    check("keygen", keygen::<G>);
    check("hash_to_group", hash_to_group::<G>);
    check("ecdh", ecdh::<G>);
    check("sign", sign::<G>);
    file.remove("source");
    assert_eq!(Vec::from_iter(file.keys()), ["group"], "an array has no test");
}

struct Vector(Value);

impl Vector {
    fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_else(|| panic!("no field {field}"))
    }

    fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(self.text(field)).unwrap()
    }

    fn array(&self, field: &str) -> [u8; 32] {
        self.bytes(field).try_into().unwrap()
    }

    fn element<G: TestGroup>(&self, field: &str) -> Element<G> {
        Element::from_bytes(&self.bytes(field)).unwrap()
    }

    #[track_caller]
    fn expect(&self, field: &str, bytes: impl AsRef<[u8]>) {
        assert_eq!(hex::encode(bytes), self.text(field), "{field}");
    }
}

fn decode<G: TestGroup>(v: Vector) {
    let expected = match v.text("reason") {
        "ok" => Ok(v.array("bytes")),
        "out_of_range" => Err(Error::ElementOutOfRange),
        "not_on_curve" => Err(Error::NotOnCurve),
        other => panic!("unknown reason {other}"),
    };
    assert_eq!(v.0["valid"], expected.is_ok());
    assert_eq!(Element::<G>::from_bytes(&v.bytes("bytes")).map(|p| p.to_bytes()), expected);
}

fn map<G: TestGroup>(v: Vector) {
    v.expect("element", Element::<G>::map(&v.array("input")).to_bytes());
}

fn add<G: TestGroup>(v: Vector) {
    let (p, q) = (v.element::<G>("p"), v.element::<G>("q"));
    v.expect("p_plus_q", (p + q).to_bytes());
    v.expect("two_p", p.double().to_bytes());
    v.expect("two_p", (p + p).to_bytes());
    v.expect("two_p_plus_q", (p.double() + q).to_bytes());
    v.expect("two_p_plus_two_q", (p.double() + q.double()).to_bytes());
    v.expect("two_p_plus_two_q", (p + q).double().to_bytes());
}

fn mul<G: TestGroup>(v: Vector) {
    let (p, k) = (v.element::<G>("element"), Scalar::from_bytes_reduced(&v.array("scalar")));
    v.expect("product", (p * k).to_bytes());
    v.expect("product", p.mul_add_base_vartime(&k, &Scalar::ZERO).to_bytes());
}

fn mul_chain<G: TestGroup>(v: Vector) {
    let mut p = v.element::<G>("start");
    for _ in 0..v.0["steps"].as_u64().unwrap() {
        p *= Scalar::from_bytes_reduced(&p.to_bytes());
    }
    v.expect("end", p.to_bytes());
}

fn keygen<G: TestGroup>(v: Vector) {
    let mut random = [0; 32];
    Shake256::digest_xof(v.bytes("shake256_seed"), &mut random);
    let key = SigningKey::<G>::from_random_bytes(&random).unwrap();
    v.expect("private_key", key.to_bytes());
    v.expect("public_key", key.verifying_key().to_bytes());
    let key = ExchangeKey::<G>::from_random_bytes(&random).unwrap();
    v.expect("private_key", key.to_bytes());
    v.expect("public_key", key.public_key());
}

fn hash_to_group<G: TestGroup>(v: Vector) {
    let element = Element::<G>::hash(message(v.text("hash_name"), &v.bytes("data")));
    v.expect("element", element.to_bytes());
}

fn ecdh<G: TestGroup>(v: Vector) {
    let key = ExchangeKey::<G>::from_bytes(&v.bytes("private_key")).unwrap();
    let (shared, ok) = key.exchange_or_unguessable(&v.bytes("peer"));
    v.expect("key", shared.as_bytes());
    assert_eq!(v.0["ok"], bool::from(ok));
    let strict = key.exchange(&v.bytes("peer")).ok().map(|shared| *shared.as_bytes());
    assert_eq!(strict, bool::from(ok).then(|| v.array("key")));
    let by_ladder = key.exchange_by_ladder(&v.bytes("peer")).ok().map(|shared| *shared.as_bytes());
    assert_eq!(by_ladder, strict);
}

fn sign<G: TestGroup>(v: Vector) {
    let data = v.bytes("data");
    let message = message(v.text("hash_name"), &data);
    let key = SigningKey::<G>::from_bytes(&v.bytes("private_key")).unwrap();
    v.expect("public_key", key.verifying_key().to_bytes());
    v.expect("signature", key.sign_message(message, &v.bytes("seed")).to_bytes());

    let public = VerifyingKey::<G>::from_bytes(&v.bytes("public_key")).unwrap();
    let signature = Signature::from_bytes(&v.bytes("signature")).unwrap();
    assert_eq!(public.verify_message(message, &signature), Ok(()));
}
