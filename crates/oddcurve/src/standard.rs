//! The standard traits that keys and signatures share.
//!
//! Each macro starts with the type parameters of its `impl`s, in brackets.

use core::fmt;

/// Writes public bytes as `Name(hex)`.
pub fn debug_bytes(f: &mut fmt::Formatter<'_>, name: &str, bytes: &[u8]) -> fmt::Result {
    write!(f, "{name}(")?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}

/// A public value compares, hashes and prints as its `to_bytes`.
macro_rules! by_encoding {
    ([$($generic:tt)*] $name:ident $(<$parameter:ident>)?) => {
        impl<$($generic)*> PartialEq for $name $(<$parameter>)? {
            fn eq(&self, other: &Self) -> bool {
                self.to_bytes() == other.to_bytes()
            }
        }

        impl<$($generic)*> Eq for $name $(<$parameter>)? {}

        impl<$($generic)*> core::hash::Hash for $name $(<$parameter>)? {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                state.write(self.to_bytes().as_ref());
            }
        }

        impl<$($generic)*> core::fmt::Debug for $name $(<$parameter>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::standard::debug_bytes(f, stringify!($name), self.to_bytes().as_ref())
            }
        }
    };
}
pub(crate) use by_encoding;

/// A value that may be secret prints as `Name(<redacted>)`.
macro_rules! redacted {
    ([$($generic:tt)*] $name:ident $($parameters:tt)*) => {
        impl<$($generic)*> core::fmt::Debug for $name $($parameters)* {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!(stringify!($name), "(<redacted>)"))
            }
        }
    };
}
pub(crate) use redacted;
