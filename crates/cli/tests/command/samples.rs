//! The stored samples pin each file format: they must stay readable, and be written the same.

use blake2::{Blake2s256, Digest};

use crate::support::Folder;

#[test]
fn keys_are_read_and_written_as_stored() {
    let folder = Folder::with_samples();
    for (name, options) in [
        ("alice", "--scheme jq255e"),
        ("bob", "--scheme jq255s"),
        ("carol", "--scheme jq255e --exchange"),
        ("dave", "--scheme jq255e --exchange"),
        ("do255e", "--scheme do255e"),
        ("do255s", "--scheme do255s"),
        ("ed25519", "--scheme ed25519"),
        ("x25519", "--scheme x25519"),
        ("p224", "--scheme p224"),
    ] {
        let public = folder.text(&format!("{name}.pub"));
        assert_eq!(folder.run(&format!("pubkey {name}.key")).ok(), public);

        folder.write("bare", folder.payload(&format!("{name}.key")));
        let comment = if name == "alice" { "Alice's release key" } else { "" };
        let import =
            format!("keygen {options} --force --bare-private --import bare copy --comment");
        folder.run_with(&import, comment).ok();
        assert_eq!(folder.read("copy.key"), folder.read(&format!("{name}.key")));
        assert_eq!(folder.text("copy.pub"), public);
    }
}

#[test]
fn signatures_are_read_and_written_as_stored() {
    let folder = Folder::with_samples();
    for (signer, sample, options) in [
        ("alice", "message.bin.sig", ""),
        ("bob", "bob-raw.sig", "--mode raw"),
        ("do255e", "do255e.sig", ""),
        ("do255s", "do255s.sig", ""),
        ("ed25519", "ed25519.sig", ""),
        ("ed25519", "ed25519ph.sig", "--mode ed25519ph"),
        ("alice", "signature.hex", "--signature-format hex"),
        ("alice", "signature.base64", "--signature-format base64"),
        ("alice", "signature.bin", "--signature-format raw"),
    ] {
        folder.run(&format!("verify -k {signer}.pub -s {sample} {options} message.bin")).ok();
        folder.run(&format!("sign -k {signer}.key -o new --force {options} message.bin")).ok();
        assert_eq!(folder.read("new"), folder.read(sample));
    }
}

#[test]
fn identity_based_files_are_read_and_written_as_stored() {
    let folder = Folder::with_samples();
    for (scheme, tail) in [("jq255e", ""), ("jq255s", "-jq255s"), ("ristretto255", "-ristretto255")]
    {
        folder.write("bare", folder.payload(&format!("fleet{tail}.key")));
        folder
            .run(&format!("ibs setup --scheme {scheme} --bare-private --import bare {scheme}"))
            .ok();
        for ending in ["key", "pub"] {
            let [new, stored] = [scheme, &format!("fleet{tail}")].map(|n| format!("{n}.{ending}"));
            assert_eq!(folder.read(&new), folder.read(&stored));
        }
        let issued = folder.run(&format!("ibs extract -k fleet{tail}.key -o - sensor-17")).ok();
        assert_eq!(issued, folder.text(&format!("sensor{tail}.key")));
        let signed = folder.run(&format!("ibs sign -k sensor{tail}.key -o - message.bin")).ok();
        assert_eq!(signed, folder.text(&format!("sensor{tail}.sig")));
        let verify = format!("ibs verify -k fleet{tail}.pub -i sensor-17 -s - message.bin");
        folder.pipe(signed.as_bytes(), &verify).ok();
    }
    let bare = folder.run("ibs extract -k fleet.key --key-format hex -o - sensor-17").ok();
    assert_eq!(bare.trim(), folder.digits("sensor.key"));
}

#[test]
fn bare_keys_are_read_and_written_as_stored() {
    let folder = Folder::with_samples();
    for (format, sample) in
        [("hex", "public.hex"), ("base64", "public.base64"), ("raw", "public.bin")]
    {
        let options = format!("--key-format {format} --scheme jq255e");
        folder.run(&format!("verify -k {sample} {options} message.bin")).ok();
        let printed = folder.run(&format!("pubkey alice.key {options}"));
        assert_eq!(printed.0.stdout, folder.read(sample));
    }
}

/// A key line built from the manual's description alone.
fn key_line(label: &str, bytes: &[u8]) -> String {
    let digest = Blake2s256::digest([label.as_bytes(), b" ", bytes].concat());
    format!("{label} {} {}\n", hex::encode(bytes), hex::encode(&digest[..4]))
}

#[test]
fn the_checksum_is_the_documented_one() {
    let folder = Folder::with_samples();
    let line = key_line("oddcurve-v1 jq255s signing-public", &folder.payload("bob.pub"));
    assert_eq!(line, folder.text("bob.pub"));
}

#[test]
fn a_good_checksum_does_not_excuse_a_bad_key() {
    let folder = Folder::with_samples();
    let good = folder.payload("alice.pub");
    for (label, bytes, message) in [
        ("oddcurve-v1 jq255e signing-public", &[0; 32][..], "not a valid jq255e public"),
        ("oddcurve-v1 jq255e signing-public", &[0xFF; 32], "not a valid jq255e public"),
        ("oddcurve-v1 jq255e signing-public", &good[..31], "not a valid jq255e public"),
        ("oddcurve-v1 jq255e signing-private", &[0; 32], "not a valid jq255e private"),
        ("oddcurve-v1 jq255e signing-private", &[0xFF; 32], "not a valid jq255e private"),
        ("oddcurve-v1 jq999 signing-public", &good, "its scheme is none"),
        ("oddcurve-v1 jq255e sealing-public", &good, "does not know that kind"),
        ("oddcurve-v2 jq255e signing-public", &good, "newer format"),
    ] {
        folder.write("odd", key_line(label, bytes));
        folder.run("pubkey odd").trouble(message);
    }
}
