//! Messages and their modes.

use core::fmt;
use core::marker::PhantomData;

use super::suite::{Framed, Protocol};
use super::{Jq255, Suite};
use crate::Error;
use crate::curve::Chunk;
use crate::scheme::hash::Hashed;

/// The name of the hash function that made a digest. It is signed with the digest.
#[derive(Clone, Copy, Debug)]
pub struct HashName<'a, S>(&'a str, PhantomData<S>);

macro_rules! names {
    ($($constant:ident $name:expr, $doc:literal,)*) => {$(
        #[doc = $doc]
        pub const $constant: Self = Self($name, PhantomData);
    )*};
}

impl<'a, S: Suite> HashName<'a, S> {
    names! {
        SHA224 S::HASH_NAMES[0], "SHA-224.",
        SHA256 S::HASH_NAMES[1], "SHA-256.",
        SHA384 S::HASH_NAMES[2], "SHA-384.",
        SHA512 S::HASH_NAMES[3], "SHA-512.",
        SHA512_224 S::HASH_NAMES[4], "SHA-512/224.",
        SHA512_256 S::HASH_NAMES[5], "SHA-512/256.",
        SHA3_224 S::HASH_NAMES[6], "SHA3-224.",
        SHA3_256 S::HASH_NAMES[7], "SHA3-256.",
        SHA3_384 S::HASH_NAMES[8], "SHA3-384.",
        SHA3_512 S::HASH_NAMES[9], "SHA3-512.",
    }

    /// Another function, by its literal name: in jq255 lower-case letters and digits by custom, in
    /// do255 an object identifier in dotted decimal.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidHashName`] if the name is empty or holds a zero byte or, in do255, a colon.
    pub fn custom(name: &'a str) -> Result<Self, Error> {
        if name.is_empty() || name.bytes().any(|byte| S::SEPARATORS.contains(&byte)) {
            return Err(Error::InvalidHashName);
        }
        Ok(Self(name, PhantomData))
    }
}

impl HashName<'_, Jq255> {
    names! {
        BLAKE2S Jq255::PREHASH_NAME, "BLAKE2s with a 32-byte digest.",
        BLAKE2B "blake2b", "BLAKE2b with a 64-byte digest.",
        BLAKE3 "blake3", "BLAKE3.",
    }
}

impl<S> PartialEq for HashName<'_, S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<S> Eq for HashName<'_, S> {}

/// What is signed or hashed: data, and the mode in which to read it.
///
/// A signature made in one mode verifies in that mode only.
#[derive(Clone, Copy)]
pub struct Message<'a, S> {
    data: &'a [u8],
    mode: Mode<'a>,
    suite: PhantomData<S>,
}

#[derive(Clone, Copy, Debug)]
enum Mode<'a> {
    Default,
    Raw,
    Prehashed(&'a str),
}

impl<'a, S: Suite> Message<'a, S> {
    /// The default mode: `data` is hashed, with BLAKE2s in jq255 and SHA3-256 in do255, and the
    /// digest is signed.
    pub fn new(data: &'a [u8]) -> Self {
        Self { data, mode: Mode::Default, suite: PhantomData }
    }

    /// `data` itself is signed. This saves a hash on short messages, but signing reads `data`
    /// twice and would reveal the key if it changed in between: never pass a mapped file.
    pub fn raw(data: &'a [u8]) -> Self {
        Self { data, mode: Mode::Raw, suite: PhantomData }
    }

    /// A digest that the caller computed with the named function. Its length is not checked.
    pub fn prehashed(name: HashName<'a, S>, digest: &'a [u8]) -> Self {
        Self { data: digest, mode: Mode::Prehashed(name.0), suite: PhantomData }
    }

    /// What the default mode hashes first. Other modes have no such step.
    fn to_digest(self) -> Option<impl Hashed<S::Prehasher> + use<'a, S>> {
        matches!(self.mode, Mode::Default).then(|| S::prehash(self.data))
    }

    /// The digest that the default mode signs, or zeros in other modes.
    pub(super) fn digest(&self) -> [u8; 32] {
        self.to_digest().map_or([0; 32], |input| input.hash())
    }

    /// [`Self::digest`] for a chunk of messages.
    pub(super) fn digests(messages: &[Self]) -> Chunk<[u8; 32]> {
        let mut digests =
            Hashed::hash_each(messages.iter().filter_map(|m| m.to_digest())).into_iter();
        let next = |message: &Self| message.to_digest().and_then(|_| digests.next());
        messages.iter().map(next).map(Option::unwrap_or_default).collect()
    }

    /// The bytes that go into the suite's hashes, given [`Self::digest`].
    pub(super) fn frame(&self, digest: &'a [u8; 32]) -> Framed<'a> {
        match self.mode {
            Mode::Default => default_frame::<S>(digest),
            Mode::Raw => S::raw(self.data),
            Mode::Prehashed(name) => S::prehashed(name, self.data),
        }
    }
}

/// A message in the default mode, by its digest.
pub(super) fn default_frame<S: Suite>(digest: &[u8; 32]) -> Framed<'_> {
    S::prehashed(S::PREHASH_NAME, digest)
}

/// The data is left out, as what is hashed to the group may be secret.
impl<S> fmt::Debug for Message<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message").field("mode", &self.mode).finish_non_exhaustive()
    }
}
