//! Loading keys from the files and options of a call.

pub mod bare;
mod guard;
pub mod passphrase;
pub mod peer;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use oddcurve_formats::{Bytes, Error, Half, Key, KeyFile, KeyFormat, Kind, Purpose, Scheme, Usage};

use crate::{choices, input};
pub use guard::{is_bare_key, is_master_key, is_wrapped_key, may_spell_key, spells_key};
use passphrase::{OldLock, Unlock};

/// The options that describe keys without a label.
#[derive(clap::Args, Clone, Copy)]
pub struct KeyOptions {
    /// The format of bare keys: hex, base64 or raw; the others are always recognised
    #[arg(long, value_name = "FORMAT", value_parser = choices::key_format(), default_value = "text")]
    pub key_format: KeyFormat,
    /// The scheme of a bare key, or the one that any other key must have
    #[arg(long, value_parser = choices::scheme())]
    pub scheme: Option<&'static Scheme>,
}

impl KeyOptions {
    /// Loads the private key at `path`, which must serve `purpose`.
    pub fn load_private(self, path: &Path, unlock: &Unlock, purpose: Purpose) -> Result<Key> {
        require(self.load_any(path, unlock, purpose)?, purpose).with_context(|| input::name(path))
    }

    /// Loads a key of any purpose. A bare one is taken to be private, and to serve `if_bare`.
    pub fn load_any(self, path: &Path, unlock: &Unlock, if_bare: Purpose) -> Result<Key> {
        PrivateFile::read(path, unlock, false)
            .and_then(|file| self.key_in(&file.plain, if_bare))
            .with_context(|| input::name(path))
    }

    pub fn load_public(self, path: &Path, purpose: Purpose) -> Result<Key> {
        input::read_small(path)
            .and_then(|contents| self.parse_public(&contents, purpose))
            .with_context(|| input::name(path))
    }

    /// Reads the value of `--key-text`.
    pub fn public_from_text(self, text: &str, purpose: Purpose) -> Result<Key> {
        self.parse_public(text.as_bytes(), purpose).context("--key-text")
    }

    fn parse_public(self, contents: &[u8], purpose: Purpose) -> Result<Key> {
        match KeyFile::read(contents)? {
            KeyFile::Locked(_) => bail!(
                "wrong purpose: it is an encrypted private key, but a {purpose} is needed; give \
                 the .pub file"
            ),
            file => require(self.key_in(&file, purpose)?, purpose),
        }
    }

    /// The key in a file that is not locked. A bare one is taken to serve `if_bare`.
    pub fn key_in(self, file: &KeyFile, if_bare: Purpose) -> Result<Key> {
        let key = match (file, self.key_format.encoding()) {
            (KeyFile::Plain(key), _) => key.clone(),
            (KeyFile::Locked(_), _) => bail!("it is locked"),
            (KeyFile::Bare(bare), None) => return Err(if_bare_give("key", bare.unrecognised())),
            (KeyFile::Bare(bare), Some(encoding)) => {
                encoding.decode(bare.contents())?;
                let unnamed = "a bare key does not name its scheme; give --scheme";
                bare.key(encoding, self.scheme.context(unnamed)?, if_bare)?
            }
        };
        if let Some(wanted) = self.scheme {
            let found = key.scheme();
            ensure!(
                found == wanted,
                "wrong scheme: the key is for {found}, but one for {wanted} is needed"
            );
        }
        Ok(key)
    }
}

/// Adds the option for bare bytes to the error for a key or signature in no known format.
pub fn if_bare_give(what: &str, error: Error) -> anyhow::Error {
    match error.kind() {
        Kind::Unrecognised => {
            anyhow!("{error} (bare bytes need --{what}-format hex, base64 or raw)")
        }
        _ => error.into(),
    }
}

/// That of a private key of `scheme`, when nothing says what it is for.
pub fn default_purpose(scheme: Option<&'static Scheme>) -> Purpose {
    scheme.unwrap_or(choices::default_scheme()).default_purpose(Half::Private)
}

/// `key` if it has this purpose. Otherwise the error says where to find one that has.
pub fn require(key: Key, wanted: Purpose) -> Result<Key> {
    let Err(error) = key.require(wanted) else { return Ok(key) };
    let found = key.purpose();
    let advice = match (wanted.usage, wanted.half) {
        _ if !key.scheme().serves(wanted.usage) => bail!(error),
        (usage, Half::Private) if usage == found.usage => "give the .key file",
        _ if wanted == found.public() => "give the .pub file, which `oddcurve pubkey` can print",
        (Usage::Signing, _) if found.public() == Purpose::VERIFY_IDENTITY => {
            "`oddcurve ibs` takes master keys and identity keys"
        }
        (Usage::Signing, _) => "`oddcurve keygen` makes signing keys",
        (Usage::Exchange, _) => "`oddcurve keygen --exchange` makes exchange keys",
        (Usage::Master, _) => "`oddcurve ibs setup` makes master keys",
        (Usage::Identity, _) => "`oddcurve ibs extract` issues identity keys",
    };
    bail!("{error}; {advice}")
}

/// The file of a key that, if bare, will be taken as private.
pub struct PrivateFile {
    pub stored: Bytes,
    /// What is under any lock.
    pub plain: KeyFile,
    pub lock: Option<OldLock>,
}

impl PrivateFile {
    /// With `is_private` the user overrules the file's name.
    pub fn read(path: &Path, unlock: &Unlock, is_private: bool) -> Result<Self> {
        let stored = input::read_small(path)?;
        let plain = KeyFile::read(&stored)?;
        match &plain {
            KeyFile::Locked(locked) => {
                let (plain, lock) = unlock.open(path, locked)?;
                return Ok(Self { stored, plain, lock: Some(lock) });
            }
            // Many bare public keys would pass for private ones, which everyone would then know.
            KeyFile::Bare(_) if is_bare_key(&stored) => {
                if !is_private {
                    bare::refuse_other_half(path, Half::Private)?;
                }
                bare::refuse_published(path, &stored)?;
            }
            _ => {}
        }
        Ok(Self { stored, plain, lock: None })
    }
}
