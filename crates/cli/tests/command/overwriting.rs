//! No call loses a file that the user did not ask to lose.

use std::fs;

use base64ct::{Base64, Encoding};

use crate::support::{Folder, run};

const LOCK: &str = "--passphrase-file passphrase.txt --work-factor 10";

#[test]
fn only_a_signature_of_the_same_format_is_replaced_without_force() {
    let folder = Folder::with_samples();
    let pair = [folder.payload("ed25519.key"), folder.payload("ed25519.pub")].concat();
    for (contents, options) in [
        (b"notes\n".to_vec(), "-k alice.key"),
        (vec![], "-k alice.key"),
        (vec![7; 100_000], "-k alice.key"),
        (b"untrusted comment: signature\nRWQ=\n".to_vec(), "-k alice.key"),
        (b"-----BEGIN SSH SIGNATURE-----\n".to_vec(), "-k alice.key"),
        (folder.read("passphrase.txt"), "-k alice.key"),
        (folder.read("signature.hex"), "-k alice.key"),
        (folder.read("message.bin.sig"), "-k alice.key --signature-format hex"),
        (pair, "-k ed25519.key --signature-format raw"),
        (format!("{:47}\n", "a passphrase").into(), "-k alice.key --signature-format raw"),
        (vec![0xFF; 48], "-k alice.key --signature-format raw"),
    ] {
        let expected = folder.run(&format!("sign {options} -o - bob.pub")).0.stdout;
        for (name, output) in [("a.txt", "-o a.txt"), ("bob.pub.sig", "")] {
            folder.write(name, &contents);
            let sign = format!("sign {options} {output} bob.pub");
            folder.run(&sign).trouble("not a signature of the format being written");
            assert_eq!(folder.read(name), contents);
            folder.run(&format!("{sign} --force")).ok();
            assert_eq!(folder.read(name), expected);
            folder.run(&sign.replace("bob.pub", "alice.pub")).ok();
            let _ = fs::remove_file(folder.path("alice.pub.sig"));
        }
    }
    folder.run("ibs sign -k sensor.key -o devices.txt message.bin").trouble("not a signature");
}

#[test]
fn a_read_only_signature_is_kept() {
    let folder = Folder::with_samples();
    let mut permissions = folder.path("message.bin.sig").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("message.bin.sig"), permissions).unwrap();
    let before = folder.snapshot();
    folder.run("sign -k bob.key message.bin").trouble("read-only");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn not_even_force_lets_a_signature_replace_a_private_key_or_an_input() {
    let folder = Folder::with_samples();
    folder.write("identity", "# created: today\nAGE-SECRET-KEY-1QQQQQQ\n");
    // Its last byte lets it pass for a jq255 signature, which is as long.
    let der =
        hex::decode(format!("302e020100300506032b657004220420{}01", "a5".repeat(31))).unwrap();
    folder.write("raw", &der);
    folder.write("base64", Base64::encode_string(&der));
    fs::hard_link(folder.path("message.bin"), folder.path("twin")).unwrap();
    let before = folder.snapshot();
    folder.run("sign -k alice.key message.bin -o identity").trouble("looks like a key");
    let sign = "sign --force -k alice.key message.bin -o";
    for name in ["identity", "p224.pem", "protected.key"] {
        folder.run_with(sign, name).trouble("looks like a key");
    }
    for format in ["raw", "base64"] {
        folder
            .run(&format!("{sign} {format} --signature-format {format}"))
            .trouble("looks like a key");
    }
    folder.run_with(sign, "twin").trouble("it is an input");
    let mut redirected = folder.command("sign --force -k alice.key -o message.bin -");
    run(redirected.stdin(fs::File::open(folder.path("message.bin")).unwrap())).trouble("an input");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn forced_keygen_keeps_what_is_not_shown_to_be_an_ordinary_key() {
    let folder = Folder::with_samples();
    folder.run(&format!("ibs setup {LOCK} locked")).ok();
    fs::remove_file(folder.path("locked.pub")).unwrap();
    folder.run("ibs setup --key-format hex bare").ok();
    folder.write("words.key", folder.read("passphrase.txt"));
    folder.write("cut.key", &folder.read("alice.key")[..70]);
    folder.write("swapped.pub", folder.read("alice.key"));
    folder.run("keygen --scheme ed25519 --key-format pem joined").ok();
    folder.write("joined.key", [folder.read("joined.key"), folder.read("fleet.key")].concat());
    for file in ["locked.key", "bare.key", "words.key", "cut.key", "swapped.pub", "joined.key"] {
        let (old, name) = (folder.read(file), &file[..file.len() - 4]);
        folder.run(&format!("keygen --force {name}")).exits(0, &format!("as {file}.old"));
        assert_eq!(folder.read(&format!("{file}.old")), old);
        let public = folder.run(&format!("pubkey {name}.key")).ok();
        assert_eq!(public, folder.text(&format!("{name}.pub")));
    }

    folder.write("words.key", "other words");
    folder.run("keygen --force words").ok();
    assert_eq!(folder.read("words.key.old"), folder.read("passphrase.txt"));
    assert_eq!(folder.text("words.key.old.2"), "other words");

    let count = folder.snapshot().len();
    folder.run("keygen --force alice").ok();
    assert_eq!(folder.snapshot().len(), count);
}

#[test]
fn keygen_never_replaces_its_passphrase_file() {
    let folder = Folder::with_samples();
    folder.write("new.key", folder.read("passphrase.txt"));
    let before = folder.snapshot();
    for options in ["--passphrase-file", "--import protected.key --import-passphrase-file"] {
        let keygen = format!("keygen --force --work-factor 10 {options} ./new.key new");
        folder.run(&keygen).trouble("it is the passphrase file");
    }
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn an_imported_key_stays_encrypted() {
    let folder = Folder::with_samples();
    folder.run(&format!("ibs setup --import fleet.key {LOCK} master")).ok();
    for (command, source, name, public) in [
        ("keygen --force", "protected", "protected", "alice.pub"),
        ("keygen", "protected", "copy", "alice.pub"),
        ("ibs setup", "master", "master-copy", "fleet.pub"),
    ] {
        let import = format!("--import {source}.key --import-passphrase-file passphrase.txt");
        folder.run(&format!("{command} {import} {name}")).exits(0, "encrypted");
        let file = crate::passphrase::unarmored(&folder, &format!("{name}.key"));
        assert!(file.windows(4).any(|window| window == b" 10\n"), "the work factor stays");
        let opened = folder.run(&format!("pubkey {name}.key --passphrase-file passphrase.txt"));
        assert_eq!(opened.ok(), folder.text(public));
    }
    // A copy under the old passphrase would outlive a change of it.
    assert!(!folder.path("protected.key.old").exists());
}

#[test]
#[cfg(unix)]
fn no_signature_is_put_among_the_devices() {
    let folder = Folder::with_samples();
    folder.pipe(b"firmware", "sign -k alice.key /dev/stdin").trouble("with --output");
}
