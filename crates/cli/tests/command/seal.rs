//! Sealed messages.

use oddcurve::seal::Options;

use crate::support::Folder;

const FAILURE: &str = "cannot open";

#[test]
fn a_message_opens_in_each_scheme_and_mode() {
    for scheme in ["jq255e", "jq255s", "x25519"] {
        let folder = Folder::empty();
        for name in ["a", "b"] {
            folder.run(&format!("keygen --exchange --scheme {scheme} {name}")).ok();
        }
        for (sealing, opening) in [("", ""), ("--key a.key", "--from a.pub")] {
            for plaintext in [&b""[..], b"\xff\0\r\n"] {
                let sealed = folder.pipe(plaintext, &format!("seal --to b.pub {sealing} -"));
                sealed.ok();
                assert_eq!(sealed.0.stdout.len(), plaintext.len() + 48);
                let opened = folder.pipe(&sealed.0.stdout, &format!("open -k b.key {opening} -"));
                opened.ok();
                assert_eq!(opened.0.stdout, plaintext);
            }
        }
    }
}

#[test]
fn the_bytes_are_the_library_s_and_stored_ones_open() {
    let folder = Folder::with_samples();
    folder.run("seal --to dave.pub -k carol.key --info i --aad a -o new message.bin").ok();
    let key = oddcurve::jq255e::ExchangeKey::from_bytes(&folder.payload("dave.key")).unwrap();
    let options = Options { info: b"i", aad: b"a", sender: Some(&folder.payload("carol.pub")[..]) };
    let (sealed, plaintext) = (folder.read("new"), folder.read("message.bin"));
    assert_eq!(key.open(&sealed, options, &mut sealed.clone()), Ok(&plaintext[..]));

    assert_eq!(folder.run("open -k dave.key --from carol.pub dave.sealed").ok(), "42 kWh\n");
    assert_eq!(folder.run("open -k x25519.key x25519.sealed").ok(), "42 kWh\n");
}

#[test]
fn a_message_that_does_not_open_gives_status_1_and_nothing_else() {
    let folder = Folder::with_samples();
    let mut altered = folder.read("dave.sealed");
    altered[35] ^= 1;
    folder.write("altered", &altered);
    folder.write("short", &altered[..40]);
    let before = folder.snapshot();
    for arguments in [
        "-k dave.key --from carol.pub altered",
        "-k dave.key --from carol.pub short",
        "-k dave.key dave.sealed",
        "-k dave.key --from dave.pub dave.sealed",
        "-k carol.key --from carol.pub dave.sealed",
        "-k dave.key --from carol.pub --info i dave.sealed",
        "-k dave.key --from carol.pub --aad a dave.sealed",
        "-k x25519.key --from x25519.pub x25519.sealed",
    ] {
        assert_eq!(folder.run(&format!("open {arguments}")).rejected(FAILURE), "");
        folder.run(&format!("open --force -o message.bin {arguments}")).rejected(FAILURE);
    }
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn an_unfit_key_is_named() {
    let folder = Folder::with_samples();
    folder.write("bare", folder.digits("x25519.key"));
    for (arguments, message) in [
        ("seal --to alice.pub", "wrong purpose"),
        ("seal --to dave.key", "give the .pub file"),
        (
            "seal --to p224.pub",
            "p224 has no sealed messages; these schemes do: jq255e, jq255s, x25519",
        ),
        ("seal --to x25519.pub -k dave.key", "wrong scheme"),
        ("seal --to bare --key-format hex --scheme x25519", "--bare-public"),
        ("open -k dave.pub", "give the .key file"),
        ("open -k p224.key", "no sealed messages"),
        ("open -k dave.key --from x25519.pub", "wrong scheme"),
    ] {
        assert_eq!(folder.run_with(arguments, "dave.sealed").trouble(message), "");
    }
}

#[test]
fn no_file_is_lost() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    for call in ["seal --to x25519.pub", "open -k x25519.key"] {
        for (output, message) in [
            ("-o message.bin", "--force replaces it"),
            ("-o x25519.sealed --force", "an input"),
            ("-o alice.key --force", "looks like a key"),
            ("-o ed25519.pem --force", "looks like a key"),
        ] {
            folder.run(&format!("{call} {output} x25519.sealed")).trouble(message);
        }
    }
    assert_eq!(folder.snapshot(), before);

    folder.run("open -k x25519.key --force -o message.bin x25519.sealed").ok();
    assert_eq!(folder.text("message.bin"), "42 kWh\n");
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.path("message.bin").metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_limit_is_16_mib() {
    let folder = Folder::with_samples();
    let mut plaintext = vec![7; 16 << 20];
    folder.pipe(&plaintext, "seal --to dave.pub -o sealed -").ok();
    folder.run("open -k dave.key -o opened sealed").ok();
    assert!(folder.read("opened") == plaintext);

    plaintext.push(7);
    folder.pipe(&plaintext, "seal --to dave.pub -").trouble("use age");
    folder.write("larger", [folder.read("sealed"), vec![0]].concat());
    folder.run("open -k dave.key larger").trouble("use age");
}
