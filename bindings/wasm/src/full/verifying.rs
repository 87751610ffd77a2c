//! Streams, batches and tables, for a verifying key.

use alloc::rc::Rc;

use oddcurve_facade::{self as facade, Options};
use wasm_bindgen::prelude::*;

use super::Settings;
use super::batch::Batch;
use super::prepared::PreparedKey;
use super::streams::Verifier;
use crate::Result;
use crate::schemes::find;
use crate::signatures::VerifyingKey;

pub type VerifyEach =
    fn(facade::batch::Items<'_, 3>, &Options<'_>, &mut [facade::Result]) -> facade::Result;

/// The calls of [`facade::VerifyingKey`], as a trait object.
pub trait Verifies {
    fn verifier(&self, signature: &[u8], options: &Options<'_>) -> Result<Verifier>;
    fn prepare(&self, table: u32) -> Result<PreparedKey>;
}

impl<K: facade::VerifyingKey> Verifies for K {
    fn verifier(&self, signature: &[u8], options: &Options<'_>) -> Result<Verifier> {
        Ok(Verifier::new(K::verifier(self, signature, options)?))
    }

    fn prepare(&self, table: u32) -> Result<PreparedKey> {
        Ok(PreparedKey(Rc::new(self.prepare_with(facade::table_numbered(table)?))))
    }
}

#[wasm_bindgen]
impl VerifyingKey {
    pub fn verifier(&self, signature: &[u8], settings: Settings) -> Result<Verifier> {
        self.0.more().verifier(signature, &settings.options()?)
    }

    pub fn prepare(&self, table: u32) -> Result<PreparedKey> {
        self.0.more().prepare(table)
    }
}

#[wasm_bindgen]
pub fn verify_each(scheme: &str, batch: &Batch, settings: Settings) -> Result {
    let (verify_each, options) = (find(scheme, |scheme| scheme.verify_each), settings.options()?);
    batch.run(&mut |items, verdicts| verify_each(items, &options, verdicts))
}
