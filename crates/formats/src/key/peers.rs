//! What two exchange keys do together.

use oddcurve_facade::seal::Options;

use super::Key;
use crate::error::ensure;
use crate::{Bytes, Purpose, Result};

impl Key {
    /// The secret that this exchange key shares with the owner of `peer`.
    pub fn exchange(&self, peer: &Self) -> Result<Bytes> {
        self.require(Purpose::EXCHANGE)?;
        self.scheme.key_exchange()?.exchange(&self.bytes, self.partner(peer, Purpose::PEER)?)
    }

    /// Seals `plaintext` for the owner of this public exchange key. Any sender is a private key.
    pub fn seal(&self, plaintext: &[u8], options: Options<'_, Self>) -> Result<Vec<u8>> {
        self.require(Purpose::PEER)?;
        self.scheme.sealing()?.seal(&self.bytes, plaintext, self.bare(options, Purpose::EXCHANGE)?)
    }

    /// The plaintext of a message that was sealed for this exchange key, or nothing if it does not
    /// open. Any sender is a public key.
    pub fn open(&self, sealed: &[u8], options: Options<'_, Self>) -> Result<Option<Bytes>> {
        self.require(Purpose::EXCHANGE)?;
        self.scheme.sealing()?.open(&self.bytes, sealed, self.bare(options, Purpose::PEER)?)
    }

    fn bare<'a>(&self, options: Options<'a, Self>, of_sender: Purpose) -> Result<Options<'a>> {
        let sender = options.sender.map(|sender| self.partner(sender, of_sender)).transpose()?;
        Ok(Options { info: options.info, aad: options.aad, sender })
    }

    /// The bytes of a key that must have this purpose, and this key's scheme.
    fn partner<'a>(&self, other: &'a Self, purpose: Purpose) -> Result<&'a [u8]> {
        other.require(purpose)?;
        let (ours, theirs) = (self.scheme, other.scheme);
        ensure!(ours == theirs, WrongPurpose, "wrong scheme: the keys are for {ours} and {theirs}");
        Ok(&other.bytes)
    }
}
