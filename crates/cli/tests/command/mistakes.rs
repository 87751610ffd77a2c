//! Slips that must end in an error, and in one that shows no secret.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use crate::support::Folder;

#[test]
fn a_folder_can_be_signed_again_and_verified_with_its_signatures_in_it() {
    for (sign, verify) in [
        ("sign -k alice.key", "verify -k alice.pub"),
        ("ibs sign -k sensor.key", "ibs verify -k fleet.pub -i sensor-17"),
    ] {
        let folder = Folder::with_samples();
        folder.write("a", "first");
        folder.write("b", "second");
        folder.run(&format!("{sign} a b")).ok();
        folder.write("a", "changed");
        let all = "a a.sig ./b.sig b";
        assert_eq!(folder.run(&format!("{verify} {all}")).rejected("a: "), "FAILED: a\nOK: b\n");
        folder.run(&format!("{sign} {all}")).ok();
        assert!(!folder.path("a.sig.sig").exists());
        assert_eq!(folder.run(&format!("{verify} {all}")).ok(), "OK: a\nOK: b\n");

        // Without its file, a signature is a file like any other.
        assert_eq!(folder.run(&format!("{verify} a.sig b")).trouble(""), "ERROR: a.sig\nOK: b\n");
        folder.run(&format!("{sign} a.sig")).ok();
        let deeper = format!("{verify} a a.sig a.sig.sig");
        assert_eq!(folder.run(&deeper).ok(), "OK: a\n");
        folder.write("a.sig.sig", "smuggled");
        assert_eq!(folder.run(&deeper).trouble(""), "OK: a\nERROR: a.sig.sig\n");
    }
}

#[cfg(unix)]
#[test]
fn standard_input_is_read_once_under_any_name() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    for (input, arguments) in [
        ("alice.key", "sign -k /dev/stdin -"),
        ("alice.key", "sign -k - -o - /dev/fd/0"),
        ("alice.key", "sign -k /dev/fd/0 -o - /dev/stdin"),
        ("sensor.key", "ibs sign -k /dev/stdin -"),
        ("passphrase.txt", "sign -k protected.key --passphrase-file /dev/stdin -"),
        ("alice.pub", "verify -k /dev/stdin -s message.bin.sig -"),
        ("message.bin.sig", "verify -k alice.pub -s /dev/stdin -"),
        ("carol.key", "exchange -k /dev/stdin -"),
        ("alice.key", "keygen --import - --passphrase-file /dev/stdin --work-factor 10 new"),
    ] {
        let expected = if arguments.starts_with("verify") { "ERROR: -\n" } else { "" };
        assert_eq!(folder.pipe(&folder.read(input), arguments).trouble("only once"), expected);
        let mut redirected = folder.command_after(&format!("exec <{input}"), arguments);
        assert_eq!(crate::support::run(&mut redirected).trouble("only once"), expected);
    }
    let mut other_pipe = folder.prepare(std::process::Command::new("sh"), "-c");
    other_pipe.arg(r#"cat alice.key | "$0" sign -k /dev/fd/3 -o - /dev/fd/3 3<&0 </dev/null"#);
    assert_eq!(crate::support::run(other_pipe.arg(crate::support::PROGRAM)).trouble("once"), "");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_bare_public_key_is_not_taken_for_a_private_one() {
    // Any 32 bytes are a private key of this scheme.
    let (samples, options) = (Folder::with_samples(), "--scheme ed25519 --key-format raw");
    let folder = Folder::empty();
    folder.write("key.bin", samples.payload("ed25519.pub"));
    folder.write("Public.bin", samples.payload("ed25519.pub"));
    folder.run("keygen --scheme ed25519 --import key.bin new").trouble("add --bare-private");
    let piped = folder.pipe(&folder.read("key.bin"), &format!("keygen {options} --import - new"));
    piped.trouble("add --bare-private");
    let users = ["keygen new --import", "pubkey", "sign -o - key.bin -k"];
    for user in users {
        folder.run(&format!("{user} Public.bin {options}")).trouble("its name says");
    }
    for published in ["ed25519.pub", "ed25519.pub.pem"] {
        folder.write("vendor.pub", samples.read(published));
        for user in users.into_iter().chain(["keygen new --bare-private --import"]) {
            folder.run(&format!("{user} key.bin {options}")).trouble("public key in vendor.pub");
        }
    }
    assert!(!folder.path("new.key").exists());

    for (name, option) in [("secret.hex", ""), ("a.key", ""), ("key.hex", "--bare-private")] {
        folder.write(name, samples.digits("ed25519.key"));
        folder.run(&format!("keygen --force --scheme ed25519 --import {name} {option} new")).ok();
        assert_eq!(folder.read("new.key"), samples.read("ed25519.key"));
    }
}

#[test]
fn a_bare_private_key_is_not_taken_for_a_peers_public_one() {
    // Nearly any 32 bytes are a public key of this scheme.
    let folder = Folder::with_samples();
    folder.run("keygen --scheme x25519 --key-format hex peer").ok();
    folder.write("received", folder.read("peer.key"));
    folder.write("mine.pub", folder.digits("x25519.key"));
    let exchange = "exchange -k x25519.key --key-format hex";
    for (peer, message) in [
        ("peer.key", "its name says that it is a private key"),
        ("received", "add --bare-public"),
        ("mine.pub", "given both as your private key and"),
    ] {
        assert_eq!(folder.run_with(exchange, peer).trouble(message), "");
    }
    folder.write("received", folder.read("peer.pub"));
    let secret = folder.run_with(exchange, "peer.pub").ok();
    assert_eq!(folder.run(&format!("{exchange} --bare-public received")).ok(), secret);
}

#[test]
fn a_bare_key_as_an_argument_is_never_echoed() {
    let folder = Folder::with_samples();
    let key = folder.payload("alice.key");
    for text in [
        hex::encode(&key),
        format!("0x{}\n", hex::encode_upper(&key)),
        Base64::encode_string(&key),
        Base64UrlUnpadded::encode_string(&key),
        folder.digits("p224.key"),
        folder.digits("sensor.key"),
        folder.text("alice.key")[1..].trim().to_owned(),
        folder.text("ed25519.pem").lines().nth(1).unwrap().to_owned(),
    ] {
        // The label may show, but none of the key.
        let secret = text.split_whitespace().max_by_key(|word| word.len()).unwrap();
        for arguments in [
            "",
            "speed",
            "pubkey",
            "pubkey alice.key",
            "keygen new --scheme",
            "keygen new --import",
            "sign -k alice.key",
            "sign -k alice.key message.bin --jobs",
            "verify -k alice.pub",
            "verify -k alice.pub message.bin -s",
            "exchange -k carol.key",
            "ibs extract -k fleet.key -d keys --identities",
            "ibs sign -k sensor.key message.bin -i",
        ] {
            folder.run_with(arguments, &text).hides(secret).trouble("");
        }
        let verify = "ibs verify -k fleet.pub -s sensor.sig message.bin -i";
        folder.run_with(verify, &text).hides(secret).rejected("not shown");
    }

    // A file may be named after its hash.
    let name = "ab".repeat(32);
    folder.write(&name, "contents");
    let outcome = folder.run_with("verify -k alice.pub", &name);
    assert_eq!(outcome.trouble(&format!("{name}.sig: ")), format!("ERROR: {name}\n"));
}

#[test]
fn a_passphrase_as_an_argument_is_never_echoed() {
    let folder = Folder::with_samples();
    for arguments in [
        "keygen new --passphrase=swordfish",
        "keygen new --passphrase swordfish",
        "keygen --passphrase new swordfish",
        "keygen new --passphrase --swordfish",
        "keygen new --passphrase=swordfish\x01",
        "ibs setup new --no-passphrase=swordfish",
        "sign -k protected.key message.bin --passphrase=swordfish",
        "pubkey protected.key --password swordfish",
        "pubkey protected.key --passphrase-file=swordfish",
    ] {
        folder.run(arguments).hides("swordfish").trouble("");
    }
    folder.run("keygen new --scheme rsa").trouble("'rsa'");
    folder.run("keygen new --forse").trouble("'--forse'");
}
