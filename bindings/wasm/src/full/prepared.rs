//! Prepared keys and devices, alone and many in one batch.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::Any;

use oddcurve_facade::batch::Items;
use oddcurve_facade::{self as facade, Options, Verify, same_scheme};
use wasm_bindgen::prelude::*;

use super::Settings;
use super::batch::Batch;
use crate::Result;

/// The call of [`facade::PreparedKey`], as a trait object.
pub trait Prepared: Verify + Any {
    /// A batch with a key of this one's type for each item.
    fn each(
        &self,
        keys: &[Rc<dyn Prepared>],
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [facade::Result],
    ) -> facade::Result;
}

impl<K: facade::PreparedKey> Prepared for K {
    fn each(
        &self,
        keys: &[Rc<dyn Prepared>],
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [facade::Result],
    ) -> facade::Result {
        let keys =
            keys.iter().map(|key| same_scheme(&**key)).collect::<facade::Result<Vec<_>>>()?;
        K::verify_each(keys.into_iter(), items, options, verdicts)
    }
}

#[wasm_bindgen]
pub struct PreparedKey(pub(crate) Rc<dyn Prepared>);

#[wasm_bindgen]
impl PreparedKey {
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
        let options = crate::signatures::verifying(rules, mode, hash_name, context)?;
        Ok(self.0.verify(data, signature, &options)?)
    }
}

/// The keys of one batch. Each lasts until that ends, even if JavaScript frees it to make room.
#[wasm_bindgen]
#[derive(Default)]
pub struct PreparedKeys(Vec<Rc<dyn Prepared>>);

#[wasm_bindgen]
impl PreparedKeys {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, key: &PreparedKey) {
        self.0.push(key.0.clone());
    }

    /// `places` has the place of each item's key.
    pub fn verify_each(&self, places: &[u32], batch: &Batch, settings: Settings) -> Result {
        let options = settings.options()?;
        let Some(any) = self.0.first() else { return Ok(()) };
        let mut keys = places.iter().map(|&place| self.0[place as usize].clone());
        batch.run(&mut |items, verdicts| {
            let keys: Vec<_> = keys.by_ref().take(items.len()).collect();
            any.each(&keys, items, &options, verdicts)
        })
    }
}
