//! Memory stays bounded whatever the input.

use std::fs::File;
use std::io::{Seek, SeekFrom};

use crate::support::{Folder, Outcome, run};

/// How to sign in each mode that reads the message twice, and how to verify.
const TWO_PASSES: [(&str, &str); 3] = [
    ("sign -k alice.key --mode raw", "verify -k alice.pub"),
    ("sign -k ed25519.key", "verify -k ed25519.pub"),
    ("ibs sign -k sensor.key", "ibs verify -k fleet.pub -i sensor-17"),
];

/// 4 MiB for the heap and all else that can be written. The cap on address space leaves no room to
/// map a large file beside the unoptimised program; `.ci/long/minisign` gives a release build 16 MiB.
const CAPS: &str = "ulimit -d 4096 && ulimit -v 24576";

fn run_capped(folder: &Folder, arguments: &str) -> Outcome {
    run(&mut folder.command_after(CAPS, arguments))
}

fn write_zeros(folder: &Folder, name: &str, length: u64) {
    File::create(folder.path(name)).unwrap().set_len(length).unwrap();
}

#[test]
fn large_files_stream_in_16_mib() {
    let folder = Folder::with_samples();
    write_zeros(&folder, "large", 24 << 20);
    for mode in ["blake2s", "sha256"] {
        run_capped(&folder, &format!("sign -k alice.key --mode {mode} large")).ok();
        let outcome = run_capped(&folder, "verify -k alice.pub large");
        assert_eq!(outcome.ok(), "OK: large\n");
        assert_eq!(outcome.stderr(), "", "no progress bar off a terminal");
    }

    for tool in crate::foreign::TOOLS {
        let sign = format!("sign -k ssh.key --signature-format {tool} -o {tool} large");
        run_capped(&folder, &sign).ok();
        run_capped(&folder, &format!("verify -k ssh.pub -s {tool} large")).ok();
    }

    let prehashed = "sign -k ed25519.key --mode ed25519ph";
    for (sign, verify) in TWO_PASSES.into_iter().chain([(prehashed, "verify -k ed25519.pub")]) {
        run_capped(&folder, &format!("{sign} large")).ok();
        run_capped(&folder, &format!("{verify} large")).ok();
        let mut redirected = folder.command_after(&format!("{CAPS} && exec <large"), sign);
        assert_eq!(run(redirected.arg("-")).ok(), folder.text("large.sig"));
    }
}

#[test]
fn redirected_input_is_signed_from_where_it_stands() {
    let folder = Folder::with_samples();
    let message = vec![7; 200_000];
    folder.write("file", [&b"heading"[..], &message].concat());
    for (sign, _) in TWO_PASSES {
        let (mut file, sign) = (File::open(folder.path("file")).unwrap(), format!("{sign} -"));
        file.seek(SeekFrom::Start(7)).unwrap();
        assert_eq!(run(folder.command(&sign).stdin(file)).ok(), folder.pipe(&message, &sign).ok());
    }
}

#[test]
fn a_file_that_changes_between_the_passes_gets_no_signature() {
    let folder = Folder::with_samples();
    for (sign, _) in TWO_PASSES {
        // This regular file reads differently each time.
        let outcome = folder.run(&format!("{sign} -o new.sig /proc/sys/kernel/random/uuid"));
        outcome.trouble("uuid: the message changed");
        assert!(!folder.path("new.sig").exists());
    }
}

#[test]
fn large_files_are_signed_side_by_side_in_little_memory() {
    let folder = Folder::with_samples();
    for name in ["a", "b"] {
        write_zeros(&folder, name, 24 << 20);
    }
    // Threads need room for their stacks, and each of glibc's arenas would reserve more.
    let setup = "export MALLOC_ARENA_MAX=1 && ulimit -d 10240";
    run(&mut folder.command_after(setup, "sign -k alice.key --mode raw -j 2 a b")).ok();
}

#[test]
fn one_large_pipe_is_in_memory_at_a_time() {
    let folder = Folder::with_samples();
    let setup = "mkfifo a b && for f in a b; do head -c 24M /dev/zero >$f & done && \
                 export MALLOC_ARENA_MAX=1 && ulimit -v 65536";
    run(&mut folder.command_after(setup, "sign -k alice.key --mode raw -j 2 a b")).ok();
}

#[test]
fn an_endless_list_is_refused() {
    let (folder, extract) = (Folder::with_samples(), "ibs extract -k fleet.key -d keys");
    let mut command = folder.command_after("ulimit -v 65536", extract);
    run(command.args(["--identities", "/dev/zero"])).trouble("larger than 16 MiB");
}

#[test]
fn too_little_memory_for_a_passphrase_is_reported() {
    let folder = Folder::with_samples();
    folder.write("costly", crate::passphrase::with_work_factor(&folder, "20"));
    for arguments in ["pubkey costly", "keygen new"] {
        run_capped(&folder, &format!("{arguments} --passphrase-file passphrase.txt"))
            .trouble("too little memory");
    }
}

#[test]
fn what_cannot_be_read_twice_stops_at_1_gib() {
    let folder = Folder::with_samples();
    for (sign, _) in TWO_PASSES {
        run_capped(&folder, &format!("{sign} -o - /dev/zero")).trouble("too little memory");
    }
    folder.run("sign -k ed25519.key -o - /dev/zero").trouble("larger than 1 GiB");
}

#[test]
fn keys_and_signatures_stop_at_64_kib() {
    let folder = Folder::with_samples();
    let mut padded = folder.read("alice.pub");
    padded.resize(64 << 10, b'\n');
    folder.pipe(&padded, "verify -k - message.bin").ok();
    padded.push(b'\n');
    folder.pipe(&padded, "verify -k - message.bin").trouble("larger than 64 KiB");

    for endless in [
        "pubkey /dev/zero",
        "keygen --import /dev/zero new",
        "verify -k alice.pub -s /dev/zero message.bin",
        "exchange -k carol.key /dev/zero",
        "pubkey protected.key --passphrase-file /dev/zero",
        "ibs setup --import /dev/zero new",
        "ibs extract -k /dev/zero -o - a",
        "ibs sign -k /dev/zero message.bin",
        "ibs verify -k /dev/zero -i a message.bin",
        "ibs verify -k fleet.pub -i a -s /dev/zero message.bin",
    ] {
        run_capped(&folder, endless).trouble("larger than 64 KiB");
    }
}
