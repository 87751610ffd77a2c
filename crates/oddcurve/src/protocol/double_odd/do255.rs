//! The do255 suite, from "Double-Odd Elliptic Curves" (ePrint 2020/1558).

use core::array::from_fn;

use sha3::Sha3_256;
use sha3::digest::{ExtendableOutput, FixedOutput, Update};
use shake::Shake256;

use super::hash_name::{self, HashName};
use super::suite::{Exchange, Expansion, Framed, Framing, Group, Schnorr, Suite, Target, is_below};
use crate::backend::Mask;
use crate::curve::engine::Challenges;
use crate::group::double_odd::{Do255e, Do255s};
use crate::protocol::hash::{Hasher, Hasher256, Input};

/// The suite of do255e and do255s: SHAKE256, and 64-byte signatures.
#[derive(Clone, Copy, Debug)]
pub enum Do255 {}

impl Group for Do255e {
    type Suite = Do255;
}

impl Group for Do255s {
    type Suite = Do255;
}

impl Suite for Do255 {
    type SignatureBytes = [u8; 64];
}

impl Hasher for Shake256 {
    fn update(&mut self, bytes: &[u8]) {
        Update::update(self, bytes);
    }
}

impl Hasher256 for Shake256 {
    fn finish(self) -> [u8; 32] {
        let mut output = [0; 32];
        self.finalize_xof_into(&mut output);
        output
    }
}

impl Hasher for Sha3_256 {
    fn update(&mut self, bytes: &[u8]) {
        Update::update(self, bytes);
    }
}

impl Hasher256 for Sha3_256 {
    fn finish(self) -> [u8; 32] {
        self.finalize_fixed().into()
    }
}

impl Framing for Do255 {
    type Hasher = Shake256;
    type Prehasher = Sha3_256;
    const PREHASH_NAME: &'static str = HashName::<Self>::SHA3_256.as_str();

    const NAMES_BY_IDENTIFIER: bool = true;
    const HASH_NAMES: &'static [HashName<'static, Self>] = hash_name::IN_DO255;
    const SEPARATORS: &'static [u8] = b"\0:";

    fn raw(data: &[u8]) -> Framed<'_> {
        Self::prehashed("", data)
    }

    fn prehashed<'a>(name: &'a str, digest: &'a [u8]) -> Framed<'a> {
        Framed([name.as_bytes(), b":", digest, b""])
    }

    fn in_domain<'a>(length: &'a [u8; 8], domain: &'a [u8], data: &'a [u8]) -> Framed<'a> {
        Framed([b"\0", length, domain, data])
    }
}

impl Schnorr for Do255 {
    type Head = [u8; 32];

    const CHALLENGES: Challenges = Challenges::Full;

    fn head(bytes: &[u8]) -> [u8; 32] {
        from_fn(|i| bytes[i])
    }

    fn signature_bytes(commitment: &[u8; 32], s: &[u8; 32]) -> [u8; 64] {
        from_fn(|i| [commitment, s][i / 32][i % 32])
    }

    /// The public key is not hashed, so signing under a wrong one would reveal the private key.
    fn nonce<'a>(
        group: &'static str,
        [secret, _]: [&'a [u8; 32]; 2],
        seed_length: &'a [u8; 8],
        seed: &'a [u8],
        Framed([m0, m1, m2, m3]): Framed<'a>,
    ) -> impl Input {
        [group.as_bytes(), b"-sign-k:", secret, seed_length, seed, m0, m1, m2, m3]
    }

    fn challenge<'a>(
        group: &'static str,
        commitment: &'a [u8],
        public: &'a [u8; 32],
        Framed([m0, m1, m2, m3]): Framed<'a>,
    ) -> impl Input {
        [group.as_bytes(), b"-sign-e:", commitment, public, m0, m1, m2, m3]
    }
}

impl Exchange for Do255 {
    const STATUS: [u8; 2] = [0x00, 0xff];

    /// The order of little-endian integers of any length, with one's own first on a tie.
    fn own_key_first(own: &[u8; 32], peer: &[u8]) -> Mask {
        let byte = |bytes: &[u8], i: usize| bytes.get(i).copied().unwrap_or(0);
        !is_below((0..peer.len().max(own.len())).map(|i| (byte(peer, i), byte(own, i))))
    }

    fn exchanged_key<'a>(
        group: &'static str,
        [low, high]: [&'a [u8]; 2],
        status: &'a [u8; 1],
        secret: &'a [u8; 32],
    ) -> impl Input {
        [group.as_bytes(), b"-ecdh:", status, secret, low, high]
    }
}

impl Expansion for Do255 {
    fn expand(
        group: &'static str,
        target: Target,
        Framed([m0, m1, m2, m3]): Framed<'_>,
    ) -> [[u8; 32]; 2] {
        let tag: &[u8] = match target {
            Target::Element => b"-hash-to-curve:",
            Target::Scalar => b"-hash-to-scalar:",
        };
        let hasher = Shake256::start(&[group.as_bytes(), tag, m0, m1, m2, m3]);
        let mut output = [[0; 32]; 2];
        hasher.finalize_xof_into(output.as_flattened_mut());
        output
    }
}
