//! What a key is for.

use std::fmt;

use crate::scheme::{self, Scheme, Usage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Private,
    Public,
}

impl fmt::Display for Half {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Private => "private",
            Self::Public => "public",
        })
    }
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
    pub const EXTRACT: Self = Self::new(Usage::Master, Half::Private);
    pub const VERIFY_IDENTITY: Self = Self::new(Usage::Master, Half::Public);
    pub const SIGN_IDENTITY: Self = Self::new(Usage::Identity, Half::Private);
    pub const ALL: [Self; 7] = [
        Self::SIGN,
        Self::VERIFY,
        Self::EXCHANGE,
        Self::PEER,
        Self::EXTRACT,
        Self::VERIFY_IDENTITY,
        Self::SIGN_IDENTITY,
    ];

    pub const fn new(usage: Usage, half: Half) -> Self {
        Self { usage, half }
    }

    /// That of a private key of `scheme`, when nothing says what it is for.
    pub fn private(scheme: Option<&'static Scheme>) -> Self {
        Self::new(scheme.unwrap_or(scheme::default()).default_usage(), Half::Private)
    }

    /// That of the public key that goes with a key of this purpose.
    pub fn public(self) -> Self {
        match self.usage {
            Usage::Identity => Self::VERIFY_IDENTITY,
            usage => Self::new(usage, Half::Public),
        }
    }

    /// The word in a key file.
    pub fn label(self) -> String {
        let (usage, half) = self.words();
        format!("{usage}-{half}")
    }

    pub fn from_label(label: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|purpose| purpose.label().as_bytes() == label)
    }

    /// Where to find a key of this purpose, for someone who gave one of purpose `found`.
    pub fn advice(self, found: Self) -> &'static str {
        match (self.usage, self.half) {
            (usage, Half::Private) if usage == found.usage => "give the .key file",
            _ if self == found.public() => "give the .pub file, which `oddcurve pubkey` can print",
            (Usage::Signing, _) if found.public() == Self::VERIFY_IDENTITY => {
                "`oddcurve ibs` takes master keys and identity keys"
            }
            (Usage::Signing, _) => "`oddcurve keygen` makes signing keys",
            (Usage::Exchange, _) => "`oddcurve keygen --exchange` makes exchange keys",
            (Usage::Master, _) => "`oddcurve ibs setup` makes master keys",
            (Usage::Identity, _) => "`oddcurve ibs extract` issues identity keys",
        }
    }

    fn words(self) -> (&'static str, Half) {
        let usage = match self.usage {
            Usage::Signing => "signing",
            Usage::Exchange => "exchange",
            Usage::Master => "master",
            Usage::Identity => "identity",
        };
        (usage, self.half)
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (usage, half) = self.words();
        write!(f, "{half} {usage} key")
    }
}
