//! The scheme's five hashes to a scalar.

use core::iter::zip;
use core::marker::PhantomData;

use super::Group;
use crate::backend::{Blake2s, halt};
use crate::curve::Chunk;
use crate::field::Residue;
use crate::group::Integer;
use crate::protocol::hash::{Hasher, Input};
use crate::protocol::steady::Pass;

const PROTOCOL: &str = "oddcurve/vbnn-ibs/v1";

/// The most fields before the last: the protocol, the group, the purpose and five more.
const PREFIXED: usize = 8;

type Bytes = [u8; 32];
type Pieces<'a> = &'a [&'a [u8]];

/// The input of one hash. Every field but the last comes after its length.
pub struct Transcript<'a, G> {
    fields: [&'a [u8]; PREFIXED],
    lengths: [[u8; 8]; PREFIXED],
    count: u8,
    /// Which field is the identity. `PREFIXED` stands for the last.
    identity: u8,
    last: &'a [u8],
    group: PhantomData<G>,
}

impl<'a, G: Group> Transcript<'a, G> {
    /// x.
    pub fn master(seed: &'a Bytes) -> Self {
        Self::new("master", &[], seed)
    }

    /// r.
    pub fn extract_nonce(x: &'a Bytes, seed: &'a [u8], p0: &'a Bytes, identity: &'a [u8]) -> Self {
        Self::new("extract-nonce", &[x, seed, p0], identity)
    }

    /// c.
    pub fn identity(holder: Holder<'a>) -> Self {
        Self::new("identity", &[holder.p0, holder.identity], holder.r).with_identity_at(1)
    }

    /// y.
    pub fn sign_nonce(s: &'a Bytes, seed: &'a [u8], holder: Holder<'a>, data: &'a [u8]) -> Self {
        Self::new("sign-nonce", &[s, seed, holder.p0, holder.identity, holder.r], data)
            .with_identity_at(3)
    }

    /// h.
    pub fn challenge(holder: Holder<'a>, y: &'a Bytes, data: &'a [u8]) -> Self {
        Self::new("challenge", &[holder.p0, holder.identity, holder.r, y], data).with_identity_at(1)
    }

    fn new(purpose: &'static str, prefixed: &[&'a [u8]], last: &'a [u8]) -> Self {
        let names = [PROTOCOL, G::LABEL, purpose].map(str::as_bytes);
        let mut fields: [&[u8]; PREFIXED] = [&[]; PREFIXED];
        for (place, field) in zip(&mut fields, names.iter().chain(prefixed)) {
            *place = field;
        }
        let lengths = fields.map(|field| (field.len() as u64).to_le_bytes());
        let count = (names.len() + prefixed.len()) as u8;
        Self { fields, lengths, count, identity: PREFIXED as u8, last, group: PhantomData }
    }

    /// Marks one of the prefixed arguments, which follow three names, as the identity.
    #[inline(always)]
    fn with_identity_at(mut self, argument: u8) -> Self {
        self.identity = 3 + argument;
        self
    }

    /// Gives this transcript to a pass's nonce and `challenge` to its challenge. They share the
    /// identity, which could change like a message.
    pub fn feed_beside(&self, challenge: &Self, pass: &mut Pass<Blake2s>) {
        let (nonce_input, challenge_input) = (self.input(), challenge.input());
        let (nonce_start, identity, nonce_end) = self.around_identity(&nonce_input);
        let (challenge_start, _, challenge_end) = challenge.around_identity(&challenge_input);
        nonce_start.iter().for_each(|piece| pass.nonce.update(piece));
        challenge_start.iter().for_each(|piece| pass.challenge.update(piece));
        pass.share(identity);
        nonce_end.iter().for_each(|piece| pass.nonce.update(piece));
        challenge_end.iter().for_each(|piece| pass.challenge.update(piece));
    }

    /// The pieces of this transcript's input before the identity, the identity, and those after.
    fn around_identity<'p>(&self, pieces: Pieces<'p>) -> (Pieces<'p>, &'p [u8], Pieces<'p>) {
        let position = (2 * usize::from(self.identity) + 1).min(2 * PREFIXED);
        match pieces.split_at_checked(position) {
            Some((before, [identity, after @ ..])) => (before, identity, after),
            _ => halt(),
        }
    }

    fn input(&self) -> [&[u8]; 2 * PREFIXED + 1] {
        let mut pieces = [&[][..]; 2 * PREFIXED + 1];
        let framed = zip(&self.lengths, self.fields).take(self.count.into());
        for (pair, (length, field)) in zip(pieces.as_chunks_mut().0, framed) {
            *pair = [length, field];
        }
        pieces[2 * PREFIXED] = self.last;
        pieces
    }

    /// A hasher that can take more of the last field, and then goes to [`finish`].
    pub fn start(&self) -> Blake2s {
        Blake2s::start(&self.input())
    }

    #[cfg_attr(tiny, inline(never))]
    pub fn scalar(&self) -> Integer<G> {
        widen::<G>(&self.input().hash::<Blake2s>())
    }

    /// [`Self::scalar`] for a chunk.
    pub fn scalars(transcripts: impl Iterator<Item = Self>) -> Chunk<Integer<G>> {
        let transcripts: Chunk<_> = transcripts.collect();
        let digests = Input::hash_each::<Blake2s>(transcripts.iter().map(Self::input));
        let [low, high] = HALVES
            .map(|half| Input::hash_each::<Blake2s>(digests.iter().map(|digest| [digest, half])));
        zip(&low, &high).map(|(low, high)| Residue::from_wide_bytes(low, high)).collect()
    }
}

/// The encodings of P0 and R, and the identity: all that is public of a user's key.
#[derive(Clone, Copy)]
pub struct Holder<'a> {
    pub p0: &'a Bytes,
    pub identity: &'a [u8],
    pub r: &'a Bytes,
}

/// What follows a digest in the two hashes that widen it to 64 bytes.
const HALVES: [&[u8]; 2] = [&[0], &[1]];

pub fn finish<G: Group>(hasher: Blake2s) -> Integer<G> {
    widen::<G>(&hasher.finish())
}

fn widen<G: Group>(digest: &[u8; 32]) -> Integer<G> {
    let [low, high] = &HALVES.map(|half| Blake2s::hash(&[digest, half]));
    Residue::from_wide_bytes(low, high)
}
