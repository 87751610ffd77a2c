//! Verification. It handles only public data, and its time depends on the signature.

use core::fmt;
use core::hash::Hash;

use super::encoding::{Decoded, Normal};
use super::jq255::{self, Framed};
use super::message::default_frame;
use super::signature::challenge_of;
use super::{Element, Group, Message, Signature};
use crate::Error;
use crate::backend::declassify;
use crate::curve::engine;
use crate::error::exactly;
use crate::scheme::blake2s::Hasher;
use crate::scheme::debug_bytes;

/// A public key for verifying signatures: a valid element other than the identity.
///
/// Verification handles only public data, and does not take constant time.
#[derive(Clone, Copy)]
pub struct VerifyingKey<G: Group> {
    pub(super) point: Normal<G>,
    pub(super) bytes: [u8; 32],
}

impl<G: Group> VerifyingKey<G> {
    pub(super) fn new(point: Normal<G>) -> Self {
        Self { point, bytes: point.to_bytes() }
    }

    /// Decodes a public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`] or
    /// [`Error::Identity`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::new(exactly(bytes)?).public_key().map(Self::new)
    }

    /// The key with this element, which thereby becomes public.
    ///
    /// # Errors
    ///
    /// [`Error::Identity`].
    pub fn from_element(element: &Element<G>) -> Result<Self, Error> {
        let point = declassify(element.normalize());
        if point.0.u.is_zero().is_set_vartime() {
            return Err(Error::Identity);
        }
        Ok(Self::new(point))
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    /// The key's element.
    pub fn to_element(&self) -> Element<G> {
        self.point.to_element()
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
        self.verify_framed(message.frame(&message.digest()), signature)
    }

    /// Starts verifying, in the default mode, a message that comes in pieces.
    pub fn verifier(&self, signature: &Signature<G>) -> Verifier<G> {
        Verifier { key: *self, signature: *signature, hasher: Hasher::default(), raw: false }
    }

    /// Starts verifying a [raw](Message::raw) message that comes in pieces.
    pub fn raw_verifier(&self, signature: &Signature<G>) -> Verifier<G> {
        let commitment = self.commitment(signature);
        let hasher = jq255::challenge(&commitment, &self.bytes, Framed::raw(&[])).start();
        Verifier { key: *self, signature: *signature, hasher, raw: true }
    }

    fn verify_framed(&self, message: Framed<'_>, signature: &Signature<G>) -> Result<(), Error> {
        self.check_commitment(&self.commitment(signature), message, signature)
    }

    pub(super) fn check_commitment(
        &self,
        commitment: &[u8; 32],
        message: Framed<'_>,
        signature: &Signature<G>,
    ) -> Result<(), Error> {
        check(&jq255::challenge(commitment, &self.bytes, message).hash(), signature)
    }

    /// The encoding of s G - c Q, which in a good signature is that of k G.
    fn commitment(&self, signature: &Signature<G>) -> [u8; 32] {
        let point = engine::commitment_vartime::<G::Curve>(
            engine::Challenges::Half,
            &self.to_element().0,
            &signature.c(),
            &signature.s.0,
        );
        Element::<G>(point).to_bytes()
    }
}

/// Accepts if `hash` begins with the signature's challenge.
pub(super) fn check<G: Group>(hash: &[u8; 32], signature: &Signature<G>) -> Result<(), Error> {
    if challenge_of(hash) != signature.challenge {
        return Err(Error::BadSignature);
    }
    Ok(())
}

impl<G: Group> PartialEq for VerifyingKey<G> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<G: Group> Eq for VerifyingKey<G> {}

impl<G: Group> Hash for VerifyingKey<G> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<G: Group> fmt::Debug for VerifyingKey<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_bytes(f, "VerifyingKey", &self.bytes)
    }
}

/// Verifies a message that comes in pieces. [`VerifyingKey::verifier`] makes one.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct Verifier<G: Group> {
    key: VerifyingKey<G>,
    signature: Signature<G>,
    /// Computes the challenge if `raw` is set, and the message's digest otherwise.
    hasher: Hasher,
    raw: bool,
}

impl<G: Group> Verifier<G> {
    /// Takes the next piece of the message. Do not act on it before [`finish`](Self::finish).
    pub fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    /// The verdict on all the pieces in a row.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn finish(self) -> Result<(), Error> {
        let hash = self.hasher.finish();
        if self.raw {
            return check(&hash, &self.signature);
        }
        self.key.verify_framed(default_frame(&hash), &self.signature)
    }
}

impl<G: Group> fmt::Debug for Verifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("key", &self.key).finish_non_exhaustive()
    }
}
