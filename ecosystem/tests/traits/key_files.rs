//! PKCS#8 against the examples of RFC 8410, ed25519-dalek and the `p224` crate.

use oddcurve::{ed25519, p224::ExchangeKey, x25519};
use pkcs8::der::Encode;
use pkcs8::der::asn1::BitStringRef;
use pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, PrivateKeyInfoRef,
};

/// Section 10.3.
const PRIVATE: &str = "302e020100300506032b657004220420\
                       d4ee72dbf913584ad5b6d8f1f769f8ad3afe7c28cbf1d4fbe097a88f44755842";
/// Section 10.1.
const PUBLIC: &str = "302a300506032b6570032100\
                      19bf44096984cdfe8541bac167dc3b96c85086aa30b6b6cb0c5c38ad703166e1";

fn der(text: &str) -> Vec<u8> {
    hex::decode(text).unwrap()
}

fn version_2(version_1: &[u8], public: &[u8]) -> Vec<u8> {
    let mut info = PrivateKeyInfoRef::try_from(version_1).unwrap();
    info.public_key = Some(BitStringRef::from_bytes(public).unwrap());
    info.to_der().unwrap()
}

#[test]
fn ed25519_keys() {
    let key = ed25519::SigningKey::from_pkcs8_der(&der(PRIVATE)).unwrap();
    let public = ed25519::VerifyingKey::from_public_key_der(&der(PUBLIC)).unwrap();
    assert_eq!(key.verifying_key(), public);
    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), der(PRIVATE));
    assert_eq!(key.to_public_key_der().unwrap().as_bytes(), der(PUBLIC));
    assert_eq!(public.to_public_key_der().unwrap().as_bytes(), der(PUBLIC));

    let by_dalek = ed25519_dalek::SigningKey::from_bytes(&key.to_bytes()).to_pkcs8_der().unwrap();
    assert_eq!(by_dalek.as_bytes(), version_2(&der(PRIVATE), &public.to_bytes()));
    let read = ed25519::SigningKey::from_pkcs8_der(by_dalek.as_bytes()).unwrap();
    assert_eq!(read.to_bytes(), key.to_bytes());

    assert!(ed25519::SigningKey::from_pkcs8_der(&version_2(&der(PRIVATE), &[9; 32])).is_err());
    let small_order = [&der(PUBLIC)[..12], &[0; 32]].concat();
    assert!(ed25519::VerifyingKey::from_public_key_der(&small_order).is_err());
}

#[test]
fn x25519_keys_are_not_ed25519_keys() {
    let [private, public] = [PRIVATE, PUBLIC].map(|text| der(&text.replace("2b6570", "2b656e")));
    let key = x25519::ExchangeKey::from_pkcs8_der(&private).unwrap();
    assert_eq!(key.to_bytes(), private[16..]);
    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), private);
    let expected = [&public[..12], &key.public_key()].concat();
    assert_eq!(key.to_public_key_der().unwrap().as_bytes(), expected);

    assert!(x25519::ExchangeKey::from_pkcs8_der(&der(PRIVATE)).is_err());
    assert!(ed25519::SigningKey::from_pkcs8_der(&private).is_err());
    assert!(ed25519::VerifyingKey::from_public_key_der(&public).is_err());
}

#[test]
fn p224_keys() {
    use p224::pkcs8::{EncodePrivateKey as _, EncodePublicKey as _};

    let key = ExchangeKey::from_random_bytes(&[7; 32]).unwrap();
    let peer = p224::SecretKey::from_slice(&key.to_bytes()).unwrap();
    let file = peer.to_pkcs8_der().unwrap();
    let file = file.as_bytes();
    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), file);
    let public = peer.public_key().to_public_key_der().unwrap();
    assert_eq!(key.to_public_key_der().unwrap().as_bytes(), public.as_bytes());
    for good in [file, &version_2(file, &key.compressed_public_key())] {
        assert_eq!(ExchangeKey::from_pkcs8_der(good).unwrap().to_bytes(), key.to_bytes());
    }

    let text = hex::encode(file);
    let other_curve = text.replace("2b81040021", "2b81040020");
    let other_point = text.replace(&hex::encode(key.public_key()), &"04".repeat(57));
    for bad in [&other_curve, &other_point, PRIVATE] {
        assert!(ExchangeKey::from_pkcs8_der(&der(bad)).is_err());
    }

    // The scalar 5, in one byte.
    let short = der("301f020100301006072a8648ce3d020106052b8104002104083006020101040105");
    assert_eq!(ExchangeKey::from_pkcs8_der(&short).unwrap().to_bytes()[26..], [0, 5]);

    // The same in 29 bytes, of which only a zero may come first.
    let padded = |first: &str| {
        let header = "303b020100301006072a8648ce3d020106052b81040021";
        let file = der(&format!("{header}04243022020101041d{first}{:056x}", 5));
        ExchangeKey::from_pkcs8_der(&file).map(|key| key.to_bytes()[27])
    };
    assert_eq!(padded("00"), Ok(5));
    assert_eq!(padded("01"), Err(pkcs8::KeyError::TooLong.into()));

    // The same, naming a curve once more within the key.
    let naming = |curve: &str| {
        let header = "3028020100301006072a8648ce3d020106052b81040021";
        let file = der(&format!("{header}0411300f020101040105a0070605{curve}"));
        ExchangeKey::from_pkcs8_der(&file).map(|key| key.to_bytes()[27])
    };
    assert_eq!(naming("2b81040021"), Ok(5));
    assert_eq!(naming("2b81040020"), Err(pkcs8::Error::ParametersMalformed));
}
