//! Key files: loading, validating and writing them.

pub mod bare;
mod guard;
pub mod passphrase;
mod pem;
mod purpose;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use zeroize::Zeroizing;

use crate::format::line::{self, Kind};
use crate::format::{Bytes, Contents, Format, armor};
use crate::scheme::{self, Scheme, Usage};
use crate::{input, report};
pub use guard::{
    has_private_key_mark, is_bare_key, is_foreign_key, is_master_key, is_wrapped_key,
    may_spell_key, spells_key,
};
use passphrase::{Lock, Unlock};
pub use purpose::{Half, Purpose};

/// The formats that signatures have, and PEM.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum KeyFormat {
    #[default]
    Text,
    Hex,
    Base64,
    Raw,
    Pem,
}

impl From<KeyFormat> for Format {
    fn from(format: KeyFormat) -> Self {
        match format {
            KeyFormat::Text | KeyFormat::Pem => Self::Text,
            KeyFormat::Hex => Self::Hex,
            KeyFormat::Base64 => Self::Base64,
            KeyFormat::Raw => Self::Raw,
        }
    }
}

/// A valid key.
pub struct Key {
    pub scheme: &'static Scheme,
    pub purpose: Purpose,
    pub bytes: Bytes,
    pub comment: String,
    /// Whether its file gave no purpose, so that `purpose` is only what the call expects.
    pub is_bare: bool,
}

impl Key {
    pub fn new(scheme: &'static Scheme, purpose: Purpose, bytes: Bytes) -> Self {
        Self { scheme, purpose, bytes, comment: String::new(), is_bare: false }
    }

    /// The public half of the key, or a copy if it is public already. That of an identity's key
    /// is the master public key.
    pub fn public(&self) -> Result<Self> {
        let Purpose { usage, half } = self.purpose;
        let (bytes, comment) = match (usage, half) {
            (Usage::Identity, _) => (self.scheme.ibs()?.master_of(&self.bytes)?, ""),
            (_, Half::Private) => {
                (self.scheme.keys(usage)?.public_key(&self.bytes)?, &*self.comment)
            }
            (_, Half::Public) => (self.bytes.to_vec(), &*self.comment),
        };
        let public = Self::new(self.scheme, self.purpose.public(), Zeroizing::new(bytes));
        Ok(Self { comment: comment.to_owned(), ..public })
    }

    /// This public key as a compressed point, or as an uncompressed one.
    pub fn compressed(self, compressed: bool) -> Result<Self> {
        let name = self.scheme.name();
        ensure!(
            name == scheme::P224,
            "{name} public keys have one form; only p224's can be compressed or uncompressed"
        );
        Ok(Self { bytes: scheme::recode_p224(&self.bytes, compressed)?.into(), ..self })
    }

    /// The contents of the key's file.
    pub fn encode(&self, format: KeyFormat) -> Result<Bytes> {
        if format == KeyFormat::Pem {
            return pem::encode(self);
        }
        Ok(Format::from(format).write(&self.bytes, || {
            // A comment that came from a file could otherwise control the terminal.
            let comment = match self.comment.as_str() {
                plain if report::is_plain(plain.as_ref()) => plain.to_owned(),
                other => other.escape_debug().to_string(),
            };
            line::write_key(self.scheme.name(), &self.purpose.label(), &self.bytes, &comment)
        }))
    }

    fn validate(self) -> Result<Self> {
        let keys = self.scheme.keys(self.purpose.usage)?;
        match self.purpose.half {
            Half::Private => self.public().map(drop),
            Half::Public => keys.check_public_key(&self.bytes),
        }
        .with_context(|| format!("not a valid {} {}", self.scheme.name(), self.purpose))?;
        Ok(self)
    }

    pub fn require(self, wanted: Purpose) -> Result<Self> {
        self.scheme.keys(wanted.usage).context("wrong purpose")?;
        ensure!(
            self.purpose == wanted,
            "wrong purpose: it is a {}, but a {wanted} is needed; {}",
            self.purpose,
            wanted.advice(self.purpose)
        );
        Ok(self)
    }
}

/// The options that describe keys without a label.
#[derive(clap::Args, Clone, Copy)]
pub struct KeyOptions {
    /// The format of bare keys; labelled and PEM ones are always recognised
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub key_format: KeyFormat,
    /// The scheme of a bare key, or the one that any other key must have
    #[arg(long, value_parser = scheme::parser())]
    pub scheme: Option<&'static Scheme>,
}

impl KeyOptions {
    /// Loads the private key at `path`, which must serve `purpose`.
    pub fn load_private(self, path: &Path, unlock: &Unlock, purpose: Purpose) -> Result<Key> {
        self.load_any(path, unlock, purpose)?.require(purpose).with_context(|| input::name(path))
    }

    /// Loads a key of any purpose. A bare one is taken to be private, and to serve `if_bare`.
    pub fn load_any(self, path: &Path, unlock: &Unlock, if_bare: Purpose) -> Result<Key> {
        PrivateFile::read(path, unlock, false)
            .and_then(|file| self.parse(&file.plain, if_bare))
            .with_context(|| input::name(path))
    }

    /// Loads a public key from a file or, failing that, from the value of `--key-text`.
    pub fn load_public(
        self,
        path: Option<&Path>,
        text: Option<&str>,
        purpose: Purpose,
    ) -> Result<Key> {
        let parse = |contents: &[u8]| {
            ensure!(
                !passphrase::is_protected(contents),
                "wrong purpose: it is an encrypted private key, but a {purpose} is needed; give \
                 the .pub file"
            );
            self.parse(contents, purpose)?.require(purpose)
        };
        match path {
            Some(path) => input::read_small(path)
                .and_then(|contents| parse(&contents))
                .with_context(|| input::name(path)),
            None => parse(text.unwrap_or_default().as_bytes()).context("--key-text"),
        }
    }

    /// Decodes the contents of a key file. A bare key is taken to serve `if_bare`.
    pub fn parse(self, contents: &[u8], if_bare: Purpose) -> Result<Key> {
        let key = if evident_format(contents) == Some(KeyFormat::Pem) {
            pem::parse(contents)?
        } else {
            match Format::from(self.key_format).read(contents, "--key-format")? {
                Contents::Bare(bytes) => {
                    let unnamed = "a bare key does not name its scheme; give --scheme";
                    Key { is_bare: true, ..Key::new(self.scheme.context(unnamed)?, if_bare, bytes) }
                }
                Contents::Labelled(line) => from_line(line)?,
            }
        };
        if let Some(wanted) = self.scheme {
            ensure!(
                key.scheme == wanted,
                "wrong scheme: the key is for {}, but one for {} is needed",
                key.scheme.name(),
                wanted.name()
            );
        }
        key.validate()
    }
}

/// The format of a key file that is recognised without `--key-format`.
pub fn evident_format(contents: &[u8]) -> Option<KeyFormat> {
    if line::is_labelled(contents) {
        return Some(KeyFormat::Text);
    }
    armor::is_armored(contents).then_some(KeyFormat::Pem)
}

fn from_line(line: line::Line<'_>) -> Result<Key> {
    let Kind::Key { purpose, comment } = line.kind else {
        bail!("wrong purpose: it is a signature, but a key is needed");
    };
    Ok(Key {
        scheme: scheme::named(line.scheme)?,
        purpose: Purpose::from_label(purpose)
            .context("wrong purpose: this oddcurve does not know that kind of key")?,
        bytes: line.bytes,
        comment: String::from_utf8_lossy(comment).into_owned(),
        is_bare: false,
    })
}

/// The file of a key that, if bare, will be taken as private.
pub struct PrivateFile {
    pub stored: Bytes,
    /// The same, without any encryption.
    pub plain: Bytes,
    pub lock: Option<Lock>,
}

impl PrivateFile {
    /// With `is_private` the user overrules the file's name.
    pub fn read(path: &Path, unlock: &Unlock, is_private: bool) -> Result<Self> {
        let stored = input::read_small(path)?;
        if passphrase::is_protected(&stored) {
            let (plain, lock) = unlock.decrypt(path, &stored)?;
            return Ok(Self { stored, plain, lock: Some(lock) });
        }
        // Many bare public keys would pass for private ones, which everyone would then know.
        if is_bare_key(&stored) {
            if !is_private {
                bare::refuse_other_half(path, Half::Private)?;
            }
            bare::refuse_published(path, &stored)?;
        }
        Ok(Self { plain: stored.clone(), stored, lock: None })
    }
}
