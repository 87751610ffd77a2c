//! The keys and signatures of minisign, signify and OpenSSH, and keys in DER and JWK.

use base64ct::{Base64, Encoding};

use crate::support::Folder;

pub const TOOLS: [&str; 3] = ["minisign", "signify", "ssh"];
const OPEN: &str = "--passphrase-file passphrase.txt";

/// A file with the base64 of its second line changed.
fn edited(text: &str, edit: impl Fn(&mut Vec<u8>)) -> String {
    let line = text.lines().nth(1).unwrap();
    let mut bytes = Base64::decode_vec(line).unwrap();
    edit(&mut bytes);
    text.replace(line, &Base64::encode_string(&bytes))
}

#[test]
fn the_tools_signatures_verify_and_ours_are_the_same() {
    let folder = Folder::with_samples();
    folder.write("other", "other");
    for (tool, key) in TOOLS.into_iter().zip(["minisign", "signify-locked", "ssh-locked"]) {
        let verify = format!("verify -k {tool}.pub -s {tool}.sig");
        assert_eq!(folder.run(&format!("{verify} message.bin")).ok(), "OK: message.bin\n");
        folder.run(&format!("{verify} other")).rejected("does not match");

        let mut sign = folder.command(&format!(
            "sign -k {key}.key {OPEN} --signature-format {tool} -o - message.bin"
        ));
        sign.args((tool == "minisign").then_some("--trusted-comment=release 1.0"));
        let (ours, theirs) =
            (crate::support::run(&mut sign).ok(), folder.text(&format!("{tool}.sig")));
        // The first line of two of them is an untrusted comment.
        assert!(ours.lines().skip(1).eq(theirs.lines().skip(1)), "{ours}");
    }
    folder.run("verify -k minisign.pub -s minisign-legacy.sig message.bin").ok();
    let inline = folder.text("minisign.pub").lines().nth(1).unwrap().to_owned();
    folder.run_with("verify -s minisign.sig message.bin --key-text", &inline).ok();
}

#[test]
fn a_key_goes_through_every_format_locked_or_not() {
    let folder = Folder::with_samples();
    for format in ["pem", "der", "jwk", "minisign", "signify", "ssh"] {
        let cost = if matches!(format, "signify" | "ssh") { "" } else { "--work-factor 10" };
        for (name, lock) in [("plain", String::new()), ("locked", format!("{OPEN} {cost}"))] {
            let name = format!("{name}-{format}");
            folder
                .run(&format!("keygen --import ed25519.key --output-format {format} {lock} {name}"))
                .ok();
            let signed = folder.run(&format!("sign -k {name}.key {OPEN} -o - message.bin")).ok();
            assert_eq!(signed, folder.text("ed25519.sig"));
            folder.run(&format!("verify -k {name}.pub -s ed25519.sig message.bin")).ok();
            folder
                .run(&format!("verify -k {name}.key -s ed25519.sig message.bin"))
                .trouble("private");

            folder.write("copy", folder.read(&format!("{name}.key")));
            folder.run("sign --force -k alice.key -o copy message.bin").trouble("looks like a key");
        }
        let open = format!("pubkey locked-{format}.key --passphrase-file -");
        folder.pipe(b"wrong", &open).trouble("wrong passphrase");
    }
    assert_eq!(folder.read("plain-der.key"), folder.read("ed25519.der"));
    assert_eq!(folder.run("pubkey ed25519.jwk").ok(), folder.text("ed25519.pub"));
    assert_eq!(folder.run(&format!("pubkey p224-locked.pem {OPEN}")).ok(), folder.text("p224.pub"));
}

#[test]
fn an_imported_key_keeps_its_id_and_its_lock() {
    let folder = Folder::with_samples();
    folder.run("keygen --import minisign.key new").ok();
    assert_eq!(
        folder.run("pubkey --key-format minisign new.pub").ok(),
        folder.text("minisign.pub")
    );
    folder.run("sign -k new.key --signature-format minisign message.bin").ok();
    folder.run("verify -k minisign.pub message.bin").ok();
    folder.run("keygen --import new.key --output-format pem bare").exits(0, "drops the key's id");

    let import = "keygen --import ssh-locked.key --import-passphrase-file passphrase.txt";
    folder.run(&format!("{import} --work-factor 10 kept")).exits(0, "encrypted");
    assert_eq!(
        folder.run(&format!("pubkey --key-format ssh kept.key {OPEN}")).ok(),
        folder.text("ssh.pub")
    );
}

#[test]
fn an_excessive_lock_is_refused_before_the_passphrase_is_asked_for() {
    let folder = Folder::with_samples();
    let signify = edited(&folder.text("signify-locked.key"), |key| key[4] = 1);
    let minisign = edited(&folder.text("minisign.key"), |key| {
        key[2..4].copy_from_slice(b"Sc");
        key[38..54].fill(0x7F);
    });
    let body = |name| {
        let text = folder.text(name);
        Base64::decode_vec(&text.lines().filter(|line| !line.starts_with('-')).collect::<String>())
            .unwrap()
    };
    // The rounds follow the names of the cipher and the derivation, and the salt.
    let mut ssh = body("ssh-locked.key");
    assert_eq!(ssh[63..67], [0, 0, 0, 2]);
    ssh[64] = 1;
    let label = "OPENSSH PRIVATE KEY-----";
    let ssh = format!("-----BEGIN {label}\n{}\n-----END {label}\n", Base64::encode_string(&ssh));
    // 2,048 iterations become 2^31 - 1, in two bytes that are taken from the salt.
    let mut pkcs8 = body("p224-locked.pem");
    let count = pkcs8.windows(4).position(|field| field == [2, 2, 8, 0]).unwrap();
    pkcs8[count - 9] = 6;
    pkcs8[count - 2..count + 4].copy_from_slice(&[2, 4, 0x7F, 0xFF, 0xFF, 0xFF]);
    for contents in [signify.as_bytes(), minisign.as_bytes(), ssh.as_bytes(), &pkcs8] {
        folder.pipe(contents, "pubkey -").trouble("above the limit");
    }
}

#[test]
fn a_private_key_must_hold_its_own_public_key() {
    let folder = Folder::with_samples();
    let other = folder.run("pubkey --key-format jwk ssh.pub").ok();
    let x = |jwk: &str| jwk.split("\"x\":").nth(1).unwrap()[..45].to_owned();
    let jwk = folder.text("ed25519.jwk");
    for contents in [
        jwk.replace(&x(&jwk), &x(&other)),
        edited(&folder.text("minisign.key"), |key| key[100] ^= 1),
        folder.text("ed25519.pem") + &folder.run("pubkey --key-format pem ssh.pub").ok(),
    ] {
        folder.pipe(contents.as_bytes(), "pubkey -").trouble("does not belong");
    }
}

#[test]
fn no_key_or_scheme_is_taken_from_a_signature() {
    let folder = Folder::with_samples();
    for tool in TOOLS {
        let verify = format!("verify -s {tool}.sig message.bin -k");
        folder.run_with(&verify, "ed25519.pub").rejected("the signature");
        folder.run_with(&verify, "alice.pub").rejected("is for ed25519, but the key is for jq255e");
        folder.run(&format!("{verify} {tool}.pub --mode raw")).rejected("--mode asks for raw");
    }
    // A forger's signature that has the id of the trusted key.
    let id = Base64::decode_vec(folder.text("minisign.pub").lines().nth(1).unwrap()).unwrap();
    let forged =
        edited(&folder.text("signify.sig"), |file| file[2..10].copy_from_slice(&id[2..10]));
    folder
        .pipe(forged.as_bytes(), "verify -k minisign.pub -s - message.bin")
        .rejected("does not match");
}

#[test]
fn the_trusted_comment_is_checked_and_cannot_forge_a_line() {
    let folder = Folder::with_samples();
    let (verify, good) = ("verify -k minisign.pub -s - message.bin", folder.text("minisign.sig"));
    folder.pipe(good.as_bytes(), verify).exits(0, "message.bin: trusted comment: release 1.0\n");
    let changed = folder.pipe(good.replace("release 1.0", "release 2.0").as_bytes(), verify);
    changed.hides("release 2.0").rejected("trusted comment is not the one that was signed");
    // Without its last two lines, the pre-hashed form must not pass for signify's.
    let cut = good.lines().take(2).collect::<Vec<_>>().join("\n");
    folder.pipe(cut.as_bytes(), verify).trouble("truncated");

    // Only the key's holder could sign such a comment, and `sign` refuses to.
    let comment = "\u{1b}[2K\u{2028}OK: other";
    let sign = "sign -k minisign.key --signature-format minisign message.bin --trusted-comment";
    folder.run_with(sign, comment).trouble("one line of printable text");
    let lines: Vec<_> = good.lines().collect();
    let data = [&Base64::decode_vec(lines[1]).unwrap()[10..], comment.as_bytes()].concat();
    let second = folder.pipe(&data, "sign -k minisign.key --signature-format base64 -").ok();
    let file = format!("{}\n{}\ntrusted comment: {comment}\n{second}", lines[0], lines[1]);
    folder.pipe(file.as_bytes(), verify).exits(0, r#": "\u{1b}[2K\u{2028}OK: other""#);
}

#[test]
fn an_ssh_signature_counts_only_in_its_namespace() {
    let folder = Folder::with_samples();
    folder
        .run("sign -k ssh.key --signature-format ssh --namespace git -o git.sig message.bin")
        .ok();
    let verify = "verify -k ssh.pub message.bin -s";
    folder.run(&format!("{verify} git.sig --namespace git")).ok();
    folder.run(&format!("{verify} git.sig")).rejected("namespace git, but file is required");
    folder.run(&format!("{verify} ssh.sig --namespace git")).rejected("namespace file, but git");
    folder.run("sign -k ssh.key -o plain.sig message.bin").ok();
    folder.run(&format!("{verify} plain.sig --namespace git")).rejected("has no namespace");
}

#[test]
fn an_option_that_would_be_ignored_is_refused() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    for (arguments, message) in [
        ("sign -k alice.key --signature-format ssh bob.pub", "need an ed25519 key"),
        ("sign -k ssh.key --namespace git bob.pub", "only ssh signatures"),
        ("sign -k ssh.key --signature-format signify --trusted-comment x bob.pub", "only minisign"),
        ("sign -k ssh.key --signature-format ssh --mode ed25519ph bob.pub", "no modes"),
        ("ibs sign -k sensor.key --signature-format ssh bob.pub", "invalid value"),
        ("keygen --scheme jq255e --key-format minisign new", "take ed25519 keys"),
        ("keygen --scheme p224 --key-format jwk new", "no standard"),
        ("keygen --key-format signify --comment x new", "no room"),
        ("keygen --key-format ssh --passphrase-file passphrase.txt --work-factor 12 new", "bcrypt"),
    ] {
        folder.run(arguments).trouble(message);
    }
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn either_signature_beside_a_file_is_found() {
    let folder = Folder::with_samples();
    folder.write("file", "data");
    folder.run("sign -k minisign.key --signature-format minisign file").exits(0, "file.minisig");
    let all = "file file.minisig";
    assert_eq!(folder.run(&format!("verify -k minisign.pub {all}")).ok(), "OK: file\n");
    folder.run(&format!("sign -k alice.key {all}")).ok();
    for key in ["alice.pub", "minisign.pub"] {
        assert_eq!(folder.run(&format!("verify -k {key} {all} file.sig")).ok(), "OK: file\n");
    }
    // Neither name hides a file that is no signature.
    for (key, name) in [("alice.pub", "file.minisig"), ("minisign.pub", "file.sig")] {
        let signature = folder.read(name);
        folder.write(name, "malware");
        let printed = folder.run(&format!("verify -k {key} {all} file.sig")).trouble(name);
        assert_eq!(printed, format!("OK: file\nERROR: {name}\n"));
        folder.write(name, signature);
    }
    folder.write("file", "changed");
    folder.run("verify -k minisign.pub file").rejected("does not match");
}
