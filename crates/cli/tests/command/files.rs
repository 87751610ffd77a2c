//! Key and signature files as people save them, and as accidents leave them.

use crate::support::Folder;

/// Each kind of text file, and a command that reads it from standard input.
const READERS: [(&str, &str); 23] = [
    ("alice.key", "sign -k - -o - message.bin"),
    ("alice.pub", "verify -k - message.bin"),
    ("message.bin.sig", "verify -k alice.pub -s - message.bin"),
    ("public.hex", "verify -k - --key-format hex --scheme jq255e message.bin"),
    ("public.base64", "verify -k - --key-format base64 --scheme jq255e message.bin"),
    ("signature.hex", "verify -k alice.pub -s - --signature-format hex message.bin"),
    ("signature.base64", "verify -k alice.pub -s - --signature-format base64 message.bin"),
    ("fleet.key", "ibs extract -k - -o - pump"),
    ("fleet.pub", "ibs verify -k - -i sensor-17 -s sensor.sig message.bin"),
    ("sensor.key", "ibs sign -k - -o - message.bin"),
    ("sensor.sig", "ibs verify -k fleet.pub -i sensor-17 -s - message.bin"),
    ("p224.pem", "exchange -k - p224.pub"),
    ("ed25519.pub.pem", "verify -k - -s ed25519.sig message.bin"),
    ("protected.key", "pubkey - --passphrase-file passphrase.txt"),
    ("p224-locked.pem", "pubkey - --passphrase-file passphrase.txt"),
    ("ed25519.jwk", "pubkey -"),
    ("minisign.key", "pubkey -"),
    ("signify.pub", "pubkey -"),
    ("ssh.key", "pubkey -"),
    ("ssh.pub", "pubkey -"),
    ("minisign.sig", "verify -k minisign.pub -s - message.bin"),
    ("signify.sig", "verify -k signify.pub -s - message.bin"),
    ("ssh.sig", "verify -k ssh.pub -s - message.bin"),
];

#[test]
fn untidy_files_read_as_clean_ones() {
    let folder = Folder::with_samples();
    for (name, command) in READERS {
        let clean = folder.text(name);
        let expected = folder.pipe(clean.as_bytes(), command).ok();
        let has_comment_line = clean.starts_with("untrusted");
        let upper_hex = |word: &str| match hex::decode(word.trim()) {
            Ok(_) => word.to_uppercase(),
            Err(_) => word.to_owned(),
        };
        for untidy in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            // A comment runs to the end of its line, and a trusted one is signed as it stands.
            if has_comment_line { clean.trim().to_owned() } else { clean.replace('\n', "") },
            // The spaces of a BEGIN line are part of its label.
            if clean.starts_with('-') {
                clean.replace('\n', " \n\t")
            } else if has_comment_line {
                clean.replace('\n', "\n\n\t")
            } else {
                clean.replace(' ', " \t ")
            },
            format!("\u{FEFF}{clean}"),
            format!("\u{FEFF}\r\n \n  {} \t\n\n", clean.trim()),
            clean.split_inclusive(' ').map(upper_hex).collect(),
        ] {
            assert_eq!(folder.pipe(untidy.as_bytes(), command).ok(), expected, "{untidy:?}");
        }
    }
}

#[test]
fn utf16_is_read_by_its_mark_and_empty_files_are_named() {
    let folder = Folder::with_samples();
    for (name, command) in READERS {
        for mark in ["\u{FEFF}", ""] {
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let text = mark.to_owned() + &folder.text(name);
                let contents: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
                let outcome = folder.pipe(&contents, command);
                if mark.is_empty() {
                    outcome.trouble("UTF-16");
                } else {
                    assert_eq!(outcome.ok(), folder.pipe(&folder.read(name), command).ok());
                }
            }
        }
        folder.pipe(b"\r\n", command).trouble("empty");
    }
    folder.write("empty.pub", "");
    folder.run("pubkey empty.pub").trouble("it is empty");
}

#[test]
fn every_truncation_is_named() {
    let folder = Folder::with_samples();
    let secret = folder.digits("bob.key");
    for (name, command) in [("bob.key", "pubkey -"), READERS[2]] {
        let contents = folder.read(name);
        for length in 1..contents.len() - 1 {
            folder.pipe(&contents[..length], command).hides(&secret).trouble("truncated");
        }
    }
}

#[test]
fn every_changed_character_of_a_key_is_damage() {
    let folder = Folder::with_samples();
    let (clean, secret) = (folder.read("bob.key"), folder.digits("bob.key"));
    for index in 0..clean.len() - 1 {
        let mut contents = clean.clone();
        contents[index] = if clean[index] == b'7' { b'8' } else { b'7' };
        // With a space gone, the line is a word short.
        let fault = if clean[index] == b' ' { "" } else { "damaged" };
        folder.pipe(&contents, "pubkey -").hides(&secret).trouble(fault);
    }
    let relabelled = folder.text("bob.key").replace("jq255s", "jq255e");
    folder.pipe(relabelled.as_bytes(), "pubkey -").trouble("checksum does not match");
    folder.pipe(&clean.repeat(2), "pubkey -").trouble("several lines");
}

#[test]
fn random_edits_never_crash_or_change_the_key() {
    let folder = Folder::with_samples();
    let (clean, secret) = (folder.read("bob.key"), folder.digits("bob.key"));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let mut contents = clean.clone();
        let start = random.usize(..clean.len());
        let end = (start + random.usize(..4)).min(clean.len());
        let insert = random.choice([&b""[..], b" ", b"\n", b"\0", b"\xFF", b"00"]).unwrap();
        contents.splice(start..end, insert.iter().copied());
        let outcome = folder.pipe(&contents, "pubkey --key-format hex -").hides(&secret);
        if outcome.0.status.success() {
            assert_eq!(outcome.ok().trim(), folder.digits("bob.pub"));
        } else {
            outcome.trouble("standard input: ");
        }
    }
}

#[test]
fn a_file_of_the_wrong_purpose_is_named() {
    let folder = Folder::with_samples();
    for (arguments, found) in [
        ("sign -k alice.pub message.bin", "a public signing key, but a private signing key"),
        ("sign -k carol.key message.bin", "a private exchange key, but a private signing key"),
        ("verify -k alice.key message.bin", "a private signing key, but a public signing key"),
        ("verify -k carol.pub message.bin", "a public exchange key, but a public signing key"),
        ("exchange -k alice.key dave.pub", "a private signing key, but a private exchange key"),
        ("verify -k message.bin.sig message.bin", "a signature, but a key"),
        ("verify -k alice.pub -s alice.key message.bin", "a key, but a signature"),
    ] {
        let outcome = folder.run(arguments).hides(&folder.digits("alice.key"));
        outcome.trouble(&format!("wrong purpose: it is {found} is needed"));
    }
}

#[test]
fn a_comment_can_be_edited_but_cannot_control_the_terminal() {
    let folder = Folder::with_samples();
    let line = folder.text("bob.pub").trim().to_owned();
    let printed = folder.pipe(format!("{line} Zoë \x1B[2K").as_bytes(), "pubkey -").ok();
    assert_eq!(printed, format!("{line} Zoë \\u{{1b}}[2K\n"));
}
