//! Signing.

use zeroize::Zeroizing;

use super::encoding::Normal;
use super::key_pair::{KeyPair, private_key};
use super::message::default_frame;
use super::signature::challenge_of;
use super::suite::{Framed, Protocol, length};
use super::{Group, Message, Scalar, Signature, VerifyingKey};
use crate::Error;
use crate::curve::engine::Challenges;
use crate::scheme::hash::{Hashed, Hasher};
use crate::scheme::standard::redacted;

/// A private key for signing, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct SigningKey<G: Group>(pub(super) KeyPair<G>);

private_key!(SigningKey);

impl<G: Group> SigningKey<G> {
    /// The public key.
    pub fn verifying_key(&self) -> VerifyingKey<G> {
        self.0.public
    }

    /// Signs `data` in the default mode. The same data always gives the same signature.
    pub fn sign(&self, data: &[u8]) -> Signature<G> {
        self.sign_message(Message::new(data), &[])
    }

    /// Signs a message in any mode.
    ///
    /// The `seed` may be empty, and need be neither secret nor random. Fresh random bytes make
    /// each signature different, which hinders fault attacks. Verifiers never see it.
    pub fn sign_message(&self, message: Message<'_, G::Suite>, seed: &[u8]) -> Signature<G> {
        self.sign_framed(message.frame(&message.digest()), seed)
    }

    /// Starts signing, in the default mode, a message that comes in pieces.
    ///
    /// To stream through another hash function, sign its digest as [`Message::prehashed`].
    pub fn signer(&self) -> Signer<'_, G> {
        Signer { key: self, hasher: Default::default() }
    }

    fn sign_framed(&self, message: Framed<'_>, seed: &[u8]) -> Signature<G> {
        let public = &self.0.public.bytes;
        let k = Zeroizing::new(self.nonce(message, seed));
        let commitment = Normal::of_generator_times(&k).to_bytes();
        let hash = G::Suite::challenge(G::NAME, &commitment, public, message).hash();
        self.respond(&k, &commitment, &hash)
    }

    fn nonce(&self, message: Framed<'_>, seed: &[u8]) -> Scalar<G> {
        let (secret, seed_length) = (self.0.secret_bytes(), length(seed));
        let input =
            G::Suite::nonce(G::NAME, [&secret, &self.0.public.bytes], &seed_length, seed, message);
        Scalar::from_bytes_reduced(&Zeroizing::new(input.hash()))
    }

    /// The signature with s = k + c d, from the encoding of k G and the challenge's hash.
    pub(super) fn respond(
        &self,
        k: &Scalar<G>,
        commitment: &[u8; 32],
        hash: &[u8; 32],
    ) -> Signature<G> {
        let head = match G::Suite::CHALLENGES {
            Challenges::Half => hash,
            Challenges::Full => commitment,
        };
        Signature { head: G::Suite::head(head), s: k + challenge_of::<G>(hash) * self.0.secret }
    }
}

/// Signs a message that comes in pieces. [`SigningKey::signer`] makes one.
#[derive(Clone)]
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'k, G: Group> {
    key: &'k SigningKey<G>,
    hasher: <G::Suite as Protocol>::Prehasher,
}

impl<G: Group> Signer<'_, G> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    /// The signature that [`SigningKey::sign`] gives for all the pieces in a row.
    pub fn finish(self) -> Signature<G> {
        self.finish_with_seed(&[])
    }

    /// The signature with a seed, as in [`SigningKey::sign_message`].
    pub fn finish_with_seed(self, seed: &[u8]) -> Signature<G> {
        self.key.sign_framed(default_frame::<G::Suite>(&self.hasher.finish()), seed)
    }
}

redacted!([G: Group] Signer<'_, G>);
