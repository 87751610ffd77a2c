//! One message at a time, by section 6.1.

use super::kem::Agreement;
use super::schedule::Schedule;
use super::{ENC_SIZE, Key, TAG_SIZE, room};
use crate::Error;
use crate::backend::{apart, guarded};
use crate::profile::depth;

/// The bytes by which a sealed message is longer than its plaintext.
pub const OVERHEAD: usize = ENC_SIZE + TAG_SIZE;

/// What a message is bound to. None of it is sent, and it opens only if all three are the same.
///
/// `S` is the sender's private key in sealing, and the bytes of its public key in opening.
#[derive(Debug)]
pub struct Options<'a, S: ?Sized = [u8]> {
    /// The name of your protocol and its version. It is taken to be public.
    pub info: &'a [u8],
    /// Data of this message that travels in the clear, such as a header.
    pub aad: &'a [u8],
    /// With a sender, only that key's owner or the recipient can have sealed the message. Without
    /// one, anyone can.
    pub sender: Option<&'a S>,
}

// Deriving these would ask the same of `S`.
impl<S: ?Sized> Default for Options<'_, S> {
    fn default() -> Self {
        Self { info: b"", aad: b"", sender: None }
    }
}

impl<S: ?Sized> Copy for Options<'_, S> {}

impl<S: ?Sized> Clone for Options<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Seals `plaintext` for the owner of the public key `recipient`. `buffer` needs [`OVERHEAD`] more
/// bytes than `plaintext`.
///
/// # Errors
///
/// [`Error::Length`] if `buffer` is too short, those of the key's `exchange` if `recipient` is not
/// valid, [`Error::NoRandomness`], or [`Error::TooLong`] past 256 GiB.
#[cfg(os_random)]
#[inline(always)]
pub fn seal<'b, K: Key>(
    recipient: &[u8],
    plaintext: &[u8],
    options: Options<'_, K>,
    buffer: &'b mut [u8],
) -> Result<&'b [u8], Error> {
    guarded(depth::SEAL, || {
        let random = crate::protocol::secret::random_bytes()?;
        seal_unguarded(&random, recipient, plaintext, options, buffer)
    })
}

/// `seal`, where there is no operating system. `random` must be secret, uniformly random and new
/// for each message: two messages that share it reveal their plaintexts.
///
/// # Errors
///
/// Those of `seal`. [`Error::NoRandomness`] means that `random` is all zeros.
#[inline(always)]
pub fn seal_with_random_bytes<'b, K: Key>(
    random: &[u8; 32],
    recipient: &[u8],
    plaintext: &[u8],
    options: Options<'_, K>,
    buffer: &'b mut [u8],
) -> Result<&'b [u8], Error> {
    guarded(depth::SEAL, || seal_unguarded(random, recipient, plaintext, options, buffer))
}

#[inline(always)]
fn seal_unguarded<'b, K: Key>(
    random: &[u8; 32],
    recipient: &[u8],
    plaintext: &[u8],
    options: Options<'_, K>,
    buffer: &'b mut [u8],
) -> Result<&'b [u8], Error> {
    let sealed = room(buffer, plaintext.len() + OVERHEAD)?;
    let (enc, frame) = sealed.split_first_chunk_mut().ok_or(Error::TooLong)?;
    let agreement = &mut Agreement::default();
    agreement.send(random, recipient, options.sender)?;
    *enc = agreement.parties.enc;
    let aead = &apart!(Schedule::new(K::KEM_ID, options.info).derive(agreement, None));
    aead.seal(0, plaintext, options.aad, frame)?;
    Ok(sealed)
}

/// Opens a message that was sealed for `key`. `buffer` needs [`OVERHEAD`] fewer bytes than `sealed`.
///
/// # Errors
///
/// [`Error::CannotOpen`], whatever is wrong with the message; `buffer` then has none of the
/// plaintext. [`Error::Length`] if `buffer` is too short, or the sender's key does not have 32 bytes.
#[inline(always)]
pub fn open<'b, K: Key>(
    key: &K,
    sealed: &[u8],
    options: Options<'_>,
    buffer: &'b mut [u8],
) -> Result<&'b [u8], Error> {
    guarded(depth::SEAL, || {
        let (enc, frame) = split(sealed);
        let agreement = &mut Agreement::offered(key, enc, options.sender)?;
        agreement.receive(|peer| key.agree(peer))?;
        let aead = &apart!(Schedule::new(K::KEM_ID, options.info).derive(agreement, None));
        aead.open(0, frame, options.aad, buffer)
    })
}

/// The `enc` of a sealed message, or what there is of it, and its frame.
#[inline(always)]
pub fn split(sealed: &[u8]) -> (&[u8], &[u8]) {
    sealed.split_at(sealed.len().min(ENC_SIZE))
}
