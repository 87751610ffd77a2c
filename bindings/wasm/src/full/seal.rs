//! Sealed messages. JavaScript supplies the random bytes, and the allocator wipes every buffer.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use oddcurve_facade::batch::{Items, unanswered};
use oddcurve_facade::seal::{self, LONGEST_EXPORT, OVERHEAD, Options, Seal, TAG_SIZE};
use oddcurve_facade::{self as facade, Code, without_residue};
use wasm_bindgen::prelude::*;

use super::batch::Batch;
use super::filled;
use crate::Result;
use crate::exchange::ExchangeKey;
use crate::schemes::find;

type Opened = facade::Result<Vec<u8>>;

/// The calls of [`Seal`], as a trait object.
pub trait Sealing {
    fn seal(&self, start: Start<'_>, plaintext: &[u8], aad: &[u8]) -> Result<Vec<u8>>;
    fn sealer(&self, start: Start<'_>) -> Result<Sealer>;
    fn opener(
        &self,
        key: &ExchangeKey,
        enc: &[u8],
        info: &[u8],
        sender: Option<&[u8]>,
    ) -> Result<Opener>;
    fn open(&self, key: &ExchangeKey, sealed: &[u8], options: Options<'_>) -> Result<Vec<u8>>;
    /// Takes sealed messages, their `aad`, and their senders if they are `authenticated`.
    fn open_each(
        &self,
        key: &ExchangeKey,
        items: Items<'_, 3>,
        info: &[u8],
        authenticated: bool,
        plaintexts: &mut [Opened],
    ) -> facade::Result;
}

/// What a message or a run of frames starts from.
pub struct Start<'a> {
    random: &'a [u8],
    recipient: &'a [u8],
    info: &'a [u8],
    sender: Option<&'a ExchangeKey>,
}

fn typed<K: 'static>(key: &ExchangeKey) -> facade::Result<&K> {
    facade::same_scheme(&*key.0)
}

impl<K: Seal + 'static> Sealing for PhantomData<K> {
    fn seal(&self, start: Start<'_>, plaintext: &[u8], aad: &[u8]) -> Result<Vec<u8>> {
        let options =
            Options { info: start.info, aad, sender: start.sender.map(typed).transpose()? };
        filled(plaintext.len() + OVERHEAD, &mut |sealed| {
            K::seal(Some(start.random), start.recipient, plaintext, options, sealed)
        })
    }

    fn sealer(&self, start: Start<'_>) -> Result<Sealer> {
        let Start { random, recipient, info, sender } = start;
        Ok(Sealer(Box::new(K::sealer(
            Some(random),
            recipient,
            info,
            sender.map(typed).transpose()?,
        )?)))
    }

    fn opener(
        &self,
        key: &ExchangeKey,
        enc: &[u8],
        info: &[u8],
        sender: Option<&[u8]>,
    ) -> Result<Opener> {
        Ok(Opener(Box::new(K::opener(typed(key)?, enc, info, sender)?)))
    }

    fn open(&self, key: &ExchangeKey, sealed: &[u8], options: Options<'_>) -> Result<Vec<u8>> {
        filled(sealed.len().saturating_sub(OVERHEAD), &mut |plaintext| {
            K::open(typed(key)?, sealed, options, plaintext)
        })
    }

    fn open_each(
        &self,
        key: &ExchangeKey,
        items: Items<'_, 3>,
        info: &[u8],
        authenticated: bool,
        plaintexts: &mut [Opened],
    ) -> facade::Result {
        let room = |[sealed, ..]: &[&[u8]; 3]| vec![0; sealed.len().saturating_sub(OVERHEAD)];
        let mut buffers: Vec<_> = items.iter().map(room).collect();
        let mut lengths = vec![unanswered(); items.len()];
        let items = items.iter().zip(&mut buffers).map(|(&[sealed, aad, sender], buffer)| {
            let sender = authenticated.then_some(sender);
            (sealed, Options { info, aad, sender }, buffer.as_mut_slice())
        });
        K::open_each(typed(key)?, items, &mut lengths);
        for ((plaintext, length), buffer) in plaintexts.iter_mut().zip(lengths).zip(buffers) {
            *plaintext = length.map(|_| buffer);
        }
        Ok(())
    }
}

/// The sealed messages of one scheme. A method that ends in `_as` has a sender.
#[wasm_bindgen]
pub struct Suite(&'static dyn Sealing);

#[wasm_bindgen]
impl Suite {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: &str) -> Self {
        Self(find(scheme, |scheme| scheme.sealing))
    }

    pub fn seal(
        &self,
        random: &[u8],
        recipient: &[u8],
        info: &[u8],
        plaintext: &[u8],
        aad: &[u8],
    ) -> Result<Vec<u8>> {
        self.0.seal(Start { random, recipient, info, sender: None }, plaintext, aad)
    }

    pub fn seal_as(
        &self,
        sender: &ExchangeKey,
        random: &[u8],
        recipient: &[u8],
        info: &[u8],
        plaintext: &[u8],
        aad: &[u8],
    ) -> Result<Vec<u8>> {
        self.0.seal(Start { random, recipient, info, sender: Some(sender) }, plaintext, aad)
    }

    pub fn sealer(&self, random: &[u8], recipient: &[u8], info: &[u8]) -> Result<Sealer> {
        without_residue(|| self.0.sealer(Start { random, recipient, info, sender: None }))
    }

    pub fn sealer_as(
        &self,
        sender: &ExchangeKey,
        random: &[u8],
        recipient: &[u8],
        info: &[u8],
    ) -> Result<Sealer> {
        without_residue(|| self.0.sealer(Start { random, recipient, info, sender: Some(sender) }))
    }

    pub fn open(
        &self,
        key: &ExchangeKey,
        sealed: &[u8],
        info: &[u8],
        aad: &[u8],
        sender: Option<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        self.0.open(key, sealed, Options { info, aad, sender: sender.as_deref() })
    }

    pub fn opener(
        &self,
        key: &ExchangeKey,
        enc: &[u8],
        info: &[u8],
        sender: Option<Vec<u8>>,
    ) -> Result<Opener> {
        without_residue(|| self.0.opener(key, enc, info, sender.as_deref()))
    }

    pub fn open_each(
        &self,
        key: &ExchangeKey,
        batch: &Batch,
        info: &[u8],
        authenticated: bool,
    ) -> Result {
        batch.run(&mut |items, plaintexts| {
            self.0.open_each(key, items, info, authenticated, plaintexts)
        })
    }
}

/// Boxed, so that moving it leaves no copy of its keys.
#[wasm_bindgen]
pub struct Sealer(Box<seal::Sealer>);

#[wasm_bindgen]
impl Sealer {
    pub fn enc(&self) -> Vec<u8> {
        self.0.enc().into()
    }

    pub fn seal(&mut self, plaintext: &[u8], aad: &[u8]) -> Result<Vec<u8>> {
        filled(plaintext.len() + TAG_SIZE, &mut |frame| {
            Ok(self.0.seal(plaintext, aad, frame)?.len())
        })
    }
}

/// Boxed for the same reason.
#[wasm_bindgen]
pub struct Opener(Box<seal::Opener>);

#[wasm_bindgen]
impl Opener {
    /// Opens the frame of this number, or else the next.
    pub fn open(&mut self, frame: &[u8], aad: &[u8], number: Option<u64>) -> Result<Vec<u8>> {
        filled(frame.len().saturating_sub(TAG_SIZE), &mut |buffer| {
            let plaintext = match number {
                Some(number) => self.0.open_numbered(number, frame, aad, buffer),
                None => self.0.open(frame, aad, buffer),
            };
            Ok(plaintext?.len())
        })
    }
}

macro_rules! contexts {
    ($($context:ident),*) => {$(
        #[wasm_bindgen]
        impl $context {
            pub fn next_number(&self) -> u64 {
                self.0.next_number()
            }

            pub fn export(&self, context: &[u8], length: f64) -> Result<Vec<u8>> {
                // The cast saturates, where the glue would wrap.
                let length = length as usize;
                if length > LONGEST_EXPORT {
                    return Err(Code::TooLong.into());
                }
                filled(length, &mut |secret| {
                    self.0.export(context, secret)?;
                    Ok(length)
                })
            }
        }
    )*};
}

contexts!(Sealer, Opener);
