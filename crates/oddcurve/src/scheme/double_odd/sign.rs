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
use crate::scheme::hash::{Hashed, Hasher, Hasher256};
use crate::scheme::standard::redacted;
use crate::scheme::steady::{self, Committed, Sink};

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
        let message = Message::<G::Suite>::new(data);
        self.sign_fixed(message.frame(&message.digest()), &[])
    }

    /// Signs a message in any mode.
    ///
    /// The `seed` may be empty, and need be neither secret nor random. Fresh random bytes make
    /// each signature different, which hinders fault attacks. Verifiers never see it.
    ///
    /// Where [`try_sign_message`](Self::try_sign_message) would fail, the result verifies for
    /// nothing.
    pub fn sign_message(&self, message: Message<'_, G::Suite>, seed: &[u8]) -> Signature<G> {
        self.try_sign_message(message, seed).unwrap_or_else(|_| Signature::void())
    }

    /// [`sign_message`](Self::sign_message), for a message that something else might write to.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    #[inline]
    pub fn try_sign_message(
        &self,
        message: Message<'_, G::Suite>,
        seed: &[u8],
    ) -> Result<Signature<G>, Error> {
        let digest = message.digest();
        let Framed(pieces) = message.frame(&digest);
        steady::sign(
            pieces,
            |copies| self.sign_fixed(Framed(copies), seed),
            || self.sign_long(seed, &mut steady::reader(pieces)),
        )
    }

    /// Signs a [raw](Message::raw) message that need not fit in memory. `read` is called twice, and
    /// each time gives all of the message to its argument, in pieces.
    ///
    /// # Errors
    ///
    /// Those of `read`, or [`Error::MessageChanged`] if it gave two different messages.
    pub fn sign_raw_in_two_passes<E: From<Error>>(
        &self,
        seed: &[u8],
        mut read: impl FnMut(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        self.sign_long(seed, &mut |sink| {
            G::Suite::raw(&[]).0.into_iter().for_each(&mut *sink);
            read(sink)
        })
    }

    /// Starts signing, in the default mode, a message that comes in pieces.
    ///
    /// To stream through another hash function, sign its digest by [`Message::from_digest`].
    pub fn signer(&self) -> Signer<'_, G> {
        Signer { key: self, hasher: Default::default() }
    }

    /// Signs a message that cannot change.
    fn sign_fixed(&self, message: Framed<'_>, seed: &[u8]) -> Signature<G> {
        let public = &self.0.public.bytes;
        let k = Zeroizing::new(self.nonce(message, seed));
        let commitment = Normal::of_generator_times(&k).to_bytes();
        let hash = G::Suite::challenge(G::NAME, &commitment, public, message).hash();
        self.respond(&k, &commitment, &hash)
    }

    /// Signs the framed message that `read` gives.
    pub(super) fn sign_long<E: From<Error>>(
        &self,
        seed: &[u8],
        read: &mut dyn FnMut(Sink<'_>) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        let (secret, public) = (self.0.secret_bytes(), &self.0.public.bytes);
        let (seed_length, nothing) = (length(seed), Framed::NOTHING);
        let Committed { nonce, commitment, challenge } = steady::two_passes(
            |pass, commitment| {
                pass.nonce =
                    G::Suite::nonce(G::NAME, [&secret, public], &seed_length, seed, nothing)
                        .start();
                pass.challenge = G::Suite::challenge(G::NAME, commitment, public, nothing).start();
                read(&mut |piece| pass.share(piece))
            },
            |hasher| Scalar::<G>::from_bytes_reduced(&Zeroizing::new(hasher.finish())).0,
            |k| Normal::<G>::of_generator_times(&Scalar(*k)).to_bytes(),
        )?;
        Ok(self.respond(&Scalar(*nonce), &commitment, &challenge.finish()))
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
        self.key.sign_fixed(default_frame::<G::Suite>(&self.hasher.finish()), seed)
    }
}

redacted!([G: Group] Signer<'_, G>);
