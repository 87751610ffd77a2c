//! DHKEM, of section 4.1.

use core::iter::{self, zip};

use super::Key;
use super::kdf::{Labelled, Salt};
use crate::backend::{U256, apart};
use crate::batch::borrow;
use crate::error::{exactly, refuse_unless};
use crate::{Error, SharedSecret};

/// The size of `enc`, the public key that a sender makes for one exchange.
pub const ENC_SIZE: usize = 32;

/// The public keys of one exchange: its `kem_context`.
#[derive(Clone, Copy, Default)]
pub struct Parties {
    pub enc: [u8; ENC_SIZE],
    pub recipient: [u8; 32],
    pub sender: Option<[u8; 32]>,
}

impl Parties {
    /// The keys with which the recipient exchanges, in order.
    pub fn peers(&self) -> impl Iterator<Item = &[u8; 32]> {
        iter::once(&self.enc).chain(&self.sender)
    }
}

/// An exchange, with the recipient's secret for each of its [peers](Parties::peers). It is filled in
/// place, as each move would cost a microcontroller its size in stack.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    pub parties: Parties,
    dh: [[u8; 32]; 2],
}

impl Agreement {
    /// One that a recipient is told of, and has yet to [`receive`](Self::receive).
    #[inline(always)]
    pub fn offered(key: &impl Key, enc: &[u8], sender: Option<&[u8]>) -> Result<Self, Error> {
        let sender = sender.map(exactly).transpose()?.copied();
        let enc = *exactly(enc).or(Err(Error::CannotOpen))?;
        Ok(Self { parties: Parties { enc, recipient: key.public(), sender }, dh: [[0; 32]; 2] })
    }

    /// The exchanges of `Encap` and `AuthEncap`.
    #[inline(always)]
    pub fn send<K: Key>(
        &mut self,
        random: &[u8; 32],
        recipient: &[u8],
        sender: Option<&K>,
    ) -> Result<(), Error> {
        // A buffer that was never filled would let anyone open the message.
        refuse_unless(!U256::from_le_bytes(random).is_zero(), Error::NoRandomness)?;
        self.parties.recipient = *exactly(recipient)?;
        let ephemeral = &K::ephemeral(random);
        let ephemeral = borrow(ephemeral)?;
        self.parties.enc = ephemeral.public();
        self.parties.sender = sender.map(K::public);
        for (dh, key) in zip(&mut self.dh, iter::once(ephemeral).chain(sender)) {
            *dh = *borrow(&key.agree(&self.parties.recipient))?.as_bytes();
        }
        Ok(())
    }

    /// The exchanges of `Decap` and `AuthDecap`, each made by `agree`. It is called for every peer,
    /// even after a failure.
    #[inline(always)]
    pub fn receive(
        &mut self,
        mut agree: impl FnMut(&[u8; 32]) -> Result<SharedSecret, Error>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        for (dh, peer) in zip(&mut self.dh, self.parties.peers()) {
            match &agree(peer) {
                Ok(secret) => *dh = *secret.as_bytes(),
                Err(_) => outcome = Err(Error::CannotOpen),
            }
        }
        outcome
    }

    /// `ExtractAndExpand`, which gives the `shared_secret`.
    #[inline(never)]
    pub fn shared_secret(&self, kem_id: [u8; 2], no_salt: &Salt) -> [u8; 32] {
        let kdf = Labelled(&[b'K', b'E', b'M', kem_id[0], kem_id[1]]);
        let Parties { enc, recipient, sender } = &self.parties;
        let (with_sender, sender): (&[u8], &[u8]) =
            sender.as_ref().map_or((b"", b""), |sender| (&self.dh[1], sender));
        let dh = [&self.dh[0], with_sender];
        let (_, eae_prk) = &apart!(kdf.extract(no_salt.clone(), b"eae_prk", dh));
        let mut shared_secret = [0; 32];
        kdf.expand_short(eae_prk, b"shared_secret", [enc, recipient, sender], &mut shared_secret);
        shared_secret
    }
}
