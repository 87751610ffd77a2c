//! Everything that the jq255 suite hashes, byte for byte.

use crate::scheme::blake2s::Input;

/// A message with its mode spelled out: `msg` in the specification.
#[derive(Clone, Copy)]
pub struct Framed<'a>([&'a [u8]; 4]);

impl<'a> Framed<'a> {
    pub fn raw(data: &'a [u8]) -> Self {
        Self([b"R", data, b"", b""])
    }

    pub fn prehashed(name: &'a str, digest: &'a [u8]) -> Self {
        Self([b"H", name.as_bytes(), b"\0", digest])
    }

    /// Our own third mode, for domain-separated hashing. `length` is the domain's.
    pub fn in_domain(length: &'a [u8; 8], domain: &'a [u8], data: &'a [u8]) -> Self {
        Self([b"D", length, domain, data])
    }
}

/// The length of `bytes`, as hashes take it.
pub fn length(bytes: &[u8]) -> [u8; 8] {
    (bytes.len() as u64).to_le_bytes()
}

/// Its hash, modulo r, is the nonce k.
pub fn nonce<'a>(
    secret: &'a [u8; 32],
    public: &'a [u8; 32],
    seed_length: &'a [u8; 8],
    seed: &'a [u8],
    Framed([m0, m1, m2, m3]): Framed<'a>,
) -> Input<'a, 8> {
    Input([secret, public, seed_length, seed, m0, m1, m2, m3])
}

/// The first 16 bytes of its hash are the challenge c. `commitment` encodes k G.
pub fn challenge<'a>(
    commitment: &'a [u8; 32],
    public: &'a [u8; 32],
    Framed([m0, m1, m2, m3]): Framed<'a>,
) -> Input<'a, 6> {
    Input([commitment, public, m0, m1, m2, m3])
}

pub const EXCHANGE_SUCCESS: u8 = b'S';
pub const EXCHANGE_FAILURE: u8 = b'F';

/// Its hash is the exchanged key. `secret` is the shared element, or on failure the private key.
pub fn exchanged_key<'a>(
    [low, high]: [&'a [u8]; 2],
    status: &'a [u8; 1],
    secret: &'a [u8; 32],
) -> Input<'a, 4> {
    Input([low, high, status, secret])
}

/// Their hashes are mapped to the two halves of a hashed element.
pub fn to_element(message: Framed<'_>) -> [Input<'_, 5>; 2] {
    [tagged(&[1], message), tagged(&[2], message)]
}

/// Their hashes are the low and high halves of a hashed scalar. This is our own extension.
pub fn to_scalar(message: Framed<'_>) -> [Input<'_, 5>; 2] {
    [tagged(&[3], message), tagged(&[4], message)]
}

fn tagged<'a>(tag: &'a [u8; 1], Framed([m0, m1, m2, m3]): Framed<'a>) -> Input<'a, 5> {
    Input([tag, m0, m1, m2, m3])
}
