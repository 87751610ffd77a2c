//! The digests of messages. The library names these functions, but does not compute them.

use blake2::Digest;
use oddcurve_facade::Hash;

use crate::error::bail;
use crate::{Message, Result};

pub fn digest(hash: Hash, message: &mut dyn Message) -> Result<Vec<u8>> {
    match hash.label() {
        "blake2s" => by::<blake2::Blake2s256>(message),
        "blake2b" => blake2b(message),
        "blake3" => blake3(message),
        "sha224" => by::<sha2::Sha224>(message),
        "sha256" => by::<sha2::Sha256>(message),
        "sha384" => by::<sha2::Sha384>(message),
        "sha512" => by::<sha2::Sha512>(message),
        "sha512-224" => by::<sha2::Sha512_224>(message),
        "sha512-256" => by::<sha2::Sha512_256>(message),
        "sha3-224" => by::<sha3::Sha3_224>(message),
        "sha3-256" => by::<sha3::Sha3_256>(message),
        "sha3-384" => by::<sha3::Sha3_384>(message),
        "sha3-512" => by::<sha3::Sha3_512>(message),
        _ => bail!(Unsupported, "this oddcurve cannot compute {hash}"),
    }
}

pub fn by<D: Digest>(message: &mut dyn Message) -> Result<Vec<u8>> {
    let mut hash = D::new();
    message.read(&mut |chunk| hash.update(chunk))?;
    Ok(hash.finalize().to_vec())
}

pub fn blake2b(message: &mut dyn Message) -> Result<Vec<u8>> {
    let mut hash = blake2b_simd::State::new();
    message.read(&mut |chunk| {
        hash.update(chunk);
    })?;
    Ok(hash.finalize().as_bytes().to_vec())
}

/// The `blake3` crate's `Digest` implementation is outside its compatibility promise.
fn blake3(message: &mut dyn Message) -> Result<Vec<u8>> {
    let mut hash = blake3::Hasher::new();
    message.read(&mut |chunk| {
        hash.update(chunk);
    })?;
    Ok(hash.finalize().as_bytes().to_vec())
}
