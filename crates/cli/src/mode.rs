//! Message modes: whether a signature covers the message itself or its digest, and by which hash.

use std::fmt;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use blake2::Digest;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use oddcurve::double_odd::Jq255;
use oddcurve_facade::Hash;

use crate::input::Input;

/// No scheme has every mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Raw,
    Digest(Hash),
    Ed25519ph,
}

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Mode>> = LazyLock::new(|| {
            let digests = Hash::all().map(Mode::Digest);
            [Mode::Raw].into_iter().chain(digests).chain([Mode::Ed25519ph]).collect()
        });
        &ALL
    }

    /// A hash function is spelled as the jq255 specification names it, or else in a usual way.
    fn to_possible_value(&self) -> Option<PossibleValue> {
        static USUAL: LazyLock<Vec<(Hash, String)>> = LazyLock::new(|| {
            Hash::all().map(|hash| (hash, hash.to_string().to_lowercase())).collect()
        });
        Some(match *self {
            Self::Raw => PossibleValue::new("raw"),
            Self::Ed25519ph => PossibleValue::new("ed25519ph"),
            Self::Digest(hash) => {
                let (_, usual) = USUAL.iter().find(|(other, _)| *other == hash)?;
                PossibleValue::new(hash.name::<Jq255>().ok()?.as_str())
                    .aliases([hash.label(), usual])
            }
        })
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// The library names these functions, but does not compute them.
pub fn digest(hash: Hash, input: Input) -> Result<Vec<u8>> {
    match hash.label() {
        "blake2s" => digest_by::<blake2::Blake2s256>(input),
        "blake2b" => digest_by::<blake2::Blake2b512>(input),
        "blake3" => blake3_digest(input),
        "sha224" => digest_by::<sha2::Sha224>(input),
        "sha256" => digest_by::<sha2::Sha256>(input),
        "sha384" => digest_by::<sha2::Sha384>(input),
        "sha512" => digest_by::<sha2::Sha512>(input),
        "sha512-224" => digest_by::<sha2::Sha512_224>(input),
        "sha512-256" => digest_by::<sha2::Sha512_256>(input),
        "sha3-224" => digest_by::<sha3::Sha3_224>(input),
        "sha3-256" => digest_by::<sha3::Sha3_256>(input),
        "sha3-384" => digest_by::<sha3::Sha3_384>(input),
        "sha3-512" => digest_by::<sha3::Sha3_512>(input),
        _ => bail!("this oddcurve cannot compute {hash}"),
    }
}

fn digest_by<D: Digest>(input: Input) -> Result<Vec<u8>> {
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
