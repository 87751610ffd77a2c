//! The jq255 suite, as specified at <https://c2sp.org/jq255>. No hash names the group.

use core::array::from_fn;

use super::hash_name::{self, HashName};
use super::suite::{Exchange, Expansion, Framed, Framing, Group, Schnorr, Suite, Target, is_below};
use crate::backend::{Blake2s, Mask};
use crate::curve::Chunk;
use crate::curve::engine::Challenges;
use crate::group::double_odd::{Jq255e, Jq255s};
use crate::protocol::hash::Input;

/// The suite of jq255e and jq255s: BLAKE2s, and 48-byte signatures.
#[derive(Clone, Copy, Debug)]
pub enum Jq255 {}

impl Group for Jq255e {
    type Suite = Jq255;
}

impl Group for Jq255s {
    type Suite = Jq255;
}

impl Suite for Jq255 {
    type SignatureBytes = [u8; 48];
}

/// The inputs whose hashes are the two halves of an expanded message.
fn halves(target: Target, Framed([m0, m1, m2, m3]): Framed<'_>) -> [[&[u8]; 5]; 2] {
    let tags = match target {
        Target::Element => [&[1], &[2]],
        Target::Scalar => [&[3], &[4]],
    };
    tags.map(|tag| [tag, m0, m1, m2, m3])
}

impl Framing for Jq255 {
    type Hasher = Blake2s;
    type Prehasher = Blake2s;
    const PREHASH_NAME: &'static str = HashName::BLAKE2S.as_str();

    const NAMES_BY_IDENTIFIER: bool = false;
    const HASH_NAMES: &'static [HashName<'static, Self>] = hash_name::IN_JQ255;
    const SEPARATORS: &'static [u8] = b"\0";

    #[inline]
    fn raw(data: &[u8]) -> Framed<'_> {
        Framed([b"R", data, b"", b""])
    }

    #[inline]
    fn prehashed<'a>(name: &'a str, digest: &'a [u8]) -> Framed<'a> {
        Framed([b"H", name.as_bytes(), b"\0", digest])
    }

    fn in_domain<'a>(length: &'a [u8; 8], domain: &'a [u8], data: &'a [u8]) -> Framed<'a> {
        Framed([b"D", length, domain, data])
    }
}

impl Schnorr for Jq255 {
    type Head = [u8; 16];

    const CHALLENGES: Challenges = Challenges::Half;

    #[inline]
    fn head(bytes: &[u8]) -> [u8; 16] {
        from_fn(|i| bytes[i])
    }

    fn signature_bytes(challenge: &[u8; 16], s: &[u8; 32]) -> [u8; 48] {
        let mut bytes = [0; 48];
        bytes[..16].copy_from_slice(challenge);
        bytes[16..].copy_from_slice(s);
        bytes
    }

    #[inline]
    fn nonce<'a>(
        _: &'static str,
        [secret, public]: [&'a [u8; 32]; 2],
        seed_length: &'a [u8; 8],
        seed: &'a [u8],
        Framed([m0, m1, m2, m3]): Framed<'a>,
    ) -> impl Input {
        [&secret[..], public, seed_length, seed, m0, m1, m2, m3]
    }

    #[inline]
    fn challenge<'a>(
        _: &'static str,
        commitment: &'a [u8],
        public: &'a [u8; 32],
        Framed([m0, m1, m2, m3]): Framed<'a>,
    ) -> impl Input {
        [commitment, public, m0, m1, m2, m3]
    }
}

impl Exchange for Jq255 {
    const STATUS: [u8; 2] = *b"SF";

    /// Lexicographic order. A peer of another length always comes second.
    fn own_key_first(own: &[u8; 32], peer: &[u8]) -> Mask {
        if peer.len() != own.len() {
            return !Mask::FALSE;
        }
        is_below(own.iter().copied().zip(peer.iter().copied()).rev())
    }

    #[inline]
    fn exchanged_key<'a>(
        _: &'static str,
        [low, high]: [&'a [u8]; 2],
        status: &'a [u8; 1],
        secret: &'a [u8; 32],
    ) -> impl Input {
        [low, high, status, secret]
    }
}

impl Expansion for Jq255 {
    fn expand(_: &'static str, target: Target, message: Framed<'_>) -> [[u8; 32]; 2] {
        halves(target, message).map(|input| Blake2s::hash(&input))
    }

    #[inline]
    fn expand_each(_: &'static str, messages: &[Framed<'_>]) -> Chunk<[[u8; 32]; 2]> {
        let half = |i: usize| {
            Input::hash_each::<Blake2s>(messages.iter().map(|&m| halves(Target::Element, m)[i % 2]))
        };
        half(0).into_iter().zip(half(1)).map(Into::into).collect()
    }
}
