//! The rows of aws-lc-rs, the Rust interface to AWS-LC.

use aws_lc_rs::agreement::{self, PrivateKey, UnparsedPublicKey, X25519};
use aws_lc_rs::signature::{ED25519, Ed25519KeyPair, KeyPair, ParsedPublicKey};
use workers::{Inputs, Rows, each};

fn array<const N: usize>(bytes: impl AsRef<[u8]>) -> [u8; N] {
    bytes.as_ref().try_into().unwrap()
}

fn main() {
    let mut rows = Rows::default();
    let Inputs { secrets, other_secrets, messages } = Inputs::default();

    let keygen = move |i: usize| Ed25519KeyPair::from_seed_unchecked(&secrets[i]).unwrap();
    let keys = each(keygen);
    let public = each(|i| ParsedPublicKey::new(&ED25519, keys[i].public_key()).unwrap());
    let sign = move |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    let verify = move |i: usize| public[i].verify_sig(&messages[i], signatures[i].as_ref());
    rows.single("ed25519 keygen".into(), keygen, |key| array::<32>(key.public_key()));
    rows.single("ed25519 sign".into(), sign, array::<64>);
    rows.single("ed25519 verify".into(), verify, Result::unwrap);

    let private = |secret: &[u8; 32]| PrivateKey::from_private_key(&X25519, secret).unwrap();
    let keygen = move |secret| array::<32>(private(secret).compute_public_key().unwrap());
    let keys = each(|i| private(&secrets[i]));
    let peers = each(|i| keygen(&other_secrets[i]));
    let exchange = move |key: usize, peer: usize| {
        let peer = UnparsedPublicKey::new(&X25519, &peers[peer]);
        agreement::agree(&keys[key], peer, (), |shared| Ok(array::<32>(shared)))
    };
    rows.single("x25519 keygen".into(), move |i| keygen(&secrets[i]), |key| key);
    rows.single("x25519 exchange".into(), move |i| exchange(i, i), Result::unwrap);
    // AWS-LC has no batches, so these rows time its single calls.
    rows.repeat("x25519 keygen", "x25519 batch keygen".into());
    rows.single("x25519 batch exchange".into(), move |i| exchange(0, i), Result::unwrap);
    rows.serve("default");
}
