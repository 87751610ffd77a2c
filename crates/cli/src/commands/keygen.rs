//! `oddcurve keygen`, and what `oddcurve ibs setup` shares with it.

mod save;

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve::ed25519;
use oddcurve_formats::{Half, Key, KeyFile, KeyFormat, Purpose, Scheme, text};

use crate::key::passphrase::{Protection, Unlock};
use crate::key::{self, KeyOptions, PrivateFile, bare};
use crate::{choices, input, output, report};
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
    /// Replace NAME.key and NAME.pub: a labelled or PEM key in clear is lost for good, and any
    /// other file is kept as NAME.key.old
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
    /// The scheme of the key [default: jq255e, or ed25519 for minisign, signify and ssh; a bare key
    /// to --import needs it stated]
    #[arg(long, value_parser = choices::scheme())]
    scheme: Option<&'static Scheme>,
    /// A note to put at the end of both files
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    #[command(flatten)]
    protection: Protection,
    /// The format of the files to write or, with --import, of the file to read
    #[arg(long, value_name = "FORMAT", value_parser = choices::key_format())]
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
    #[arg(long, value_name = "FORMAT", value_parser = choices::key_format(), requires = "import")]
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
        self.purpose.unwrap_or_else(|| key::default_purpose(scheme))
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
            ensure!(
                format.has_comment(),
                "this format has no room for --comment; text and ssh have"
            );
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
        let (private_file, state) = match self.protection.lock(old_lock, format)? {
            Some(lock) => (private.encode_locked(format, &lock)?, "encrypted"),
            None => (private.encode(format)?, "keep it secret"),
        };
        destination.save(&private_file, &public_file)?;

        let [private_name, public_name] =
            [&destination.private, &destination.public].map(report::name);
        let (scheme, purpose) = (private.scheme(), private.purpose());
        report::note(format_args!(
            "wrote {private_name} ({scheme} {purpose}; {state}) and {public_name}"
        ));
        if let Some(id) = private.id.filter(|_| !format.has_id()) {
            report::note(format_args!(
                "this format drops the key's id, {id}, which minisign and signify look for in a signature"
            ));
        }
        Ok(())
    }

    fn generate(&self, plan: Plan) -> Result<Key> {
        let implied = self.key_format.and_then(KeyFormat::only_scheme);
        let scheme = self.scheme.or(implied).unwrap_or(choices::default_scheme());
        Ok(Key::generate(scheme, plan.purpose(Some(scheme)))?)
    }

    fn import(&self, path: &Path, plan: Plan) -> Result<(Key, PrivateFile)> {
        let unlock = Unlock { passphrase_file: self.import_passphrase_file.clone() };
        let file = PrivateFile::read(path, &unlock, self.bare_private)?;
        let mut guess = KeyFormat::Hex;
        match &file.plain {
            KeyFile::Plain(key) => ensure!(
                self.key_format.is_none()
                    || self.output_format.is_some()
                    || self.key_format == key.format(),
                "--key-format describes the imported key, which has another format; choose the \
                 format to write with --output-format"
            ),
            KeyFile::Bare(bare) if self.is_raw(bare.contents()) => guess = KeyFormat::Raw,
            _ => {}
        }
        let options =
            KeyOptions { key_format: self.key_format.unwrap_or(guess), scheme: self.scheme };
        let key = options.key_in(&file.plain, plan.purpose(self.scheme))?;
        // Nobody encrypts a public key.
        if key.is_bare() && !self.bare_private && file.lock.is_none() {
            bare::require_half(path, Half::Private)?;
        }
        let wanted = plan.purpose(Some(key.scheme()));
        Ok((key::require(key, wanted)?, file))
    }

    /// Text of just the raw length is half a key in hex, and must not pass for a whole raw one.
    fn is_raw(&self, contents: &[u8]) -> bool {
        let length = self.scheme.unwrap_or(choices::default_scheme()).private_key_length();
        let is_pair = ed25519::SigningKey::from_keypair_bytes(contents).is_ok();
        is_pair || contents.len() == length && !text::is_ascii(contents)
    }
}
