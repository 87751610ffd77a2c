//! Kills, failed writes, closed pipes and races leave no partial file and lose none.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::time::Instant;

use crate::support::{Folder, Outcome, PROGRAM, run};

/// Commands that create files, and commands that replace some.
const WRITERS: [&str; 9] = [
    "keygen new",
    "keygen --force alice",
    "sign -k bob.key -o new.sig message.bin",
    "sign -k bob.key message.bin",
    "sign -k bob.key -j 2 message.bin alice.pub",
    "keygen --force --passphrase-file passphrase.txt --work-factor 10 alice",
    "ibs setup new",
    "ibs extract -k fleet.key -d . -j 2 a b c",
    "ibs sign -k sensor.key message.bin",
];

/// Only Linux has files without a name.
fn is_excused(path: &std::path::Path) -> bool {
    !cfg!(target_os = "linux") && path.extension() == Some("tmp".as_ref())
}

/// With this limit and its signal ignored, each write to a file fails, as on a full disk.
#[test]
fn a_failed_write_changes_nothing() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    for writer in WRITERS {
        run(&mut folder.command_after("trap '' XFSZ && ulimit -f 0", writer))
            .trouble("cannot write");
        assert_eq!(folder.snapshot(), before);
    }
}

#[test]
fn an_unwritable_public_half_spares_the_private_one() {
    let folder = Folder::with_samples();
    fs::remove_file(folder.path("alice.pub")).unwrap();
    fs::create_dir(folder.path("alice.pub")).unwrap();
    let key = folder.read("alice.key");
    folder.run("keygen --force alice").trouble("cannot write alice.pub");
    assert_eq!(folder.read("alice.key"), key);
}

/// Here the limit's signal kills the command just as it starts to write.
#[test]
fn a_kill_during_the_write_leaves_nothing() {
    let folder = Folder::with_samples();
    let before = folder.snapshot();
    for writer in WRITERS {
        let outcome = run(&mut folder.command_after("ulimit -c 0 && ulimit -f 0", writer));
        assert!(outcome.0.status.signal().is_some(), "{outcome:?}");
        let mut after = folder.snapshot();
        after.retain(|(path, _)| !is_excused(path));
        assert_eq!(after, before);
    }
}

#[test]
fn a_kill_at_any_moment_leaves_whole_matching_files() {
    const STEPS: u32 = 60;
    let folder = Folder::with_samples();
    for writer in ["keygen --force alice", "sign -k bob.key message.bin"] {
        folder.run("sign -k bob.key message.bin").ok();
        let signature = folder.read("message.bin.sig");
        let start = Instant::now();
        folder.run(writer).ok();
        let lifetime = start.elapsed();
        for step in 0..STEPS {
            let mut child = folder.command(writer).spawn().unwrap();
            std::thread::sleep(lifetime * step / STEPS);
            child.kill().unwrap();
            child.wait().unwrap();

            let public = folder.run("pubkey alice.key").ok();
            assert!(!folder.path("alice.pub").exists() || folder.text("alice.pub") == public);
            assert_eq!(folder.read("message.bin.sig"), signature);
        }
    }
}

#[test]
fn a_killed_extraction_leaves_whole_keys_and_can_be_repeated() {
    const STEPS: u32 = 20;
    let folder = Folder::with_samples();
    let extract = "ibs extract -k fleet.key -d keys -j 2 a b c d e f g h";
    let start = Instant::now();
    let table = folder.run(extract).ok();
    let (lifetime, whole) = (start.elapsed(), folder.snapshot());
    for step in 0..STEPS {
        fs::remove_dir_all(folder.path("keys")).unwrap();
        let mut child = folder.command(extract).spawn().unwrap();
        std::thread::sleep(lifetime * step / STEPS);
        child.kill().unwrap();
        child.wait().unwrap();

        // This would refuse a partial key, as it replaces nothing.
        assert_eq!(folder.run(extract).ok(), table);
        let mut after = folder.snapshot();
        after.retain(|(path, _)| !is_excused(path));
        assert!(after == whole);
    }
}

#[test]
fn of_racing_extractions_only_those_that_agree_succeed() {
    for _ in 0..8 {
        let folder = Folder::with_samples();
        let children = ["a", "b", "a", "b"].map(|identity| {
            let mut command = folder.command("ibs extract -k fleet.key -o new.key");
            (identity, command.arg(identity).spawn().unwrap())
        });
        for (identity, child) in children {
            let outcome = Outcome(child.wait_with_output().unwrap());
            if folder.payload("new.key").ends_with(identity.as_bytes()) {
                outcome.ok();
            } else {
                outcome.trouble("never replaced");
            }
        }
    }
}

#[test]
fn a_read_only_folder_is_reported() {
    const NOBODY: u32 = 65534;
    let folder = Folder::with_samples();
    // Permissions do not bind root, so root runs the command as another user, from a copy that
    // this user can reach. A copy made by this process could still be open in a sibling's child.
    let is_root = folder.path(".").metadata().unwrap().uid() == 0;
    let copy = folder.path("oddcurve");
    run(Command::new("cp").arg(PROGRAM).arg(&copy)).ok();
    let before = folder.snapshot();
    for path in before.iter().map(|(path, _)| path) {
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }
    fs::set_permissions(folder.path("."), Permissions::from_mode(0o555)).unwrap();
    for writer in WRITERS {
        let mut command = folder.prepare(Command::new(&copy), writer);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        run(&mut command).trouble("Permission denied");
    }
    fs::set_permissions(folder.path("."), Permissions::from_mode(0o700)).unwrap();
    assert!(folder.snapshot() == before);
}

#[test]
fn a_closed_pipe_is_trouble_and_no_panic() {
    // Shutting down holds even while a sibling test's child has the descriptors, as closing does not.
    let closed_pipe = || {
        let (end, _) = std::os::unix::net::UnixStream::pair().unwrap();
        end.shutdown(std::net::Shutdown::Write).unwrap();
        std::os::fd::OwnedFd::from(end)
    };
    let folder = Folder::with_samples();
    for printer in [
        "pubkey alice.key",
        "sign -k alice.key -o - message.bin",
        "verify -k alice.pub message.bin",
        "exchange -k carol.key dave.pub",
        "speed",
        "verify -k alice.pub -j 2 message.bin message.bin message.bin message.bin message.bin",
        "ibs extract -k fleet.key -o - a",
        "ibs extract -k fleet.key -d keys a b c",
        "ibs sign -k sensor.key -o - message.bin",
        "ibs verify -k fleet.pub -i sensor-17 -s sensor.sig message.bin",
        "completions bash",
        "man",
    ] {
        #[cfg(target_os = "linux")]
        run(&mut folder.command_after("exec >/dev/full", printer)).trouble("No space left");
        run(folder.command(printer).stdout(closed_pipe())).trouble("standard output: Broken pipe");
        run(folder.command(printer).stdout(closed_pipe()).stderr(closed_pipe())).trouble("");
    }
    folder.write("input", [b'\n'; 56]);
    let mut filter = folder.command_after("exec <input", "nistp224");
    run(filter.stdout(closed_pipe())).exits(111, "Broken pipe");
    run(&mut folder.command_after("exec <.", "nistp224")).exits(111, "standard input");

    run(folder.command("keygen new").stdout(closed_pipe()).stderr(closed_pipe())).ok();
    assert_eq!(folder.run("pubkey new.key").ok(), folder.text("new.pub"));
}

#[test]
fn racing_keygens_leave_one_matching_pair() {
    const RACERS: usize = 6;
    for (arguments, winners) in [("keygen a", 1), ("keygen --force a", RACERS), ("ibs setup a", 1)]
    {
        for _ in 0..8 {
            let folder = Folder::empty();
            let children = [(); RACERS].map(|()| folder.command(arguments).spawn().unwrap());
            let outcomes = children.map(|child| Outcome(child.wait_with_output().unwrap()));
            let losers: Vec<_> =
                outcomes.iter().filter(|outcome| !outcome.0.status.success()).collect();
            assert_eq!(losers.len(), RACERS - winners);
            for loser in losers {
                loser.trouble("exists");
            }
            assert_eq!(folder.run("pubkey a.key").ok(), folder.text("a.pub"));
            assert_eq!(folder.snapshot().len(), 2);
        }
    }
}
