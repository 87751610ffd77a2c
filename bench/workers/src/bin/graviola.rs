//! The rows of graviola, by Joe Birr-Pixton, which runs s2n-bignum's assembly.

use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};
use graviola::signing::eddsa::Ed25519SigningKey;
use workers::{Inputs, Rows, each};

fn main() {
    let mut rows = Rows::default();
    let Inputs { secrets, other_secrets, messages } = Inputs::default();

    let keygen = move |i: usize| Ed25519SigningKey::from_bytes(&secrets[i]).unwrap();
    let keys = each(keygen);
    let public = each(|i| keys[i].public_key());
    let sign = move |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    let verify = move |i: usize| public[i].verify(&signatures[i], &messages[i]);
    rows.single("ed25519 keygen".into(), move |i| keygen(i).public_key().as_bytes(), |key| key);
    rows.single("ed25519 sign".into(), sign, |signature| signature);
    rows.single("ed25519 verify".into(), verify, Result::unwrap);

    let keygen = |secret| StaticPrivateKey::from_array(secret).public_key().as_bytes();
    let keys = each(|i| StaticPrivateKey::from_array(&secrets[i]));
    let peers = each(|i| keygen(&other_secrets[i]));
    let exchange = move |key: usize, peer: usize| {
        keys[key].diffie_hellman(&PublicKey::from_array(&peers[peer])).unwrap().as_bytes()
    };
    rows.single("x25519 keygen".into(), move |i| keygen(&secrets[i]), |key| key);
    rows.single("x25519 exchange".into(), move |i| exchange(i, i), |shared| shared);
    // graviola has no batches, so these rows time its single calls.
    rows.repeat("x25519 keygen", "x25519 batch keygen".into());
    rows.single("x25519 batch exchange".into(), move |i| exchange(0, i), |shared| shared);
    rows.serve("default");
}
