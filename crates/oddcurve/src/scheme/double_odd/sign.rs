//! Signing.

use core::fmt;

use zeroize::Zeroizing;

use super::jq255::{self, Framed};
use super::key_pair::{KeyPair, private_key};
use super::message::default_frame;
use super::signature::challenge_of;
use super::{Element, Group, Message, Scalar, Signature, VerifyingKey};
use crate::Error;
use crate::scheme::blake2s::Hasher;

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
        Signer { key: self, hasher: Hasher::default() }
    }

    fn sign_framed(&self, message: Framed<'_>, seed: &[u8]) -> Signature<G> {
        let (secret, public) = (self.0.secret_bytes(), &self.0.public.bytes);
        let seed_length = jq255::length(seed);
        let nonce =
            Zeroizing::new(jq255::nonce(&secret, public, &seed_length, seed, message).hash());
        let k = Zeroizing::new(Scalar::from_bytes_reduced(&nonce));
        let commitment = Element::<G>::mul_base(&k).to_bytes();
        self.respond(&k, &jq255::challenge(&commitment, public, message).hash())
    }

    /// The signature (c, k + c d), from the hash that c is cut from.
    pub(super) fn respond(&self, k: &Scalar<G>, hash: &[u8; 32]) -> Signature<G> {
        let challenge = challenge_of(hash);
        let s = k + Scalar::from(u128::from_le_bytes(challenge)) * self.0.secret;
        Signature { challenge, s }
    }
}

/// Signs a message that comes in pieces. [`SigningKey::signer`] makes one.
#[derive(Clone)]
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'k, G: Group> {
    key: &'k SigningKey<G>,
    hasher: Hasher,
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
        self.key.sign_framed(default_frame(&self.hasher.finish()), seed)
    }
}

impl<G: Group> fmt::Debug for Signer<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Signer(<redacted>)")
    }
}
