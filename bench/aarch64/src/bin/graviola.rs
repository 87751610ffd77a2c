//! The rows of graviola, by Joe Birr-Pixton, which runs s2n-bignum's assembly.

use std::array::from_fn;

use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};
use graviola::signing::eddsa::Ed25519SigningKey;
use subjects::{SAMPLES, inputs, row, verification};

fn main() {
    let (secrets, messages) = (inputs(0), inputs(1));
    let keys: [_; SAMPLES] = from_fn(|i| Ed25519SigningKey::from_bytes(&secrets[i]).unwrap());
    let public = keys.each_ref().map(Ed25519SigningKey::public_key);
    let signatures: [_; SAMPLES] = from_fn(|i| keys[i].sign(&messages[i]));

    row("ed25519 sign", 1, || keys[0].sign(&messages[0]));
    verification("ed25519 verify", |i| public[i].verify(&signatures[i], &messages[i]).is_ok());

    let (key, peer) = (StaticPrivateKey::from_array(&secrets[0]), inputs(2)[0]);
    let exchange = || key.diffie_hellman(&PublicKey::from_array(&peer)).unwrap().as_bytes();
    row("x25519 exchange", 1, exchange);
}
