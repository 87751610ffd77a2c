//! PEM files. OpenSSL wrote the samples, but for the one in PKCS#8 version 2.

use base64ct::{Base64, Encoding};

use crate::support::Folder;

fn der(folder: &Folder, name: &str) -> Vec<u8> {
    let text = folder.text(name);
    Base64::decode_vec(&text.lines().filter(|line| !line.starts_with('-')).collect::<String>())
        .unwrap()
}

fn pem(label: &str, der: &[u8]) -> String {
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", Base64::encode_string(der))
}

#[test]
fn keys_are_read_and_written_as_openssl_does() {
    let folder = Folder::with_samples();
    for scheme in ["ed25519", "x25519", "p224"] {
        let [key, public, key_pem, public_pem] =
            [".key", ".pub", ".pem", ".pub.pem"].map(|ending| format!("{scheme}{ending}"));
        folder.run(&format!("keygen --force --import {key_pem} text")).ok();
        assert_eq!(folder.read("text.key"), folder.read(&key));
        assert_eq!(folder.run(&format!("pubkey {public_pem}")).ok(), folder.text(&public));

        folder.run(&format!("keygen --force --import {key} --output-format pem out")).ok();
        assert_eq!(folder.text("out.key"), folder.text(&key_pem));
        assert_eq!(folder.text("out.pub"), folder.text(&public_pem));
        assert_eq!(
            folder.run(&format!("pubkey --key-format pem {key}")).ok(),
            folder.text("out.pub")
        );
    }
    assert_eq!(folder.run("pubkey ed25519-v2.pem").ok(), folder.text("ed25519.pub"));
    assert_eq!(folder.run("pubkey p224-sec1.pem").ok(), folder.text("p224.pub"));
}

#[test]
fn each_command_takes_pem_keys() {
    let folder = Folder::with_samples();
    assert_eq!(folder.run("sign -k ed25519.pem -o - message.bin").ok(), folder.text("ed25519.sig"));
    let public = folder.text("ed25519.pub.pem");
    folder.run_with("verify -s ed25519.sig message.bin --key-text", &public).ok();
    folder.run("keygen --scheme p224 --key-format pem --compressed new").ok();
    assert_eq!(
        folder.run("exchange -k new.key p224.pub.pem").ok(),
        folder.run("exchange -k p224.pem new.pub").ok()
    );
}

#[test]
fn wrapping_and_neighbours_do_not_matter() {
    let folder = Folder::with_samples();
    let clean = folder.text("p224.pem");
    for untidy in [
        pem("PRIVATE KEY", &der(&folder, "p224.pem")),
        clean.replace('\n', " "),
        clean.replace('\n', "\n\n    "),
        format!("Key of pump-1\n{}{clean}ASN1 OID: secp224r1\n", pem("CERTIFICATE", b"other")),
    ] {
        assert_eq!(folder.pipe(untidy.as_bytes(), "pubkey -").ok(), folder.text("p224.pub"));
    }
}

#[test]
fn a_scalar_may_lack_its_leading_zeros() {
    let folder = Folder::empty();
    let short = hex::decode("300f020101040107a00706052b81040021").unwrap();
    folder.pipe(pem("EC PRIVATE KEY", &short).as_bytes(), "keygen --import - new").ok();
    assert_eq!(folder.digits("new.key"), format!("{:056}", 7));
}

#[test]
fn an_unfit_file_is_named() {
    let folder = Folder::with_samples();
    let clean = folder.text("ed25519.pem");
    let secret = clean.lines().nth(1).unwrap();
    let changed = |name, from_end: usize| {
        let mut der = der(&folder, name);
        *der.iter_mut().nth_back(from_end).unwrap() ^= 1;
        pem("PRIVATE KEY", &der)
    };
    for (contents, message) in [
        (changed("ed25519-v2.pem", 0), "does not belong"),
        (changed("p224.pem", 0), "does not belong"),
        // The algorithm becomes Ed448.
        (changed("ed25519.pem", 36), "another algorithm"),
        (pem("PRIVATE KEY", &der(&folder, "ed25519.pem")[..45]), "damaged"),
        (clean[..80].to_owned(), "END line is missing"),
        (clean.repeat(2), "several keys"),
        (clean.replace("PRIVATE", "OPENSSH PRIVATE"), "OpenSSH"),
        (clean.replace("PRIVATE KEY", "CERTIFICATE"), "it is a certificate"),
        (clean.replace("PRIVATE KEY", "X509 CRL"), "none of its PEM blocks"),
    ] {
        folder.pipe(contents.as_bytes(), "pubkey -").hides(secret).trouble(message);
    }
    let before = folder.snapshot();
    for (arguments, message) in [
        ("keygen --key-format pem new", "no standard gives jq255e keys a PEM form"),
        ("keygen --scheme x25519 --key-format pem --comment x new", "no room"),
        ("sign -k ed25519.pub.pem message.bin", "wrong purpose"),
        ("verify -k ed25519.pem message.bin", "wrong purpose"),
        ("exchange -k p224.pem x25519.pub.pem", "wrong scheme"),
        ("sign -k ed25519.pem --signature-format pem message.bin", "invalid value"),
    ] {
        folder.run(arguments).trouble(message);
    }
    let outcome = folder.run_with("verify message.bin --key-text", &clean);
    outcome.hides(secret).trouble("holds a private key");
    assert_eq!(folder.snapshot(), before);
}
