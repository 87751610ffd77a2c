//! Making and importing keys.

use base64ct::{Base64, Encoding};

use crate::support::Folder;

#[test]
fn keys_are_fresh_and_their_names_keep_dots() {
    let folder = Folder::empty();
    let outcome = folder.run("keygen release.2026");
    outcome.hides(&folder.digits("release.2026.key")).ok();
    folder.run("keygen other").ok();
    assert!(folder.text("release.2026.pub").starts_with("oddcurve-v1 jq255e signing-public "));
    assert_ne!(folder.digits("release.2026.key"), folder.digits("other.key"));
    assert_eq!(folder.snapshot().len(), 4);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_private_key() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::empty();
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    folder.write("a.key", "a file that anyone may read");
    crate::support::run(&mut folder.command_after("umask 002", "keygen --force a")).ok();
    assert_eq!((mode("a.key"), mode("a.pub")), (0o600, 0o664));
}

#[test]
fn neither_half_is_overwritten_without_force() {
    for name in ["a.key", "a.pub"] {
        let folder = Folder::empty();
        folder.write(name, "precious");
        let before = folder.snapshot();
        folder.run("keygen a").trouble(&format!("{name} already exists"));
        assert_eq!(folder.snapshot(), before);

        folder.run("keygen --force a").ok();
        assert_eq!(folder.run("pubkey a.key").ok(), folder.text("a.pub"));
    }
}

#[test]
fn bad_arguments_write_nothing() {
    let folder = Folder::empty();
    for name in ["./", ".", "-"] {
        folder.run_with("keygen", name).trouble("must end in a file name");
    }
    folder.run("keygen missing/a").trouble("cannot write missing/a.key");
    folder.run("keygen --scheme rsa a").trouble("jq255e, jq255s");
    folder.run_with("keygen a --comment", "two\nlines").trouble("one line");
    folder.run("keygen a --key-format hex --comment x").trouble("no room");
    assert_eq!(folder.snapshot(), []);
}

#[test]
fn import_reads_each_format() {
    let folder = Folder::with_samples();
    let secret = folder.payload("bob.key");
    let base64 = Base64::encode(&secret, &mut [0; 44]).unwrap().into();
    for (contents, option) in [
        (secret.clone(), ""),
        (secret.clone(), "--key-format raw"),
        (hex::encode_upper(&secret).into(), ""),
        (base64, "--key-format base64"),
        (folder.read("bob.key"), ""),
    ] {
        let arguments =
            format!("keygen --force --scheme jq255s --import - --bare-private {option} new");
        folder.pipe(&contents, &arguments).ok();
        assert_eq!(folder.read("new.key"), folder.read("bob.key"));
        assert_eq!(folder.read("new.pub"), folder.read("bob.pub"));
    }
}

#[test]
fn import_refuses_what_is_not_a_private_key() {
    let folder = Folder::with_samples();
    let digits = folder.digits("alice.key");
    folder.write("bare.pub", &digits);
    let before = folder.snapshot();
    let import = "keygen --scheme jq255e new --import";
    // Read as raw bytes, the last would be a valid key.
    for contents in [&[0; 32], &[0xFF; 32], b"01230123012301230123012301230123"] {
        folder.pipe(contents, &format!("{import} -")).trouble("not a valid jq255e private");
    }
    folder.run_with(import, "alice.pub").trouble("wrong purpose");
    folder.run_with(import, "bare.pub").trouble("wrong purpose");
    folder.run_with(import, "carol.key").trouble("wrong purpose");
    folder.run_with(import, "bob.key").trouble("wrong scheme");
    folder.run_with(import, &digits).hides(&digits).trouble("not shown");
    folder.run("keygen --import alice.key --key-format hex new").trouble("--output-format");
    folder.pipe(digits.as_bytes(), "keygen --import - new").trouble("give --scheme");
    assert_eq!(folder.snapshot(), before);
}
