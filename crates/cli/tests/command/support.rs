//! A scratch folder to run the command in, and assertions on the outcome.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oddcurve");

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with a copy of `tests/samples`.
    pub fn with_samples() -> Self {
        Self::copy_of("samples")
    }

    pub fn copy_of(name: &str) -> Self {
        let folder = Self::empty();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name);
        for entry in fs::read_dir(samples).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The hex digits of the key or signature in a labelled file.
    pub fn digits(&self, name: &str) -> String {
        self.text(name).split_whitespace().nth(3).unwrap().to_owned()
    }

    pub fn payload(&self, name: &str) -> Vec<u8> {
        hex::decode(self.digits(name)).unwrap()
    }

    /// Every file's name and contents, hidden ones and those in folders included.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let (mut folders, mut files) = (vec![self.0.path().to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    files.push((path.clone(), fs::read(path).unwrap()));
                }
            }
        }
        files.sort();
        files
    }

    /// The command, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(PROGRAM), arguments)
    }

    /// The command, started by a shell that first runs `setup`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" \"$@\""), PROGRAM]);
        self.prepare(shell, arguments)
    }

    pub fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        run(&mut self.command(arguments))
    }

    /// Runs the command with `last` as one more argument, which may hold spaces.
    pub fn run_with(&self, arguments: &str, last: &str) -> Outcome {
        run(self.command(arguments).arg(last))
    }

    pub fn pipe(&self, input: &[u8], arguments: &str) -> Outcome {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // The command may rightly stop before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input);
        Outcome(child.wait_with_output().unwrap())
    }
}

pub fn run(command: &mut Command) -> Outcome {
    Outcome(command.output().unwrap())
}

#[must_use]
#[derive(Debug)]
pub struct Outcome(pub Output);

impl Outcome {
    /// Asserts success and gives standard output.
    #[track_caller]
    pub fn ok(&self) -> String {
        self.exits(0, "")
    }

    /// Asserts a signature that does not verify.
    #[track_caller]
    pub fn rejected(&self, message: &str) -> String {
        self.exits(1, message)
    }

    /// Asserts any other trouble.
    #[track_caller]
    pub fn trouble(&self, message: &str) -> String {
        self.exits(2, message)
    }

    pub fn stderr(&self) -> String {
        String::from_utf8(self.0.stderr.clone()).unwrap()
    }

    /// Asserts that no part of `secret` was printed.
    #[track_caller]
    pub fn hides(self, secret: &str) -> Self {
        let printed = self.stderr() + &String::from_utf8_lossy(&self.0.stdout);
        for start in 0..=secret.len() - 8 {
            assert!(!printed.contains(&secret[start..start + 8]), "{self:?}");
        }
        self
    }

    #[track_caller]
    pub fn exits(&self, status: i32, message: &str) -> String {
        assert_eq!(self.0.status.code(), Some(status), "{self:?}");
        assert!(self.stderr().contains(message), "no {message:?} in {self:?}");
        String::from_utf8_lossy(&self.0.stdout).into_owned()
    }
}
