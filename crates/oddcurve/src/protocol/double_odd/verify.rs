//! Verification. It handles only public data, and its time depends on the signature.

use core::fmt;
use core::mem::ManuallyDrop;

use super::message::default_frame;
use super::suite::{Framing, HasherOf, Schnorr};
use super::{Group, Message, Signature};
use crate::Error;
use crate::backend::{apart, declassify};
use crate::group::canonical::Canonical;
use crate::group::{Element, Point};
use crate::protocol::hash::{Hasher, Hasher256, Input};
use crate::standard::by_encoding;

/// A public key for verifying signatures: a valid element other than the identity.
///
/// Verification handles only public data, and does not take constant time.
#[derive(Clone, Copy)]
pub struct VerifyingKey<G: Group> {
    pub(super) point: Canonical<G>,
    pub(super) bytes: [u8; 32],
}

impl<G: Group> VerifyingKey<G> {
    pub(super) fn new(point: Canonical<G>) -> Self {
        Self { point, bytes: point.to_bytes() }
    }

    /// Decodes a public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`] or
    /// [`Error::Identity`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        G::decode_public_key(bytes)
    }

    /// The key with this element, which thereby becomes public.
    ///
    /// # Errors
    ///
    /// [`Error::Identity`].
    pub fn from_element(element: &Element<G>) -> Result<Self, Error> {
        G::public_key_of(element)
    }

    pub(super) fn of_point(point: &Point<G>) -> Result<Self, Error> {
        let point = declassify(Canonical::<G>::new(point));
        if point.0.u.is_zero().is_set_vartime() {
            return Err(Error::Identity);
        }
        Ok(Self::new(point))
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    /// [`to_bytes`](Self::to_bytes) without a copy.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// The key's element.
    pub fn to_element(&self) -> Element<G> {
        Element(self.point.extend())
    }

    /// Verifies a signature of `data` in the default mode.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify(&self, data: &[u8], signature: &Signature<G>) -> Result<(), Error> {
        self.verify_message(Message::new(data), signature)
    }

    /// Verifies a signature of a message in any mode.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify_message(
        &self,
        message: Message<'_, G::Suite>,
        signature: &Signature<G>,
    ) -> Result<(), Error> {
        G::verify_framed(self, message.frame(&message.digest()), signature)
    }

    /// Starts verifying, in the default mode, a message that comes in pieces.
    #[cfg_attr(tiny, inline(never))]
    pub fn verifier(&self, signature: &Signature<G>) -> Verifier<G> {
        Verifier { key: *self, signature: *signature, stream: Stream::Digest(Default::default()) }
    }

    /// Starts verifying a [raw](Message::raw) message that comes in pieces.
    pub fn raw_verifier(&self, signature: &Signature<G>) -> Verifier<G> {
        let commitment = G::commitment_in(self, signature);
        let input = G::Suite::challenge(G::NAME, &commitment, &self.bytes, G::Suite::raw(&[]));
        Verifier {
            key: *self,
            signature: *signature,
            stream: Stream::Challenge(ManuallyDrop::new(input.start())),
        }
    }
}

by_encoding!([G: Group] VerifyingKey<G>);

/// Verifies a message that comes in pieces. [`VerifyingKey::verifier`] makes one.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct Verifier<G: Group> {
    key: VerifyingKey<G>,
    signature: Signature<G>,
    stream: Stream<G::Suite>,
}

/// The hash that the message goes into. All that is hashed is public, so it is not wiped. With
/// nothing to drop, [`Verifier::finish`] can read it where it lies, and a small stack holds it once.
#[derive(Clone)]
enum Stream<S: Framing> {
    Digest(ManuallyDrop<S::Prehasher>),
    Challenge(ManuallyDrop<S::Hasher>),
}

impl<G: Group> Verifier<G> {
    /// Takes the next piece of the message. Do not act on it before [`finish`](Self::finish).
    pub fn update(&mut self, piece: &[u8]) {
        match &mut self.stream {
            Stream::Digest(hasher) => hasher.update(piece),
            Stream::Challenge(hasher) => hasher.update(piece),
        }
    }

    /// The verdict on all the pieces in a row.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    #[cfg_attr(tiny, inline(never))]
    pub fn finish(self) -> Result<(), Error> {
        let Self { key, signature, stream } = &self;
        let hash = match stream {
            Stream::Digest(hasher) => {
                let commitment = &G::commitment_in(key, signature);
                apart!({
                    let digest = &apart!((**hasher).clone().finish());
                    let message = default_frame::<G::Suite>(digest);
                    G::Suite::challenge(G::NAME, commitment, &key.bytes, message)
                        .hash::<HasherOf<G>>()
                })
            }
            Stream::Challenge(hasher) => apart!((**hasher).clone().finish()),
        };
        G::conclude(key, &hash, signature)
    }
}

impl<G: Group> fmt::Debug for Verifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("key", &self.key).finish_non_exhaustive()
    }
}
