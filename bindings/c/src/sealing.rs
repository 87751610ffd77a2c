//! The calls behind the symbols for sealing and opening. They are apart from those for key exchange,
//! and from each other, so that a program holds only the code that it names.

use oddcurve_facade::seal::{ENC_SIZE, Opener, Options, Seal, Sealer};
use oddcurve_facade::{Code, Result};

use crate::api::types::{oddcurve_exchange_key, oddcurve_opener, oddcurve_sealer};
use crate::boundary::require;
use crate::opaque::{get_as, put};

/// A sealer, and the address of its object. A copy would use the same numbers again.
pub struct Anchored {
    sealer: Sealer,
    home: usize,
}

impl Anchored {
    /// Fails unless `object` is the one in which the sealer was started.
    pub fn check(&self, object: *const oddcurve_sealer) -> Result<&Sealer> {
        require(self.home == object.addr(), Code::Uninitialized).map(|()| &self.sealer)
    }

    /// [`check`](Self::check), to seal.
    pub fn check_mut(&mut self, object: *const oddcurve_sealer) -> Result<&mut Sealer> {
        self.check(object)?;
        Ok(&mut self.sealer)
    }
}

fn of_scheme<K: Seal + 'static>(key: &oddcurve_exchange_key) -> Result<&K> {
    // SAFETY: it is a reference to a whole object.
    unsafe { get_as(key) }
}

/// What a sender brings to an exchange.
pub struct Sending<'a> {
    pub random: Option<&'a [u8]>,
    pub recipient: &'a [u8],
    pub options: Options<'a, oddcurve_exchange_key>,
}

impl<'a> Sending<'a> {
    fn options<K: Seal + 'static>(&self) -> Result<Options<'a, K>> {
        let Options { info, aad, sender } = self.options;
        Ok(Options { info, aad, sender: sender.map(of_scheme).transpose()? })
    }
}

pub struct oddcurve_sealing_calls {
    pub seal: fn(&Sending<'_>, &[u8], &mut [u8]) -> Result<usize>,
    pub start: fn(&mut oddcurve_sealer, &Sending<'_>) -> Result<[u8; ENC_SIZE]>,
}

impl oddcurve_sealing_calls {
    pub const fn of<K: Seal + 'static>() -> Self {
        Self {
            seal: |sending, plaintext, sealed| {
                K::seal(sending.random, sending.recipient, plaintext, sending.options()?, sealed)
            },
            start: |object, sending| {
                let Options { info, sender, .. } = sending.options()?;
                let sealer = K::sealer(sending.random, sending.recipient, info, sender)?;
                let (enc, home) = (sealer.enc(), core::ptr::from_mut(object).addr());
                put(object, Anchored { sealer, home }).map(|()| enc)
            },
        }
    }
}

/// A sealed message, its options and the room for its plaintext.
#[cfg(not(target_os = "none"))]
type Items<'i, 'a> = &'i mut dyn Iterator<Item = (&'a [u8], Options<'a>, &'a mut [u8])>;

type Open = fn(&oddcurve_exchange_key, &[u8], Options<'_>, &mut [u8]) -> Result<usize>;

pub struct oddcurve_opening_calls {
    pub open: Open,
    pub start: fn(&mut oddcurve_opener, &oddcurve_exchange_key, &[u8], Options<'_>) -> Result,
    #[cfg(not(target_os = "none"))]
    pub batch: fn(&oddcurve_exchange_key, Items<'_, '_>, &mut [Result<usize>]) -> Result,
}

impl oddcurve_opening_calls {
    pub const fn of<K: Seal + 'static>() -> Self {
        Self {
            open: |key, sealed, options, room| of_scheme::<K>(key)?.open(sealed, options, room),
            start: |object, key, enc, Options { info, sender, .. }| {
                put::<_, Opener>(object, of_scheme::<K>(key)?.opener(enc, info, sender)?)
            },
            #[cfg(not(target_os = "none"))]
            batch: |key, items, lengths| {
                of_scheme::<K>(key)?.open_each(items, lengths);
                Ok(())
            },
        }
    }
}
