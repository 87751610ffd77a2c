//! Our rows.

use std::array::from_fn;

use oddcurve::jq255e::Message;
use oddcurve::{ed25519, jq255e, x25519};
use subjects::{BATCH, inputs, row, verification};

/// The results of a batch.
fn all<T>(mut results: impl Iterator<Item = T>) -> [T; BATCH] {
    from_fn(|_| results.next().unwrap())
}

fn jq255e() {
    use jq255e::{ExchangeKey, SigningKey, batch};

    let (secrets, messages) = (inputs(0), inputs(1));
    let raw = messages.each_ref().map(|message| Message::raw(message));
    let keys = all(batch::signing_keys(&secrets).map(Result::unwrap));
    let public = keys.each_ref().map(SigningKey::verifying_key);
    let signatures: [_; BATCH] = from_fn(|i| keys[i].sign_message(raw[i], &[]));
    let peers = public.each_ref().map(|key| key.to_bytes());
    let key = ExchangeKey::from_random_bytes(&secrets[0]).unwrap();

    row("jq255e sign", 1, || keys[0].sign_message(raw[0], &[]).to_bytes());
    verification("jq255e verify", |i| public[i].verify_message(raw[i], &signatures[i]).is_ok());
    row("jq255e exchange", 1, || *key.exchange(&peers[1]).unwrap().as_bytes());

    row("jq255e batch sign", BATCH, || all(batch::sign(&keys[0], raw).map(|s| s.to_bytes())));
    row("jq255e batch verify", BATCH, || {
        let claims = (0..BATCH).map(|i| (&public[i], raw[i], &signatures[i]));
        batch::verify(claims).for_each(Result::unwrap);
    });
    row("jq255e batch exchange", BATCH, || {
        all(batch::exchange(&key, &peers).map(|shared| *shared.unwrap().as_bytes()))
    });
}

fn ed25519() {
    use ed25519::{SigningKey, batch};

    let (secrets, messages) = (inputs(0), inputs(1));
    let keys = secrets.map(|secret| SigningKey::from_random_bytes(&secret).unwrap());
    let public = keys.each_ref().map(SigningKey::verifying_key);
    let signatures: [_; BATCH] = from_fn(|i| keys[i].sign(&messages[i]));

    row("ed25519 sign", 1, || keys[0].sign(&messages[0]).to_bytes());
    verification("ed25519 verify", |i| public[i].verify(&messages[i], &signatures[i]).is_ok());
    row("ed25519 batch verify", BATCH, || {
        let claims = (0..BATCH).map(|i| (&public[i], messages[i].as_slice(), &signatures[i]));
        batch::verify(claims).for_each(Result::unwrap);
    });
}

fn x25519() {
    let (key, peers) = (x25519::ExchangeKey::from_random_bytes(&inputs(0)[0]).unwrap(), inputs(2));
    row("x25519 exchange", 1, || *key.exchange(&peers[0]).unwrap().as_bytes());
    row("x25519 batch exchange", BATCH, || {
        all(x25519::batch::exchange(&key, &peers).map(|shared| *shared.unwrap().as_bytes()))
    });
}

fn main() {
    jq255e();
    ed25519();
    x25519();
}
