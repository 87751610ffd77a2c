//! Identity-based signatures.

use oddcurve::Error;
use oddcurve::ibs::{self, Group, Signature};
use wasm_bindgen::prelude::*;

use crate::Failure;

trait Master {
    fn to_bytes(&self) -> [u8; 32];
    fn public_key(&self) -> MasterPublicKey;
    fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey;
}

trait Public {
    fn to_bytes(&self) -> [u8; 32];
    fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey, Error>;
    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result<(), Error>;
}

trait User {
    fn to_bytes(&self) -> [u8; 64];
    fn identity(&self) -> &[u8];
    fn master_public_key(&self) -> MasterPublicKey;
    fn sign(&self, data: &[u8], seed: &[u8]) -> Result<[u8; 96], Error>;
}

impl<G: Group> Master for ibs::MasterKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn public_key(&self) -> MasterPublicKey {
        MasterPublicKey(Box::new(self.public_key()))
    }

    fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey {
        UserKey(Box::new(self.extract_with_seed(identity, seed)))
    }
}

impl<G: Group> Public for ibs::MasterPublicKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey, Error> {
        Ok(UserKey(Box::new(ibs::UserKey::from_bytes(self, identity, bytes)?)))
    }

    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify(identity, data, &Signature::from_bytes(signature)?)
    }
}

impl<G: Group> User for ibs::UserKey<G, Vec<u8>> {
    fn to_bytes(&self) -> [u8; 64] {
        self.to_bytes()
    }

    fn identity(&self) -> &[u8] {
        self.identity()
    }

    fn master_public_key(&self) -> MasterPublicKey {
        MasterPublicKey(Box::new(self.master_public_key()))
    }

    fn sign(&self, data: &[u8], seed: &[u8]) -> Result<[u8; 96], Error> {
        Ok(self.try_sign_with_seed(data, seed)?.to_bytes())
    }
}

#[wasm_bindgen]
pub struct MasterKey(Box<dyn Master>);

#[wasm_bindgen]
impl MasterKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], random: bool) -> Result<Self, Failure> {
        by_name!(scheme, [jq255e, jq255s; ristretto255], |module| {
            Ok(Self(Box::new(private_key!(module::ibs::MasterKey, bytes, random))))
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes().into()
    }

    pub fn public_key(&self) -> MasterPublicKey {
        self.0.public_key()
    }

    pub fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey {
        self.0.extract(identity, seed)
    }
}

#[wasm_bindgen]
pub struct MasterPublicKey(Box<dyn Public>);

#[wasm_bindgen]
impl MasterPublicKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8]) -> Result<Self, Failure> {
        by_name!(scheme, [jq255e, jq255s; ristretto255], |module| {
            Ok(Self(Box::new(module::ibs::MasterPublicKey::from_bytes(bytes)?)))
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes().into()
    }

    pub fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey, Failure> {
        Ok(self.0.user_key(identity, bytes)?)
    }

    pub fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result<(), Failure> {
        Ok(self.0.verify(identity, data, signature)?)
    }
}

#[wasm_bindgen]
pub struct UserKey(Box<dyn User>);

#[wasm_bindgen]
impl UserKey {
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes().into()
    }

    pub fn identity(&self) -> Vec<u8> {
        self.0.identity().into()
    }

    pub fn master_public_key(&self) -> MasterPublicKey {
        self.0.master_public_key()
    }

    pub fn sign(&self, data: &[u8], seed: &[u8]) -> Result<Vec<u8>, Failure> {
        Ok(self.0.sign(data, seed)?.into())
    }
}
