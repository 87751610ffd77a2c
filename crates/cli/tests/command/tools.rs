//! Work with minisign, signify, OpenSSH and OpenSSL, which `.ci/steps/interop` installs.

use std::process::Command;

use crate::passphrase::PASSPHRASE;
use crate::support::{Folder, Outcome, run};

const OPEN: &str = "--passphrase-file passphrase.txt";

fn shell(folder: &Folder, script: &str) -> Outcome {
    run(folder.prepare(Command::new("sh"), "-ec").arg(script).env("PASSPHRASE", PASSPHRASE))
}

/// A tool's commands, which use `NAME.key`, `NAME.pub`, `file` and `signature`.
struct Tool {
    format: &'static str,
    /// Make a pair in clear, and a locked one.
    keygen: [&'static str; 2],
    /// The options of a locked key of ours.
    cost: &'static str,
    sign: &'static [&'static str],
    verify: &'static str,
}

/// Each side signs with the keys that either has made, and the other side verifies.
fn both_ways(tool: &Tool) {
    let (folder, format) = (Folder::with_samples(), tool.format);
    shell(&folder, &tool.keygen[0].replace("NAME", "theirs")).ok();
    shell(&folder, &tool.keygen[1].replace("NAME", "theirs-locked")).ok();
    folder.run(&format!("keygen --key-format {format} ours")).ok();
    folder.run(&format!("keygen --key-format {format} {OPEN} {} ours-locked", tool.cost)).ok();
    for (name, length) in
        [("theirs", 0), ("theirs-locked", 1), ("ours", 200_001), ("ours-locked", 70)]
    {
        let tool_runs = |script: &str| shell(&folder, &script.replace("NAME", name));
        let we_verify = || folder.run(&format!("verify -k {name}.pub -s signature file"));
        folder.write("file", vec![b'\n'; length]);
        // A lock of minisign's takes seconds to open, so those keys sign in one way only.
        for sign in &tool.sign[..if name.ends_with("locked") { 1 } else { tool.sign.len() }] {
            tool_runs(sign).ok();
            we_verify().ok();
        }
        folder
            .run(&format!(
                "sign -k {name}.key {OPEN} --signature-format {format} -o signature file"
            ))
            .ok();
        tool_runs(tool.verify).ok();
        folder.write("file", "changed");
        assert!(!tool_runs(tool.verify).0.status.success());
        we_verify().rejected("does not match");
    }
}

#[test]
#[ignore = "needs minisign"]
fn minisign() {
    both_ways(&Tool {
        format: "minisign",
        keygen: [
            "minisign -G -W -p NAME.pub -s NAME.key",
            "cat passphrase.txt passphrase.txt | minisign -G -p NAME.pub -s NAME.key",
        ],
        cost: "--work-factor 12",
        sign: &[
            "minisign -S -s NAME.key -x signature -m file <passphrase.txt",
            "minisign -S -l -t 'the older form, naïve' -s NAME.key -x signature -m file",
        ],
        verify: "minisign -V -H -p NAME.pub -x signature -m file",
    });
}

#[test]
#[ignore = "needs signify-openbsd"]
fn signify() {
    both_ways(&Tool {
        format: "signify",
        keygen: [
            "signify-openbsd -G -n -p NAME.pub -s NAME.sec; mv NAME.sec NAME.key",
            "signify-openbsd -G -p NAME.pub -s NAME.sec <passphrase.txt; mv NAME.sec NAME.key",
        ],
        cost: "",
        sign: &["cp NAME.key NAME.sec
            signify-openbsd -S -s NAME.sec -x signature -m file <passphrase.txt"],
        verify: "signify-openbsd -V -p NAME.pub -x signature -m file",
    });
}

#[test]
#[ignore = "needs ssh-keygen"]
fn openssh() {
    both_ways(&Tool {
        format: "ssh",
        keygen: [
            "ssh-keygen -t ed25519 -N '' -f NAME; mv NAME NAME.key",
            "ssh-keygen -t ed25519 -N \"$PASSPHRASE\" -f NAME; mv NAME NAME.key",
        ],
        cost: "",
        sign: &[
            "cp -p NAME.key open; ssh-keygen -p -P \"$PASSPHRASE\" -N '' -f open
            ssh-keygen -Y sign -f open -n file <file >signature",
            "ssh-keygen -Y sign -f NAME.key -n file -O hashalg=sha256 <file >signature",
        ],
        verify: "echo \"signer $(cat NAME.pub)\" >allowed
            ssh-keygen -Y verify -f allowed -I signer -n file -s signature <file",
    });
}

#[test]
#[ignore = "needs openssl and ssh-keygen"]
fn their_other_locks_open() {
    let folder = Folder::with_samples();
    let expected = |name| folder.run(&format!("pubkey {name}")).ok();
    let opened = || folder.run(&format!("pubkey locked {OPEN}")).ok();
    for key in ["ed25519.pem", "x25519.pem", "p224.pem"] {
        for lock in ["-v2 aes128", "-v2 des3 -v2prf hmacWithSHA1", "-scrypt", "-outform DER"] {
            shell(
                &folder,
                &format!(
                    "openssl pkcs8 -topk8 {lock} -in {key} -passout env:PASSPHRASE -out locked"
                ),
            )
            .ok();
            assert_eq!(opened(), expected(key), "{lock}");
        }
    }
    for cipher in
        ["aes128-cbc", "3des-cbc", "aes256-gcm@openssh.com", "chacha20-poly1305@openssh.com"]
    {
        let lock = format!("ssh-keygen -p -a 1 -Z {cipher} -N \"$PASSPHRASE\" -f locked");
        shell(&folder, &format!("install -m 600 ssh.key locked; {lock}")).ok();
        assert_eq!(opened(), expected("ssh.key"), "{cipher}");
    }
}

#[test]
#[ignore = "needs openssl and ssh-keygen"]
fn the_advice_in_each_refusal_works() {
    let folder = Folder::with_samples();
    let (pass, subject) = ("-passout env:PASSPHRASE", "-key ed25519.pem -subj /CN=sample");
    for (make, key, message) in [
        ("openssl ec -in p224.pem -param_enc explicit", "p224", "named_curve"),
        ("openssl ec -in p224.pem -param_enc explicit -pubout", "p224", "named_curve"),
        ("openssl ec -in p224.pem -param_enc explicit -outform DER", "p224", "named_curve"),
        ("openssl ec -in p224.pem -param_enc explicit -pubout -outform DER", "p224", "named_curve"),
        (&format!("openssl ec -in p224.pem -aes128 {pass}"), "p224", "older encryption"),
        (&format!("openssl pkcs8 -topk8 -v1 PBE-SHA1-3DES -in p224.pem {pass}"), "p224", "PBES2"),
        (&format!("openssl req -x509 {subject}"), "ed25519", "a certificate,"),
        (&format!("openssl req -x509 {subject} -outform DER"), "ed25519", "a certificate,"),
        (&format!("openssl req -new {subject}"), "ed25519", "request"),
        (&format!("openssl req -new {subject} -outform DER"), "ed25519", "request"),
        (&format!("openssl pkcs12 -export -nocerts -inkey p224.pem {pass}"), "p224", "PKCS#12"),
        ("ssh-keygen -e -f ssh.pub", "ssh", "RFC 4716"),
    ] {
        shell(&folder, &format!("{make} >FILE")).ok();
        let refusal = folder.run("pubkey FILE");
        refusal.trouble(message);
        assert!(!refusal.stderr().contains("damaged"), "{refusal:?}");
        let mut advice = refusal.stderr().split('`').nth(1).unwrap().to_owned();
        if make.contains(pass) {
            advice += " -passin env:PASSPHRASE";
        }
        shell(&folder, &format!("{advice} >converted")).ok();
        let printed = folder.run("pubkey --key-format hex converted").ok();
        assert_eq!(
            printed,
            folder.run(&format!("pubkey --key-format hex {key}.pub")).ok(),
            "{make}"
        );
    }
}

#[test]
#[ignore = "needs openssl and ssh-keygen"]
fn their_other_algorithms_are_named() {
    let folder = Folder::with_samples();
    let keys = "openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:512 -out RSA
        openssl dsaparam -genkey -noout -out DSA 1024
        openssl genpkey -algorithm ED448 -out Ed448
        openssl ecparam -name prime256v1 -genkey -out P-256
        ssh-keygen -t rsa -b 1024 -N '' -f ssh-RSA
        ssh-keygen -t ecdsa -N '' -f ssh-ECDSA
        for key in ssh-RSA ssh-ECDSA; do ssh-keygen -Y sign -f $key -n file <message.bin >$key.sig; done
        ssh-keygen -s ssh-ECDSA -I sample ssh.pub";
    shell(&folder, keys).ok();
    let is_named = |arguments: &str, name: &str| {
        let refusal = folder.run(arguments);
        let cause = refusal.stderr().splitn(3, ": ").last().unwrap().to_owned();
        assert_eq!(
            refusal.trouble(""),
            if arguments.contains("verify") { "ERROR: message.bin\n" } else { "" }
        );
        assert!(
            cause.contains(name) && !cause.contains("damaged") && !cause.contains('`'),
            "{refusal:?}"
        );
    };
    for name in ["RSA", "DSA", "Ed448", "P-256"] {
        for form in ["", "-pubout", "-outform DER", "-pubout -outform DER"] {
            shell(&folder, &format!("openssl pkey -in {name} {form} -out other")).ok();
            is_named("pubkey other", name);
        }
    }
    for name in ["RSA", "ECDSA"] {
        is_named(&format!("pubkey ssh-{name}"), name);
        is_named(&format!("pubkey ssh-{name}.pub"), name);
        is_named(&format!("verify -k ssh.pub -s ssh-{name}.sig message.bin"), name);
    }
    is_named("pubkey ssh-cert.pub", "a certificate");
}
