//! Sealed messages. Contexts, options and sizes are the library's, as they are the same in every
//! scheme. Each call writes into the caller's buffer, and gives the length that it filled.

use oddcurve::seal::{self, Key};
pub use oddcurve::seal::{ENC_SIZE, LONGEST_EXPORT, OVERHEAD, Opener, Options, Sealer, TAG_SIZE};

use crate::batch::fill;
use crate::{Exchange, Result, exactly};

/// A private key for key exchange in a scheme that has sealed messages.
///
/// `random` is 32 secret, uniformly random bytes that are new for each call. Without it they come
/// from the operating system.
pub trait Seal: Exchange + Sized {
    /// Seals `plaintext` for the public key `recipient`.
    fn seal(
        random: Option<&[u8]>,
        recipient: &[u8],
        plaintext: &[u8],
        options: Options<'_, Self>,
        buffer: &mut [u8],
    ) -> Result<usize>;

    /// Starts a run of frames for the public key `recipient`.
    fn sealer(
        random: Option<&[u8]>,
        recipient: &[u8],
        info: &[u8],
        sender: Option<&Self>,
    ) -> Result<Sealer>;

    /// Opens a message that was sealed for this key.
    fn open(&self, sealed: &[u8], options: Options<'_>, buffer: &mut [u8]) -> Result<usize>;

    /// Gets ready for the frames of the sealer that has this `enc`.
    fn opener(&self, enc: &[u8], info: &[u8], sender: Option<&[u8]>) -> Result<Opener>;

    /// A [batch](crate::batch) of the arguments of [`open`](Self::open).
    fn open_each<'a, 'b>(
        &self,
        items: impl Iterator<Item = seal::batch::Item<'a, 'b>>,
        lengths: &mut [Result<usize>],
    );
}

/// Calls the library with the caller's random bytes, or else with the system's.
macro_rules! with_random {
    ($random:ident, $given:ident, $system:ident ($($argument:ident),*)) => {
        match $random {
            Some(random) => seal::$given(exactly(random)?, $($argument),*),
            #[cfg(feature = "getrandom")]
            None => seal::$system($($argument),*),
            #[cfg(not(feature = "getrandom"))]
            None => Err(oddcurve::Error::NoRandomness),
        }?
    };
}

impl<K: Key + Exchange> Seal for K {
    fn seal(
        random: Option<&[u8]>,
        recipient: &[u8],
        plaintext: &[u8],
        options: Options<'_, Self>,
        buffer: &mut [u8],
    ) -> Result<usize> {
        let sealed = with_random!(
            random,
            seal_with_random_bytes,
            seal(recipient, plaintext, options, buffer)
        );
        Ok(sealed.len())
    }

    fn sealer(
        random: Option<&[u8]>,
        recipient: &[u8],
        info: &[u8],
        sender: Option<&Self>,
    ) -> Result<Sealer> {
        Ok(with_random!(random, sealer_with_random_bytes, sealer(recipient, info, sender)))
    }

    fn open(&self, sealed: &[u8], options: Options<'_>, buffer: &mut [u8]) -> Result<usize> {
        Ok(seal::open(self, sealed, options, buffer)?.len())
    }

    fn opener(&self, enc: &[u8], info: &[u8], sender: Option<&[u8]>) -> Result<Opener> {
        Ok(seal::opener(self, enc, info, sender)?)
    }

    fn open_each<'a, 'b>(
        &self,
        items: impl Iterator<Item = seal::batch::Item<'a, 'b>>,
        lengths: &mut [Result<usize>],
    ) {
        fill(lengths, seal::batch::open(self, items).map(|opened| opened.map(<[u8]>::len)));
    }
}
