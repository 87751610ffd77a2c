//! Many frames after one exchange, by section 5.2.

use zeroize::{Zeroize, ZeroizeOnDrop};

use super::aead::Aead;
use super::kem::Agreement;
use super::schedule::{Exporter, Schedule};
use super::{ENC_SIZE, Key};
use crate::Error;
use crate::backend::{apart, guarded};
use crate::profile::depth;
use crate::standard::redacted;

struct Context {
    aead: Aead,
    exporter: Exporter,
    /// The number of the next frame.
    seq: u64,
}

impl Context {
    #[inline(always)]
    fn new<K: Key>(agreement: &Agreement, info: &[u8]) -> Self {
        let mut exporter = Exporter::default();
        let aead = apart!(Schedule::new(K::KEM_ID, info).derive(agreement, Some(&mut exporter)));
        Self { aead, exporter, seq: 0 }
    }

    /// Runs `step` on the next number, and counts it if it succeeds.
    #[inline(always)]
    fn in_turn<T>(
        &mut self,
        step: impl FnOnce(&Aead, u64) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let next = self.seq.checked_add(1).ok_or(Error::TooLong)?;
        let result = guarded(depth::FRAME, || step(&self.aead, self.seq))?;
        self.seq = next;
        Ok(result)
    }

    fn export(&self, context: &[u8], output: &mut [u8]) -> Result<(), Error> {
        guarded(depth::FRAME, || self.exporter.export(context, output))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.aead.zeroize();
        self.exporter.zeroize();
    }
}

/// Seals numbered frames for one recipient. It prints as redacted and is wiped on drop.
///
/// Two frames with one number would reveal their plaintexts, so it cannot be cloned or stored. After
/// a restart or a `fork`, make a new one.
pub struct Sealer {
    context: Context,
    enc: [u8; ENC_SIZE],
}

/// Starts a run of frames for the owner of the public key `recipient`. `info` and `sender` are as in
/// [`Options`](super::Options).
///
/// # Errors
///
/// Those of the key's `exchange` if `recipient` is not valid, or [`Error::NoRandomness`].
#[cfg(os_random)]
#[inline(always)]
pub fn sealer<K: Key>(recipient: &[u8], info: &[u8], sender: Option<&K>) -> Result<Sealer, Error> {
    guarded(depth::SEAL, || {
        Sealer::new(&*crate::protocol::secret::random_bytes()?, recipient, info, sender)
    })
}

/// `sealer`, where there is no operating system. `random` must be secret, uniformly random and new
/// for each sealer.
///
/// # Errors
///
/// Those of `sealer`. [`Error::NoRandomness`] means that `random` is all zeros.
#[inline(always)]
pub fn sealer_with_random_bytes<K: Key>(
    random: &[u8; 32],
    recipient: &[u8],
    info: &[u8],
    sender: Option<&K>,
) -> Result<Sealer, Error> {
    guarded(depth::SEAL, || Sealer::new(random, recipient, info, sender))
}

impl Sealer {
    #[inline(always)]
    fn new<K: Key>(
        random: &[u8; 32],
        recipient: &[u8],
        info: &[u8],
        sender: Option<&K>,
    ) -> Result<Self, Error> {
        let agreement = &mut Agreement::default();
        agreement.send(random, recipient, sender)?;
        Ok(Self { context: Context::new::<K>(agreement, info), enc: agreement.parties.enc })
    }

    /// What the recipient needs for its [`Opener`]. It is public.
    pub fn enc(&self) -> [u8; ENC_SIZE] {
        self.enc
    }

    /// The number of the next frame, from 0.
    pub fn next_number(&self) -> u64 {
        self.context.seq
    }

    /// Seals the next frame. `buffer` needs [`TAG_SIZE`](super::TAG_SIZE) more bytes than
    /// `plaintext`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if `buffer` is too short, or [`Error::TooLong`]. Neither uses up a number.
    pub fn seal<'b>(
        &mut self,
        plaintext: &[u8],
        aad: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        self.context.in_turn(|aead, seq| aead.seal(seq, plaintext, aad, buffer))
    }

    /// Fills `output` with a secret that the [`Opener`] gets too. Secrets with another `context` or
    /// length are unrelated.
    ///
    /// # Errors
    ///
    /// [`Error::TooLong`] past [`LONGEST_EXPORT`](super::LONGEST_EXPORT) bytes.
    pub fn export(&self, context: &[u8], output: &mut [u8]) -> Result<(), Error> {
        self.context.export(context, output)
    }
}

/// Opens the frames of one [`Sealer`]. It prints as redacted and is wiped on drop.
pub struct Opener(Context);

/// Gets ready for the frames of the sealer that has this `enc`. A wrong `info` or `sender` shows only
/// when a frame does not open.
///
/// # Errors
///
/// [`Error::CannotOpen`] if `enc` or `sender` is not a valid public key, or [`Error::Length`] if
/// `sender` does not have 32 bytes.
#[inline(always)]
pub fn opener<K: Key>(
    key: &K,
    enc: &[u8],
    info: &[u8],
    sender: Option<&[u8]>,
) -> Result<Opener, Error> {
    guarded(depth::SEAL, || {
        let agreement = &mut Agreement::offered(key, enc, sender)?;
        agreement.receive(|peer| key.agree(peer))?;
        Ok(Opener(Context::new::<K>(agreement, info)))
    })
}

impl Opener {
    /// The number of the frame that [`open`](Self::open) expects, from 0.
    pub fn next_number(&self) -> u64 {
        self.0.seq
    }

    /// Opens the next frame, and so refuses one that is repeated or out of order. `buffer` needs
    /// [`TAG_SIZE`](super::TAG_SIZE) fewer bytes than `frame`.
    ///
    /// # Errors
    ///
    /// [`Error::CannotOpen`], or [`Error::Length`] if `buffer` is too short. The same frame is then
    /// still expected.
    pub fn open<'b>(
        &mut self,
        frame: &[u8],
        aad: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        self.0.in_turn(|aead, seq| aead.open(seq, frame, aad, buffer))
    }

    /// Opens the frame with this number, for a link that loses or reorders frames. The sender must
    /// send [the number](Sealer::next_number) along, and you must refuse one that you have seen.
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open).
    pub fn open_numbered<'b>(
        &self,
        number: u64,
        frame: &[u8],
        aad: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        guarded(depth::FRAME, || self.0.aead.open(number, frame, aad, buffer))
    }

    /// The secret of [`Sealer::export`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn export(&self, context: &[u8], output: &mut [u8]) -> Result<(), Error> {
        self.0.export(context, output)
    }
}

redacted!([] Sealer);
redacted!([] Opener);

impl ZeroizeOnDrop for Sealer {}
impl ZeroizeOnDrop for Opener {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_is_used_twice() {
        let context = Context { aead: Aead::default(), exporter: Exporter::default(), seq: !1 };
        let mut sealer = Sealer { context, enc: [0; 32] };
        assert!(sealer.seal(b"", b"", &mut [0; 16]).is_ok());
        assert_eq!(sealer.seal(b"", b"", &mut [0; 16]), Err(Error::TooLong));
        assert_eq!(sealer.next_number(), u64::MAX);
    }
}
