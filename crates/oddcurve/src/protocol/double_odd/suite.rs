//! What differs between the suites: every byte that is hashed. Each protocol has a trait, in which
//! `group` is the group's name.

use core::fmt::Debug;

use super::HashName;
use super::entry::SuiteEntries;
use crate::backend::{Mask, Word};
use crate::curve::Chunk;
use crate::curve::engine::Challenges;
use crate::group::double_odd::DoubleOdd;
use crate::protocol::hash::{Hasher256, Input};

/// A double-odd [`PrimeGroup`](crate::PrimeGroup), which has a suite of protocols. It cannot be
/// implemented outside this crate.
pub trait Group: DoubleOdd + SuiteEntries {
    /// The group's name, such as `"jq255e"`.
    const NAME: &'static str = Self::LABEL;

    /// The hash functions and formats that the group's protocols use.
    type Suite: Suite;
}

/// Hash functions and formats. It cannot be implemented outside this crate.
pub trait Suite: Schnorr + Exchange + Expansion + Copy + Debug + Send + Sync + 'static {
    /// The array that holds an encoded signature.
    type SignatureBytes: AsRef<[u8]> + Copy + Debug + Eq + Send + Sync + zeroize::Zeroize;
}

/// The hash function of a group's protocols.
pub type HasherOf<G> = <<G as Group>::Suite as Framing>::Hasher;

/// A message with its mode spelled out: `msg` in the specifications.
#[derive(Clone, Copy)]
pub struct Framed<'a>(pub [&'a [u8]; 4]);

impl Framed<'_> {
    /// In its place, the hashes that end in a message are ready to take one in pieces.
    pub const NOTHING: Self = Self([b""; 4]);
}

/// The length of `bytes`, as hashes take it.
pub fn length(bytes: &[u8]) -> [u8; 8] {
    (bytes.len() as u64).to_le_bytes()
}

/// How a message and its mode go into hashes.
#[doc(hidden)]
pub trait Framing: Sized + 'static {
    type Hasher: Hasher256;
    /// The hash function of the default mode, and its name.
    type Prehasher: Hasher256;
    const PREHASH_NAME: &'static str;

    /// Whether hash functions go by their object identifiers, or else by words.
    const NAMES_BY_IDENTIFIER: bool;
    const HASH_NAMES: &'static [HashName<'static, Self>];
    /// The bytes that a hash name must not hold.
    const SEPARATORS: &'static [u8];

    fn raw(data: &[u8]) -> Framed<'_>;
    fn prehashed<'a>(name: &'a str, digest: &'a [u8]) -> Framed<'a>;
    /// Our own third mode, for domain-separated hashing. `length` is the domain's.
    fn in_domain<'a>(length: &'a [u8; 8], domain: &'a [u8], data: &'a [u8]) -> Framed<'a>;
}

/// Signatures.
#[doc(hidden)]
pub trait Schnorr: Framing {
    /// What precedes s in a signature: a half-size challenge, or else the commitment.
    type Head: AsRef<[u8]> + Copy + Eq + Send + Sync;

    const CHALLENGES: Challenges;

    /// The first bytes of `bytes`, which has enough.
    fn head(bytes: &[u8]) -> Self::Head;
    fn signature_bytes(head: &Self::Head, s: &[u8; 32]) -> Self::SignatureBytes
    where
        Self: Suite;

    /// Its hash, modulo r, is the nonce k.
    fn nonce<'a>(
        group: &'static str,
        keys: [&'a [u8; 32]; 2],
        seed_length: &'a [u8; 8],
        seed: &'a [u8],
        message: Framed<'a>,
    ) -> impl Input;

    /// Its hash gives the challenge c. `commitment` encodes k G.
    fn challenge<'a>(
        group: &'static str,
        commitment: &'a [u8],
        public: &'a [u8; 32],
        message: Framed<'a>,
    ) -> impl Input;
}

/// Key exchange.
#[doc(hidden)]
pub trait Exchange: Framing {
    /// The status bytes of an exchange that succeeded and of one that failed.
    const STATUS: [u8; 2];

    /// Whether one's own public key comes first in the hash.
    fn own_key_first(own: &[u8; 32], peer: &[u8]) -> Mask;

    /// Its hash is the exchanged key. `secret` is from the shared element, or on failure is the
    /// private key.
    fn exchanged_key<'a>(
        group: &'static str,
        sorted_keys: [&'a [u8]; 2],
        status: &'a [u8; 1],
        secret: &'a [u8; 32],
    ) -> impl Input;
}

/// Whether a < b, for integers that are given from their least significant bytes up.
pub fn is_below(pairs: impl Iterator<Item = (u8, u8)>) -> Mask {
    pairs.fold(Mask::FALSE, |borrow, (a, b)| {
        let difference = Word::from(a).wrapping_sub(b.into()).wrapping_add(borrow.word());
        // Not the top bit, in which the compiler would recognise a comparison and might branch.
        Mask::from_low_bit(difference >> 8)
    })
}

/// What 64 hashed bytes become.
#[derive(Clone, Copy)]
pub enum Target {
    Element,
    /// This one is our own extension.
    Scalar,
}

/// Hashing to the group, and to its scalars.
#[doc(hidden)]
pub trait Expansion: Framing {
    fn expand(group: &'static str, target: Target, message: Framed<'_>) -> [[u8; 32]; 2];

    /// [`Self::expand`] to elements, for a chunk.
    fn expand_each(group: &'static str, messages: &[Framed<'_>]) -> Chunk<[[u8; 32]; 2]> {
        messages.iter().map(|&message| Self::expand(group, Target::Element, message)).collect()
    }
}
