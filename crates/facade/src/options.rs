//! The choices in signing and verifying. Each scheme refuses those that it does not have.

use oddcurve::double_odd::{HashName, Message, Suite};

use crate::error::{UNSUPPORTED, supported};
use crate::{Code, Error, Hash, Result};

const INVALID: Error = Error::new(Code::InvalidArgument);

/// How to sign or verify.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// How the data is read.
    pub mode: Mode<'a>,
    /// For Ed25519. Signing does not use them.
    pub rules: Rules,
    /// Bytes to mix into the nonce, except in Ed25519. Verification does not use them.
    pub seed: &'a [u8],
}

/// A signature verifies only in the mode in which it was made.
#[derive(Clone, Copy, Default)]
pub enum Mode<'a> {
    /// jq255 and do255 hash the data and sign the digest. The other schemes sign the data itself.
    #[default]
    Default,
    /// The data itself is signed.
    Raw,
    /// Ed25519ctx, with its context.
    Ed25519ctx(&'a [u8]),
    /// Ed25519ph, with its context. The library hashes the data.
    Ed25519ph(&'a [u8]),
    /// In jq255 and do255: the data is a digest by the function of this literal name.
    DigestNamed(&'a str),
    /// In jq255 and do255: the data is a digest by this function.
    Digest(Hash),
    /// Ed25519ph, with its context. The data is its SHA-512 digest.
    Ed25519phDigest(&'a [u8]),
}

impl<'a> Mode<'a> {
    /// No mode has a higher number. Those of hash functions start at 5, and have room to grow.
    pub const LAST_NUMBER: u32 = 256;

    /// The mode that has this number in C and JavaScript. A name or a context that it does not take
    /// must be empty.
    pub fn numbered(number: u32, hash_name: &'a str, context: &'a [u8]) -> Result<Self> {
        let mode = match number {
            0 => Self::Default,
            1 => Self::Raw,
            2 => Self::Ed25519ctx(context),
            3 => Self::Ed25519ph(context),
            4 => Self::DigestNamed(hash_name),
            256 => Self::Ed25519phDigest(context),
            5.. => Self::Digest(Hash::at(number as usize - 5).ok_or(INVALID)?),
        };
        supported(hash_name.is_empty() || matches!(mode, Self::DigestNamed(_)))?;
        let has_context =
            matches!(mode, Self::Ed25519ctx(_) | Self::Ed25519ph(_) | Self::Ed25519phDigest(_));
        supported(context.is_empty() || has_context)?;
        Ok(mode)
    }
}

impl<'a> Options<'a> {
    /// What makes a message of data, in a double-odd suite. It refuses a digest of a wrong length.
    pub fn framing<S: Suite>(
        &self,
    ) -> Result<impl Fn(&'a [u8]) -> Result<Message<'a, S>> + Copy + use<'a, S>> {
        supported(self.rules == Rules::Strict)?;
        let (raw, name) = match self.mode {
            Mode::Default => (false, None),
            Mode::Raw => (true, None),
            Mode::DigestNamed(name) => (false, Some(HashName::custom(name)?)),
            Mode::Digest(hash) => (false, Some(hash.name()?)),
            Mode::Ed25519ctx(_) | Mode::Ed25519ph(_) | Mode::Ed25519phDigest(_) => {
                return Err(UNSUPPORTED);
            }
        };
        Ok(move |data| match name {
            Some(name) => Ok(Message::from_digest(name, data)?),
            None if raw => Ok(Message::raw(data)),
            None => Ok(Message::new(data)),
        })
    }
}

/// Which unusual Ed25519 keys and signatures count as valid. All accept every honest one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Rules {
    /// libsodium's.
    #[default]
    Strict,
    /// OpenSSL's and Go's.
    OpenSsl,
    /// RFC 8032's, with the cofactor.
    Rfc8032,
    /// ZIP 215's.
    Zip215,
}

impl Rules {
    /// Each at the place of its number in C and JavaScript.
    pub const ALL: [Self; 4] = [Self::Strict, Self::OpenSsl, Self::Rfc8032, Self::Zip215];

    /// The rules at this place in [`Self::ALL`].
    pub fn numbered(number: u32) -> Result<Self> {
        Self::ALL.get(number as usize).copied().ok_or(INVALID)
    }

    /// The name in Python and JavaScript.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "Strict",
            Self::OpenSsl => "OpenSsl",
            Self::Rfc8032 => "Rfc8032",
            Self::Zip215 => "Zip215",
        }
    }
}

/// The sizes of a prepared key's tables, each at the place of its number in C and JavaScript.
#[cfg(feature = "alloc")]
pub const TABLES: [oddcurve::Table; 3] =
    [oddcurve::Table::Medium, oddcurve::Table::Small, oddcurve::Table::Large];

/// The size at this place in [`TABLES`].
#[cfg(feature = "alloc")]
pub fn table_numbered(number: u32) -> Result<oddcurve::Table> {
    TABLES.get(number as usize).copied().ok_or(INVALID)
}
