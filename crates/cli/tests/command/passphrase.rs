//! Keys under a passphrase. The least work factor keeps these tests quick.

use std::io::Read;

use age::armor::ArmoredReader;

use crate::support::Folder;

const PROTECT: &str = "--passphrase-file passphrase.txt --work-factor 10";
const UNLOCK: &str = "--passphrase-file passphrase.txt";
pub const PASSPHRASE: &str = "correct horse battery staple";

pub fn unarmored(folder: &Folder, name: &str) -> Vec<u8> {
    let mut binary = Vec::new();
    ArmoredReader::new(&folder.read(name)[..]).read_to_end(&mut binary).unwrap();
    binary
}

/// The sample, claiming another work factor.
pub fn with_work_factor(folder: &Folder, work_factor: &str) -> Vec<u8> {
    let mut file = unarmored(folder, "protected.key");
    let at = file.windows(4).position(|window| window == b" 10\n").unwrap();
    file.splice(at + 1..at + 3, work_factor.bytes());
    file
}

fn decrypted(folder: &Folder, name: &str) -> Vec<u8> {
    age::decrypt(&age::scrypt::Identity::new(PASSPHRASE.into()), &folder.read(name)).unwrap()
}

#[test]
fn a_protected_key_is_the_plain_file_in_an_age_file() {
    let folder = Folder::with_samples();
    assert_eq!(decrypted(&folder, "protected.key"), folder.read("alice.key"));
    for (command, source, format) in [
        ("keygen", "alice.key", "text"),
        ("keygen", "p224.pem", "pem"),
        ("ibs setup", "fleet.key", "text"),
    ] {
        let options = format!("--import {source} --output-format {format} {PROTECT}");
        folder.run(&format!("{command} {options} new-{source}")).ok();
        let name = format!("new-{source}.key");
        // age ends its lines as the system does.
        assert_eq!(folder.text(&name).lines().next(), Some("-----BEGIN AGE ENCRYPTED FILE-----"));
        assert_eq!(decrypted(&folder, &name), folder.read(source));
    }
}

#[test]
fn each_command_opens_a_protected_key() {
    let folder = Folder::with_samples();
    for (maker, source, user) in [
        ("keygen", "alice.key", "pubkey"),
        ("keygen", "alice.key", "sign -o - message.bin -k"),
        ("keygen --exchange", "carol.key", "exchange dave.pub -k"),
        ("ibs setup", "fleet.key", "ibs extract -o - pump -k"),
    ] {
        let name = user.split(' ').next().unwrap();
        folder.run(&format!("{maker} --import {source} {PROTECT} {name}")).ok();
        let expected = folder.run(&format!("{user} {source}")).ok();
        assert_eq!(folder.run(&format!("{user} {name}.key {UNLOCK}")).ok(), expected);
    }
    folder.run(&format!("ibs setup {PROTECT} new")).ok();
    assert_eq!(folder.run(&format!("pubkey new.key {UNLOCK}")).ok(), folder.text("new.pub"));

    // An issued key that its owner has encrypted, without armor.
    let mut recipient = age::scrypt::Recipient::new(PASSPHRASE.into());
    recipient.set_work_factor(4);
    let binary = age::encrypt(&recipient, &folder.read("sensor.key")).unwrap();
    let signed = folder.pipe(&binary, &format!("ibs sign -k - -o - message.bin {UNLOCK}"));
    assert_eq!(signed.ok(), folder.text("sensor.sig"));
}

#[test]
fn import_changes_or_removes_a_passphrase() {
    let folder = Folder::with_samples();
    let import = "keygen --force --import protected.key --import-passphrase-file";
    let change = format!("{import} passphrase.txt --passphrase-file - --work-factor 10 protected");
    folder.pipe(b"another", &change).ok();
    folder.run(&format!("pubkey protected.key {UNLOCK}")).trouble("wrong passphrase");
    folder.pipe(b"another\n", &format!("{import} - --no-passphrase protected")).ok();
    assert_eq!(folder.read("protected.key"), folder.read("alice.key"));
}

#[test]
fn a_passphrase_file_is_one_exact_line() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    let open = "pubkey protected.key --passphrase-file -";
    for untidy in ["{}", "{}\r\n", "\u{FEFF}{}\r", "\n{}\n \n"] {
        folder.pipe(untidy.replace("{}", PASSPHRASE).as_bytes(), open).ok();
    }
    let utf16: Vec<u8> = PASSPHRASE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (contents, message) in [
        (format!("{PASSPHRASE} \r\n").into(), "starts or ends with a space"),
        (format!("{PASSPHRASE}\nmore\n").into(), "several lines"),
        (b"\n".to_vec(), "it is empty"),
        (b"caf\xE9".to_vec(), "not in UTF-8"),
        (utf16, "UTF-16"),
    ] {
        for command in [open, "keygen --passphrase-file - --work-factor 10 new"] {
            folder.pipe(&contents, command).hides(PASSPHRASE).trouble(message);
        }
    }
    let outcome = folder.run_with("pubkey protected.key --passphrase-file", PASSPHRASE);
    outcome.hides(PASSPHRASE).trouble("the passphrase file: ");
    folder
        .run(&format!("sign -k protected.key {UNLOCK} -o passphrase.txt message.bin"))
        .trouble("it is an input");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn no_key_is_locked_with_what_cannot_be_typed() {
    let folder = Folder::with_samples();
    for (passphrase, message) in [
        ("left\tright", "control character"),
        ("left\x1B[Dright", "control character"),
        ("left\0", "control character"),
        ("left\u{FFFD}", "U+FFFD"),
        ("left\u{200B}right", "invisible character"),
        ("Zu\u{308}rich", "composed form"),
        (&"x".repeat(1001), "longer than 1000 bytes"),
    ] {
        let keygen = "keygen --passphrase-file - --work-factor 10 new";
        folder.pipe(passphrase.as_bytes(), keygen).trouble(message);
        assert!(!folder.path("new.key").exists());

        // A key that has such a passphrase still opens.
        let mut recipient = age::scrypt::Recipient::new(passphrase.into());
        recipient.set_work_factor(4);
        folder.write("old", age::encrypt(&recipient, &folder.read("bob.key")).unwrap());
        let opened = folder
            .pipe(passphrase.trim_end_matches('\0').as_bytes(), "pubkey old --passphrase-file -");
        assert_eq!(opened.ok(), folder.text("bob.pub"));
    }
    let padded = format!("{PASSPHRASE}\0");
    folder.pipe(padded.as_bytes(), "pubkey protected.key --passphrase-file -").trouble("zero byte");
}

/// None of these gives a passphrase, so each refusal comes before one is asked for.
#[test]
fn an_unfit_file_is_refused_without_work() {
    let folder = Folder::with_samples();
    let open = "pubkey - --passphrase-file missing";
    for work_factor in ["21", "63", "255"] {
        let file = with_work_factor(&folder, work_factor);
        folder.pipe(&file, open).trouble("above the limit of 20");
    }
    folder.pipe(&with_work_factor(&folder, "x"), open).trouble("damaged");
    folder.run("verify -k protected.key message.bin").trouble("encrypted private key");
    folder.run("sign -k bob.key -o protected.key message.bin").trouble("looks like a key");
    folder.run("keygen --passphrase-file missing alice").trouble("already exists");
    folder.run("keygen --passphrase --work-factor 21 new").trouble("10..=20");
    folder.run("keygen --work-factor 12 new").trouble("--passphrase");
}

#[test]
fn damage_is_named() {
    let folder = Folder::with_samples();
    let open = format!("pubkey - {UNLOCK}");
    let (armored, binary) = (folder.read("protected.key"), unarmored(&folder, "protected.key"));
    for file in [&armored, &binary] {
        for length in (40..file.len() - 8).step_by(37) {
            folder.pipe(&file[..length], &open).trouble("truncated or damaged");
        }
    }
    let mut changed = binary;
    *changed.last_mut().unwrap() ^= 1;
    folder.pipe(&changed, &open).trouble("truncated or damaged");
    assert!(
        oddcurve_cli::fuzz::key_file(&armored) && !oddcurve_cli::fuzz::key_file(&armored[..99])
    );
}
