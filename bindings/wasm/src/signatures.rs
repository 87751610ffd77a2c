//! Signatures. Modes and rules come by their numbers in `js/tables.ts`.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::Any;

use oddcurve_facade::{
    self as facade, Mode, Options, Rules, Sign, Source, Verify, without_residue,
};
use wasm_bindgen::prelude::*;

use crate::Result;
#[cfg(feature = "full")]
use crate::full::{signing::Signs, verifying::Verifies};
use crate::schemes::{find, source};

pub(crate) trait Signing: Sign + Any {
    fn verifying_key(&self) -> VerifyingKey;
    #[cfg(feature = "full")]
    fn more(self: Rc<Self>) -> Rc<dyn Signs>;
}

impl<K: facade::SigningKey> Signing for K {
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.public()))
    }

    #[cfg(feature = "full")]
    fn more(self: Rc<Self>) -> Rc<dyn Signs> {
        self
    }
}

pub(crate) trait Verifying: Verify + Any {
    #[cfg(feature = "full")]
    fn more(&self) -> &dyn Verifies;
}

impl<K: facade::VerifyingKey> Verifying for K {
    #[cfg(feature = "full")]
    fn more(&self) -> &dyn Verifies {
        self
    }
}

#[wasm_bindgen]
pub struct SigningKey(pub(crate) Rc<dyn Signing>);

pub fn create<K: facade::SigningKey>(source: Source<'_>) -> Result<SigningKey> {
    Ok(SigningKey(Rc::new(K::create(source)?)))
}

#[wasm_bindgen]
impl SigningKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], random: bool) -> Result<Self> {
        without_residue(|| find(scheme, |scheme| scheme.signing)(source(bytes, random)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        without_residue(|| self.0.private_bytes().to_vec())
    }

    pub fn verifying_key(&self) -> VerifyingKey {
        self.0.verifying_key()
    }

    pub fn sign(
        &self,
        data: &[u8],
        seed: &[u8],
        mode: u32,
        hash_name: &str,
        context: &[u8],
    ) -> Result<Vec<u8>> {
        let mode = Mode::numbered(mode, hash_name, context)?;
        without_residue(|| {
            Ok(self.0.sign(data, &Options { mode, seed, ..Options::default() })?.to_vec())
        })
    }
}

#[wasm_bindgen]
pub struct VerifyingKey(pub(crate) Box<dyn Verifying>);

pub type Decode = fn(&[u8], &Options<'_>) -> Result<VerifyingKey>;

pub fn decode<K: facade::VerifyingKey>(
    bytes: &[u8],
    options: &Options<'_>,
) -> Result<VerifyingKey> {
    Ok(VerifyingKey(Box::new(K::decode(bytes, options)?)))
}

#[wasm_bindgen]
impl VerifyingKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], rules: u32) -> Result<Self> {
        let options = Options { rules: Rules::numbered(rules)?, ..Options::default() };
        find(scheme, |scheme| scheme.verifying)(bytes, &options)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encoding().into()
    }

    pub fn verify(
        &self,
        data: &[u8],
        signature: &[u8],
        rules: u32,
        mode: u32,
        hash_name: &str,
        context: &[u8],
    ) -> Result {
        Ok(self.0.verify(data, signature, &verifying(rules, mode, hash_name, context)?)?)
    }
}

/// The options of a verification.
pub fn verifying<'a>(
    rules: u32,
    mode: u32,
    hash_name: &'a str,
    context: &'a [u8],
) -> Result<Options<'a>> {
    let mode = Mode::numbered(mode, hash_name, context)?;
    Ok(Options { mode, rules: Rules::numbered(rules)?, seed: &[] })
}

#[cfg(feature = "ed25519")]
#[wasm_bindgen]
pub fn ed25519_from_keypair(bytes: &[u8]) -> Result<SigningKey> {
    without_residue(|| {
        Ok(SigningKey(Rc::new(oddcurve::ed25519::SigningKey::from_keypair_bytes(bytes)?)))
    })
}
