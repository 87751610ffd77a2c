//! The three variants, and the hashes in which they differ.

use super::Integer;
use crate::Error;
use crate::protocol::hash::Hasher;
use crate::protocol::sha512::Sha512;

/// Ed25519, Ed25519ctx or Ed25519ph, with its context. A signature is valid only in the variant
/// and the context in which it was made.
///
/// ```
/// use oddcurve::ed25519::{Rules, SigningKey, Variant};
///
/// let key = SigningKey::from_random_bytes(&[7; 32])?;
/// let variant = Variant::ctx(b"invoices")?;
/// let signature = key.sign_as(variant, b"data");
/// key.verifying_key().verify_as(variant, Rules::Strict, b"data", &signature)?;
/// assert!(key.verifying_key().verify(b"data", &signature).is_err());
/// # Ok::<(), oddcurve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant<'a> {
    pub(super) prehashed: bool,
    /// At most 255 bytes.
    pub(super) context: &'a [u8],
}

impl<'a> Variant<'a> {
    /// Plain Ed25519.
    pub const PLAIN: Self = Self { prehashed: false, context: &[] };

    /// Ed25519ctx, which binds a signature to a context.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidContext`] unless the context has 1 to 255 bytes.
    pub const fn ctx(context: &'a [u8]) -> Result<Self, Error> {
        match context.len() {
            1..=255 => Ok(Self { prehashed: false, context }),
            _ => Err(Error::InvalidContext),
        }
    }

    /// Ed25519ph, which signs the SHA-512 digest of the data. Calls take the data itself, but
    /// for [`sign_ph_digest`](super::SigningKey::sign_ph_digest) and its counterparts.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidContext`] if the context has more than 255 bytes. It may be empty.
    pub const fn ph(context: &'a [u8]) -> Result<Self, Error> {
        match context.len() {
            0..=255 => Ok(Self { prehashed: true, context }),
            _ => Err(Error::InvalidContext),
        }
    }

    /// Passes on PH(`data`), the message that goes into the hashes.
    pub(super) fn with_message<T>(self, data: &[u8], next: impl FnOnce(&[u8]) -> T) -> T {
        let digest = self.prehashed.then(|| Sha512::hash(data));
        next(digest.as_ref().map_or(data, |digest| digest.as_flattened()))
    }

    /// Gives the RFC's `dom2` to `sink`. Plain Ed25519 has none.
    #[inline(always)]
    pub(super) fn dom2(self, mut sink: impl FnMut(&[u8])) {
        if self.prehashed || !self.context.is_empty() {
            sink(b"SigEd25519 no Ed25519 collisions");
            sink(&[self.prehashed.into(), self.context.len() as u8]);
            sink(self.context);
        }
    }

    /// Gives a new hasher the variant's `dom2` and then `pieces`.
    pub(super) fn start(self, hasher: &mut Sha512, pieces: &[&[u8]]) {
        self.dom2(|piece| hasher.update(piece));
        pieces.iter().for_each(|piece| hasher.update(piece));
    }

    /// The hash of `dom2` and `pieces`, modulo L.
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn hash(self, pieces: &[&[u8]]) -> Integer {
        let hasher = &mut Sha512::default();
        self.start(hasher, pieces);
        to_scalar(hasher)
    }
}

/// The digest modulo L.
#[cfg_attr(tiny, inline(never))]
pub(super) fn to_scalar(hasher: &mut Sha512) -> Integer {
    let [low, high] = &hasher.finish();
    Integer::from_wide_bytes(low, high)
}
