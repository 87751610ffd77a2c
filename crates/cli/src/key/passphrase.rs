//! Private keys under a passphrase: an age file (c2sp.org/age) around the plain key file.

mod prompt;

use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};

use age::secrecy::{ExposeSecret, SecretString};
use age::{DecryptError, Decryptor, scrypt};
use anyhow::{Context, Result, anyhow, bail, ensure};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::format::{self, Bytes, armor, line};
use crate::{input, report};

/// scrypt takes 2^N KiB at work factor N, so this is 1 GiB and a few seconds.
const MAX_WORK_FACTOR: u8 = 20;
/// That of the `age` command.
const DEFAULT_WORK_FACTOR: u8 = 18;
const MIN_WORK_FACTOR: u8 = 10;
/// The most bytes in a passphrase that is to be typed. Some terminals cut a line at 1,024.
const LENGTH_LIMIT: usize = 1000;
const ARMOR_LABEL: &[u8] = b"AGE ENCRYPTED FILE";
const DAMAGED: &str = "truncated or damaged: it is not a whole age file";

pub fn is_protected(contents: &[u8]) -> bool {
    contents.starts_with(b"age-encryption.org/")
        || !line::is_labelled(contents)
            && format::contains(contents, &[b"-----BEGIN ", ARMOR_LABEL].concat())
}

/// What a key is encrypted with.
pub struct Lock {
    passphrase: SecretString,
    work_factor: u8,
}

impl Lock {
    pub fn encrypt(self, contents: &[u8]) -> Result<Bytes> {
        let mut recipient = scrypt::Recipient::new(self.passphrase);
        recipient.set_work_factor(self.work_factor);
        // Armor lets the file survive being treated as text, like every other key file.
        Ok(Zeroizing::new(age::encrypt_and_armor(&recipient, contents)?.into_bytes()))
    }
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
    /// The cost of trying a passphrase: 2^N KiB of memory, and time to match [default: 18]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8)
            .range(i64::from(MIN_WORK_FACTOR)..=i64::from(MAX_WORK_FACTOR)),
    )]
    work_factor: Option<u8>,
}

impl Protection {
    /// What to encrypt the key with: a new passphrase, or else the one that it was imported with.
    pub fn lock(&self, imported: Option<Lock>) -> Result<Option<Lock>> {
        if self.passphrase || self.passphrase_file.is_some() {
            let work_factor = self.work_factor.unwrap_or(DEFAULT_WORK_FACTOR);
            check_memory(work_factor)?;
            return Ok(Some(Lock { passphrase: self.new_passphrase()?, work_factor }));
        }
        let Some(Lock { passphrase, work_factor }) = imported.filter(|_| !self.no_passphrase)
        else {
            ensure!(
                self.work_factor.is_none(),
                "--work-factor needs --passphrase or --passphrase-file"
            );
            return Ok(None);
        };
        check_typable(&passphrase).context("choose a new passphrase with --passphrase")?;
        let work_factor = self.work_factor.unwrap_or(work_factor.max(MIN_WORK_FACTOR));
        check_memory(work_factor)?;
        Ok(Some(Lock { passphrase, work_factor }))
    }

    fn new_passphrase(&self) -> Result<SecretString> {
        if let Some(path) = &self.passphrase_file {
            let passphrase = read_file(path)?;
            check_typable(&passphrase)
                .and_then(|()| check_visible(&passphrase))
                .with_context(|| file_name(path))?;
            return Ok(passphrase);
        }
        let first = ask("Passphrase for the new key")?;
        check_typable(&first)?;
        let second = ask("Once more")?;
        let [a, b] = [&first, &second].map(|text| text.expose_secret().as_bytes());
        ensure!(bool::from(a.ct_eq(b)), "the two passphrases differ");
        Ok(first)
    }
}

/// Refuses to lock a key with what some terminal could not open it with.
fn check_typable(passphrase: &SecretString) -> Result<()> {
    let text = passphrase.expose_secret();
    ensure!(text.len() <= LENGTH_LIMIT, "the passphrase is longer than {LENGTH_LIMIT} bytes");
    ensure!(
        !text.contains(char::is_control),
        "the passphrase has a tab, an arrow key or another control character, which cannot be \
         typed everywhere"
    );
    ensure!(
        !text.contains(char::REPLACEMENT_CHARACTER),
        "the passphrase has U+FFFD, which stands for a character that was lost"
    );
    Ok(())
}

/// Whoever reads a passphrase in a file and types it later would miss these, and so lose the key.
fn check_visible(passphrase: &SecretString) -> Result<()> {
    let text = passphrase.expose_secret();
    ensure!(!has_outer_space(passphrase), "it starts or ends with a space; remove it");
    ensure!(report::is_plain(text.as_ref()), "it has an invisible character; remove it");
    ensure!(
        unicode_normalization::is_nfc(text),
        "it is not in Unicode's composed form (NFC), so it differs from the same text when typed"
    );
    Ok(())
}

/// The option that opens a protected key.
#[derive(clap::Args)]
pub struct Unlock {
    /// Read the key's passphrase from FILE instead of asking for it; - is standard input
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

impl Unlock {
    /// The plain key file within the protected one at `path`.
    pub fn decrypt(&self, path: &Path, contents: &[u8]) -> Result<(Bytes, Lock)> {
        let (file, work_factor) = inspect(contents)?;
        check_memory(work_factor)?;
        let passphrase = match &self.passphrase_file {
            Some(path) => read_file(path)?,
            None => ask(&format!("Passphrase for {}", input::name(path)))?,
        };
        let text = passphrase.expose_secret();
        // scrypt's HMAC pads a passphrase to 64 bytes with zeros, so this one equals a shorter one.
        ensure!(
            text.len() > 64 || !text.ends_with('\0'),
            "the passphrase ends with a zero byte; remove it"
        );
        let hint = if has_outer_space(&passphrase) {
            " (it starts or ends with a space)"
        } else if text.contains(char::is_control) {
            " (it has a tab or another control character; try it without)"
        } else {
            ""
        };
        let mut reader = match open(&file, passphrase.clone(), MAX_WORK_FACTOR) {
            Err(DecryptError::DecryptionFailed) => bail!("wrong passphrase{hint}"),
            result => result.ok().context(DAMAGED)?,
        };
        // The key is shorter than its encryption, so the buffer never moves.
        let mut plain = Zeroizing::new(Vec::with_capacity(file.len()));
        reader.read_to_end(&mut plain).ok().context(DAMAGED)?;
        Ok((plain, Lock { passphrase, work_factor }))
    }
}

/// All that needs no passphrase: the age file without any armor, and its work factor.
pub fn inspect(contents: &[u8]) -> Result<(Bytes, u8)> {
    let file = if armor::is_armored(contents) {
        armor::find(contents, |label| label == ARMOR_LABEL)?.context(DAMAGED)?.decode()?
    } else {
        Zeroizing::new(contents.to_vec())
    };
    work_factor(&file).map(|work_factor| (file, work_factor))
}

/// The work that `file` asks for, if it is within the limit.
fn work_factor(file: &[u8]) -> Result<u8> {
    // Allowed no work at all, the library refuses at once and says how much it wanted.
    match open(file, SecretString::default(), 0) {
        Err(DecryptError::ExcessiveWork { required, .. }) => {
            ensure!(
                required <= MAX_WORK_FACTOR,
                "its work factor is {required}, above the limit of {MAX_WORK_FACTOR}; if you \
                 trust it, pipe `age -d FILE` into this command, with - for the key"
            );
            Ok(required)
        }
        Err(DecryptError::NoMatchingKeys) => bail!(
            "it is encrypted to an age identity, not with a passphrase; pipe `age -d -i IDENTITY \
             FILE` into this command, with - for the key"
        ),
        _ => bail!(DAMAGED),
    }
}

fn open(file: &[u8], passphrase: SecretString, limit: u8) -> Result<impl Read, DecryptError> {
    let mut identity = scrypt::Identity::new(passphrase);
    identity.set_max_work_factor(limit);
    Decryptor::new_buffered(file)?.decrypt(iter::once(&identity as _))
}

/// scrypt aborts the program if it gets no memory.
fn check_memory(work_factor: u8) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(1024 << work_factor);
    std::hint::black_box(&trial);
    outcome.map_err(|_| anyhow!("too little memory for work factor {work_factor}"))
}

fn ask(question: &str) -> Result<SecretString> {
    let typed = prompt::read_line(&format!("{question}: "))
        .context("cannot ask for the passphrase on a terminal; give it in a file (see --help)")?;
    ensure!(!typed.is_empty(), "the passphrase is empty");
    ensure!(
        typed.len() <= LENGTH_LIMIT,
        "the passphrase is longer than {LENGTH_LIMIT} bytes, so the terminal may have cut it"
    );
    let text = str::from_utf8(&typed).ok().context(
        "the passphrase is not in UTF-8; set the terminal to UTF-8 or, if a key was locked with \
         these bytes, see \"Passphrases\" in docs/command.md",
    )?;
    Ok(text.into())
}

fn read_file(path: &Path) -> Result<SecretString> {
    input::read_small(path)
        .and_then(|contents| Ok(parse(&contents)?.into()))
        .with_context(|| file_name(path))
}

/// The passphrase in a file: its one line, spaces included.
pub fn parse(contents: &[u8]) -> Result<&str> {
    let mut lines = format::lines(contents)?.filter(|line| !line.trim_ascii().is_empty());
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

fn has_outer_space(passphrase: &SecretString) -> bool {
    passphrase.expose_secret().trim_ascii().len() != passphrase.expose_secret().len()
}
