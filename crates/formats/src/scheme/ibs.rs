//! Identity-based signatures (vBNN-IBS) on any group that has them.
//!
//! The bytes of an identity's key are the library's user key, the master public key and the
//! identity, so that one file is all that a signer needs.

use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey};
use oddcurve_facade::{Extract, Options, PrivateKey, Sign, VerifyIdentity};

use super::{Keys, Use, first_to_accept};
use crate::error::error;
use crate::{Bytes, Error, Message, Result};

pub const SIGNATURE_LENGTH: usize = 96;
const USER_KEY_LENGTH: usize = 64;
const IDENTITY_OFFSET: usize = USER_KEY_LENGTH + 32;

/// The identity that a key was issued to.
pub fn identity_of(key: &[u8]) -> Result<&[u8]> {
    let too_short = || error!(Damaged, "it is too short to hold a master public key as well");
    key.get(IDENTITY_OFFSET..).ok_or_else(too_short)
}

/// The [`Keys`] are the master's.
pub trait Ibs: Keys {
    /// The key of `identity`.
    fn extract(&self, master: &[u8], identity: &[u8]) -> Result<Bytes>;
    /// Validates an identity's key and gives the master public key that it was issued under.
    fn master_of(&self, key: &[u8]) -> Result<Vec<u8>>;

    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;
    fn sign(&self, key: &[u8], message: &mut dyn Message) -> Result<Vec<u8>>;
    /// The place of a master public key under which `identity` signed.
    fn verify(
        &self,
        masters: &[&[u8]],
        identity: &[u8],
        signature: &[u8],
        message: &mut dyn Message,
    ) -> Result<Option<usize>>;
}

impl<G: Group> Ibs for Use<MasterKey<G>> {
    fn extract(&self, master: &[u8], identity: &[u8]) -> Result<Bytes> {
        let master = MasterKey::<G>::from_bytes(master)?;
        let user = Extract::extract(&master, identity, &Options::default())?;
        Ok(Bytes::new([&user, &master.public_bytes(), identity].concat()))
    }

    fn master_of(&self, key: &[u8]) -> Result<Vec<u8>> {
        Ok(user_key::<G>(key)?.public_bytes().to_vec())
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        Signature::<G>::from_bytes(signature).is_ok()
    }

    fn sign(&self, key: &[u8], message: &mut dyn Message) -> Result<Vec<u8>> {
        let key = user_key::<G>(key)?;
        message.keep()?;
        let read = &mut |consume: &mut dyn FnMut(&[u8])| Ok(message.read(consume)?);
        Ok(key.sign_in_passes::<Error>(read, &Options::default())?.to_vec())
    }

    fn verify(
        &self,
        masters: &[&[u8]],
        identity: &[u8],
        signature: &[u8],
        message: &mut dyn Message,
    ) -> Result<Option<usize>> {
        let start = |master: &&[u8]| {
            VerifyIdentity::verifier(
                &MasterPublicKey::<G>::from_bytes(master)?,
                identity,
                signature,
            )
        };
        first_to_accept(masters.iter().map(start), message)
    }
}

fn user_key<G: Group>(key: &[u8]) -> Result<UserKey<G, &[u8]>> {
    let identity = identity_of(key)?;
    let (user, master) = key[..IDENTITY_OFFSET].split_at(USER_KEY_LENGTH);
    Ok(UserKey::from_bytes(&MasterPublicKey::from_bytes(master)?, identity, user)?)
}
