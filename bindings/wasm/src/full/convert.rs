//! From Ed25519 keys to X25519 ones.

use alloc::boxed::Box;
use alloc::vec::Vec;

use oddcurve::ed25519;
use oddcurve_facade::{same_scheme, without_residue};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::exchange::ExchangeKey;
use crate::signatures::{SigningKey, VerifyingKey};

#[wasm_bindgen]
impl SigningKey {
    pub fn to_x25519(&self) -> Result<ExchangeKey> {
        let key: &ed25519::SigningKey = same_scheme(&*self.0)?;
        Ok(without_residue(|| ExchangeKey(Box::new(key.to_x25519()))))
    }
}

#[wasm_bindgen]
impl VerifyingKey {
    pub fn to_x25519(&self) -> Result<Vec<u8>> {
        Ok(same_scheme::<ed25519::VerifyingKey>(&*self.0)?.to_x25519()?.into())
    }
}
