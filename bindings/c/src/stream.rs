//! The facade's signers and verifiers, as they lie in C's objects.

use core::mem::{self, MaybeUninit};

use oddcurve_facade::{Bytes, Code, Result, Stream};

use crate::api::types::oddcurve_signing_key;
use crate::opaque::Loan;

/// A [`Stream`] that is used in place, and can fail.
pub trait Pieces<T> {
    fn update(&mut self, piece: &[u8]) -> Result;
    fn finish(&mut self) -> Result<T>;
}

/// SHA-512's state wants 16-byte alignment, which C's objects do not promise. So the stream is
/// moved out to be used.
#[repr(C, packed(4))]
pub struct Packed<S>(Option<S>);

impl<S> Packed<S> {
    pub fn new(stream: S) -> Self {
        Self(Some(stream))
    }

    fn take(&mut self) -> Result<S> {
        mem::replace(self, Self(None)).0.ok_or(Code::Uninitialized.into())
    }
}

impl<T, S: Stream<T>> Pieces<T> for Packed<S> {
    fn update(&mut self, piece: &[u8]) -> Result {
        let mut stream = self.take()?;
        stream.update(piece);
        *self = Self::new(stream);
        Ok(())
    }

    fn finish(&mut self) -> Result<T> {
        self.take()?.finish()
    }
}

/// A signer, which borrows its key. C may wipe that key between two calls, and no reference to it
/// may exist then. So the signer rests as plain bytes, and is a value again only during a call that
/// has found the key intact.
pub struct Lent<S> {
    signer: MaybeUninit<Packed<S>>,
    key: Loan<oddcurve_signing_key>,
}

impl<S> Lent<S> {
    /// `key` is the object that the signer borrows from.
    pub fn new(signer: S, key: Loan<oddcurve_signing_key>) -> Self {
        Self { signer: MaybeUninit::new(Packed::new(signer)), key }
    }

    fn signer(&mut self) -> Result<&mut Packed<S>> {
        self.key.check()?;
        // SAFETY: `new` wrote the signer, and a key of the type that it refers to is still there.
        Ok(unsafe { self.signer.assume_init_mut() })
    }
}

impl<S: Stream<Bytes>> Pieces<Bytes> for Lent<S> {
    fn update(&mut self, piece: &[u8]) -> Result {
        self.signer()?.update(piece)
    }

    fn finish(&mut self) -> Result<Bytes> {
        self.signer()?.finish()
    }
}
