//! The rows of crrl, by Thomas Pornin.

use std::array::from_fn;

use crrl::jq255e::{PrivateKey, Scalar};
use subjects::{SAMPLES, inputs, row, verification};

/// The hash name of a message that is not pre-hashed.
const RAW: &str = "";

fn main() {
    let (secrets, messages) = (inputs(0), inputs(1));
    let keys: [_; SAMPLES] =
        from_fn(|i| PrivateKey::from_scalar(&Scalar::decode_reduce(&secrets[i])));
    let signatures: [_; SAMPLES] = from_fn(|i| keys[i].sign(RAW, &messages[i]));
    let peer = keys[1].public_key.encode();

    row("jq255e sign", 1, || keys[0].sign(RAW, &messages[0]));
    verification("jq255e verify", |i| keys[i].public_key.verify(&signatures[i], RAW, &messages[i]));
    row("jq255e exchange", 1, || keys[0].ECDH(&peer).0);
}
