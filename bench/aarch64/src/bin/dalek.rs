//! The rows of curve25519-dalek and ed25519-dalek.

use std::array::from_fn;

use curve25519_dalek::MontgomeryPoint;
use ed25519_dalek::{Signer, SigningKey, Verifier, verify_batch};
use subjects::{BATCH, inputs, row, verification};

fn main() {
    let (secrets, messages, peer) = (inputs(0), inputs(1), inputs(2)[0]);
    let keys = secrets.each_ref().map(SigningKey::from_bytes);
    let public = keys.each_ref().map(SigningKey::verifying_key);
    let signatures: [_; BATCH] = from_fn(|i| keys[i].sign(&messages[i]));
    let messages = messages.each_ref().map(|message| message.as_slice());

    row("ed25519 sign", 1, || keys[0].sign(messages[0]).to_bytes());
    verification("ed25519 verify", |i| public[i].verify(messages[i], &signatures[i]).is_ok());
    // It gives one verdict for the whole batch, where we give one for each item.
    row("ed25519 batch verify", BATCH, || verify_batch(&messages, &signatures, &public).unwrap());
    row("x25519 exchange", 1, || MontgomeryPoint(peer).mul_clamped(secrets[0]).to_bytes());
}
