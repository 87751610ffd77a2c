//! P-224: the nistp224 filter, and exchange over SEC 1 points.

use oddcurve::p224::{self, ExchangeKey, NISTP224_56_BASE, NISTP224_BASE};

use crate::support::{Folder, Outcome};

fn filter(options: &str, exponent: &[u8], point: &[u8]) -> Outcome {
    Folder::empty().pipe(&[exponent, point].concat(), &format!("nistp224 {options}"))
}

fn product(options: &str, exponent: &[u8], point: &[u8]) -> Vec<u8> {
    let outcome = filter(options, exponent, point);
    outcome.ok();
    outcome.0.stdout
}

#[test]
fn the_filter_multiplies_and_two_parties_agree() {
    let (a, b) = ([0x2A; 28], [0xFF; 28]);
    assert_eq!(product("", &a, &[b'\n'; 28]), p224::nistp224(&NISTP224_BASE, &a).unwrap());
    assert_eq!(
        product("--uncompressed", &a, &NISTP224_56_BASE),
        p224::nistp224_56(&NISTP224_56_BASE, &a).unwrap()
    );
    for (options, base) in [("", &NISTP224_BASE[..]), ("--uncompressed", &NISTP224_56_BASE)] {
        let [public_a, public_b] = [a, b].map(|secret| product(options, &secret, base));
        assert_eq!(product(options, &a, &public_b), product(options, &b, &public_a));
        assert_eq!(product(options, &a, &[base, b"later bytes"].concat()), public_a);
    }
}

#[test]
fn the_filter_has_the_originals_exit_statuses() {
    let order = hex::decode("88888888888888888888888888879f2b694178c69c65b1cde4e4b2c5").unwrap();
    let mut off_curve = NISTP224_56_BASE;
    off_curve[28] ^= 1;
    for (options, exponent, point, status) in [
        ("", &order[..], &NISTP224_BASE[..], 100),
        ("", &[1; 28], &[0xFF; 28], 100),
        ("--uncompressed", &order, &NISTP224_56_BASE, 100),
        ("--uncompressed", &[1; 28], &off_curve, 100),
        ("", &[], &[], 111),
        ("", &[1; 28], &NISTP224_BASE[..27], 111),
        ("--uncompressed", &[1; 28], &NISTP224_56_BASE[..55], 111),
    ] {
        let message = if status == 100 { "invalid point or exponent" } else { "ends early" };
        assert_eq!(filter(options, exponent, point).exits(status, message), "");
    }
}

#[test]
fn either_form_of_a_peer_gives_one_secret() {
    let folder = Folder::with_samples();
    folder.run("keygen --scheme p224 a").ok();
    folder.run("keygen --scheme p224 --compressed b").ok();
    let [a, b] = ["a.key", "b.key"].map(|n| ExchangeKey::from_bytes(&folder.payload(n)).unwrap());
    assert_eq!(folder.payload("a.pub"), a.public_key());
    assert_eq!(folder.payload("b.pub"), b.compressed_public_key());

    let secret = hex::encode(a.exchange(&b.public_key()).unwrap().as_bytes()) + "\n";
    assert_eq!(folder.run("exchange -k a.key b.pub").ok(), secret);
    assert_eq!(folder.run("exchange -k b.key a.pub").ok(), secret);
    let bare = "exchange -k a.key --key-format raw --bare-public -";
    assert_eq!(folder.pipe(&b.public_key(), bare).ok(), secret);

    let mut off_curve = b.public_key();
    off_curve[56] ^= 1;
    let mut hybrid = b.public_key();
    hybrid[0] = 6 + (hybrid[56] & 1);
    for peer in [&off_curve[..], &hybrid, &[0], &b.public_key()[1..29]] {
        assert_eq!(folder.pipe(peer, bare).trouble("not a valid p224 public"), "");
    }
}

#[test]
fn pubkey_converts_between_the_forms() {
    let folder = Folder::with_samples();
    for (arguments, sample) in [
        ("--compressed p224.key", "p224-compressed.pub"),
        ("--compressed p224.pub", "p224-compressed.pub"),
        ("p224-compressed.pub", "p224-compressed.pub"),
        ("--uncompressed p224-compressed.pub", "p224.pub"),
    ] {
        assert_eq!(folder.run(&format!("pubkey {arguments}")).ok(), folder.text(sample));
    }
    folder.run("pubkey --compressed alice.key").trouble("have one form");
    folder.run("keygen --compressed new").trouble("have one form");
    assert!(!folder.path("new.key").exists());

    for name in ["p224.key", "p224.pub", "p224-compressed.pub"] {
        folder.write("bare", folder.digits(name));
        folder.run("sign -k alice.key -o bare message.bin").trouble("looks like a key");
    }
}
