//! `oddcurve keygen`, and what `oddcurve ibs setup` shares with it.

mod save;

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::key::passphrase::{Protection, Unlock};
use crate::key::{self, Half, Key, KeyFormat, KeyOptions, PrivateFile, Purpose, bare};
use crate::scheme::{self, Scheme};
use crate::{format, input, output, report};
use save::Destination;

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
    /// Replace NAME.key and NAME.pub: an ordinary key is lost for good, and an encrypted or bare
    /// one, or any other file, is kept as NAME.key.old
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
    scheme: Option<&'static Scheme>,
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
    /// Say that the bare key to --import is private, where its file's name does not
    #[arg(long, requires = "import")]
    bare_private: bool,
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

    fn purpose(self, scheme: Option<&'static Scheme>) -> Purpose {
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
        let (mut private, format, stored, old_lock) = match &self.import {
            Some(path) => {
                let (key, file) = self.import(path, plan).with_context(|| input::name(path))?;
                (key, self.output_format.unwrap_or_default(), Some(file.stored), file.lock)
            }
            None => (self.generate(plan)?, self.key_format.unwrap_or_default(), None, None),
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
        let passphrase_files = [&self.protection.passphrase_file, &self.import_passphrase_file];
        let destination = Destination {
            private: output::with_suffix(&self.name, ".key"),
            public: output::with_suffix(&self.name, ".pub"),
            plan,
            passphrase_files: passphrase_files.into_iter().filter_map(Option::as_deref).collect(),
            imported: stored.as_deref().map(Vec::as_slice),
        };
        // Refuse now, rather than after asking for a passphrase.
        destination.check()?;
        let plain = private.encode(format)?;
        let (private_file, state) = match self.protection.lock(old_lock)? {
            Some(lock) => (lock.encrypt(&plain)?, "encrypted"),
            None => (plain, "keep it secret"),
        };
        destination.save(&private_file, &public_file)?;

        let [private_name, public_name] =
            [&destination.private, &destination.public].map(report::name);
        let (scheme, purpose) = (private.scheme.name(), private.purpose);
        report::note(format_args!(
            "wrote {private_name} ({scheme} {purpose}; {state}) and {public_name}"
        ));
        Ok(())
    }

    fn generate(&self, plan: Plan) -> Result<Key> {
        let (scheme, purpose) =
            (self.scheme.unwrap_or(scheme::default()), plan.purpose(self.scheme));
        Ok(Key::new(scheme, purpose, scheme.keys(purpose.usage)?.generate()?))
    }

    fn import(&self, path: &Path, plan: Plan) -> Result<(Key, PrivateFile)> {
        let unlock = Unlock { passphrase_file: self.import_passphrase_file.clone() };
        let file = PrivateFile::read(path, &unlock, self.bare_private)?;
        let contents = &file.plain;
        if let (Some(given), None) = (self.key_format, self.output_format) {
            ensure!(
                key::evident_format(contents).is_none_or(|evident| evident == given),
                "--key-format describes the imported key, which has another format; choose the \
                 format to write with --output-format"
            );
        }
        // Text of just the raw length is half a key in hex, and must not pass for a whole raw one.
        let is_raw = contents.len()
            == self.scheme.unwrap_or(scheme::default()).private_key_length()
            && !format::is_text(contents);
        let guess = if is_raw { KeyFormat::Raw } else { KeyFormat::Hex };
        let options =
            KeyOptions { key_format: self.key_format.unwrap_or(guess), scheme: self.scheme };
        let key = options.parse(contents, plan.purpose(self.scheme))?;
        // Nobody encrypts a public key.
        if key.is_bare && !self.bare_private && file.lock.is_none() {
            bare::require_half(path, Half::Private)?;
        }
        let wanted = plan.purpose(Some(key.scheme));
        Ok((key.require(wanted)?, file))
    }
}
