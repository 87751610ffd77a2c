//! `oddcurve keygen`, and what `oddcurve ibs setup` shares with it.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use subtle::{Choice, ConstantTimeGreater, ConstantTimeLess};

use crate::key::passphrase::{Protection, Unlock};
use crate::key::{self, Key, KeyFormat, KeyOptions, Purpose};
use crate::output::{self, Readers, Staged};
use crate::scheme::{self, Scheme};
use crate::{input, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: Pair,
    /// Make a key for exchange, not for signing; x25519 and p224 keys always are
    #[arg(long)]
    exchange: bool,
    /// Write a p224 public key as a 29-byte compressed point, not as a 57-byte one
    #[arg(long)]
    compressed: bool,
    /// Replace NAME.key and NAME.pub; the old key is lost for good
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    args.pair.create(Plan {
        purpose: args.exchange.then_some(Purpose::EXCHANGE),
        compressed: args.compressed,
        force: args.force,
    })
}

/// The options of any new key pair.
#[derive(clap::Args)]
pub struct Pair {
    /// Where to write, without the .key or .pub ending
    name: PathBuf,
    /// The scheme of the key [default: jq255e, but a bare key to --import needs it stated]
    #[arg(long, value_parser = scheme::parser())]
    scheme: Option<&'static dyn Scheme>,
    /// A note to put at the end of both files
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    #[command(flatten)]
    protection: Protection,
    /// The format of the files to write or, with --import, of the file to read
    #[arg(long, value_name = "FORMAT")]
    key_format: Option<KeyFormat>,
    /// Take the private key from FILE (if bare, hex or raw unless --key-format says); - is
    /// standard input
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    /// Read the imported key's passphrase from FILE instead of asking for it
    #[arg(long, value_name = "FILE", requires = "import")]
    import_passphrase_file: Option<PathBuf>,
    /// With --import, the format of the files to write [default: text]
    #[arg(long, value_name = "FORMAT", requires = "import")]
    output_format: Option<KeyFormat>,
}

/// What differs among the commands that make a pair.
#[derive(Clone, Copy)]
pub struct Plan {
    /// If missing, the scheme decides.
    purpose: Option<Purpose>,
    compressed: bool,
    force: bool,
}

impl Plan {
    /// Every issued key depends on a master key, so nothing replaces one.
    pub const MASTER: Self =
        Self { purpose: Some(Purpose::EXTRACT), compressed: false, force: false };

    fn purpose(self, scheme: Option<&'static dyn Scheme>) -> Purpose {
        self.purpose.unwrap_or_else(|| Purpose::private(scheme))
    }
}

impl Pair {
    pub fn create(&self, plan: Plan) -> Result<()> {
        let name = self.name.to_string_lossy();
        ensure!(
            !matches!(name.rsplit(path::is_separator).next(), Some("" | "." | ".." | "-")),
            "NAME must end in a file name, as in keys/alice"
        );
        let paths = [".key", ".pub"].map(|ending| output::with_suffix(&self.name, ending));
        let (mut private, format) = match &self.import {
            Some(path) => {
                let key = self.import(path, plan).with_context(|| key::source_name(path))?;
                (key, self.output_format.unwrap_or_default())
            }
            None => (self.generate(plan)?, self.key_format.unwrap_or_default()),
        };
        if let Some(comment) = &self.comment {
            ensure!(format == KeyFormat::Text, "a bare or PEM key has no room for --comment");
            ensure!(
                report::is_plain(comment.as_ref()),
                "--comment must be one line of printable text"
            );
            comment.trim().clone_into(&mut private.comment);
        }
        let mut public = private.public()?;
        if plan.compressed {
            public = public.compressed(true)?;
        }
        let public_file = public.encode(format)?;
        // Refuse now, rather than after asking for a passphrase.
        check_names(&paths, plan)?;
        let private_file = self.protection.apply(private.encode(format)?)?;
        save(&paths, &private_file, &public_file, plan)?;

        let [private_name, public_name] = paths.map(report::name);
        let state = if self.protection.is_wanted() { "encrypted" } else { "keep it secret" };
        let (scheme, purpose) = (private.scheme.name(), private.purpose);
        report::note(format_args!(
            "wrote {private_name} ({scheme} {purpose}; {state}) and {public_name}"
        ));
        Ok(())
    }

    fn generate(&self, plan: Plan) -> Result<Key> {
        let (scheme, purpose) = (self.scheme.unwrap_or(scheme::DEFAULT), plan.purpose(self.scheme));
        Ok(Key::new(scheme, purpose, scheme.keys(purpose.usage)?.generate()?))
    }

    fn import(&self, path: &Path, plan: Plan) -> Result<Key> {
        let unlock = Unlock { passphrase_file: self.import_passphrase_file.clone() };
        let contents = key::read_private(path, &unlock)?;
        if let (Some(given), None) = (self.key_format, self.output_format) {
            ensure!(
                key::evident_format(&contents).is_none_or(|evident| evident == given),
                "--key-format describes the imported key, which has another format; choose the \
                 format to write with --output-format"
            );
        }
        // Text of just the raw length is half a key in hex, and must not pass for a whole raw one.
        let is_raw = contents.len() == self.scheme.unwrap_or(scheme::DEFAULT).private_key_length()
            && !is_text(&contents);
        let guess = if is_raw { KeyFormat::Raw } else { KeyFormat::Hex };
        let options =
            KeyOptions { key_format: self.key_format.unwrap_or(guess), scheme: self.scheme };
        let key = options.parse(&contents, plan.purpose(self.scheme))?;
        let wanted = plan.purpose(Some(key.scheme));
        key.require(wanted)
    }
}

/// Looks at every byte in the same way, since they may be a private key.
fn is_text(contents: &[u8]) -> bool {
    let in_text = |byte: &u8| byte.ct_gt(&0x08) & byte.ct_lt(&0x7F);
    contents.iter().fold(Choice::from(1), |all, byte| all & in_text(byte)).into()
}

fn check_names(paths: &[PathBuf; 2], plan: Plan) -> Result<()> {
    let is_master = plan.purpose == Plan::MASTER.purpose;
    for path in paths {
        ensure!(
            !output::file_exists(path)? || plan.force,
            "{} already exists; choose another name{}",
            report::name(path),
            if is_master { "" } else { ", or replace it with --force" }
        );
        ensure!(
            !plan.force || !input::read_small(path).is_ok_and(|old| key::is_master_key(&old)),
            "{} is a master key, which not even --force replaces",
            report::name(path)
        );
    }
    Ok(())
}

/// Stopped at any point, this leaves no public key beside a private key that it does not match.
fn save(paths: &[PathBuf; 2], private: &[u8], public: &[u8], plan: Plan) -> Result<()> {
    let [private_path, public_path] = paths;
    // Two forced runs must not interleave. Unforced ones are safe even without the lock, because
    // only one of them can create the private key's file.
    let _lock = output::lock_folder(private_path);
    check_names(paths, plan)?;

    // Whatever can run out of space comes before the first change.
    let private_file = Staged::new(private_path, private, Readers::Owner)?;
    let public_file = Staged::new(public_path, public, Readers::Everyone)?;
    if plan.force && public_path.exists() {
        fs::remove_file(public_path)
            .with_context(|| format!("cannot replace {}", report::name(public_path)))?;
    }
    private_file.commit(plan.force)?;
    public_file.commit(plan.force).with_context(|| {
        let name = report::name(private_path);
        format!("wrote only {name}, whose public key `oddcurve pubkey` prints")
    })
}
