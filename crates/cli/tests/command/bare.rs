//! Keys and signatures without a label.

use crate::support::Folder;

#[test]
fn everything_works_on_bare_files() {
    for (scheme, other_mode, default_mode, [hex, base64, raw]) in [
        ("jq255e", "raw", "blake2s", [97, 65, 48]),
        ("jq255s", "raw", "blake2s", [97, 65, 48]),
        ("do255e", "raw", "sha3256", [129, 89, 64]),
        ("do255s", "raw", "sha3256", [129, 89, 64]),
        ("ed25519", "ed25519ph", "raw", [129, 89, 64]),
    ] {
        for (format, key_size, signature_size) in
            [("hex", 65, hex), ("base64", 45, base64), ("raw", 32, raw)]
        {
            let folder = Folder::empty();
            let keys = format!("--scheme {scheme} --key-format {format}");
            let options = format!("{keys} --signature-format {format}");
            folder.write("file", "firmware");
            folder.run(&format!("keygen {keys} a")).ok();
            folder.run(&format!("sign -k a.key {options} file")).ok();
            // Signing again replaces the signature, which is not mistaken for a key.
            folder.run(&format!("sign -k a.key {options} --mode {other_mode} file")).ok();
            let sizes = ["a.key", "a.pub", "file.sig"].map(|name| folder.read(name).len());
            assert_eq!(sizes, [key_size, key_size, signature_size]);
            assert_eq!(folder.run(&format!("pubkey {keys} a.key")).0.stdout, folder.read("a.pub"));

            folder.run(&format!("verify -k a.pub {options} --mode {other_mode} file")).ok();
            folder
                .run(&format!("verify -k a.pub {options} file"))
                .rejected(&format!("with --mode {default_mode}"));
            folder.run(&format!("sign -k a.pub {options} file")).trouble("wrong purpose");
        }
    }
}

#[test]
fn a_bare_file_needs_its_format_and_scheme_stated() {
    let folder = Folder::with_samples();
    for name in ["public.hex", "public.base64", "public.bin"] {
        folder.run(&format!("verify -k {name} message.bin")).trouble("need --key-format");
    }
    folder.run("verify -k public.hex --key-format hex message.bin").trouble("give --scheme");
    folder
        .run("verify -k alice.pub -s signature.hex message.bin")
        .trouble("need --signature-format");
    folder.run("verify -k alice.pub --scheme jq255s message.bin").trouble("wrong scheme");

    let verify = "verify -k alice.pub message.bin --signature-format";
    folder.run(&format!("{verify} raw -s signature.hex")).trouble("holds 97 bytes");
    folder.run(&format!("{verify} hex -s signature.base64")).trouble("not a hex digit");
    folder.run(&format!("{verify} base64 -s signature.bin")).trouble("not valid base64");
}

#[test]
fn pubkey_strips_the_label_of_a_public_key() {
    let folder = Folder::with_samples();
    assert_eq!(
        folder.run("pubkey --key-format base64 alice.pub").ok(),
        folder.text("public.base64")
    );
}

#[test]
fn digits_may_be_wrapped_and_padding_left_out() {
    let folder = Folder::with_samples();
    let digits = folder.text("public.hex");
    let verify = "verify message.bin --scheme jq255e --key-format";
    let wrapped = format!("{}\n{}", &digits[..60], &digits[60..]);
    folder.run_with(&format!("{verify} hex --key-text"), &wrapped).ok();
    let unpadded = folder.text("public.base64").replace('=', "");
    folder.run_with(&format!("{verify} base64 --key-text"), &unpadded).ok();
}

#[test]
fn a_name_that_ends_in_public_key_says_public() {
    let folder = Folder::empty();
    let sign = |name: &str| {
        folder.write(name, "07".repeat(32));
        folder.pipe(b"firmware", &format!("sign --scheme ed25519 --key-format hex -k {name} -"))
    };
    for name in ["public.key", "alice.pub.key", "Alice_Public_Key.key"] {
        sign(name).trouble("its name says that it is a public key");
    }
    assert_eq!(sign("public-api.key").ok(), sign("key.key").ok());
}

#[test]
fn a_peers_bare_key_as_text_must_be_said_to_be_public() {
    let folder = Folder::with_samples();
    let (exchange, peer) = ("exchange -k carol.key --key-format hex", folder.digits("dave.pub"));
    folder.run(&format!("{exchange} --key-text {peer}")).trouble("add --bare-public");
    let said = folder.run(&format!("{exchange} --key-text {peer} --bare-public"));
    assert_eq!(said.ok(), folder.run("exchange -k carol.key dave.pub").ok());
}

#[test]
fn a_key_within_an_argument_is_not_echoed() {
    let folder = Folder::with_samples();
    let digits = folder.digits("alice.key");
    for name in [format!("./{digits}"), format!("{digits}.key"), format!("key:{digits}")] {
        folder.run(&format!("sign -k {name} message.bin")).hides(&digits).trouble("not shown");
    }
}
