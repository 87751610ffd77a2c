//! Getting the passphrase of a key, from the terminal or a file.

mod prompt;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{KeyFile, KeyFormat, Lock, Locked};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::input;

type Passphrase = Zeroizing<String>;

/// What a key was locked with.
pub struct OldLock {
    passphrase: Passphrase,
    work_factor: Option<u8>,
}

/// The options that protect a new key.
#[derive(clap::Args)]
#[group(skip)]
pub struct Protection {
    /// Ask for a passphrase, and encrypt NAME.key with it
    #[arg(long)]
    passphrase: bool,
    /// Encrypt NAME.key with the passphrase in FILE; - is standard input
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
    /// Write NAME.key in clear, even if the imported key has a passphrase
    #[arg(long, conflicts_with_all = ["passphrase", "passphrase_file", "work_factor"])]
    no_passphrase: bool,
    /// The cost of trying a passphrase: 2^N KiB of memory, and time to match [default: 18, or 20
    /// for minisign]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8)
            .range(i64::from(*Lock::WORK_FACTORS.start())..=i64::from(*Lock::WORK_FACTORS.end())),
    )]
    work_factor: Option<u8>,
}

impl Protection {
    /// What to encrypt the key with: a new passphrase, or else the one that it was imported with.
    pub fn lock(&self, imported: Option<OldLock>, format: KeyFormat) -> Result<Option<Lock>> {
        ensure!(
            self.work_factor.is_none() || format.has_work_factor(),
            "OpenSSH and signify keys are locked with bcrypt, which takes no --work-factor"
        );
        if self.passphrase || self.passphrase_file.is_some() {
            return self.new_lock().map(Some);
        }
        let Some(old) = imported.filter(|_| !self.no_passphrase) else {
            ensure!(
                self.work_factor.is_none(),
                "--work-factor needs --passphrase or --passphrase-file"
            );
            return Ok(None);
        };
        let work_factor = self.work_factor.or(old.work_factor).filter(|_| format.has_work_factor());
        let lock = Lock::new(&old.passphrase, work_factor);
        lock.map(Some).context("choose a new passphrase with --passphrase")
    }

    fn new_lock(&self) -> Result<Lock> {
        if let Some(path) = &self.passphrase_file {
            return Lock::new(&read_file(path)?, self.work_factor)
                .and_then(|lock| lock.check_visible().map(|()| lock))
                .with_context(|| file_name(path));
        }
        let first = ask("Passphrase for the new key")?;
        let lock = Lock::new(&first, self.work_factor)?;
        let second = ask("Once more")?;
        ensure!(
            bool::from(first.as_bytes().ct_eq(second.as_bytes())),
            "the two passphrases differ"
        );
        Ok(lock)
    }
}

/// The option that opens a protected key.
#[derive(clap::Args)]
pub struct Unlock {
    /// Read the key's passphrase from FILE instead of asking for it; - is standard input
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

impl Unlock {
    /// What is inside the locked file at `path`.
    pub fn open(&self, path: &Path, locked: &Locked) -> Result<(KeyFile, OldLock)> {
        let passphrase = match &self.passphrase_file {
            Some(path) => read_file(path)?,
            None => ask(&format!("Passphrase for {}", input::name(path)))?,
        };
        let plain = locked.open(passphrase.as_bytes())?;
        Ok((plain, OldLock { passphrase, work_factor: locked.work_factor() }))
    }
}

fn ask(question: &str) -> Result<Passphrase> {
    let typed = prompt::read_line(&format!("{question}: "))
        .context("cannot ask for the passphrase on a terminal; give it in a file (see --help)")?;
    ensure!(!typed.is_empty(), "the passphrase is empty");
    ensure!(
        typed.len() <= Lock::LENGTH_LIMIT,
        "the passphrase is longer than {} bytes, so the terminal may have cut it",
        Lock::LENGTH_LIMIT
    );
    let text = str::from_utf8(&typed).ok().context(
        "the passphrase is not in UTF-8; set the terminal to UTF-8 or, if a key was locked with \
         these bytes, see \"Passphrases\" in docs/command.md",
    )?;
    Ok(text.to_owned().into())
}

fn read_file(path: &Path) -> Result<Passphrase> {
    input::read_small(path)
        .and_then(|contents| Ok(parse(&contents)?.to_owned().into()))
        .with_context(|| file_name(path))
}

/// The passphrase in a file: its one line, spaces included.
pub fn parse(contents: &[u8]) -> Result<&str> {
    let mut lines = input::lines(contents)?.filter(|line| !line.trim_ascii().is_empty());
    let passphrase = lines.next().context("it is empty")?;
    ensure!(lines.next().is_none(), "it has several lines, but a passphrase is one");
    Ok(passphrase)
}

/// A name that no file has may be the passphrase itself, given by mistake.
fn file_name(path: &Path) -> String {
    if input::is_standard_stream(path) || path.exists() {
        format!("the passphrase in {}", input::name(path))
    } else {
        "the passphrase file".to_owned()
    }
}
