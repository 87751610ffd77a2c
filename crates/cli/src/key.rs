//! Key files: loading, validating and writing them.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::format::line::{self, Kind};
use crate::format::{Bytes, Contents, Format};
use crate::scheme::{self, Scheme, Usage};
use crate::{input, report};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Private,
    Public,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Purpose {
    pub usage: Usage,
    pub half: Half,
}

impl Purpose {
    pub const SIGN: Self = Self::new(Usage::Signing, Half::Private);
    pub const VERIFY: Self = Self::new(Usage::Signing, Half::Public);
    pub const EXCHANGE: Self = Self::new(Usage::Exchange, Half::Private);
    pub const PEER: Self = Self::new(Usage::Exchange, Half::Public);
    const ALL: [Self; 4] = [Self::SIGN, Self::VERIFY, Self::EXCHANGE, Self::PEER];

    const fn new(usage: Usage, half: Half) -> Self {
        Self { usage, half }
    }

    /// That of a private key of `scheme`, when nothing says what it is for.
    pub fn private(scheme: Option<&'static dyn Scheme>) -> Self {
        Self::new(scheme.unwrap_or(scheme::DEFAULT).default_usage(), Half::Private)
    }

    /// The word in a key file.
    fn label(self) -> &'static str {
        match (self.usage, self.half) {
            (Usage::Signing, Half::Private) => "signing-private",
            (Usage::Signing, Half::Public) => "signing-public",
            (Usage::Exchange, Half::Private) => "exchange-private",
            (Usage::Exchange, Half::Public) => "exchange-public",
        }
    }

    fn from_label(label: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|purpose| purpose.label().as_bytes() == label)
    }

    /// Where to find a key of this purpose, for someone who gave one of purpose `found`.
    fn advice(self, found: Self) -> &'static str {
        match (self.usage == found.usage, self.usage, self.half) {
            (true, _, Half::Private) => "give the .key file",
            (true, _, Half::Public) => "give the .pub file, which `oddcurve pubkey` can print",
            (false, Usage::Signing, _) => "`oddcurve keygen` makes signing keys",
            (false, Usage::Exchange, _) => "`oddcurve keygen --exchange` makes exchange keys",
        }
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half = match self.half {
            Half::Private => "private",
            Half::Public => "public",
        };
        let usage = match self.usage {
            Usage::Signing => "signing",
            Usage::Exchange => "exchange",
        };
        write!(f, "{half} {usage} key")
    }
}

/// A valid key.
pub struct Key {
    pub scheme: &'static dyn Scheme,
    pub purpose: Purpose,
    pub bytes: Bytes,
    pub comment: String,
}

impl Key {
    /// The public half of the key, or a copy if it is public already.
    pub fn public(&self) -> Result<Self> {
        let Purpose { usage, half } = self.purpose;
        let bytes = match half {
            Half::Private => self.scheme.keys(usage)?.public_key(&self.bytes)?,
            Half::Public => self.bytes.to_vec(),
        };
        Ok(Self {
            scheme: self.scheme,
            purpose: Purpose::new(usage, Half::Public),
            bytes: Zeroizing::new(bytes),
            comment: self.comment.clone(),
        })
    }

    /// The contents of the key's file.
    pub fn encode(&self, format: Format) -> Bytes {
        format.write(&self.bytes, || {
            // A comment that came from a file could otherwise control the terminal.
            let comment = match self.comment.as_str() {
                plain if report::is_plain(plain.as_ref()) => plain.to_owned(),
                other => other.escape_debug().to_string(),
            };
            line::write_key(self.scheme.name(), self.purpose.label(), &self.bytes, &comment)
        })
    }

    fn validate(self) -> Result<Self> {
        let keys = self.scheme.keys(self.purpose.usage)?;
        match self.purpose.half {
            Half::Private => keys.public_key(&self.bytes).map(drop),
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
    /// The format of bare keys; labelled ones are always recognised
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub key_format: Format,
    /// The scheme of a bare key, or the one that a labelled key must have
    #[arg(long, value_parser = scheme::parser())]
    pub scheme: Option<&'static dyn Scheme>,
}

impl KeyOptions {
    /// Loads the key at `path`, which must serve `purpose`.
    pub fn load(self, path: &Path, purpose: Purpose) -> Result<Key> {
        self.load_any(path, purpose)?.require(purpose).with_context(|| source_name(path))
    }

    /// Loads a labelled key of any purpose, or a bare key, which is taken to serve `if_bare`.
    pub fn load_any(self, path: &Path, if_bare: Purpose) -> Result<Key> {
        read_file(path, if_bare.half)
            .and_then(|contents| self.parse(&contents, if_bare))
            .with_context(|| source_name(path))
    }

    /// Loads a public key from a file or, failing that, from the value of `--key-text`.
    pub fn load_public(
        self,
        path: Option<&Path>,
        text: Option<&str>,
        purpose: Purpose,
    ) -> Result<Key> {
        if let Some(path) = path {
            return self.load(path, purpose);
        }
        self.parse(text.unwrap_or_default().as_bytes(), purpose)
            .and_then(|key| key.require(purpose))
            .context("--key-text")
    }

    /// Decodes the contents of a key file. A bare key is taken to serve `if_bare`.
    pub fn parse(self, contents: &[u8], if_bare: Purpose) -> Result<Key> {
        let key = match self.key_format.read(contents, "--key-format")? {
            Contents::Bare(bytes) => Key {
                scheme: self
                    .scheme
                    .context("a bare key does not name its scheme; give --scheme")?,
                purpose: if_bare,
                bytes,
                comment: String::new(),
            },
            Contents::Labelled(line) => {
                let Kind::Key { purpose, comment } = line.kind else {
                    bail!("wrong purpose: it is a signature, but a key is needed");
                };
                Key {
                    scheme: scheme::named(line.scheme)?,
                    purpose: Purpose::from_label(purpose)
                        .context("wrong purpose: this oddcurve does not know that kind of key")?,
                    bytes: line.bytes,
                    comment: String::from_utf8_lossy(comment).into_owned(),
                }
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

/// Reads the file of a key that, if bare, will be taken as the given half.
pub fn read_file(path: &Path, half: Half) -> Result<Bytes> {
    let contents = input::read_small(path)?;
    // Many bare public keys would pass for private ones, which everyone would then know.
    ensure!(
        half == Half::Public
            || path.extension() != Some("pub".as_ref())
            || !is_any_bare_key(&contents),
        "wrong purpose: its name says that it is a public key, but a private key is needed"
    );
    Ok(contents)
}

/// What messages call the key file at `path`, which may be the key itself, given by mistake.
pub fn source_name(path: &Path) -> String {
    let text = path.as_os_str().as_encoded_bytes();
    if !path.exists()
        && [Format::Hex, Format::Base64].iter().any(|&format| is_bare_key(text, format))
    {
        "the key file (its name looks like a key, so it is not shown)".to_owned()
    } else {
        input::name(path)
    }
}

/// Whether `text` has the label of a private key anywhere in it.
pub fn mentions_private_key(text: &[u8]) -> bool {
    let words: Vec<_> =
        text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    words.windows(3).any(|label| {
        label[0].ends_with(line::MAGIC.as_bytes())
            && Purpose::from_label(label[2]).is_some_and(|purpose| purpose.half == Half::Private)
    })
}

/// Whether a file may hold a key, even a damaged one or another program's.
pub fn may_be_key(contents: &[u8]) -> bool {
    const MARKS: [&[u8]; 4] = [b"-private", b"-public", b"-----BEGIN", b"age-encryption.org/"];
    // Without its zero bytes, UTF-16 shows the same marks.
    let mut text = Zeroizing::new(contents.to_vec());
    text.retain(|&byte| byte != 0);
    let has = |mark: &&[u8]| text.windows(mark.len()).any(|window| window.ct_eq(mark).into());
    MARKS.iter().any(has) || is_any_bare_key(contents)
}

fn is_any_bare_key(contents: &[u8]) -> bool {
    Format::value_variants().iter().any(|&format| is_bare_key(contents, format))
}

fn is_bare_key(contents: &[u8], format: Format) -> bool {
    matches!(format.read(contents, "--key-format"), Ok(Contents::Bare(bytes))
        if scheme::ALL.iter().any(|scheme| scheme.private_key_length() == bytes.len()))
}
