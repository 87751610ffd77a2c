//! Identity-based signatures (vBNN-IBS) on any group that has them.
//!
//! The bytes of an identity's key are the library's user key, the master public key and the
//! identity, so that one file is all that a signer needs.

use anyhow::{Context, Result};
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey};
use oddcurve_facade::{Extract, Options, PrivateKey, Sign, VerifyIdentity};

use super::{Keys, Use, Verdict, verdict_of};
use crate::format::Bytes;
use crate::input::Input;

pub const SIGNATURE_LENGTH: usize = 96;
const USER_KEY_LENGTH: usize = 64;
const IDENTITY_OFFSET: usize = USER_KEY_LENGTH + 32;

/// The identity that a key was issued to.
pub fn identity_of(key: &[u8]) -> Result<&[u8]> {
    key.get(IDENTITY_OFFSET..).context("it is too short to hold a master public key as well")
}

/// The [`Keys`] are the master's.
pub trait Ibs: Keys {
    /// The key of `identity`.
    fn extract(&self, master: &[u8], identity: &[u8]) -> Result<Bytes>;
    /// Validates an identity's key and gives the master public key that it was issued under.
    fn master_of(&self, key: &[u8]) -> Result<Vec<u8>>;

    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;
    fn sign(&self, key: &[u8], input: Input) -> Result<Vec<u8>>;
    fn verify(&self, master: &[u8], identity: &[u8], signature: &[u8], input: Input) -> Verdict;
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

    fn sign(&self, key: &[u8], input: Input) -> Result<Vec<u8>> {
        let key = user_key::<G>(key)?;
        Ok(input.in_passes(|read| key.sign_in_passes(read, &Options::default()))?.to_vec())
    }

    fn verify(&self, master: &[u8], identity: &[u8], signature: &[u8], input: Input) -> Verdict {
        let master = MasterPublicKey::<G>::from_bytes(master)?;
        verdict_of(VerifyIdentity::verifier(&master, identity, signature), input)
    }
}

fn user_key<G: Group>(key: &[u8]) -> Result<UserKey<G, &[u8]>> {
    let identity = identity_of(key)?;
    let (user, master) = key[..IDENTITY_OFFSET].split_at(USER_KEY_LENGTH);
    Ok(UserKey::from_bytes(&MasterPublicKey::from_bytes(master)?, identity, user)?)
}
