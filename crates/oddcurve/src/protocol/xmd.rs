//! Hashing to ristretto255 and to its scalars, by RFC 9380's `expand_message_xmd` with SHA-512.

use super::hash::Hasher;
use super::sha512::Sha512;
use crate::Error;
use crate::backend::guarded;
use crate::curve::Chunk;
use crate::curve::engine::edwards::derive_ristretto;
use crate::field::Residue;
use crate::group::ristretto255::{Ristretto255, derive_each};
use crate::group::{Element, Scalar};
use crate::profile::depth;

impl Element<Ristretto255> {
    /// RFC 9380's `hash_to_ristretto255` (appendix B), in the suite
    /// `ristretto255_XMD:SHA-512_R255MAP_RO_`. Nobody knows the result's discrete logarithm.
    ///
    /// `dst` is the domain separation tag, which names your protocol and this use within it. One of
    /// over 255 bytes is hashed first, as section 5.3.3 says. Only lengths show in the time taken.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyDomain`], as the RFC allows no empty tag.
    pub fn hash_to_group(dst: &[u8], data: &[u8]) -> Result<Self, Error> {
        let dst = Tag::new(dst)?;
        guarded(depth::XMD, || Ok(Self(derive_ristretto(&dst.expand(data)))))
    }
}

impl Scalar<Ristretto255> {
    /// Hashes `data` to a uniform scalar: 64 bytes of the expansion in [`Element::hash_to_group`],
    /// as a little-endian integer modulo r. This is `HashToScalar` of RFC 9497, section 4.1.
    ///
    /// Give it another tag than [`Element::hash_to_group`].
    ///
    /// # Errors
    ///
    /// [`Error::EmptyDomain`].
    pub fn hash_to_scalar(dst: &[u8], data: &[u8]) -> Result<Self, Error> {
        let dst = Tag::new(dst)?;
        guarded(depth::XMD, || {
            let bytes = dst.expand::<64>(data);
            let halves = bytes.as_chunks().0;
            Ok(Self(Residue::from_wide_bytes(&halves[0], &halves[1])))
        })
    }
}

/// [`Element::hash_to_group`] for a chunk.
pub fn hash_each(
    dst: &[u8],
    items: &[impl AsRef<[u8]>],
) -> Chunk<Result<Element<Ristretto255>, Error>> {
    match Tag::new(dst) {
        Ok(dst) => {
            let uniform: Chunk<[u8; 64]> =
                items.iter().map(|data| dst.expand(data.as_ref())).collect();
            derive_each(&uniform).into_iter().map(Ok).collect()
        }
        Err(error) => items.iter().map(|_| Err(error)).collect(),
    }
}

/// A domain separation tag, which is not empty.
#[derive(Clone, Copy)]
struct Tag<'a>(&'a [u8]);

impl<'a> Tag<'a> {
    fn new(dst: &'a [u8]) -> Result<Self, Error> {
        if dst.is_empty() { Err(Error::EmptyDomain) } else { Ok(Self(dst)) }
    }

    /// Section 5.3.1, in its names. Never inlined, so that its hashers are off the stack afterwards.
    #[inline(never)]
    fn expand<const N: usize>(self, msg: &[u8]) -> [u8; N] {
        const { assert!(N <= 255 * 64) };
        let short = (self.0.len() > 255).then(|| digest(&[b"H2C-OVERSIZE-DST-", self.0]));
        let dst = short.as_ref().map_or(self.0, |digest| digest.as_flattened());
        let (dst_length, length) = ([dst.len() as u8], (N as u16).to_be_bytes());

        let b_0 = digest(&[&[0; 128], msg, &length, &[0], dst, &dst_length]);
        // With zeros before it, b_1 follows the rule of the later blocks.
        let (mut b_i, mut uniform_bytes) = ([[0; 32]; 2], [0; N]);
        for (block, i) in uniform_bytes.chunks_mut(64).zip(1..=u8::MAX) {
            b_i.as_flattened_mut().iter_mut().zip(b_0.as_flattened()).for_each(|(b, a)| *b ^= a);
            b_i = digest(&[b_i.as_flattened(), &[i], dst, &dst_length]);
            block.iter_mut().zip(b_i.as_flattened()).for_each(|(place, byte)| *place = *byte);
        }
        uniform_bytes
    }
}

#[inline(never)]
fn digest(pieces: &[&[u8]]) -> [[u8; 32]; 2] {
    let hasher = &mut Sha512::default();
    pieces.iter().for_each(|piece| hasher.update(piece));
    hasher.finish()
}

#[cfg(test)]
#[path = "../../tests/api/vectors.rs"]
mod vectors;

#[cfg(test)]
mod tests {
    use super::Tag;
    use super::vectors::{bytes, items, vectors};

    #[test]
    #[ignore = "needs ODDCURVE_VECTORS"]
    fn rfc_9380_appendix_k_3() {
        let file = vectors("rfc9380-expand-xmd-sha512.json");
        let dst = Tag::new(file["DST"].as_str().unwrap().as_bytes()).unwrap();
        for case in items(&file["tests"], 10) {
            let (msg, expected) =
                (case["msg"].as_str().unwrap().as_bytes(), bytes(&case["uniform_bytes"]));
            match expected.len() {
                32 => assert_eq!(expected, dst.expand::<32>(msg)),
                _ => assert_eq!(expected, dst.expand::<128>(msg)),
            }
        }
    }
}
