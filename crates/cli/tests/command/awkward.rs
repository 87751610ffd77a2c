//! Keys and signatures as people hold, save and paste them.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use crate::support::Folder;

#[test]
fn each_case_loads_or_is_named() {
    let folder = Folder::copy_of("awkward");
    let named = [
        ("p224-explicit.pem", "spells out its curve's parameters"),
        ("ed25519.crt", "it is a certificate"),
        ("nfc-locked.key", "composed form"),
    ];
    let cases = folder.text("cases.tsv");
    assert_eq!(cases.lines().count(), 21);
    for case in cases.lines().skip(1) {
        let [file, command, result, _, must] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let outcome = folder.run(command.strip_prefix("oddcurve ").unwrap());
        match named.iter().find(|(name, _)| *name == file) {
            Some((_, message)) => {
                assert_eq!(must, "load or explain");
                outcome.trouble(message);
            }
            None => assert_eq!(outcome.ok().trim(), result, "{file}"),
        }
    }
}

/// `bytes` as other programs print them, with the format to read each in.
fn spellings(bytes: &[u8]) -> Vec<(&'static str, String)> {
    let each = |spell: fn(&u8) -> String| bytes.iter().map(spell).collect::<Vec<_>>();
    let pairs = each(|byte| format!("{byte:02x}"));
    vec![
        ("hex", format!("0x{}", hex::encode_upper(bytes))),
        ("hex", pairs.chunks(15).map(|row| row.join(":")).collect::<Vec<_>>().join(":\n    ")),
        ("hex", pairs.join("-")),
        ("hex", pairs.join(" ")),
        ("hex", format!("{{ {}, }}", each(|byte| format!("{byte:#x}")).join(", "))),
        ("hex", each(|byte| format!("\\x{byte:02x}")).concat()),
        ("base64", Base64UrlUnpadded::encode_string(bytes)),
        ("base64", format!("\"{}\\n\"", Base64::encode_string(bytes))),
    ]
}

#[test]
fn every_scheme_takes_every_spelling() {
    let folder = Folder::with_samples();
    for name in ["alice", "bob", "do255e", "do255s", "ed25519", "x25519", "p224"] {
        let (key, line) = (format!("{name}.key"), folder.text(&format!("{name}.pub")));
        let scheme = line.split(' ').nth(1).unwrap();
        for (format, text) in spellings(&folder.payload(&key)) {
            let options = format!("pubkey --key-format {format} --scheme {scheme}");
            let printed = folder.pipe(text.as_bytes(), &format!("{options} -")).ok();
            assert_eq!(printed, folder.run(&format!("{options} {key}")).ok(), "{text}");
        }
    }
    for (key, signature) in [("alice.pub", "message.bin.sig"), ("ed25519.pub", "ed25519.sig")] {
        for (format, text) in spellings(&folder.payload(signature)) {
            let verify = format!("verify -k {key} -s - --signature-format {format} message.bin");
            folder.pipe(text.as_bytes(), &verify).ok();
        }
    }
}

#[test]
fn numbers_that_are_not_bytes_are_refused() {
    let folder = Folder::with_samples();
    let words = folder.digits("alice.key").into_bytes();
    let words: Vec<_> = words.chunks(8).map(|word| [b"0x", word].concat()).collect();
    let outcome = folder.pipe(&words.join(&b','), "pubkey --key-format hex --scheme jq255e -");
    outcome.trouble("separators that are not between bytes");
}

#[test]
fn the_halves_of_a_64_byte_secret_are_compared() {
    let folder = Folder::with_samples();
    let mut pair = [folder.payload("ed25519.key"), folder.payload("ed25519.pub")].concat();
    folder.pipe(&pair, "keygen --scheme ed25519 --import - new").ok();
    assert_eq!(folder.read("new.key"), folder.read("ed25519.key"));
    let raw = "--scheme ed25519 --key-format raw";
    folder.pipe(&pair, &format!("verify {raw} -k - message.bin")).trouble("wrong purpose");
    pair[63] ^= 1;
    folder.pipe(&pair, &format!("pubkey {raw} -")).trouble("second half is not the public key");
}

#[test]
fn a_p224_scalar_may_have_a_sign_byte() {
    let folder = Folder::with_samples();
    let import = |first: &str, name: &str| {
        let digits = format!("{first}{}", folder.digits("p224.key"));
        folder.pipe(
            digits.as_bytes(),
            &format!("keygen --scheme p224 --bare-private --import - {name}"),
        )
    };
    import("00", "new").ok();
    assert_eq!(folder.read("new.key"), folder.read("p224.key"));
    import("01", "other").trouble("not a valid p224");
}

#[test]
fn an_environment_variable_may_hold_any_text_file() {
    let folder = Folder::with_samples();
    for (name, command) in [
        ("ed25519.pem", "pubkey -"),
        ("ssh.key", "pubkey -"),
        ("minisign.key", "pubkey -"),
        ("signify.pub", "pubkey -"),
        ("alice.key", "pubkey -"),
        ("protected.key", "pubkey - --passphrase-file passphrase.txt"),
        ("minisign.sig", "verify -k minisign.pub -s - message.bin"),
        ("ssh.sig", "verify -k ssh.pub -s - message.bin"),
    ] {
        let clean = folder.text(name);
        let expected = folder.pipe(clean.as_bytes(), command).ok();
        for pasted in
            [clean.replace('\n', "\\n"), format!("\"{}\"\n", clean.replace('\n', "\\r\\n"))]
        {
            assert_eq!(folder.pipe(pasted.as_bytes(), command).ok(), expected, "{name}");
        }
    }
}

#[test]
fn a_sound_file_of_another_kind_is_not_called_damaged() {
    let folder = Folder::with_samples();
    let ssh_line = folder.text("ssh.pub");
    for (contents, message) in [
        (r#"{"kty":"RSA","n":"AQAB","e":"AQAB"}"#.to_owned(), "RSA"),
        (r#"{"kty":"EC","crv":"P-256","x":"AA","y":"AA"}"#.to_owned(), "P-256"),
        (format!("{{\"keys\":[{0},{0}]}}", folder.text("ed25519.jwk")), "several keys"),
        (format!("alice@example.org namespaces=\"git\" {ssh_line}"), "allowed_signers"),
        (ssh_line.repeat(2), "several lines"),
        (folder.text("minisign.pub").repeat(2), "several keys"),
        (folder.text("minisign.sig"), "it is a signature"),
        (folder.text("ssh.sig"), "it is a signature"),
        (folder.text("minisign.pub").replace(' ', "\u{A0}"), "a no-break space"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\n".to_owned(), "PuTTY"),
        (folder.text("public.hex"), "bare bytes need --key-format"),
    ] {
        let outcome = folder.pipe(contents.as_bytes(), "pubkey -");
        outcome.trouble(message);
        assert!(!outcome.stderr().contains("damaged"), "{outcome:?}");
    }
    for key in ["minisign.pub", "signify-locked.key", "ssh.pub", "ssh.key", "ed25519.der"] {
        folder.run(&format!("verify -k ssh.pub -s {key} message.bin")).trouble("it is a key");
    }
    let openpgp = [&[0x88, 117, 4][..], &[0; 116]].concat();
    folder.pipe(&openpgp, "verify -k ssh.pub -s - message.bin").trouble("OpenPGP");
}
