//! Identity-based signatures (vBNN-IBS) on any group that has them.
//!
//! The bytes of an identity's key are the library's user key, the master public key and the
//! identity, so that one file is all that a signer needs.

use std::marker::PhantomData;

use anyhow::{Context, Result};
use oddcurve::Error;
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey};

use super::{Keys, secret_bytes};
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
pub trait Ibs: Keys + Sync {
    /// The key of `identity`.
    fn extract(&self, master: &[u8], identity: &[u8]) -> Result<Bytes, Error>;
    /// Validates an identity's key and gives the master public key that it was issued under.
    fn master_of(&self, key: &[u8]) -> Result<Vec<u8>>;

    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;
    fn sign(&self, key: &[u8], input: Input) -> Result<Vec<u8>>;
    /// The inner result is the verdict. The outer one is trouble that prevented a verdict.
    fn verify(
        &self,
        master: &[u8],
        identity: &[u8],
        signature: &[u8],
        input: Input,
    ) -> Result<Result<(), Error>>;
}

pub struct Vbnn<G>(PhantomData<fn() -> G>);

impl<G> Vbnn<G> {
    pub const NEW: Self = Self(PhantomData);
}

impl<G: Group> Keys for Vbnn<G> {
    fn generate(&self) -> Result<Bytes, Error> {
        Ok(secret_bytes(MasterKey::<G>::generate()?.to_bytes()))
    }

    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(MasterKey::<G>::from_bytes(private)?.public_key().to_bytes().to_vec())
    }

    fn check_public_key(&self, public: &[u8]) -> Result<(), Error> {
        MasterPublicKey::<G>::from_bytes(public).map(drop)
    }
}

impl<G: Group> Ibs for Vbnn<G> {
    fn extract(&self, master: &[u8], identity: &[u8]) -> Result<Bytes, Error> {
        let master = MasterKey::<G>::from_bytes(master)?;
        let user = secret_bytes(master.extract(identity).to_bytes());
        Ok(Bytes::new([&user[..], &master.public_key().to_bytes(), identity].concat()))
    }

    fn master_of(&self, key: &[u8]) -> Result<Vec<u8>> {
        Ok(user_key::<G>(key)?.master_public_key().to_bytes().to_vec())
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        Signature::<G>::from_bytes(signature).is_ok()
    }

    fn sign(&self, key: &[u8], input: Input) -> Result<Vec<u8>> {
        let key = user_key::<G>(key)?;
        Ok(input.in_passes(|read| key.sign_in_two_passes(&[], read))?.to_bytes().to_vec())
    }

    fn verify(
        &self,
        master: &[u8],
        identity: &[u8],
        signature: &[u8],
        input: Input,
    ) -> Result<Result<(), Error>> {
        let master = MasterPublicKey::<G>::from_bytes(master)?;
        let signature = match Signature::<G>::from_bytes(signature) {
            Ok(signature) => signature,
            Err(error) => return Ok(Err(error)),
        };
        let mut verifier = master.verifier(identity, &signature);
        input.stream(|chunk| verifier.update(chunk))?;
        Ok(verifier.finish())
    }
}

fn user_key<G: Group>(key: &[u8]) -> Result<UserKey<G, &[u8]>> {
    let identity = identity_of(key)?;
    let (user, master) = key[..IDENTITY_OFFSET].split_at(USER_KEY_LENGTH);
    Ok(UserKey::from_bytes(&MasterPublicKey::from_bytes(master)?, identity, user)?)
}
