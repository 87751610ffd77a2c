//! Messages and their modes.

use core::fmt;
use core::marker::PhantomData;

use super::suite::Framed;
use super::{HashName, Suite};
use crate::Error;
use crate::backend::halt;
use crate::curve::Chunk;
use crate::protocol::hash::{Hasher256, Input};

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

    /// `data` itself is signed. This saves a hash on short messages, but signing reads a long one
    /// twice.
    pub fn raw(data: &'a [u8]) -> Self {
        Self { data, mode: Mode::Raw, suite: PhantomData }
    }

    /// A digest that the caller computed with the named function.
    ///
    /// # Errors
    ///
    /// [`Error::DigestLength`], as for a digest in hex or for the message itself. For a function
    /// whose length is not [known](HashName::digest_length), [`Error::EmptyDigest`].
    pub fn from_digest(name: HashName<'a, S>, digest: &'a [u8]) -> Result<Self, Error> {
        match (name.digest_length(), digest.len()) {
            (Some(expected), actual) if actual != expected => {
                Err(Error::DigestLength { expected, actual })
            }
            (_, 0) => Err(Error::EmptyDigest),
            _ => Ok(Self::prehashed(name, digest)),
        }
    }

    /// Any bytes, under the name of a hash function. Prefer [`from_digest`](Self::from_digest),
    /// which refuses what cannot be that function's digest.
    pub fn prehashed(name: HashName<'a, S>, digest: &'a [u8]) -> Self {
        Self { data: digest, mode: Mode::Prehashed(name.as_str()), suite: PhantomData }
    }

    /// What the default mode hashes first. Other modes have no such step.
    fn to_digest(self) -> Option<[&'a [u8]; 1]> {
        matches!(self.mode, Mode::Default).then_some([self.data])
    }

    /// The digest that the default mode signs, or zeros in other modes.
    #[inline(always)]
    pub(super) fn digest(&self) -> [u8; 32] {
        self.to_digest().map_or([0; 32], |data| S::Prehasher::hash(&data))
    }

    /// [`Self::digest`] for a chunk of messages.
    pub(super) fn digests(messages: &[Self]) -> Chunk<[u8; 32]> {
        let inputs = messages.iter().filter_map(|message| message.to_digest());
        let mut digests = Input::hash_each::<S::Prehasher>(inputs).into_iter();
        let mut next = |_| digests.next().unwrap_or_else(|| halt());
        messages.iter().map(|message| message.to_digest().map_or([0; 32], &mut next)).collect()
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
