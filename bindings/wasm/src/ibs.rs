//! Identity-based signatures. The traits here add the calls that make one key from another.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use oddcurve::ibs::{self, Group};
use oddcurve_facade::{Create, Options, PrivateKey, Sign, Source, VerifyIdentity, without_residue};
use wasm_bindgen::prelude::*;

use crate::Result;
#[cfg(feature = "full")]
use crate::full::{identities::Authority, signing::Signs};
use crate::schemes::{find, source};

pub(crate) trait Master: PrivateKey {
    fn public_key(&self) -> MasterPublicKey;
    fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey;
}

impl<G: Group> Master for ibs::MasterKey<G> {
    fn public_key(&self) -> MasterPublicKey {
        MasterPublicKey(Box::new(self.public_key()))
    }

    fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey {
        UserKey(Rc::new(self.extract_with_seed(identity, seed)))
    }
}

pub(crate) trait Public: VerifyIdentity {
    fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey>;
    #[cfg(feature = "full")]
    fn more(&self) -> &dyn Authority;
}

impl<G: Group> Public for ibs::MasterPublicKey<G> {
    fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey> {
        Ok(UserKey(Rc::new(ibs::UserKey::from_bytes(self, identity, bytes)?)))
    }

    #[cfg(feature = "full")]
    fn more(&self) -> &dyn Authority {
        self
    }
}

pub(crate) trait User: Sign {
    fn identity(&self) -> &[u8];
    fn master_public_key(&self) -> MasterPublicKey;
    #[cfg(feature = "full")]
    fn more(self: Rc<Self>) -> Rc<dyn Signs>;
}

impl<G: Group> User for ibs::UserKey<G, Vec<u8>> {
    fn identity(&self) -> &[u8] {
        self.identity()
    }

    fn master_public_key(&self) -> MasterPublicKey {
        MasterPublicKey(Box::new(self.master_public_key()))
    }

    #[cfg(feature = "full")]
    fn more(self: Rc<Self>) -> Rc<dyn Signs> {
        self
    }
}

#[wasm_bindgen]
pub struct MasterKey(pub(crate) Box<dyn Master>);

pub fn create<G: Group>(source: Source<'_>) -> Result<MasterKey> {
    Ok(MasterKey(Box::new(ibs::MasterKey::<G>::create(source)?)))
}

#[wasm_bindgen]
impl MasterKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], random: bool) -> Result<Self> {
        without_residue(|| find(scheme, |scheme| scheme.master)(source(bytes, random)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        without_residue(|| self.0.private_bytes().to_vec())
    }

    pub fn public_key(&self) -> MasterPublicKey {
        self.0.public_key()
    }

    pub fn extract(&self, identity: Vec<u8>, seed: &[u8]) -> UserKey {
        without_residue(|| self.0.extract(identity, seed))
    }
}

#[wasm_bindgen]
pub struct MasterPublicKey(pub(crate) Box<dyn Public>);

pub type Decode = fn(&[u8]) -> Result<MasterPublicKey>;

pub fn decode<G: Group>(bytes: &[u8]) -> Result<MasterPublicKey> {
    Ok(MasterPublicKey(Box::new(ibs::MasterPublicKey::<G>::from_bytes(bytes)?)))
}

#[wasm_bindgen]
impl MasterPublicKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8]) -> Result<Self> {
        find(scheme, |scheme| scheme.master_public)(bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encoding().into()
    }

    pub fn user_key(&self, identity: Vec<u8>, bytes: &[u8]) -> Result<UserKey> {
        without_residue(|| self.0.user_key(identity, bytes))
    }

    pub fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result {
        Ok(self.0.verify(identity, data, signature)?)
    }
}

#[wasm_bindgen]
pub struct UserKey(pub(crate) Rc<dyn User>);

#[wasm_bindgen]
impl UserKey {
    pub fn to_bytes(&self) -> Vec<u8> {
        without_residue(|| self.0.private_bytes().to_vec())
    }

    pub fn identity(&self) -> Vec<u8> {
        self.0.identity().into()
    }

    pub fn master_public_key(&self) -> MasterPublicKey {
        self.0.master_public_key()
    }

    pub fn sign(&self, data: &[u8], seed: &[u8]) -> Result<Vec<u8>> {
        without_residue(|| Ok(self.0.sign(data, &Options { seed, ..Options::default() })?.to_vec()))
    }
}
