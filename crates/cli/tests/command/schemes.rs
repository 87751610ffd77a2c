//! What differs among the schemes: their purposes and their modes.

use blake2::Digest;
use oddcurve::double_odd::{Do255e, Do255s, Group, HashName, Message, SigningKey};

use crate::support::Folder;

/// Long enough to take several reads.
fn long_message() -> Vec<u8> {
    let mut message = vec![0; 300_001];
    fastrand::Rng::with_seed(1).fill(&mut message);
    message
}

/// Signs `file` with `a.key`, and checks that this signature verifies for that file only.
fn sign_and_verify(folder: &Folder, mode: &str) -> Vec<u8> {
    folder.run(&format!("sign -k a.key {mode} file")).ok();
    folder.run("verify -k a.pub file").ok();
    folder.pipe(b"other", "verify -k a.pub -s file.sig -").rejected("does not match");
    folder.payload("file.sig")
}

fn do255_signs_under_object_identifiers<G: Group>() {
    let (folder, data) = (Folder::empty(), long_message());
    folder.write("file", &data);
    folder.run(&format!("keygen --scheme {} a", G::NAME)).ok();
    let key = SigningKey::<G>::from_bytes(&folder.payload("a.key")).unwrap();
    let sign = |message: Message<'_, _>| key.sign_message(message, &[]).to_bytes();
    assert_eq!(sign_and_verify(&folder, "--mode raw"), sign(Message::raw(&data)).as_ref());
    for (mode, arc, digest) in [
        ("", 8, sha3::Sha3_256::digest(&data).to_vec()),
        ("--mode sha256", 1, sha2::Sha256::digest(&data).to_vec()),
        ("--mode sha3-512", 10, sha3::Sha3_512::digest(&data).to_vec()),
    ] {
        let name = format!("2.16.840.1.101.3.4.2.{arc}");
        let expected = sign(Message::prehashed(HashName::custom(&name).unwrap(), &digest));
        assert_eq!(sign_and_verify(&folder, mode), expected.as_ref());
    }
}

#[test]
fn do255_signatures_are_the_standard_ones() {
    do255_signs_under_object_identifiers::<Do255e>();
    do255_signs_under_object_identifiers::<Do255s>();
}

#[test]
fn do255_peers_agree() {
    for scheme in ["do255e", "do255s"] {
        let folder = Folder::empty();
        folder.run(&format!("keygen --exchange --scheme {scheme} a")).ok();
        folder.run(&format!("keygen --exchange --scheme {scheme} b")).ok();
        let secret = folder.run("exchange -k a.key b.pub").ok();
        assert_eq!(folder.run("exchange -k b.key a.pub").ok(), secret);
        assert_ne!(folder.run("exchange -k a.key a.pub").ok(), secret);
    }
}

#[test]
fn ed25519_agrees_with_crrl() {
    let folder = Folder::empty();
    folder.run("keygen --scheme ed25519 a").ok();
    let key = crrl::ed25519::PrivateKey::decode(&folder.payload("a.key")).unwrap();
    assert_eq!(folder.payload("a.pub"), key.public_key.encode());
    for data in [Vec::new(), long_message()] {
        folder.write("file", &data);
        assert_eq!(sign_and_verify(&folder, ""), key.sign_raw(&data));
        let prehashed = key.sign_ph(&[], &sha2::Sha512::digest(&data));
        assert_eq!(sign_and_verify(&folder, "--mode Ed25519ph"), prehashed);
    }
    folder.write("file.sig", folder.text("file.sig").replace("ed25519ph", "raw"));
    folder.run("verify -k a.pub file").rejected("does not match");
}

#[test]
fn x25519_agrees_with_crrl() {
    let folder = Folder::empty();
    folder.run("keygen --scheme x25519 a").ok();
    folder.run("keygen --scheme x25519 --exchange b").ok();
    let [a, b] = ["a.key", "b.pub"].map(|name| folder.payload(name).try_into().unwrap());
    assert_eq!(folder.payload("a.pub"), crrl::x25519::x25519_base(&a));
    let expected = hex::encode(crrl::x25519::x25519(&b, &a)) + "\n";
    assert_eq!(folder.run("exchange -k a.key b.pub").ok(), expected);
    assert_eq!(folder.run("exchange -k b.key a.pub").ok(), expected);
}

#[test]
fn an_x25519_key_is_for_exchange_in_every_form() {
    let folder = Folder::with_samples();
    folder.run("keygen --import x25519.key copy").ok();
    assert_eq!(folder.read("copy.pub"), folder.read("x25519.pub"));
    folder.write("bare", folder.digits("x25519.key"));
    let printed = folder.run("pubkey --scheme x25519 --key-format hex bare").ok();
    assert_eq!(printed.trim(), folder.digits("x25519.pub"));
}

#[test]
fn a_public_key_of_small_order_is_refused() {
    let folder = Folder::with_samples();
    folder.write("zero", [0; 32]);
    let outcome = folder.run("exchange -k x25519.key --key-format raw zero");
    assert_eq!(outcome.trouble("small order"), "");
    folder
        .run("verify -k zero --key-format raw --scheme ed25519 message.bin")
        .trouble("small order");
}

#[test]
fn a_purpose_or_mode_that_the_scheme_lacks_is_named() {
    let folder = Folder::with_samples();
    folder.write("odd.sig", folder.text("do255e.sig").replace("sha3256", "blake2s"));
    folder.write("x.sig", folder.text("ed25519.sig").replace("ed25519", "x25519"));
    let before = folder.snapshot();
    let bare = "--key-format hex --scheme";
    for (arguments, message) in [
        ("keygen --scheme ed25519 --exchange new", "ed25519 has no key exchange"),
        ("exchange -k ed25519.key x25519.pub", "ed25519 has no key exchange"),
        ("sign -k x25519.key message.bin", "x25519 has no signatures"),
        ("verify -k x25519.pub message.bin", "x25519 has no signatures"),
        (&format!("verify -k public.hex {bare} x25519 message.bin"), "x25519 has no signatures"),
        ("verify -k ed25519.pub -s x.sig message.bin", "damaged: x25519 has no signatures"),
        ("keygen --scheme ristretto255 new", "no keys of its own"),
        (&format!("pubkey {bare} ristretto255 signature.hex"), "no keys of its own"),
        ("sign -k do255e.key --mode blake2s message.bin", "do255e has no mode blake2s"),
        ("sign -k ed25519.key --mode sha512 message.bin", "its modes are: raw, ed25519ph"),
        ("verify -k alice.pub --mode ed25519ph message.bin", "jq255e has no mode ed25519ph"),
        ("verify -k do255e.pub -s odd.sig message.bin", "damaged: do255e has no mode"),
    ] {
        folder.run(arguments).trouble(message);
    }
    assert_eq!(folder.snapshot(), before);
}
