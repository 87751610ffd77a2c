//! Manifests, several trusted keys, and many small files.

use std::fs;

use crate::foreign::TOOLS;
use crate::support::Folder;

const SIGN: &str = "sign -k alice.key --manifest SUMS release";
const VERIFY: &str = "verify -k alice.pub --manifest SUMS release";

fn release() -> Folder {
    let folder = Folder::with_samples();
    fs::create_dir_all(folder.path("release/docs")).unwrap();
    for name in [".hidden", "app", "docs/guide"] {
        folder.write(format!("release/{name}"), name);
    }
    folder
}

fn line(contents: &str, name: &str) -> String {
    use sha2::Digest;
    format!("{}  {name}\n", hex::encode(sha2::Sha256::digest(contents)))
}

#[test]
fn changed_missing_and_extra_files_are_each_reported() {
    let folder = release();
    folder.run(SIGN).exits(0, "wrote SUMS (3 files)");
    assert_eq!(folder.text("SUMS"), [".hidden", "app", "docs/guide"].map(|n| line(n, n)).concat());
    assert_eq!(folder.run(VERIFY).ok().matches("OK: release").count(), 3);
    folder.run("verify -k alice.pub SUMS").ok();

    folder.write("release/app", "malware");
    folder.write("release/docs/new", "");
    fs::remove_file(folder.path("release/.hidden")).unwrap();
    let outcome = folder.run(VERIFY);
    for reason in [".hidden: missing", "app: changed", "new: extra"] {
        let printed = outcome.rejected(reason).replace('\\', "/");
        let verdicts = "FAILED: release/.hidden\nFAILED: release/app\nOK: release/docs/guide\n";
        assert_eq!(printed, format!("{verdicts}FAILED: release/docs/new\n"));
    }
    folder.run(SIGN).ok();
    folder.run(VERIFY).ok();
}

#[test]
fn a_list_is_not_used_until_its_signature_verifies() {
    let folder = release();
    folder.run(SIGN).ok();
    folder.run(&VERIFY.replace("alice", "do255e")).rejected("is for jq255e");
    folder.write("release/app", "malware");
    folder.write("SUMS", folder.text("SUMS").replace(&line("app", "app"), &line("malware", "app")));
    assert_eq!(folder.run(VERIFY).rejected("does not match"), "FAILED: SUMS\n");
    fs::remove_file(folder.path("SUMS.sig")).unwrap();
    assert!(!folder.run(VERIFY).trouble("SUMS.sig").contains("OK"));
}

#[test]
fn a_list_in_the_folder_leaves_out_only_itself_and_its_signatures() {
    let folder = release();
    let list = "--manifest release/SUMS ./release/";
    for tool in ["minisign", "ssh", "ssh"] {
        folder
            .run(&format!("sign -k {tool}.key --signature-format {tool} {list}"))
            .exits(0, "(3 files)");
    }
    folder.run(&format!("verify -k minisign.pub {list}")).ok();
    folder.write("release/SUMS.minisig", "malware");
    folder.run(&format!("verify -k ssh.pub {list}")).rejected("SUMS.minisig: extra");
}

#[test]
fn a_list_from_another_program_is_read() {
    let folder = release();
    folder.run(SIGN).ok();
    let clean = folder.text("SUMS");
    let tagged = |line: &str| format!("SHA256 ({}) = {}\n", &line[66..], line[..64].to_uppercase());
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("  ", " *./"),
        format!("# version 1.0\n\n{clean}"),
        clean.lines().map(tagged).collect(),
    ];
    for list in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        folder.write("SUMS", list);
        folder.run("sign -k alice.key SUMS").ok();
        assert_eq!(folder.run(VERIFY).ok().lines().count(), 3);
    }
}

#[test]
fn an_identity_signs_a_folder_too() {
    let folder = release();
    folder.run("ibs sign -k sensor.key --manifest SUMS release").ok();
    let verify = "ibs verify -k fleet.pub --manifest SUMS release -i";
    folder.run_with(verify, "sensor-17").ok();
    folder.run_with(verify, "sensor-18").rejected("does not match");
}

#[test]
fn no_listed_path_leaves_the_folder() {
    let folder = release();
    folder.write("outside", "secret");
    let absolute = folder.path("outside").display().to_string();
    let paths = ["../outside", "docs/../../outside", ".", "/"];
    for path in paths.into_iter().chain(cfg!(unix).then_some(&*absolute)) {
        folder.write("SUMS", line("secret", path));
        folder.run("sign -k alice.key SUMS").ok();
        assert_eq!(folder.run(VERIFY).trouble("does not stay inside the folder"), "");
    }
    for (list, message) in [
        (line("app", "app") + &line("other", "./app"), "listed twice"),
        ("# nothing\n".to_owned(), "lists no file"),
        (line("app", "app")[1..].to_owned(), "line 1"),
    ] {
        folder.write("SUMS", list);
        folder.run("sign -k alice.key SUMS").ok();
        folder.run(VERIFY).trouble(message);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_to_files_in_the_folder() {
    use std::os::unix::fs::symlink;

    let folder = release();
    symlink("app", folder.path("release/latest")).unwrap();
    folder.run(SIGN).ok();
    assert!(folder.text("SUMS").ends_with(&line("app", "latest")));
    folder.run(VERIFY).ok();

    fs::rename(folder.path("release/app"), folder.path("app")).unwrap();
    symlink("../app", folder.path("release/app")).unwrap();
    fs::rename(folder.path("release/docs"), folder.path("docs")).unwrap();
    symlink("../docs", folder.path("release/docs")).unwrap();
    assert_eq!(folder.run(VERIFY).rejected("neither a regular file").matches("OK").count(), 1);
    let list = folder.read("SUMS");
    folder.run(SIGN).trouble("neither a regular file");
    assert_eq!(folder.read("SUMS"), list);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_listed_as_sha256sum_does_and_forge_no_line() {
    use std::os::unix::ffi::OsStrExt;

    let folder = release();
    let names: [&[u8]; 6] = [b"a\nOK: b", b"c\\d", b" e ", b"*f", b"-", b"\xFF"];
    let path = |name| folder.path("release").join(std::ffi::OsStr::from_bytes(name));
    names.iter().for_each(|name| fs::write(path(name), name).unwrap());
    folder.run(SIGN).ok();
    assert_eq!(folder.run(VERIFY).ok().lines().count(), 9);
    let mut check = folder.prepare(std::process::Command::new("sha256sum"), "--strict -c ../SUMS");
    assert!(check.current_dir(folder.path("release")).output().unwrap().status.success());

    names.iter().for_each(|name| fs::remove_file(path(name)).unwrap());
    let printed = folder.run(VERIFY).rejected("missing");
    assert_eq!(printed.lines().filter(|line| line.starts_with("OK")).count(), 3);
    assert_eq!(printed.lines().count(), 9);
}

#[test]
fn signing_a_folder_loses_no_file() {
    let folder = release();
    folder.write("taken.sig", "notes");
    fs::create_dir(folder.path("empty")).unwrap();
    let before = folder.snapshot();
    for (arguments, message) in [
        ("release/app release", "it is not a manifest"),
        ("protected.key --force release", "looks like a key"),
        ("taken release", "not a signature"),
        ("new -o ./new --force release", "need two files"),
        ("new .", "it is the private key"),
        ("new empty", "no file to list"),
        ("new release/app", "needs a folder"),
        ("new release empty", "one FOLDER"),
        ("nowhere/new release", "cannot write"),
        ("new -o nowhere/new.sig release", "cannot write"),
    ] {
        folder.run(&format!("sign -k alice.key --manifest {arguments}")).trouble(message);
        assert_eq!(folder.snapshot(), before, "{arguments}");
    }
}

#[test]
fn any_of_several_keys_may_have_signed() {
    let folder = Folder::with_samples();
    let keys = "-k bob.pub -k ed25519.pub -k signify.pub -k minisign.pub -k alice.pub -k ssh.pub";
    let own = [("alice", "message.bin"), ("ed25519", "ed25519")];
    for (key, signature) in TOOLS.map(|tool| (tool, tool)).into_iter().chain(own) {
        let verify = format!("verify -s {signature}.sig message.bin");
        folder.run(&format!("{verify} {keys}")).exits(0, &format!("signed by {key}.pub"));
        let others = keys.replace(&format!("-k {key}.pub"), "");
        folder.run(&format!("{verify} {others}")).rejected("the signature");
    }
    folder.run(&format!("verify {keys} -s signature.hex --signature-format hex message.bin")).ok();
    folder.run(&format!("verify {keys} -k missing.pub message.bin")).trouble("missing.pub");
    let inline = folder.text("alice.pub");
    folder.run_with("verify -k bob.pub message.bin --key-text", &inline).exits(0, "by --key-text");
    let masters = "-k fleet-jq255s.pub -k fleet.pub";
    folder.run(&format!("ibs verify {masters} -i sensor-17 -s sensor.sig message.bin")).ok();
}

#[test]
fn a_batch_gives_each_file_the_verdict_of_a_single_call() {
    let folder = Folder::with_samples();
    let signers = [
        "-k alice.key",
        "-k alice.key --mode sha512",
        "-k bob.key --mode raw",
        "-k do255e.key",
        "-k do255s.key",
        "-k ed25519.key",
        "-k ed25519.key --mode ed25519ph",
        "-k minisign.key --signature-format minisign --trusted-comment good",
        "-k minisign.key --signature-format signify",
        "-k ssh.key --signature-format ssh",
    ];
    let names: Vec<_> = (0..70).map(|index| format!("f{index}")).collect();
    for (index, name) in names.iter().enumerate() {
        folder.write(name, vec![index as u8; if index == 45 { 1 << 17 } else { index }]);
    }
    for (start, signer) in signers.iter().enumerate() {
        let own: Vec<_> = names[start..].iter().step_by(signers.len()).cloned().collect();
        folder.run(&format!("sign {signer} {}", own.join(" "))).ok();
    }
    names[20..30].iter().for_each(|name| folder.write(name, "changed"));
    folder.write("f37.minisig", folder.text("f37.minisig").replace(": good", ": evil"));
    fs::remove_file(folder.path("f50.sig")).unwrap();

    // do255s.pub is not trusted.
    let verify =
        "verify -k bob.pub -k alice.pub -k do255e.pub -k ssh.pub -k minisign.pub -k ed25519.pub";
    let singles: Vec<_> = names.iter().map(|name| folder.run_with(verify, name)).collect();
    let together = folder.run(&format!("{verify} {}", names.join(" ")));
    let printed = together.trouble("f50.sig");
    assert_eq!(
        printed.as_bytes(),
        singles.iter().flat_map(|s| s.0.stdout.clone()).collect::<Vec<_>>()
    );
    assert_eq!(together.stderr(), singles.iter().map(|single| single.stderr()).collect::<String>());
    assert_eq!(printed.matches("OK").count(), 70 - 10 - 6 - 2);
}
