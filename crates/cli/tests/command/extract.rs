//! Issuing keys to lists of identities.

use sha2::{Digest, Sha256};

use crate::support::Folder;

pub const EXTRACT: &str = "ibs extract --key fleet.key --output-dir keys";
pub const FROM_LIST: &str = "ibs extract --key fleet.key --output-dir keys --identities -";

/// The path that the manual gives.
fn key_path(identity: &str) -> String {
    let name = format!("{}.key", hex::encode(&Sha256::digest(identity)[..16]));
    std::path::Path::new("keys").join(name).display().to_string()
}

pub fn table(identities: &[impl AsRef<str>]) -> String {
    let row = |identity: &str| format!("{}\t{identity}\n", key_path(identity));
    identities.iter().map(|identity| row(identity.as_ref())).collect()
}

#[test]
fn each_device_gets_its_own_key_in_the_lists_order() {
    let folder = Folder::with_samples();
    let names: Vec<_> = (0..100).map(|index| format!("pump {index}")).collect();
    let printed = folder.pipe(names.join("\n").as_bytes(), &format!("{FROM_LIST} -j 4")).ok();
    assert_eq!(printed, table(&names));
    for name in &names {
        assert_eq!(&folder.payload(&key_path(name))[96..], name.as_bytes());
    }
    folder.run(&format!("ibs sign -k {} message.bin", key_path("pump 42"))).ok();
    folder.run_with("ibs verify -k fleet.pub message.bin -i", "pump 42").ok();

    #[cfg(unix)]
    for (path, expected) in [("keys", 0o700), (&key_path("pump 0"), 0o600)] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.path(path).metadata().unwrap().mode() & 0o777, expected);
    }
}

#[test]
fn an_identity_steers_no_path_and_forges_no_line() {
    let folder = Folder::with_samples();
    let mut expected: Vec<_> = folder.snapshot().into_iter().map(|(path, _)| path).collect();
    let (absolute, long) = (folder.path("absolute").display().to_string(), "x".repeat(1024));
    for (identity, printed) in [
        ("../fleet", "../fleet"),
        (&absolute, &absolute),
        (&long, &long),
        ("..", ".."),
        ("-", "-"),
        ("--output", "--output"),
        ("CON", "CON"),
        ("con", "con"),
        ("a ", r#""a ""#),
        ("a\tb", r#""a\tb""#),
        ("a\nkeys/x.key\tb", r#""a\nkeys/x.key\tb""#),
        ("a\r\x1B[2K", r#""a\r\u{1b}[2K""#),
        ("a\u{202E}b", r#""a\u{202e}b""#),
    ] {
        let path = key_path(identity);
        let row = folder.run_with(&format!("{EXTRACT} --literal --"), identity).ok();
        assert_eq!(row, format!("{path}\t{printed}\n"));
        assert!(folder.text(&path).ends_with(&format!(" {printed}\n")));
        expected.push(folder.path(&path));

        let signed = folder.run(&format!("ibs sign -k {path} -o - message.bin"));
        assert_eq!(signed.stderr(), format!("oddcurve: signing as {printed}\n"));
        folder.write("sensor.sig", signed.ok());
        let verify = "ibs verify -k fleet.pub -s sensor.sig";
        let option = format!("--identity={identity}");
        folder.run_with(&format!("{verify} message.bin"), &option).ok();
        let failed = folder.run_with(&format!("{verify} alice.pub"), &option);
        assert_eq!(failed.rejected(printed), "FAILED: alice.pub\n");
        assert_eq!(failed.stderr().matches(char::is_control).count(), 1);
    }
    expected.sort();
    assert!(folder.snapshot().into_iter().map(|(path, _)| path).eq(expected));
}

#[cfg(unix)]
#[test]
fn an_identity_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with_samples();
    let with_identity = |arguments| {
        crate::support::run(folder.command(arguments).arg(std::ffi::OsStr::from_bytes(b"caf\xE9")))
    };
    assert_eq!(with_identity("ibs extract -k fleet.key -o k").ok(), "k\t\"caf\\xe9\"\n");
    with_identity("ibs sign -k k message.bin -i").ok();
    with_identity("ibs verify -k fleet.pub message.bin -i").ok();
}

#[test]
fn untidy_lists_read_as_clean_ones() {
    let folder = Folder::with_samples();
    let clean = folder.text("devices.txt");
    let expected = table(&["sensor-17", "Z\u{FC}rich hall 2|2027", "CN=pump,O=plant"]);
    for untidy in [
        clean.clone(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\u{A0}\n\n \n  "),
        clean.replace('\n', "\n\u{FEFF}"),
        format!("\u{FEFF}{}", clean.trim()),
    ] {
        assert_eq!(folder.pipe(untidy.as_bytes(), FROM_LIST).ok(), expected, "{untidy:?}");
    }
    let both = folder.run(&format!("{EXTRACT} --identities devices.txt first")).ok();
    assert_eq!(both, table(&["first"]) + &expected);
}

#[test]
fn a_doubtful_list_issues_no_key() {
    let folder = Folder::with_samples();
    folder.write("table.csv", "name,place\npump,hall\n");
    let before = folder.snapshot();
    let utf16: Vec<u8> = "\u{FEFF}pump\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (list, message) in [
        (&b"a\r\n\r\n# spares\r\n"[..], "line 3: \"# spares\" may be a comment"),
        (b"a\n\"b\"\n", "line 2: \"\\\"b\\\"\" starts with a quote"),
        (b"a\thall\n", "several columns"),
        (b"```\na\n```\n", "starts with a quote"),
        ("Zu\u{308}rich\n".as_bytes(), "composed form"),
        (b"a;;\n", "several columns"),
        ("a\u{200B}\n".as_bytes(), "line 1: \"a\\u{200b}\" has an invisible character"),
        (b"a\nZ\xFCrich\n", "line 2 is not in UTF-8"),
        (&utf16, "UTF-16"),
        (b" \r\n", "it is empty"),
        (b"a\nb\n a\n", "the identity a is given twice"),
        (&[b'x'; 1025], "line 1: an identity is longer than 1024 bytes"),
    ] {
        assert_eq!(folder.pipe(list, FROM_LIST).trouble(message), "");
    }
    for name in ["fleet.key", "ed25519.pem", "protected.key"] {
        assert_eq!(folder.pipe(&folder.read(name), FROM_LIST).trouble("holds a private key"), "");
    }
    folder.run(&format!("{EXTRACT} --identities bare.key")).trouble("it is a key");
    folder.run(&format!("{EXTRACT} --identities table.csv")).trouble("several columns");
    folder.run_with(&format!("{EXTRACT} a"), "").trouble("an identity is empty");
    folder.run("ibs extract -k fleet.key -o one.key a b").trouble("takes one identity");
    folder.run("ibs extract -k fleet.key a").trouble("--output");
    folder.run(EXTRACT).trouble("IDENTITY");
    assert_eq!(folder.snapshot(), before);
    assert!(!folder.path("keys").exists());
}

#[test]
fn a_second_call_adds_keys_and_replaces_none() {
    let folder = Folder::with_samples();
    folder.run(&format!("{EXTRACT} a b")).ok();
    folder.write(key_path("b"), "precious");
    let outcome = folder.run(&format!("{EXTRACT} a b c"));
    assert_eq!(outcome.trouble("no key for b: "), table(&["a", "c"]));

    let before = folder.snapshot();
    folder.run("ibs extract -k fleet-jq255s.key -d keys a c").trouble("never replaced");
    folder.run("ibs extract -k fleet.key -o sensor.key sensor-18").trouble("never replaced");
    folder.run("ibs extract -k fleet.key -d message.bin a").trouble("cannot make the folder");
    assert_eq!(folder.snapshot(), before);
    assert_eq!(folder.text(&key_path("b")), "precious");
}
