//! Work with other programs, which `.ci/steps/interop` installs.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::passphrase::{PASSPHRASE, unarmored};
use crate::support::{Folder, Outcome, PROGRAM, run};

fn other(folder: &Folder, command_line: &str) -> Outcome {
    let (program, arguments) = command_line.split_once(' ').unwrap();
    run(&mut folder.prepare(Command::new(program), arguments))
}

/// Runs `command_line` on a terminal of its own, and types each answer once its prompt is shown.
fn on_terminal(
    folder: &Folder,
    command_line: &str,
    dialogue: &[(&str, impl AsRef<[u8]>)],
) -> (i32, String) {
    let mut script = folder.prepare(Command::new("timeout"), "120 script -qe /dev/null -c");
    script.arg(command_line).env("ODDCURVE", PROGRAM).env("SHELL", "/bin/sh");
    let mut child = script.stdin(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut shown = Vec::new();
    for (prompt, answer) in dialogue {
        while !shown.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            let read = screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {prompt:?} in {:?}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
        keyboard.write_all(&[answer.as_ref(), b"\n"].concat()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    (child.wait().unwrap().code().unwrap(), String::from_utf8_lossy(&shown).into_owned())
}

#[test]
#[ignore = "needs openssl"]
fn secrets_agree_with_openssl() {
    let p224 = "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-224";
    for (scheme, generate, our_form, their_form) in [
        ("x25519", "genpkey -algorithm X25519", "", ""),
        ("p224", p224, "", ""),
        ("p224", p224, "--compressed", "-ec_conv_form compressed"),
        ("p224", "ecparam -name secp224r1 -genkey", "", ""),
        ("p224", "ecparam -name secp224r1 -genkey -conv_form compressed", "--compressed", ""),
    ] {
        let folder = Folder::empty();
        let openssl = |arguments: &str| other(&folder, &format!("openssl {arguments}")).ok();
        openssl(&format!("{generate} -out theirs.key"));
        openssl(&format!("pkey -in theirs.key -pubout {their_form} -out theirs.pub"));
        folder.run(&format!("keygen --scheme {scheme} --key-format pem {our_form} ours")).ok();
        openssl("pkey -in ours.key -check -noout");
        for (own, peer) in [("theirs", "ours"), ("ours", "theirs")] {
            openssl(&format!("pkeyutl -derive -inkey {own}.key -peerkey {peer}.pub -out secret"));
            let printed = folder.run(&format!("exchange -k {peer}.key {own}.pub")).ok();
            assert_eq!(printed.trim(), hex::encode(folder.read("secret")));
        }
    }
}

#[test]
#[ignore = "needs openssl"]
fn ed25519_signatures_agree_with_openssl() {
    let folder = Folder::with_samples();
    let openssl = |arguments: &str| other(&folder, &format!("openssl {arguments}")).ok();
    openssl("genpkey -algorithm ED25519 -text -out theirs.key");
    openssl("pkey -in theirs.key -pubout -out theirs.pub");
    folder.run("keygen --scheme ed25519 --key-format pem ours").ok();
    assert_eq!(openssl("pkey -in ours.key"), folder.text("ours.key"));
    assert_eq!(openssl("pkey -in ours.key -pubout"), folder.text("ours.pub"));
    for name in ["theirs", "ours"] {
        let (ours, theirs) = ("--signature-format raw message.bin", "-rawin -in message.bin");
        folder.run(&format!("sign -k {name}.key -o a {ours}")).ok();
        openssl(&format!("pkeyutl -verify -pubin -inkey {name}.pub -sigfile a {theirs}"));
        openssl(&format!("pkeyutl -sign -inkey {name}.key -out b {theirs}"));
        folder.run(&format!("verify -k {name}.pub -s b {ours}")).ok();
    }
}

#[test]
#[ignore = "needs age and script"]
fn age_opens_our_keys_and_we_open_its_files() {
    let folder = Folder::with_samples();
    folder.run("keygen --import bob.key --passphrase-file passphrase.txt new").ok();
    assert!(unarmored(&folder, "new.key").windows(4).any(|window| window == b" 18\n"));
    let typed = [("passphrase: ", PASSPHRASE)];
    assert_eq!(on_terminal(&folder, "age -d -o plain new.key", &typed).0, 0);
    assert_eq!(folder.read("plain"), folder.read("bob.key"));

    let typed = [("one): ", PASSPHRASE), ("Confirm passphrase: ", PASSPHRASE)];
    assert_eq!(on_terminal(&folder, "age -p -o theirs bob.key", &typed).0, 0);
    let printed = folder.run("pubkey theirs --passphrase-file passphrase.txt").ok();
    assert_eq!(printed, folder.text("bob.pub"));

    other(&folder, "age-keygen -o identity").ok();
    other(&folder, "age -e -a -i identity -o sealed bob.key").ok();
    folder
        .run("pubkey sealed --passphrase-file passphrase.txt")
        .trouble("`age -d -i IDENTITY FILE`");
    assert_eq!(other(&folder, "age -d -i identity sealed").ok(), folder.text("bob.key"));
}

#[test]
#[ignore = "needs script and setsid"]
fn the_passphrase_is_asked_for_on_the_terminal() {
    let folder = Folder::with_samples();
    let keygen = r#""$ODDCURVE" keygen --passphrase --work-factor 10 new"#;
    for (dialogue, status, message) in [
        (&[("new key: ", "")][..], 2, "is empty"),
        (&[("new key: ", PASSPHRASE), ("Once more: ", "slip")], 2, "differ"),
        (&[("new key: ", PASSPHRASE), ("Once more: ", PASSPHRASE)], 0, "encrypted"),
    ] {
        let (code, shown) = on_terminal(&folder, keygen, dialogue);
        assert!(code == status && shown.contains(message), "{shown}");
        assert_eq!(folder.path("new.key").exists(), status == 0);
    }
    folder.run("pubkey new.key --passphrase-file passphrase.txt").ok();

    // The message has standard input, and the signature standard output.
    let sign = r#""$ODDCURVE" sign -k protected.key - <message.bin >signature"#;
    assert_eq!(on_terminal(&folder, sign, &[("protected.key: ", PASSPHRASE)]).0, 0);
    assert_eq!(folder.read("signature"), folder.read("message.bin.sig"));

    let mut detached = folder.prepare(Command::new("setsid"), "--wait");
    run(detached.args([PROGRAM, "pubkey", "protected.key"])).trouble("give it in a file");
}

#[test]
#[ignore = "needs script"]
fn no_two_typed_passphrases_are_taken_for_one() {
    let folder = Folder::with_samples();
    let keygen = r#""$ODDCURVE" keygen --passphrase --work-factor 10 new"#;
    let open = r#""$ODDCURVE" pubkey protected.key"#;
    let tabbed = PASSPHRASE.replace("horse", "ho\trse");
    for (command, prompt, typed, message) in [
        (open, "key: ", tabbed.as_bytes(), "wrong passphrase (it has a tab"),
        (open, "key: ", KOI8_PASSPHRASE, "not in UTF-8"),
        (open, "key: ", &[b'x'; 1001], "may have cut it"),
        (keygen, "new key: ", tabbed.as_bytes(), "control character"),
        (keygen, "new key: ", KOI8_PASSPHRASE, "not in UTF-8"),
    ] {
        let (code, shown) = on_terminal(&folder, command, &[(prompt, typed)]);
        assert!(code == 2 && shown.contains(message), "{shown}");
    }

    let corrected = format!("slip\x15{PASSPHRASE}\u{E9}\x7F");
    let (code, shown) = on_terminal(&folder, open, &[("key: ", corrected)]);
    assert!(code == 0 && !shown.contains("horse"), "{shown}");
    let interrupted = format!("trap : INT; {open}; echo status $?; stty -a");
    let (_, shown) = on_terminal(&folder, &interrupted, &[("key: ", "abc\x03")]);
    assert!(shown.contains("status 130") && shown.contains(" echo "), "{shown}");
}

/// What was typed to lock `protected-koi8.key`.
const KOI8_PASSPHRASE: &[u8] = b"\xD0\xC1\xD2\xCF\xCC\xD8\t\xB3\xD6 7 and more";

#[test]
#[ignore = "needs perl"]
fn the_manuals_recipe_opens_a_key_locked_with_other_bytes_than_utf8() {
    let folder = Folder::with_samples();
    let manual = include_str!("../../../../docs/command.md");
    let recipe = manual.lines().find(|line| line.starts_with("perl ")).unwrap();
    folder.write("typed.txt", [KOI8_PASSPHRASE, b"\n"].concat());
    run(folder.prepare(Command::new("sh"), "-c").arg(recipe)).ok();
    let import = "--import protected-koi8.key --import-passphrase-file old.txt";
    folder.run(&format!("keygen {import} new")).trouble("choose a new passphrase");
    folder.run(&format!("keygen {import} --no-passphrase new")).ok();
    assert_eq!(folder.read("new.key"), folder.read("alice.key"));
}

#[test]
#[ignore = "needs groff and bash"]
fn the_manual_page_formats_and_bash_completes() {
    let folder = Folder::empty();
    folder.write("page", folder.run("man").ok());
    let formatted = other(&folder, "groff -man -Tascii -ww page");
    assert!(formatted.ok().contains("sensor-17"));
    assert_eq!(formatted.stderr(), "");

    let request = "COMP_WORDS=(oddcurve ibs ext) COMP_CWORD=2; _oddcurve oddcurve ext ibs";
    let script = folder.run("completions bash").ok();
    folder.write("script", format!("{script}\n{request}; echo \"${{COMPREPLY[@]}}\""));
    assert_eq!(other(&folder, "bash script").ok(), "extract\n");
}
