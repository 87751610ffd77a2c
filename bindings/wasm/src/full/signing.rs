//! Streams and batches, for a signing key or a user key.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use oddcurve_facade::batch::Items;
use oddcurve_facade::{self as facade, Bytes, Code, Options, Reader, Sign, without_residue};
use wasm_bindgen::prelude::*;

use super::Settings;
use super::batch::Batch;
use super::streams::{BoxedStream, Signer};
use crate::Result;
use crate::ibs::UserKey;
use crate::signatures::SigningKey;

#[wasm_bindgen]
extern "C" {
    /// The class in `js/full/streams.ts`. It throws nothing, as that would skip the wiping here.
    pub type Passes;

    /// The next piece. After the last comes nothing, and then the first again.
    #[wasm_bindgen(method)]
    fn next(this: &Passes) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failed(this: &Passes) -> bool;
}

/// The calls of [`Sign`] that its trait object leaves out.
pub trait Signs {
    fn signer<'a>(&'a self, options: Options<'a>) -> Result<Box<dyn BoxedStream<Bytes> + 'a>>;
    fn in_passes(&self, read: Reader<'_, facade::Error>, options: &Options<'_>) -> Result<Bytes>;
    fn each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [facade::Result<Bytes>],
    ) -> facade::Result;
}

impl<K: Sign> Signs for K {
    fn signer<'a>(&'a self, options: Options<'a>) -> Result<Box<dyn BoxedStream<Bytes> + 'a>> {
        Ok(Box::new(Sign::signer(self, options)?))
    }

    fn in_passes(&self, read: Reader<'_, facade::Error>, options: &Options<'_>) -> Result<Bytes> {
        Ok(self.sign_in_passes(read, options)?)
    }

    fn each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [facade::Result<Bytes>],
    ) -> facade::Result {
        self.sign_each(items, options, signatures)
    }
}

/// A share in a key, for one call. The key lasts until that ends, even if JavaScript frees it.
#[wasm_bindgen]
pub struct SharedKey(Rc<dyn Signs>);

#[wasm_bindgen]
impl SigningKey {
    pub fn share(&self) -> SharedKey {
        SharedKey(self.0.clone().more())
    }
}

#[wasm_bindgen]
impl UserKey {
    pub fn share(&self) -> SharedKey {
        SharedKey(self.0.clone().more())
    }
}

#[wasm_bindgen]
impl SharedKey {
    pub fn signer(self, settings: Settings) -> Result<Signer> {
        Signer::start(self.0, settings)
    }

    pub fn sign_in_passes(self, passes: &Passes, settings: Settings) -> Result<Vec<u8>> {
        let read: Reader<'_, _> = &mut |sink| {
            while let Some(piece) = passes.next() {
                sink(&piece);
            }
            // JavaScript throws its own error in place of this one.
            if passes.failed() { Err(Code::InvalidArgument.into()) } else { Ok(()) }
        };
        without_residue(|| Ok(self.0.in_passes(read, &settings.options()?)?.to_vec()))
    }

    pub fn sign_each(self, batch: &Batch, settings: Settings) -> Result {
        let options = settings.options()?;
        batch.run(&mut |items, signatures| self.0.each(items, &options, signatures))
    }
}
