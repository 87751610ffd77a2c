//! The crate's one error type.

use std::{fmt, io};

/// What every call returns.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a file was refused, or a signature did not verify. It never holds any of a key's bytes, and
/// prints as one line.
#[derive(Clone, Debug)]
pub struct Error {
    kind: Kind,
    message: String,
}

/// The cause of an error, without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The file is truncated or corrupt.
    Damaged,
    /// The file does not say what it holds. It may be bare bytes.
    Unrecognised,
    /// The file or the request is sound, but of a kind that is not taken.
    Unsupported,
    /// The file holds something else than what is needed.
    WrongPurpose,
    /// The key is locked, and no passphrase was given.
    NeedsPassphrase,
    /// The passphrase does not open the key.
    WrongPassphrase,
    /// The file asks for more work or memory than the limit.
    TooCostly,
    /// The signature says that it is for another scheme, key or namespace.
    WrongSigner,
    /// The signature does not match the key and the message.
    BadSignature,
    /// The message could not be read or did not stay the same, or there were no random bytes.
    System,
}

impl Error {
    pub(crate) fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// The cause.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Puts `context` before the message.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{context}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(Kind::System, error)
    }
}

impl From<oddcurve_facade::Error> for Error {
    fn from(error: oddcurve_facade::Error) -> Self {
        use oddcurve_facade::Code::{MessageChanged, NoRandomness};
        let is_system = matches!(error.into(), MessageChanged | NoRandomness);
        Self::new(if is_system { Kind::System } else { Kind::Damaged }, error)
    }
}

impl From<oddcurve::Error> for Error {
    fn from(error: oddcurve::Error) -> Self {
        oddcurve_facade::Error::from(error).into()
    }
}

/// An error of this kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::Kind::$kind, format_args!($($message)+))
    };
}

macro_rules! bail {
    ($($error:tt)+) => { return Err($crate::error::error!($($error)+)) };
}

macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::error::bail!($($error)+);
        }
    };
}

pub(crate) use {bail, ensure, error};

/// For the results of other parsers. Their errors can quote the file, so none is passed on.
pub(crate) trait OrDamaged<T> {
    fn or_damaged(self, fault: &str) -> Result<T>;
}

impl<T> OrDamaged<T> for Option<T> {
    fn or_damaged(self, fault: &str) -> Result<T> {
        self.ok_or_else(|| error!(Damaged, "truncated or damaged: {fault}"))
    }
}

impl<T, E> OrDamaged<T> for std::result::Result<T, E> {
    fn or_damaged(self, fault: &str) -> Result<T> {
        self.ok().or_damaged(fault)
    }
}
