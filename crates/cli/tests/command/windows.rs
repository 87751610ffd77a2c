//! What only Windows does to files. `.ci/long/windows` also checks access lists and the prompt.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;

use crate::support::{Folder, Outcome, run};

const SIGN: &str = "sign --key alice.key message.bin";
const VERIFY: &str = "verify --key alice.pub message.bin";

#[test]
fn a_file_that_another_program_holds_is_kept_and_the_cause_is_named() {
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::with_samples();
    folder.write("message.bin", "new");
    let before = folder.snapshot();
    let mut options = File::options();
    let held = options.read(true).share_mode(FILE_SHARE_READ).open(folder.path("message.bin.sig"));
    folder.run(SIGN).trouble("another program");
    assert_eq!(folder.snapshot(), before);

    drop(held.unwrap());
    folder.run(SIGN).ok();
    folder.run(VERIFY).ok();
}

#[test]
fn paths_may_be_longer_than_260_characters() {
    let (folder, deep) = (Folder::with_samples(), vec!["d".repeat(99); 3].join("\\"));
    fs::create_dir_all(folder.path(&deep)).unwrap();
    folder.run(&format!("keygen {deep}\\new")).ok();
    folder.run(&format!("keygen --force {deep}\\new")).ok();
    folder.run(&format!("sign --key {deep}/new.key message.bin --output {deep}/sig")).ok();
    folder.run(&format!("verify --key {deep}/new.pub message.bin --signature {deep}/sig")).ok();
    folder.run(&format!("ibs extract --key fleet.key --output-dir {deep}/a/b device")).ok();
    assert_eq!(fs::read_dir(folder.path(&deep).join("a").join("b")).unwrap().count(), 1);
}

#[test]
fn patterns_are_expanded_unless_they_are_quoted() {
    let folder = Folder::with_samples();
    folder.write("a.pdf", "a");
    folder.write("b.pdf", "b");
    let sign = |pattern| run(folder.command("sign --key alice.key").raw_arg(pattern));
    sign("\"*.pdf\"").trouble("*.pdf");
    sign("*.pdf").ok();
    folder.run("verify --key alice.pub a.pdf b.pdf").ok();
}

#[test]
fn forced_runs_take_turns() {
    let folder = Folder::empty();
    let runs = [(); 8].map(|()| folder.command("keygen --force new").spawn().unwrap());
    for run in runs {
        Outcome(run.wait_with_output().unwrap()).ok();
    }
    assert_eq!(folder.run("pubkey new.key").ok(), folder.text("new.pub"));
    assert_eq!(folder.snapshot().len(), 2);
}
