//! DHKEM, of section 4.1.

use super::Key;
use super::kdf::{Labelled, Salt};
use crate::backend::{U256, apart};
use crate::batch::borrow;
use crate::error::{exactly, refuse_unless};
use crate::{Error, SharedSecret};

/// The size of `enc`, the public key that a sender makes for one exchange.
pub const ENC_SIZE: usize = 32;

/// The public keys of one exchange: its `kem_context`.
#[derive(Clone, Copy)]
pub struct Parties {
    pub enc: [u8; ENC_SIZE],
    pub recipient: [u8; 32],
    pub sender: Option<[u8; 32]>,
}

/// The Diffie-Hellman secrets of the recipient with `enc`, and with the sender if there is one.
pub struct Agreement {
    pub parties: Parties,
    pub with_enc: SharedSecret,
    pub with_sender: Option<SharedSecret>,
}

impl Parties {
    /// Those that a recipient is told of.
    pub fn received(key: &impl Key, enc: &[u8], sender: Option<&[u8]>) -> Result<Self, Error> {
        let sender = sender.map(exactly).transpose()?.copied();
        Ok(Self { enc: *exactly(enc).or(Err(Error::CannotOpen))?, recipient: key.public(), sender })
    }
}

impl Agreement {
    /// The exchanges of `Encap` and `AuthEncap`.
    #[inline(always)]
    pub fn of_sender<K: Key>(
        random: &[u8; 32],
        recipient: &[u8],
        sender: Option<&K>,
    ) -> Result<Self, Error> {
        // A buffer that was never filled would let anyone open the message.
        refuse_unless(!U256::from_le_bytes(random).is_zero(), Error::NoRandomness)?;
        let recipient = *exactly(recipient)?;
        let ephemeral = &K::ephemeral(random);
        let ephemeral = borrow(ephemeral)?;
        Ok(Self {
            parties: Parties { enc: ephemeral.public(), recipient, sender: sender.map(K::public) },
            with_enc: ephemeral.agree(&recipient)?,
            with_sender: sender.map(|sender| sender.agree(&recipient)).transpose()?,
        })
    }

    /// The exchanges of `Decap` and `AuthDecap`.
    #[inline(always)]
    pub fn of_recipient(key: &impl Key, parties: Parties) -> Result<Self, Error> {
        let agree = |peer: &[u8; 32]| key.agree(peer).or(Err(Error::CannotOpen));
        Ok(Self {
            parties,
            with_enc: agree(&parties.enc)?,
            with_sender: parties.sender.as_ref().map(agree).transpose()?,
        })
    }

    /// `ExtractAndExpand`, which gives the `shared_secret`.
    #[inline(never)]
    pub fn shared_secret(&self, kem_id: [u8; 2], no_salt: &Salt) -> [u8; 32] {
        let kdf = Labelled(&[b'K', b'E', b'M', kem_id[0], kem_id[1]]);
        let with_sender = self.with_sender.as_ref().map_or(&[][..], |secret| secret.as_bytes());
        let dh = [self.with_enc.as_bytes(), with_sender];
        let (_, eae_prk) = &apart!(kdf.extract(no_salt.clone(), b"eae_prk", dh));

        let Parties { enc, recipient, sender } = &self.parties;
        let kem_context: [&[u8]; 3] =
            [enc, recipient, sender.as_ref().map_or(&[][..], |sender| sender)];
        let mut shared_secret = [0; 32];
        kdf.expand(eae_prk, b"shared_secret", kem_context, &mut shared_secret);
        shared_secret
    }
}
