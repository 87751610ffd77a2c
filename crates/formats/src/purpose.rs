//! What a key is for.

use core::fmt;

/// What a pair of keys is for. No key serves two of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Signing and verifying.
    Signing,
    /// Key exchange.
    Exchange,
    /// Issuing keys to identities, and verifying their signatures.
    Master,
    /// Signing as one identity.
    Identity,
}

impl Usage {
    fn word(self) -> &'static str {
        match self {
            Self::Signing => "signing",
            Self::Exchange => "exchange",
            Self::Master => "master",
            Self::Identity => "identity",
        }
    }
}

/// One key of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// The one to keep secret.
    Private,
    /// The one to publish.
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

/// What one key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose {
    /// That of its pair.
    pub usage: Usage,
    /// Which of the pair it is.
    pub half: Half,
}

/// A line has a purpose's name, its parts and its word in a key file.
macro_rules! purposes {
    ($($name:ident $usage:ident $half:ident $label:literal,)*) => {
        impl Purpose {
            $(
                #[doc = concat!("`", $label, "`")]
                pub const $name: Self = Self { usage: Usage::$usage, half: Half::$half };
            )*
            const LABELS: &[(Self, &str)] = &[$((Self::$name, $label)),*];
        }
    };
}

purposes! {
    SIGN Signing Private "signing-private",
    VERIFY Signing Public "signing-public",
    EXCHANGE Exchange Private "exchange-private",
    PEER Exchange Public "exchange-public",
    EXTRACT Master Private "master-private",
    VERIFY_IDENTITY Master Public "master-public",
    SIGN_IDENTITY Identity Private "identity-private",
}

impl Purpose {
    /// That of the public key that goes with a key of this purpose.
    pub fn public(self) -> Self {
        match self.usage {
            Usage::Identity => Self::VERIFY_IDENTITY,
            usage => Self { usage, half: Half::Public },
        }
    }

    /// The word in a key file. An identity has no public key, and so no word for one.
    pub fn label(self) -> Option<&'static str> {
        Self::LABELS.iter().find(|(purpose, _)| *purpose == self).map(|&(_, label)| label)
    }

    /// The purpose that has this word.
    pub fn from_label(word: &[u8]) -> Option<Self> {
        Self::LABELS.iter().find(|(_, label)| label.as_bytes() == word).map(|&(purpose, _)| purpose)
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} key", self.half, self.usage.word())
    }
}
