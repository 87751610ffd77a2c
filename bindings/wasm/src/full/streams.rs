//! Signers and verifiers of data that comes in pieces.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use oddcurve_facade::{self as facade, Bytes, Stream, without_residue};
use wasm_bindgen::prelude::*;

use super::Settings;
use super::signing::Signs;
use crate::Result;

/// A [`Stream`] that can be a trait object.
pub trait BoxedStream<T> {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>) -> facade::Result<T>;
}

impl<T, S: Stream<T>> BoxedStream<T> for S {
    fn update(&mut self, piece: &[u8]) {
        Stream::update(self, piece);
    }

    fn finish(self: Box<Self>) -> facade::Result<T> {
        Stream::finish(*self)
    }
}

type Borrowing<'a> = Option<Box<dyn BoxedStream<Bytes> + 'a>>;

self_cell::self_cell! {
    /// A signer, with the key and the options that it borrows.
    struct Owning {
        owner: (Rc<dyn Signs>, Settings),
        #[not_covariant]
        dependent: Borrowing,
    }
}

#[wasm_bindgen]
pub struct Signer(Owning);

impl Signer {
    pub fn start(key: Rc<dyn Signs>, settings: Settings) -> Result<Self> {
        Owning::try_new((key, settings), |(key, settings)| {
            Ok(Some(key.signer(settings.options()?)?))
        })
        .map(Self)
    }
}

#[wasm_bindgen]
impl Signer {
    pub fn update(&mut self, piece: &[u8]) {
        self.0.with_dependent_mut(|_, stream| stream.as_mut().unwrap_throw().update(piece));
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        let finish = |_: &_, stream: &mut Borrowing<'_>| stream.take().unwrap_throw().finish();
        without_residue(|| Ok(self.0.with_dependent_mut(finish)?.to_vec()))
    }
}

#[wasm_bindgen]
pub struct Verifier(Box<dyn BoxedStream<()>>);

impl Verifier {
    pub fn new(stream: impl Stream<()> + 'static) -> Self {
        Self(Box::new(stream))
    }
}

#[wasm_bindgen]
impl Verifier {
    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    pub fn finish(self) -> Result {
        Ok(self.0.finish()?)
    }
}
