//! Signing and verifying data that comes in pieces.

use core::mem;

use super::*;

pub trait Stream<R> {
    fn update(&mut self, piece: &[u8]);
    fn finish(&mut self) -> Result<R>;
}

pub trait SignStream: Stream<Bytes> {}
impl<S: Stream<Bytes>> SignStream for S {}

pub trait VerifyStream: Stream<()> {}
impl<S: Stream<()>> VerifyStream for S {}

/// SHA-512's state wants 16-byte alignment, which C's objects do not promise. So the state is moved
/// out to be used.
#[repr(C, packed(4))]
struct Packed<T>(Option<T>);

/// One of the library's signers or verifiers, and its two methods.
pub struct Pieces<T, R> {
    state: Packed<T>,
    update: fn(&mut T, &[u8]),
    finish: fn(T) -> Result<R>,
}

impl<T, R> Pieces<T, R> {
    pub fn new(state: T, update: fn(&mut T, &[u8]), finish: fn(T) -> Result<R>) -> Self {
        Self { state: Packed(Some(state)), update, finish }
    }

    fn take(&mut self) -> Option<T> {
        mem::replace(&mut self.state, Packed(None)).0
    }
}

impl<T, R> Stream<R> for Pieces<T, R> {
    fn update(&mut self, piece: &[u8]) {
        if let Some(mut state) = self.take() {
            (self.update)(&mut state, piece);
            self.state = Packed(Some(state));
        }
    }

    fn finish(&mut self) -> Result<R> {
        (self.finish)(self.take().ok_or(Failure(ODDCURVE_ERROR_UNINITIALIZED))?)
    }
}
