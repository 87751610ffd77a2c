//! Key exchange.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use oddcurve_facade::{Create, Exchange, Source, without_residue};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::schemes::{find, source};

pub(crate) trait Exchanging: Exchange + Any {
    #[cfg(feature = "full")]
    fn each(&self, batch: &crate::full::batch::Batch) -> Result;
}

impl<K: Exchange + 'static> Exchanging for K {
    #[cfg(feature = "full")]
    fn each(&self, batch: &crate::full::batch::Batch) -> Result {
        batch.run(&mut |peers, secrets| {
            self.exchange_each(peers, secrets);
            Ok(())
        })
    }
}

#[wasm_bindgen]
pub struct ExchangeKey(pub(crate) Box<dyn Exchanging>);

pub fn create<K: Exchange + Create>(source: Source<'_>) -> Result<ExchangeKey> {
    Ok(ExchangeKey(Box::new(K::create(source)?)))
}

#[wasm_bindgen]
impl ExchangeKey {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str, bytes: &[u8], random: bool) -> Result<Self> {
        without_residue(|| find(scheme, |scheme| scheme.exchange)(source(bytes, random)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        without_residue(|| self.0.private_bytes().to_vec())
    }

    pub fn public_key(&self) -> Vec<u8> {
        self.0.public_bytes().to_vec()
    }

    pub fn exchange(&self, peer: &[u8]) -> Result<Vec<u8>> {
        without_residue(|| Ok(self.0.exchange(peer)?.to_vec()))
    }

    #[cfg(feature = "full")]
    pub fn exchange_each(&self, batch: &crate::full::batch::Batch) -> Result {
        self.0.each(batch)
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn p224_compress(point: &[u8]) -> Result<Vec<u8>> {
    Ok(oddcurve::p224::compress(point)?.into())
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn p224_decompress(point: &[u8]) -> Result<Vec<u8>> {
    Ok(oddcurve::p224::decompress(point)?.into())
}
