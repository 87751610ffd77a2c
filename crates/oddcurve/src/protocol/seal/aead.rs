//! ChaCha20-Poly1305, as section 2.8 of RFC 8439 joins the two.
//!
//! The crate that joins them would branch on the tag's verdict before [`declassify`] could see it,
//! and takes a second run of the cipher for a short message.
//!
//! [`declassify`]: crate::backend::declassify

use core::iter::zip;

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};
use poly1305::Poly1305;
use poly1305::universal_hash::{KeyInit, UniversalHash};
use subtle::ConstantTimeEq;
use zeroize::Zeroize;

use super::{copy, room};
use crate::Error;
use crate::error::refuse_unless;
use crate::profile::PROFILE;

/// The bytes by which a frame is longer than its plaintext.
pub const TAG_SIZE: usize = 16;

/// The size of a block of ChaCha20. The first one gives Poly1305's key.
const BLOCK: usize = 64;

/// The `key` and `base_nonce` of section 5.2.
#[derive(Default)]
// Copying unaligned bytes would leave some in the frame of `memcpy`.
#[cfg_attr(tiny, repr(align(4)))]
pub struct Aead {
    pub key: [u8; 32],
    pub base_nonce: [u8; 12],
}

impl Aead {
    /// Writes the frame numbered `seq`: the ciphertext, then the tag.
    #[inline(never)]
    pub fn seal<'b>(
        &self,
        seq: u64,
        plaintext: &[u8],
        aad: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        let frame = room(buffer, plaintext.len() + TAG_SIZE)?;
        let (text, tag) = frame.split_last_chunk_mut().ok_or(Error::TooLong)?;
        let mut stream = Keystream::new(self, seq, text.len())?;
        copy(plaintext, text);
        stream.apply(text);
        *tag = stream.tag(aad, text);
        Ok(frame)
    }

    /// Decrypts only once the tag is found right.
    #[inline(never)]
    pub fn open<'b>(
        &self,
        seq: u64,
        frame: &[u8],
        aad: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        let (ciphertext, tag) = frame.split_last_chunk::<TAG_SIZE>().ok_or(Error::CannotOpen)?;
        let text = room(buffer, ciphertext.len())?;
        let mut stream = Keystream::new(self, seq, text.len()).or(Err(Error::CannotOpen))?;
        // What is checked is what is decrypted, even if the frame is in memory that changes.
        copy(ciphertext, text);
        refuse_unless(stream.tag(aad, text).ct_eq(tag).into(), Error::CannotOpen)?;
        stream.apply(text);
        Ok(text)
    }
}

impl Zeroize for Aead {
    fn zeroize(&mut self) {
        self.key.zeroize();
        self.base_nonce.zeroize();
    }
}

/// The keystream of one frame. Its first blocks are made together.
struct Keystream {
    first: [u8; PROFILE.keystream_blocks * BLOCK],
    rest: ChaCha20,
}

impl Keystream {
    #[inline(always)]
    fn new(aead: &Aead, seq: u64, length: usize) -> Result<Self, Error> {
        let mut nonce = aead.base_nonce;
        zip(&mut nonce[4..], seq.to_be_bytes()).for_each(|(byte, seq)| *byte ^= seq);
        let rest = ChaCha20::new((&aead.key).into(), (&nonce).into());
        let mut stream = Self { first: [0; _], rest };
        stream.rest.unchecked_write_keystream(&mut stream.first);
        let beyond = length.saturating_sub(stream.first.len() - BLOCK);
        stream.rest.check_remaining(beyond).or(Err(Error::TooLong))?;
        Ok(stream)
    }

    /// `text` must have the length that `new` was given.
    fn apply(&mut self, text: &mut [u8]) {
        let first = &self.first[BLOCK..];
        zip(&mut *text, first).for_each(|(byte, key)| *byte ^= key);
        if let Some(rest) = text.get_mut(first.len()..) {
            self.rest.unchecked_apply_keystream(rest);
        }
    }

    #[cfg_attr(tiny, inline(never))]
    fn tag(&self, aad: &[u8], ciphertext: &[u8]) -> [u8; TAG_SIZE] {
        let mut mac = Poly1305::new((&self.first.as_chunks::<32>().0[0]).into());
        let lengths = [aad, ciphertext].map(|bytes| (bytes.len() as u64).to_le_bytes());
        for bytes in [aad, ciphertext, lengths.as_flattened()] {
            mac.update_padded(bytes);
        }
        mac.finalize().into()
    }
}
