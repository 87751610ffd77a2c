//! Signing a message that could change while it is read, such as a mapped file.
//!
//! A signature hashes its message twice: for the nonce, and for the challenge. If the two saw
//! different bytes, one nonce could answer two challenges, which gives away the key. So a short
//! message is signed from a private copy. A long one takes [`two_passes`], whose second pass gives
//! each block to both hashes and must arrive at the same nonce again.

use core::mem::MaybeUninit;

use super::hash::Hasher;
use crate::Error;
use crate::backend::{Modulus, Room, calling_out, guarded};
use crate::curve::Chunk;
use crate::error::refuse_unless;
use crate::field::Residue;
use crate::profile::{PROFILE, depth};

const ROOM: usize = PROFILE.copied;
const ROOM_IN_BATCHES: usize = PROFILE.copied_in_batches;

/// What takes the pieces of a message in turn.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);
/// What gives all of a message to a sink, each time that it is called.
pub type Reader<'a> = &'a mut dyn FnMut(Sink<'_>) -> Result<(), Error>;

/// Pieces of a message that nobody can change: copies, if they fit.
///
/// Bare metal has no mapped files and little stack, so there the pieces are trusted as they are.
#[inline(always)]
fn fixed<'a, const N: usize>(
    room: &mut Room<'a>,
    mut pieces: [&'a [u8]; N],
) -> Option<[&'a [u8]; N]> {
    if !cfg!(bare_metal) {
        for piece in &mut pieces {
            *piece = room.copy(piece)?;
        }
    }
    Some(pieces)
}

/// Signs all that goes into both hashes, `pieces`, from copies or else by `long`.
#[inline(always)]
pub fn sign<S, const N: usize>(
    pieces: [&[u8]; N],
    short: impl FnOnce([&[u8]; N]) -> S,
    long: impl FnOnce() -> Result<S, Error>,
) -> Result<S, Error> {
    let mut space = [MaybeUninit::uninit(); if cfg!(bare_metal) { 0 } else { ROOM }];
    match fixed(&mut Room::new(&mut space), pieces) {
        Some(copies) => Ok(short(copies)),
        None => long(),
    }
}

/// [`sign`] for a chunk of messages, with a `shared` piece that goes into all their hashes. `short`
/// gets as many messages at a time as can be copied, and `finish` gives each result its form.
pub fn sign_each<S: Copy, R, const N: usize>(
    shared: &[u8],
    messages: &[[&[u8]; N]],
    short: impl Fn(&[u8], &[[&[u8]; N]]) -> Chunk<S>,
    long: impl Fn([&[u8]; N]) -> Result<S, Error>,
    finish: impl Fn(Result<S, Error>) -> R,
) -> Chunk<R> {
    let mut space = [MaybeUninit::uninit(); if cfg!(bare_metal) { 0 } else { ROOM_IN_BATCHES }];
    let (mut signatures, mut rest) = (Chunk::new(), messages);
    while let [first, others @ ..] = rest {
        let room = &mut Room::new(&mut space);
        let copied = fixed(room, [shared]).map(|[shared]| {
            (shared, rest.iter().map_while(|&pieces| fixed(room, pieces)).collect::<Chunk<_>>())
        });
        match copied {
            Some((shared, copies)) if !copies.is_empty() => {
                signatures
                    .extend(short(shared, &copies).iter().map(|signature| finish(Ok(*signature))));
                rest = rest.get(copies.len()..).unwrap_or_default();
            }
            _ => {
                signatures.push(finish(long(*first)));
                rest = others;
            }
        }
    }
    signatures
}

/// The hashes of one pass. The first pass has no use for its challenge.
pub struct Pass<H> {
    pub nonce: H,
    pub challenge: H,
    is_second: bool,
}

impl<H: Hasher> Pass<H> {
    /// Takes bytes that go into both hashes. The second pass reads each of them once.
    pub fn share(&mut self, piece: &[u8]) {
        // The caller's reader may call from deeper in the stack than the outer guard clears.
        guarded(depth::SHARED_PIECE, || self.update(piece));
    }

    fn update(&mut self, piece: &[u8]) {
        if !self.is_second {
            return self.nonce.update(piece);
        }
        let mut space = [MaybeUninit::uninit(); ROOM];
        for block in piece.chunks(ROOM) {
            // A block always fits. If one did not, the nonces would differ.
            let copy = Room::new(&mut space).copy(block).unwrap_or_default();
            self.nonce.update(copy);
            self.challenge.update(copy);
        }
    }
}

/// What a response is made from. Both hashes have seen the same message.
pub struct Committed<O: Modulus, H> {
    pub nonce: Residue<O>,
    /// The encoding of the nonce times the generator.
    pub commitment: [u8; 32],
    pub challenge: H,
}

/// Runs `feed` twice. It gets the commitment, or zeros at first, and fills the pass's hashes.
pub fn two_passes<O: Modulus, H: Hasher>(
    mut feed: impl FnMut(&mut Pass<H>, &[u8; 32]) -> Result<(), Error>,
    to_nonce: impl Fn(H) -> Residue<O>,
    commit: impl FnOnce(&Residue<O>) -> [u8; 32],
) -> Result<Committed<O, H>, Error> {
    let mut run = |is_second, commitment: &[u8; 32]| {
        let mut pass = Pass { nonce: H::default(), challenge: H::default(), is_second };
        feed(&mut pass, commitment)?;
        Ok::<_, Error>((to_nonce(pass.nonce), pass.challenge))
    };
    let (nonce, _) = run(false, &[0; 32])?;
    let commitment = commit(&nonce);
    let (again, challenge) = run(true, &commitment)?;
    refuse_unless(nonce.sub(&again).is_zero(), Error::MessageChanged)?;
    Ok(Committed { nonce, commitment, challenge })
}

/// A reader, for the calls that sign in two passes, of pieces in memory.
pub fn reader<const N: usize>(pieces: [&[u8]; N]) -> impl FnMut(Sink<'_>) -> Result<(), Error> {
    move |sink| {
        pieces.into_iter().for_each(sink);
        Ok(())
    }
}

/// Gives `sign` a reader that only stops it, and returns the error that `read` had.
#[inline(always)]
pub fn with_callers_errors<S, E: From<Error>>(
    mut read: impl FnMut(Sink<'_>) -> Result<(), E>,
    sign: impl FnOnce(Reader<'_>) -> Result<S, Error>,
) -> Result<S, E> {
    let mut failure = None;
    let signed = sign(&mut |sink| {
        calling_out(|| read(sink)).map_err(|error| {
            failure = Some(error);
            Error::MessageChanged
        })
    });
    signed.map_err(|error| failure.unwrap_or_else(|| error.into()))
}
