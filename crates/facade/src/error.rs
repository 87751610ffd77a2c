//! Errors, and their codes in other languages.

use core::any::Any;
use core::fmt;

/// What every call returns.
pub type Result<T = ()> = core::result::Result<T, Error>;

/// Why a call failed. It never holds any of the input's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    /// Firmware shows no message, and a larger error would cost it flash in every call.
    #[cfg(not(target_os = "none"))]
    library: Option<oddcurve::Error>,
}

/// A line has a code's name, its status in C and its meaning. No name or status ever changes.
macro_rules! codes {
    (
        library { $($variant:ident $status:literal $meaning:literal,)* }
        edge { $($other:ident $other_status:literal $other_meaning:literal,)* }
    ) => {
        /// The cause of an error, without its details.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
            $(#[doc = $other_meaning] $other,)*
        }

        impl Code {
            /// Those that are variants of [`oddcurve::Error`], and have their names.
            pub const LIBRARY: &[Self] = &[$(Self::$variant),*];
            /// All the others.
            pub const EDGE: &[Self] = &[$(Self::$other),*];

            /// The `code` of an error in Python and JavaScript.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                    $(Self::$other => stringify!($other),)*
                }
            }

            /// The status in C. Where codes share one, it has the name of the first.
            pub const fn status(self) -> u8 {
                match self {
                    $(Self::$variant => $status,)*
                    $(Self::$other => $other_status,)*
                }
            }

            /// The cause, in English.
            pub const fn meaning(self) -> &'static str {
                match self {
                    $(Self::$variant => $meaning,)*
                    $(Self::$other => $other_meaning,)*
                }
            }
        }

        impl From<oddcurve::Error> for Code {
            fn from(error: oddcurve::Error) -> Self {
                match error {
                    $(oddcurve::Error::$variant { .. } => Self::$variant,)*
                    _ => Self::Internal,
                }
            }
        }
    };
}

codes! {
    library {
        BadSignature 1 "the signature does not match the key and the message",
        Length 2 "a key, a signature, a digest or an output has the wrong number of bytes",
        DigestLength 2 "the digest does not have its hash function's length",
        EmptyDigest 2 "the digest is empty",
        EmptyDomain 2 "the domain separation tag is empty",
        ElementOutOfRange 3 "the encoded element is not below the field's modulus",
        NotOnCurve 4 "the bytes encode no element of the group",
        MixedOrder 4 "the point is outside the subgroup of prime order",
        Identity 5 "the element is the group's identity, which is not allowed here",
        SmallOrder 6 "the point has small order, so it gives the same result with every key",
        ScalarOutOfRange 7 "the scalar is not below the group's order",
        ZeroKey 8 "the private key is zero",
        KeyMismatch 9 "the private key does not belong with its public key, or its master key and identity",
        UnknownPointFormat 10 "the P-224 point's first byte is not 2, 3 or 4",
        InvalidHashName 11 "the hash name is empty, is not ASCII, or holds a zero byte or, in do255, a colon",
        InvalidContext 12 "the context has more than 255 bytes, or is empty in Ed25519ctx",
        NoRandomness 13 "the source of random bytes failed, or there is none",
        MessageChanged 19 "the message changed while it was being signed",
        CannotOpen 23 "the message was altered, or was not sealed for this key and use",
        TooLong 24 "the plaintext, the export or the run of frames is too long",
    }
    edge {
        Unsupported 14 "the scheme, the mode or the call does not have an option that is set",
        UnsupportedHash 14 "the scheme has no name for this hash function",
        NullPointer 15 "a pointer that is needed is NULL",
        Uninitialized 16 "the key or the stream is empty: it was never made, or was wiped or finished",
        InvalidArgument 17 "a mode, rule set or flag is unknown, a reserved field set, or a pointer misaligned",
        Internal 18 "threads could not be started, or the library has a bug: see standard error",
        DamagedLine 20 "the text is not one whole labelled line in UTF-8, or its checksum does not match",
        WrongLabel 21 "the line is for another scheme, purpose or mode than the one expected",
        UnknownLabel 22 "the scheme is unknown, or has no such purpose or mode",
        SchemeMismatch 25 "keys, elements or scalars of different schemes are used together",
        Overlap 26 "the output overlaps an input",
    }
}

pub(crate) const UNSUPPORTED: Error = Error::new(Code::Unsupported);

/// Refuses an option that would be ignored: the result would not be what the caller meant.
pub(crate) fn supported(condition: bool) -> Result {
    if condition { Ok(()) } else { Err(UNSUPPORTED) }
}

/// The value, if it has the type that its scheme should give it.
pub fn same_scheme<T: Any>(value: &dyn Any) -> Result<&T> {
    value.downcast_ref().ok_or(Code::SchemeMismatch.into())
}

impl Error {
    pub(crate) const fn new(code: Code) -> Self {
        Self {
            code,
            #[cfg(not(target_os = "none"))]
            library: None,
        }
    }
}

impl From<oddcurve::Error> for Error {
    fn from(error: oddcurve::Error) -> Self {
        Self {
            code: error.into(),
            #[cfg(not(target_os = "none"))]
            library: Some(error),
        }
    }
}

impl From<Code> for Error {
    fn from(code: Code) -> Self {
        Self::new(code)
    }
}

impl From<Error> for Code {
    fn from(error: Error) -> Self {
        error.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(not(target_os = "none"))]
        if let Some(error) = self.library {
            return error.fmt(f);
        }
        f.write_str(self.code.meaning())
    }
}

impl core::error::Error for Error {}
