//! Telling the format of a key file, and choosing its reader or writer.

use super::{Bare, Key, der, jwk, labelled, minisign, pem, signify, ssh};
use crate::error::{bail, ensure};
use crate::scheme::ED25519;
use crate::{Bytes, Encoding, Half, Kind, Lock, Locked, Purpose, Result, Scheme, Signature};
use crate::{armor, commented, line, lock, text};

/// The format of a key file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFormat {
    /// A labelled line.
    #[default]
    Text,
    /// Bare bytes in hex.
    Hex,
    /// Bare bytes in base64.
    Base64,
    /// Bare bytes.
    Raw,
    /// PKCS#8 or X.509's public-key form, in PEM.
    Pem,
    /// The same in DER.
    Der,
    /// A JSON Web Key.
    Jwk,
    /// minisign's.
    Minisign,
    /// signify's.
    Signify,
    /// OpenSSH's.
    Ssh,
}

impl KeyFormat {
    /// Each format, with its name.
    pub const NAMES: &[(Self, &str)] = &[
        (Self::Text, "text"),
        (Self::Hex, "hex"),
        (Self::Base64, "base64"),
        (Self::Raw, "raw"),
        (Self::Pem, "pem"),
        (Self::Der, "der"),
        (Self::Jwk, "jwk"),
        (Self::Minisign, "minisign"),
        (Self::Signify, "signify"),
        (Self::Ssh, "ssh"),
    ];

    /// Its encoding, if it is bare.
    pub fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Hex => Some(Encoding::Hex),
            Self::Base64 => Some(Encoding::Base64),
            Self::Raw => Some(Encoding::Raw),
            _ => None,
        }
    }

    /// Whether its files are not text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Raw | Self::Der)
    }

    /// The scheme of all its keys, if it takes no other.
    pub fn only_scheme(self) -> Option<&'static Scheme> {
        let is_foreign = matches!(self, Self::Minisign | Self::Signify | Self::Ssh);
        Scheme::named(ED25519).ok().filter(|_| is_foreign)
    }

    /// Whether its lock is scrypt, which takes a [work factor](Lock::new).
    pub fn has_work_factor(self) -> bool {
        !matches!(self, Self::Signify | Self::Ssh)
    }

    /// Whether it has room for [`Key::comment`].
    pub fn has_comment(self) -> bool {
        matches!(self, Self::Text | Self::Ssh)
    }

    /// Whether it has room for [`Key::id`].
    pub fn has_id(self) -> bool {
        self.has_comment() || matches!(self, Self::Minisign | Self::Signify)
    }
}

/// What a key file turns out to be.
pub enum KeyFile {
    /// A key that says what it is.
    Plain(Key),
    /// A private key under a passphrase.
    Locked(Locked),
    /// Anything else.
    Bare(Bare),
}

impl KeyFile {
    /// The most that a key or signature file may hold, in bytes.
    pub const LIMIT: usize = 64 << 10;

    /// Reads as much as needs no passphrase.
    pub fn read(contents: &[u8]) -> Result<Self> {
        ensure!(contents.len() <= Self::LIMIT, TooCostly, "larger than 64 KiB, so not a key");
        ensure!(
            Signature::parse(contents).is_err(),
            WrongPurpose,
            "wrong purpose: it is a signature, but a key is needed"
        );
        Self::read_any(contents).map_err(|error| text::blame_pasting(error, contents))
    }

    fn read_any(contents: &[u8]) -> Result<Self> {
        let text = text::tidy(contents);
        if line::is_labelled(&text) {
            labelled::read(&text)
        } else if contents.starts_with(lock::age::MAGIC) {
            lock::age::read(contents)
        } else if der::is_der(contents) {
            der::read(contents, KeyFormat::Der)
        } else if commented::is_commented(&text) {
            read_commented(&text)
        } else if armor::is_armored(&text) {
            pem::read(&text)
        } else if ssh::is_public_line(&text) {
            ssh::read_public(&text)
        } else if jwk::is_jwk(&text) {
            jwk::read(&text)
        } else if let Some(der) = unwrapped(&text).find(|bytes| der::is_der(bytes)) {
            der::read(&der, KeyFormat::Der)
        } else if let Some(file) = unwrapped(&text).find_map(|bytes| read_numbered(&bytes)) {
            file
        } else {
            refuse_other_tools(&text)?;
            Ok(Self::Bare(Bare::new(contents)))
        }
    }

    /// The key, if the file needs neither a passphrase nor a description.
    pub fn into_key(self) -> Result<Key> {
        match self {
            Self::Plain(key) => Ok(key),
            Self::Locked(_) => bail!(NeedsPassphrase, "it is locked, so it needs its passphrase"),
            Self::Bare(bare) => Err(bare.unrecognised()),
        }
    }

    pub(super) fn plain(key: Key, format: KeyFormat) -> Result<Self> {
        Ok(Self::Plain(Key { format: Some(format), ..key }))
    }
}

/// What a text spells in hex or base64. People paste the body of a file without the rest.
fn unwrapped(text: &[u8]) -> impl Iterator<Item = Bytes> {
    [Encoding::Hex, Encoding::Base64].into_iter().filter_map(|encoding| encoding.decode(text).ok())
}

fn read_commented(text: &[u8]) -> Result<KeyFile> {
    let file = commented::parse(text)?;
    match read_numbered(&file.bytes) {
        Some(key) if file.rest.is_empty() => key,
        _ => bail!(Damaged, "truncated or damaged: it is not a whole minisign or signify key"),
    }
}

/// A key of minisign or signify, if `bytes` is one. The two have the same public keys.
fn read_numbered(bytes: &[u8]) -> Option<Result<KeyFile>> {
    let fields = bytes.strip_prefix(commented::ALGORITHM)?;
    signify::read_public(fields)
        .or_else(|| signify::read_private(fields))
        .or_else(|| minisign::read_private(fields))
}

/// Names the text files of tools whose keys are not read.
fn refuse_other_tools(text: &[u8]) -> Result {
    let what = if text.starts_with(b"PuTTY-User-Key-File-") {
        "a PuTTY key; export it from PuTTYgen as an OpenSSH key"
    } else if text.starts_with(b"---- BEGIN SSH2 PUBLIC KEY") {
        "an SSH key in the format of RFC 4716; `ssh-keygen -i -f FILE` converts it"
    } else if text::contains(text, AGE_IDENTITY) || text.starts_with(b"age1") && text.len() == 62 {
        "an age identity or recipient, which only age uses"
    } else {
        return Ok(());
    };
    bail!(Unsupported, "it is {what}")
}

const AGE_IDENTITY: &[u8] = b"AGE-SECRET-KEY-";

/// Whether `contents` shows itself to hold a private key, locked or not, even if it is damaged or
/// has other text around it.
pub fn has_private_key_mark(contents: &[u8]) -> bool {
    const MARKS: [&[u8]; 5] = [
        b"PRIVATE KEY-----",
        b"PRIVATE KEY BLOCK-----",
        b"BEGIN AGE ENCRYPTED FILE-----",
        b"PuTTY-User-Key-File-",
        AGE_IDENTITY,
    ];
    let text = text::to_utf8(contents);
    let is_labelled = text::words(&text).zip(text::words(&text).skip(2)).any(|(first, third)| {
        first.ends_with(line::MAGIC.as_bytes())
            && Purpose::from_label(third).is_some_and(|purpose| purpose.half == Half::Private)
    });
    // "Ed" and the name of a key derivation, in base64, on a line too long for a public key.
    let is_numbered = text::words(&text::unescape(&text)).any(|word| {
        word.len() > 100 && [b"RWRCSw", b"RWRTY0", b"RWQAAE"].iter().any(|s| word.starts_with(*s))
    });
    let reads_as_private = || match KeyFile::read(contents) {
        Ok(KeyFile::Plain(key)) => key.purpose.half == Half::Private,
        Ok(KeyFile::Locked(_)) => true,
        Ok(KeyFile::Bare(_)) => false,
        Err(error) => error.kind() == Kind::TooCostly && contents.len() <= KeyFile::LIMIT,
    };
    is_labelled
        || is_numbered
        || MARKS.iter().any(|mark| text::contains(&text, mark))
        || text::contains(&text, b"\"kty\"") && text::contains(&text, b"\"d\"")
        || contents.starts_with(lock::age::MAGIC)
        || reads_as_private()
}

impl Key {
    /// The contents of the key's file.
    pub fn encode(&self, format: KeyFormat) -> Result<Bytes> {
        self.write(format, None)
    }

    /// The contents of a private key's file, under a passphrase. OpenSSH, minisign and signify each
    /// get their own kind of lock. Any other file is put inside an age file.
    pub fn encode_locked(&self, format: KeyFormat, lock: &Lock) -> Result<Bytes> {
        let is_private = self.purpose.half == Half::Private;
        ensure!(is_private, WrongPurpose, "a public key takes no passphrase");
        match format {
            KeyFormat::Minisign | KeyFormat::Signify | KeyFormat::Ssh => {
                self.write(format, Some(lock))
            }
            _ => lock::age::write(&self.encode(format)?, lock),
        }
    }

    fn write(&self, format: KeyFormat, lock: Option<&Lock>) -> Result<Bytes> {
        let scheme = self.scheme;
        match (format, self.purpose.half) {
            (KeyFormat::Text, _) => Ok(labelled::write(self)),
            (KeyFormat::Hex, _) => Ok(Encoding::Hex.encode(&self.bytes)),
            (KeyFormat::Base64, _) => Ok(Encoding::Base64.encode(&self.bytes)),
            (KeyFormat::Raw, _) => Ok(Encoding::Raw.encode(&self.bytes)),
            (KeyFormat::Pem, _) => pem::write(self),
            (KeyFormat::Der, _) => der::write(self, "DER"),
            (KeyFormat::Jwk, _) => jwk::write(self),
            _ if scheme.name() != ED25519 => bail!(
                Unsupported,
                "minisign, signify and OpenSSH take ed25519 keys, and this one is for {scheme}"
            ),
            (KeyFormat::Minisign, Half::Private) => minisign::write_private(self, lock),
            (KeyFormat::Minisign, Half::Public) => minisign::write_public(self),
            (KeyFormat::Signify, Half::Private) => signify::write_private(self, lock),
            (KeyFormat::Signify, Half::Public) => signify::write_public(self, "signify public key"),
            (KeyFormat::Ssh, Half::Private) => ssh::write_private(self, lock),
            (KeyFormat::Ssh, Half::Public) => ssh::write_public(self),
        }
    }
}
