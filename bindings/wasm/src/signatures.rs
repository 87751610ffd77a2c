//! Signatures. Modes and rules come by their numbers in `js/tables.ts`.

use oddcurve_facade::{self as facade, Mode, Options, Rules, Sign, Verify, without_residue};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::schemes::{find, source};

pub(crate) trait Signing: Sign {
    fn verifying_key(&self) -> VerifyingKey;
}

impl<K: facade::SigningKey> Signing for K {
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.public()))
    }
}

pub(crate) trait Verifying: Verify {
    fn prepared(&self) -> PreparedKey;
}

impl<K: facade::VerifyingKey> Verifying for K {
    #[cfg(feature = "full")]
    fn prepared(&self) -> PreparedKey {
        PreparedKey(Box::new(self.prepare()))
    }

    /// Prepared keys need tables that would double the size of a family's entry point.
    #[cfg(not(feature = "full"))]
    fn prepared(&self) -> PreparedKey {
        PreparedKey(Box::new(*self))
    }
}

#[wasm_bindgen]
pub struct SigningKey(pub(crate) Box<dyn Signing>);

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

#[wasm_bindgen]
impl VerifyingKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], rules: u32) -> Result<Self> {
        let options = Options { rules: Rules::numbered(rules)?, ..Options::default() };
        find(scheme, |scheme| scheme.verifying)(bytes, &options)
    }

    pub fn prepare(&self) -> PreparedKey {
        self.0.prepared()
    }
}

#[wasm_bindgen]
pub struct PreparedKey(Box<dyn Verify>);

macro_rules! verifies {
    ($($key:ident),*) => {$(
        #[wasm_bindgen]
        impl $key {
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
                let mode = Mode::numbered(mode, hash_name, context)?;
                let options = Options { mode, rules: Rules::numbered(rules)?, seed: &[] };
                Ok(self.0.verify(data, signature, &options)?)
            }
        }
    )*};
}

verifies!(VerifyingKey, PreparedKey);

#[cfg(feature = "ed25519")]
#[wasm_bindgen]
pub fn ed25519_from_keypair(bytes: &[u8]) -> Result<SigningKey> {
    without_residue(|| {
        Ok(SigningKey(Box::new(oddcurve::ed25519::SigningKey::from_keypair_bytes(bytes)?)))
    })
}
