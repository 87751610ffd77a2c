//! Streams, batches and tables, for a master public key.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use oddcurve::ibs::{self, Group, Signature};
use oddcurve_facade::batch::fill;
use oddcurve_facade::{VerifyIdentity, table_numbered};
use wasm_bindgen::prelude::*;

use super::batch::Batch;
use super::prepared::PreparedKey;
use super::streams::Verifier;
use crate::Result;
use crate::ibs::MasterPublicKey;

/// One by one: in WebAssembly the library's chunks are no faster here, and their code is large.
fn verify_each(key: &dyn VerifyIdentity, batch: &Batch) -> Result {
    batch.run(&mut |items, verdicts| {
        let verify = |&[identity, data, signature]: &[_; 3]| key.verify(identity, data, signature);
        fill(verdicts, items.iter().map(verify));
        Ok(())
    })
}

/// The calls of a master public key that [`VerifyIdentity`]'s trait object lacks.
pub trait Authority {
    fn start(&self, identity: &[u8], signature: &[u8]) -> Result<Verifier>;
    fn prepared(&self) -> PreparedMasterKey;
    fn device(&self, table: u32, identity: &[u8], sample: &[u8]) -> Result<PreparedKey>;
}

impl<G: Group> Authority for ibs::MasterPublicKey<G> {
    fn start(&self, identity: &[u8], signature: &[u8]) -> Result<Verifier> {
        Ok(Verifier::new(VerifyIdentity::verifier(self, identity, signature)?))
    }

    fn prepared(&self) -> PreparedMasterKey {
        PreparedMasterKey(Box::new(self.prepare()))
    }

    fn device(&self, table: u32, identity: &[u8], sample: &[u8]) -> Result<PreparedKey> {
        let (table, sample) = (table_numbered(table)?, Signature::from_bytes(sample)?);
        Ok(PreparedKey(Rc::new(self.prepare_device_with(table, identity, &sample))))
    }
}

#[wasm_bindgen]
impl MasterPublicKey {
    pub fn verifier(&self, identity: &[u8], signature: &[u8]) -> Result<Verifier> {
        self.0.more().start(identity, signature)
    }

    pub fn verify_each(&self, batch: &Batch) -> Result {
        verify_each(&*self.0, batch)
    }

    pub fn prepare(&self) -> PreparedMasterKey {
        self.0.more().prepared()
    }

    pub fn prepare_device(
        &self,
        table: u32,
        identity: &[u8],
        sample: &[u8],
    ) -> Result<PreparedKey> {
        self.0.more().device(table, identity, sample)
    }
}

#[wasm_bindgen]
pub struct PreparedMasterKey(Box<dyn VerifyIdentity>);

#[wasm_bindgen]
impl PreparedMasterKey {
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encoding().into()
    }

    pub fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result {
        Ok(self.0.verify(identity, data, signature)?)
    }

    pub fn verify_each(&self, batch: &Batch) -> Result {
        verify_each(&*self.0, batch)
    }
}
