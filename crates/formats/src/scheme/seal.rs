//! Sealed messages.

use oddcurve_facade::seal::{self as facade, OVERHEAD, Options};
use oddcurve_facade::{Code, Create, Source};

use super::Use;
use crate::{Bytes, Result};

/// The sender in `options` is the encoding of a private key to seal, and of a public one to open.
pub trait Seal: Send + Sync {
    fn seal(&self, recipient: &[u8], plaintext: &[u8], options: Options<'_>) -> Result<Vec<u8>>;
    /// Gives nothing if the message does not open.
    fn open(&self, private: &[u8], sealed: &[u8], options: Options<'_>) -> Result<Option<Bytes>>;
}

impl<K: facade::Seal + Create> Seal for Use<K> {
    fn seal(&self, recipient: &[u8], plaintext: &[u8], options: Options<'_>) -> Result<Vec<u8>> {
        let Options { info, aad, sender } = options;
        let sender = sender.map(|key| K::create(Source::Encoding(key))).transpose()?;
        let mut sealed = vec![0; plaintext.len() + OVERHEAD];
        let options = Options { info, aad, sender: sender.as_ref() };
        K::seal(None, recipient, plaintext, options, &mut sealed)?;
        Ok(sealed)
    }

    fn open(&self, private: &[u8], sealed: &[u8], options: Options<'_>) -> Result<Option<Bytes>> {
        let mut plaintext = Bytes::new(vec![0; sealed.len().saturating_sub(OVERHEAD)]);
        match K::create(Source::Encoding(private))?.open(sealed, options, &mut plaintext) {
            Ok(_) => Ok(Some(plaintext)),
            Err(error) if Code::from(error) == Code::CannotOpen => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}
