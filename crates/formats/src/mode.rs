//! Modes: whether a signature covers the message itself or its digest, and by which hash.

use core::fmt;

use oddcurve_facade::{self as facade, Hash, Options, VerifyingKey};

/// What of a message is signed. No scheme has every mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The message itself.
    Raw,
    /// In jq255 and do255, its digest.
    Digest(Hash),
    /// Ed25519ph, with an empty context.
    Ed25519ph,
}

impl Mode {
    /// Every mode.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Raw].into_iter().chain(Hash::all().map(Self::Digest)).chain([Self::Ed25519ph])
    }

    /// The word in a signature file. A hash function has its name from the jq255 specification.
    pub fn name(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::Digest(hash) => hash.jq255_name(),
            Self::Ed25519ph => "ed25519ph",
        }
    }

    /// The mode of this name. A hash function's usual spellings work too, in either letter case.
    pub fn named(name: &[u8]) -> Option<Self> {
        let letters = || name.iter().filter(|c| !b"-/".contains(c)).map(u8::to_ascii_lowercase);
        Self::all().find(|mode| letters().eq(mode.name().bytes()))
    }

    /// The library computes the digest of the default mode, and its caller those of the others.
    pub(crate) fn options<K: VerifyingKey>(self) -> Options<'static> {
        let mode = match self {
            Self::Raw => facade::Mode::Raw,
            Self::Digest(hash) if Some(hash) == K::default_hash() => facade::Mode::Default,
            Self::Digest(hash) => facade::Mode::Digest(hash),
            Self::Ed25519ph => facade::Mode::Ed25519ph(&[]),
        };
        Options { mode, ..Options::default() }
    }

    /// Whether the scheme of `K` has this mode.
    pub(crate) fn is_in<K: VerifyingKey>(self) -> bool {
        K::check_options(&self.options::<K>()).is_ok()
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a signature was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By a signing key, in this mode.
    Plain(Mode),
    /// By an identity's key.
    Identity,
}

impl Method {
    /// The word in a signature file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain(mode) => mode.name(),
            Self::Identity => "ibs",
        }
    }

    /// The method of this name.
    pub fn named(name: &[u8]) -> Option<Self> {
        let is_identity = name == Self::Identity.name().as_bytes();
        if is_identity { Some(Self::Identity) } else { Mode::named(name).map(Self::Plain) }
    }
}
