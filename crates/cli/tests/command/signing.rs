//! Signing and verifying: verdicts, modes, standard streams and several files.

use crate::support::Folder;

#[test]
fn a_changed_file_key_or_signature_fails() {
    let folder = Folder::with_samples();
    assert_eq!(folder.run("verify --key alice.pub message.bin").ok(), "OK: message.bin\n");
    folder.run("keygen eve").ok();
    folder.run("verify --key eve.pub message.bin").rejected("does not match");
    folder
        .run("verify --key bob.pub message.bin")
        .rejected("is for jq255e, but the key is for jq255s");

    // The last change puts the scalar out of range, which is a verdict like the others.
    for (index, mask) in [(0, 1), (16, 1), (47, 0x80)] {
        let mut signature = folder.read("signature.bin");
        signature[index] ^= mask;
        let arguments = "verify -k alice.pub --signature-format raw -s - message.bin";
        folder.pipe(&signature, arguments).rejected("does not match");
    }

    folder.write("message.bin", [folder.read("message.bin"), vec![0]].concat());
    let stdout = folder.run("verify --key alice.pub message.bin").rejected("does not match");
    assert_eq!(stdout, "FAILED: message.bin\n");
}

#[test]
fn a_label_records_the_mode_and_the_option_insists_on_one() {
    let folder = Folder::with_samples();
    folder.run("sign -k alice.key --mode SHA3-256 message.bin").ok();
    let line = folder.text("message.bin.sig");
    assert!(line.starts_with("oddcurve-v1 jq255e signature:sha3256 "));
    folder.run("verify -k alice.pub message.bin").ok();
    folder.run("verify -k alice.pub --mode sha3256 message.bin").ok();
    folder
        .run("verify -k alice.pub --mode raw message.bin")
        .rejected("in mode sha3256, but --mode asks for raw");

    folder.write("message.bin.sig", line.replace("sha3256", "sha256"));
    folder.run("verify -k alice.pub message.bin").rejected("does not match");
    folder.write("message.bin.sig", line.replace("sha3256", "md5"));
    folder.run("verify -k alice.pub message.bin").trouble("mode that this oddcurve does not know");
}

#[test]
fn a_dash_is_a_standard_stream() {
    let folder = Folder::with_samples();
    let (message, signature) = (folder.read("message.bin"), folder.text("message.bin.sig"));
    let before = folder.snapshot();
    assert_eq!(folder.pipe(&message, "sign -k alice.key -").ok(), signature);
    assert_eq!(
        folder.pipe(&folder.read("alice.key"), "sign -k - -o - message.bin").ok(),
        signature
    );
    assert_eq!(folder.pipe(&message, "verify -k alice.pub -s message.bin.sig -").ok(), "OK: -\n");
    folder.pipe(&folder.read("alice.pub"), "verify -k - message.bin").ok();

    folder.pipe(&message, "verify -k alice.pub -").trouble("give --signature");
    assert_eq!(folder.pipe(&folder.read("alice.key"), "sign -k - -").trouble("only once"), "");
    folder.pipe(signature.as_bytes(), "verify -k alice.pub -s - -").trouble("only once");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn one_bad_file_does_not_stop_the_rest_and_trouble_wins() {
    let folder = Folder::with_samples();
    folder.write("a", "first");
    folder.write("b", "second");
    std::fs::create_dir(folder.path("folder")).unwrap();
    folder.run("sign -k alice.key a missing folder b").trouble("oddcurve: missing: ");
    assert!(!folder.path("missing.sig").exists() && !folder.path("folder.sig").exists());
    assert_eq!(folder.run("verify -k alice.pub a b").ok(), "OK: a\nOK: b\n");

    folder.write("a", "changed");
    assert_eq!(folder.run("verify -k alice.pub a b").rejected("a: "), "FAILED: a\nOK: b\n");
    let stdout = folder.run("verify -k alice.pub missing a b").trouble("missing: ");
    assert_eq!(stdout, "ERROR: missing\nFAILED: a\nOK: b\n");
    folder.run("verify -k alice.pub bob.pub").trouble("bob.pub.sig: ");

    folder.run("sign -k alice.key -o both a b").trouble("takes one FILE");
    folder.run("verify -k alice.pub -s a.sig a b").trouble("takes one FILE");
}

#[test]
fn a_signature_never_replaces_a_key_or_an_input() {
    let folder = Folder::with_samples();
    folder.write("renamed", folder.read("bob.key"));
    folder.write("cut", &folder.read("bob.key")[..60]);
    folder.write("pem", "-----BEGIN PRIVATE KEY-----\n");
    folder.write("empty.key", "");
    folder.write("trap", "its default destination holds a key");
    folder.write("trap.sig", folder.read("bob.key"));
    let before = folder.snapshot();
    let sign = "sign -k alice.key message.bin -o";
    for key in ["alice.key", "bob.pub", "renamed", "cut", "pem", "empty.key"] {
        folder.run_with(sign, key).trouble("looks like a key");
    }
    for bare_key in ["public.hex", "public.base64", "public.bin"] {
        folder.run_with(sign, bare_key).trouble("looks like a key");
    }
    folder.run("sign -k alice.key trap").trouble("looks like a key");
    folder.run_with(sign, "./message.bin").trouble("it is an input");
    #[cfg(target_os = "linux")]
    {
        let mut command = folder.command("sign -k alice.key -o message.bin -");
        command.stdin(std::fs::File::open(folder.path("message.bin")).unwrap());
        crate::support::run(&mut command).trouble("it is an input");
    }
    assert_eq!(folder.snapshot(), before);
}

#[cfg(unix)]
#[test]
fn links_are_neither_followed_nor_replaced_when_writing() {
    let folder = Folder::with_samples();
    std::os::unix::fs::symlink("message.bin", folder.path("link.key")).unwrap();
    let before = folder.snapshot();
    folder.run("sign -k alice.key -o link.key message.bin").trouble("not a regular file");
    folder.run("keygen --force link").trouble("not a regular file");
    folder.run("sign -k alice.key -o message.bin link.key").trouble("it is an input");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_public_key_can_be_inline_but_a_private_one_is_never_echoed() {
    let folder = Folder::with_samples();
    folder.run_with("verify message.bin --key-text", &folder.text("alice.pub")).ok();

    let (line, digits) = (folder.text("alice.key"), folder.digits("alice.key"));
    for arguments in ["verify message.bin --key-text", "sign message.bin --key", "speed", ""] {
        folder.run_with(arguments, &line).hides(&digits).trouble("holds a private key");
        folder.run(&format!("{arguments} {line}")).hides(&digits).trouble("holds a private key");
    }
    folder
        .run_with("verify message.bin --key-text", &line[1..])
        .hides(&digits)
        .trouble("--key-text: ");
    folder
        .run_with("verify message.bin --key-text", &digits)
        .hides(&digits)
        .trouble("--key-format");
    folder.run_with("sign message.bin --key", &digits).hides(&digits).trouble("not shown");
}
