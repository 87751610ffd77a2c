//! How public values compare, hash and print.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, RandomState};

use oddcurve::Error;
use oddcurve::double_odd::{Element, Group, HashName, Message, Scalar, SigningKey, batch};

test_each_suite!(double_odd);

/// The two values differ, and `bytes` encodes the first.
#[track_caller]
fn assert_by_encoding<T: Eq + Hash + Debug + Copy>(name: &str, [a, b]: [T; 2], bytes: &[u8]) {
    let (state, copy) = (RandomState::new(), a);
    assert!(a == copy && a != b);
    assert_eq!(state.hash_one(a), state.hash_one(copy));
    assert_ne!(state.hash_one(a), state.hash_one(b));
    assert_eq!(format!("{a:?}"), format!("{name}({})", hex::encode(bytes)));
}

/// Checks the values of a scheme whose keys have no identity.
macro_rules! assert_values {
    ($key:ty) => {
        let keys = [1, 2].map(|byte| <$key>::from_bytes(&[byte; 32]).unwrap());
        let (public, signature) = (keys[0].verifying_key(), keys[0].sign(b"data"));
        assert_by_encoding("VerifyingKey", [public, keys[1].verifying_key()], &public.to_bytes());
        let signatures = [signature, keys[0].sign(b"date")];
        assert_by_encoding("Signature", signatures, signature.to_bytes().as_ref());
        assert_eq!(AsRef::<[u8]>::as_ref(&public), public.to_bytes());
        assert_eq!(public.as_ref().try_into(), Ok(public));
        assert_eq!(AsRef::<[u8]>::as_ref(&signature.to_bytes()).try_into(), Ok(signature));
        assert_eq!(<$key>::try_from(&[1; 32][..]).unwrap().verifying_key(), public);
        assert_eq!(
            <$key>::try_from(&[1][..]).err(),
            Some(Error::Length { expected: 32, actual: 1 })
        );
        let verifier = public.verifier(&signature);
        assert_eq!(format!("{verifier:?}"), format!("Verifier {{ key: {public:?}, .. }}"));
        #[cfg(feature = "alloc")]
        assert_eq!(format!("{:?}", public.prepare()), format!("PreparedKey({public:?})"));
        #[cfg(feature = "alloc")]
        for size in [oddcurve::Table::Small, oddcurve::Table::Medium] {
            assert_eq!(public.prepare_with(size).table(), size);
        }
    };
}

fn double_odd<G: Group>() {
    assert_values!(SigningKey<G>);
    // The last two are the same element in other coordinates.
    let (g, two) = (Element::<G>::GENERATOR, Scalar::<G>::from(2u64));
    assert_eq!(HashSet::from([g, g.double(), g * two]).len(), 2);
    assert_eq!(HashSet::from([Scalar::ONE, two, Scalar::ONE + Scalar::ONE]).len(), 2);
    let state = RandomState::new();
    assert_ne!(state.hash_one(g), state.hash_one(g.double()));
    assert_ne!(state.hash_one(two), state.hash_one(two + two));
    assert_eq!(g.to_bytes()[..].try_into(), Ok(g));
    assert_eq!(Scalar::<G>::try_from(&[0xff; 32][..]), Err(Error::ScalarOutOfRange));
    assert_eq!(format!("{:?}", Element::<G>::default()), format!("Element({})", "00".repeat(32)));
    assert_eq!(format!("{:?}", Message::<G::Suite>::raw(b"data")), "Message { mode: Raw, .. }");
    let [a, b] = ["1.2", "1.3"].map(|name| HashName::<G::Suite>::custom(name).unwrap());
    assert!(a == HashName::custom("1.2").unwrap() && a != b);
    assert_eq!(format!("{a:?}"), r#"HashName("1.2")"#);
    assert_eq!([a, HashName::SHA512_256].map(|name| name.label()), ["1.2", "sha512-256"]);
}

#[cfg(feature = "ed25519")]
#[test]
fn ed25519() {
    assert_values!(oddcurve::ed25519::SigningKey);
}

#[cfg(feature = "x25519")]
#[test]
fn x25519() {
    let key = oddcurve::x25519::ExchangeKey::try_from(&[1; 32][..]).unwrap();
    assert_eq!(key.as_ref(), [1; 32]);
    let secret = key.exchange(&key.public_key()).unwrap();
    assert_eq!(secret.as_ref(), secret.as_bytes());
}

#[cfg(feature = "ibs")]
#[test]
fn ibs() {
    let masters =
        [1, 2].map(|byte| oddcurve::jq255e::ibs::MasterKey::from_bytes(&[byte; 32]).unwrap());
    let (public, user) = (masters[0].public_key(), masters[0].extract("alice"));
    assert_by_encoding("MasterPublicKey", [public, masters[1].public_key()], &public.to_bytes());
    let signature = user.sign(b"data");
    assert_by_encoding("Signature", [signature, user.sign(b"date")], &signature.to_bytes());
    assert_eq!(format!("{:?}", public.verifier("alice", &signature)), "Verifier { .. }");
    #[cfg(feature = "alloc")]
    assert_eq!(format!("{:?}", public.prepare()), format!("PreparedKey({public:?})"));
    #[cfg(feature = "alloc")]
    assert_eq!(
        format!("{:?}", public.prepare_device("alice", &signature)),
        format!(r#"PreparedDevice({public:?}, "alice")"#)
    );
}

#[test]
fn errors_have_a_message_each() {
    let length = Error::Length { expected: 32, actual: 5 };
    assert_eq!(length.to_string(), "expected 32 bytes, found 5");
    let errors = [
        Error::ElementOutOfRange,
        Error::NotOnCurve,
        Error::Identity,
        Error::SmallOrder,
        Error::ScalarOutOfRange,
        Error::ZeroKey,
        Error::BadSignature,
        Error::KeyMismatch,
        Error::InvalidHashName,
        Error::InvalidContext,
        Error::NoRandomness,
        Error::UnknownPointFormat,
        Error::MixedOrder,
        Error::EmptyDomain,
    ];
    assert_eq!(BTreeSet::from_iter(errors.map(|error| error.to_string())).len(), errors.len());

    let key = oddcurve::jq255e::SigningKey::from_bytes(&[1; 32]).unwrap();
    let (public, signature) = (key.verifying_key(), key.sign(b"data"));
    let items = [b"data", b"date"].map(|data| (&public, Message::new(data), &signature));
    let failure = batch::verify_all(items).unwrap_err();
    assert_eq!(failure.to_string(), format!("item 1: {}", Error::BadSignature));
    assert_eq!(Error::from(failure), Error::BadSignature);
}
