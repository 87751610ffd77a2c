//! The hash functions whose digests can be signed.

use core::fmt;
use core::marker::PhantomData;

#[cfg(feature = "do255")]
use super::Do255;
use super::{Jq255, Suite};
use crate::Error;

/// The name of the hash function that made a digest. It is signed with the digest.
#[derive(Clone, Copy)]
pub struct HashName<'a, S> {
    name: &'a str,
    known: Option<&'static Function>,
    suite: PhantomData<S>,
}

/// A hash function that has a constant.
struct Function {
    label: &'static str,
    digest_length: usize,
}

/// Defines the constants. A line has a label, the digest's length and the name in jq255. NIST's
/// functions add the end of their object identifier, which names them in do255.
macro_rules! hash_names {
    ($($name:ident $label:literal $length:literal $word:literal $([$arc:literal])? $doc:literal,)*) => {
        $(hash_names!(@constant $name, $doc, Function { label: $label, digest_length: $length }, $word $(, $arc)?);)*

        pub(super) const IN_JQ255: &[HashName<'static, Jq255>] = &[$(HashName::$name,)*];
        #[cfg(feature = "do255")]
        pub(super) const IN_DO255: &[HashName<'static, Do255>] = &[$($((HashName::$name, $arc).0,)?)*];
    };
    (@constant $name:ident, $doc:literal, $function:expr, $word:literal) => {
        impl HashName<'_, Jq255> {
            #[doc = $doc]
            pub const $name: Self = Self::of(&$function, $word);
        }
    };
    (@constant $name:ident, $doc:literal, $function:expr, $word:literal, $arc:literal) => {
        impl<S: Suite> HashName<'_, S> {
            #[doc = $doc]
            pub const $name: Self = Self::of(
                &$function,
                if S::NAMES_BY_IDENTIFIER { concat!("2.16.840.1.101.3.4.2.", $arc) } else { $word },
            );
        }
    };
}

// The C interface numbers its modes in this order, so a new name goes last.
hash_names! {
    SHA224 "sha224" 28 "sha224" [4] "SHA-224.",
    SHA256 "sha256" 32 "sha256" [1] "SHA-256.",
    SHA384 "sha384" 48 "sha384" [2] "SHA-384.",
    SHA512 "sha512" 64 "sha512" [3] "SHA-512.",
    SHA512_224 "sha512-224" 28 "sha512224" [5] "SHA-512/224.",
    SHA512_256 "sha512-256" 32 "sha512256" [6] "SHA-512/256.",
    SHA3_224 "sha3-224" 28 "sha3224" [7] "SHA3-224.",
    SHA3_256 "sha3-256" 32 "sha3256" [8] "SHA3-256.",
    SHA3_384 "sha3-384" 48 "sha3384" [9] "SHA3-384.",
    SHA3_512 "sha3-512" 64 "sha3512" [10] "SHA3-512.",
    BLAKE2S "blake2s" 32 "blake2s" "BLAKE2s with a 32-byte digest.",
    BLAKE2B "blake2b" 64 "blake2b" "BLAKE2b with a 64-byte digest.",
    BLAKE3 "blake3" 32 "blake3" "BLAKE3 with a 32-byte digest.",
}

impl<S: Suite> HashName<'static, S> {
    /// Every name that the suite has a constant for.
    pub const KNOWN: &'static [Self] = S::HASH_NAMES;
}

impl<'a, S: Suite> HashName<'a, S> {
    const fn of(function: &'static Function, name: &'static str) -> Self {
        Self { name, known: Some(function), suite: PhantomData }
    }

    /// A function by its literal name: in jq255 lower-case letters and digits by custom, in do255
    /// an object identifier in dotted decimal. The name of a constant gives that constant.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidHashName`] if the name is empty or holds a zero byte or, in do255, a colon.
    pub fn custom(name: &'a str) -> Result<Self, Error> {
        if name.is_empty() || name.bytes().any(|byte| S::SEPARATORS.contains(&byte)) {
            return Err(Error::InvalidHashName);
        }
        let known = S::HASH_NAMES.iter().find(|known| known.name == name);
        Ok(*known.unwrap_or(&Self { name, known: None, suite: PhantomData }))
    }

    /// The name as it is signed, such as `sha512256` or `2.16.840.1.101.3.4.2.6`.
    pub const fn as_str(&self) -> &'a str {
        self.name
    }

    /// What to call the function, whatever the suite, such as `sha512-256`. A function that has no
    /// constant goes by its literal name.
    pub const fn label(&self) -> &'a str {
        match self.known {
            Some(function) => function.label,
            None => self.name,
        }
    }

    /// The length of a digest in bytes, if the function has a constant.
    pub const fn digest_length(&self) -> Option<usize> {
        match self.known {
            Some(function) => Some(function.digest_length),
            None => None,
        }
    }
}

impl<S> PartialEq for HashName<'_, S> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<S> Eq for HashName<'_, S> {}

impl<S> fmt::Debug for HashName<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HashName").field(&self.name).finish()
    }
}
