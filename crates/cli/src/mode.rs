//! Message modes: whether a signature covers the message itself or its digest, and by which hash.

use std::fmt;

use anyhow::{Result, bail};
use blake2::Digest;
use clap::ValueEnum;

use crate::input::Input;

/// Each hash function is spelled as the jq255 specification names it. No scheme has every mode.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mode {
    Raw,
    Blake2s,
    Blake2b,
    Blake3,
    #[value(alias = "sha-224")]
    Sha224,
    #[value(alias = "sha-256")]
    Sha256,
    #[value(alias = "sha-384")]
    Sha384,
    #[value(alias = "sha-512")]
    Sha512,
    #[value(name = "sha512224", aliases = ["sha512-224", "sha-512/224"])]
    Sha512_224,
    #[value(name = "sha512256", aliases = ["sha512-256", "sha-512/256"])]
    Sha512_256,
    #[value(name = "sha3224", alias = "sha3-224")]
    Sha3_224,
    #[value(name = "sha3256", alias = "sha3-256")]
    Sha3_256,
    #[value(name = "sha3384", alias = "sha3-384")]
    Sha3_384,
    #[value(name = "sha3512", alias = "sha3-512")]
    Sha3_512,
    Ed25519ph,
}

impl Mode {
    /// The digest of `input` that this mode signs.
    pub fn digest(self, input: Input) -> Result<Vec<u8>> {
        match self {
            Self::Raw => bail!("raw mode has no digest"),
            Self::Blake2s => digest::<blake2::Blake2s256>(input),
            Self::Blake2b => digest::<blake2::Blake2b512>(input),
            Self::Blake3 => blake3_digest(input),
            Self::Sha224 => digest::<sha2::Sha224>(input),
            Self::Sha256 => digest::<sha2::Sha256>(input),
            Self::Sha384 => digest::<sha2::Sha384>(input),
            Self::Sha512 | Self::Ed25519ph => digest::<sha2::Sha512>(input),
            Self::Sha512_224 => digest::<sha2::Sha512_224>(input),
            Self::Sha512_256 => digest::<sha2::Sha512_256>(input),
            Self::Sha3_224 => digest::<sha3::Sha3_224>(input),
            Self::Sha3_256 => digest::<sha3::Sha3_256>(input),
            Self::Sha3_384 => digest::<sha3::Sha3_384>(input),
            Self::Sha3_512 => digest::<sha3::Sha3_512>(input),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn digest<D: Digest>(input: Input) -> Result<Vec<u8>> {
    let mut hash = D::new();
    input.stream(|chunk| hash.update(chunk))?;
    Ok(hash.finalize().to_vec())
}

/// The `blake3` crate's `Digest` implementation is outside its compatibility promise.
fn blake3_digest(input: Input) -> Result<Vec<u8>> {
    let mut hash = blake3::Hasher::new();
    input.stream(|chunk| {
        hash.update(chunk);
    })?;
    Ok(hash.finalize().as_bytes().to_vec())
}
