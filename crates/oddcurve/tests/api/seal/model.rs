//! The jq255 suites against their documented bytes, written out on crrl's key exchange.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use hkdf::Hkdf;
use oddcurve::seal::Options;
use oddcurve::{jq255e, jq255s};
use sha2::Sha256;

use super::{TestKey, opened, sealed};

fn extract(suite: &[u8], salt: &[u8], label: &str, ikm: &[u8]) -> Vec<u8> {
    let ikm = [b"HPKE-v1", suite, label.as_bytes(), ikm].concat();
    Hkdf::<Sha256>::extract(Some(salt), &ikm).0.to_vec()
}

fn expand<const N: usize>(suite: &[u8], prk: &[u8], label: &str, info: &[u8]) -> [u8; N] {
    let (info, mut output) =
        ([&[0, N as u8], &b"HPKE-v1"[..], suite, label.as_bytes(), info].concat(), [0; N]);
    Hkdf::<Sha256>::from_prk(prk).unwrap().expand(&info, &mut output).unwrap();
    output
}

/// "text", with the `info` "i" and the `aad` "a".
fn message(kem_id: &[u8], mode: u8, dh: &[u8], kem_context: &[u8]) -> Vec<u8> {
    let (kem, suite) = ([b"KEM", kem_id].concat(), [b"HPKE", kem_id, &[0, 1, 0, 3]].concat());
    let shared: [u8; 32] =
        expand(&kem, &extract(&kem, b"", "eae_prk", dh), "shared_secret", kem_context);
    let hash = |label, ikm| extract(&suite, b"", label, ikm);
    let context = [vec![mode], hash("psk_id_hash", b""), hash("info_hash", b"i")].concat();
    let secret = extract(&suite, &shared, "secret", b"");
    let cipher = ChaCha20Poly1305::new(&expand::<32>(&suite, &secret, "key", &context).into());
    let nonce = expand::<12>(&suite, &secret, "base_nonce", &context).into();
    let frame = cipher.encrypt(&nonce, Payload { msg: b"text", aad: b"a" }).unwrap();
    [&kem_context[..32], &frame].concat()
}

/// `stored` is a message in the authenticated mode, as a release wrote it.
macro_rules! model {
    ($test:ident, $group:ident, $kem_id:expr, $stored:literal) => {
        #[test]
        fn $test() {
            let [key, sender, ephemeral] = [1, 2, 9].map($group::ExchangeKey::new);
            let dh = |own: &$group::ExchangeKey| {
                let own = crrl::$group::PrivateKey::decode(&own.to_bytes()).unwrap();
                own.ECDH(&key.public_key()).0
            };
            let dh = [dh(&ephemeral), dh(&sender)].concat();
            let keys = [&ephemeral, &key, &sender].map(|key| key.public_key()).concat();

            let base = Options { info: b"i", aad: b"a", sender: None };
            assert_eq!(
                sealed(9, &key, b"text", base),
                message(&$kem_id, 0, &dh[..32], &keys[..64])
            );
            let auth = sealed(9, &key, b"text", Options { sender: Some(&sender), ..base });
            assert_eq!(auth, message(&$kem_id, 2, &dh, &keys));

            assert_eq!(hex::encode(&auth), $stored);
            let options = Options { info: b"i", aad: b"a", sender: Some(&keys[64..]) };
            assert_eq!(opened(&key, &auth, options).unwrap(), b"text");
        }
    };
}

model!(
    jq255e_has_its_documented_bytes,
    jq255e,
    [0x6a, 0x65],
    "aac9b69026d61aa861ed178491f72347f15c57e113a51e839f82197f5e5710437d3bfb1afe457ccd7395ed4bd73a6b25849b7678"
);
model!(
    jq255s_has_its_documented_bytes,
    jq255s,
    [0x6a, 0x73],
    "0af1b4a1282d4eeaa1a47a8b6db4a505602412bdac074adddacee00e287dd27e18bd3d53b27fa077d85b2ccad660d472911cd750"
);
