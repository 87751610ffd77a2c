//! Signing. docs/architecture.md maps each line of the specification to its place here.

use super::key_pair::{KeyPair, private_key};
use super::message::default_frame;
use super::signature::challenge_of;
use super::suite::{Framed, Framing, HasherOf, Schnorr, length};
use super::{Group, Message, Signature, VerifyingKey};
use crate::Error;
use crate::curve::engine::Challenges;
use crate::group::canonical::Canonical;
use crate::group::{Integer, Scalar};
use crate::protocol::hash::{Hasher, Hasher256, Input};
use crate::protocol::steady::{self, Committed, Reader};
use crate::standard::redacted;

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
    #[inline(always)]
    pub fn sign(&self, data: &[u8]) -> Signature<G> {
        self.sign_message(Message::new(data), &[])
    }

    /// Signs a message in any mode.
    ///
    /// The `seed` may be empty, and need be neither secret nor random. Fresh random bytes make
    /// each signature different, which hinders fault attacks. Verifiers never see it.
    ///
    /// Where [`try_sign_message`](Self::try_sign_message) would fail, the result verifies for
    /// nothing.
    #[inline(always)]
    pub fn sign_message(&self, message: Message<'_, G::Suite>, seed: &[u8]) -> Signature<G> {
        #[cfg(tiny)]
        return G::sign_or_void(self, &message, seed);
        #[cfg(not(tiny))]
        Signature::or_void(self.try_sign_message(message, seed))
    }

    /// [`sign_message`](Self::sign_message), for a message that something else might write to.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    #[inline(always)]
    pub fn try_sign_message(
        &self,
        message: Message<'_, G::Suite>,
        seed: &[u8],
    ) -> Result<Signature<G>, Error> {
        G::sign_message(self, &message, seed)
    }

    /// Signs a [raw](Message::raw) message that need not fit in memory. `read` is called twice, and
    /// each time gives all of the message to its argument, in pieces.
    ///
    /// # Errors
    ///
    /// Those of `read`, or [`Error::MessageChanged`] if it gave two different messages.
    #[inline(always)]
    pub fn sign_raw_in_two_passes<E: From<Error>>(
        &self,
        seed: &[u8],
        mut read: impl FnMut(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        steady::with_callers_errors(
            |sink| {
                G::Suite::raw(&[]).0.into_iter().for_each(&mut *sink);
                read(sink)
            },
            |read| G::sign_in_two_passes(self, seed, read),
        )
    }

    /// Starts signing, in the default mode, a message that comes in pieces.
    ///
    /// To stream through another hash function, sign its digest by [`Message::from_digest`].
    pub fn signer(&self) -> Signer<'_, G> {
        Signer { key: self, hasher: Default::default() }
    }
}

/// The steps behind the entry points.
impl<G: Group> SigningKey<G> {
    #[inline(always)]
    pub(super) fn sign_any(
        &self,
        message: &Message<'_, G::Suite>,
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

    /// Signs a message that cannot change.
    fn sign_fixed(&self, message: Framed<'_>, seed: &[u8]) -> Signature<G> {
        let k = &self.nonce(message, seed);
        let commitment = &Canonical::<G>::of_generator_times(k).to_bytes();
        let input = G::Suite::challenge(G::NAME, commitment, &self.0.public.bytes, message);
        self.respond(k, commitment, &input.hash::<HasherOf<G>>())
    }

    fn nonce(&self, message: Framed<'_>, seed: &[u8]) -> Integer<G> {
        let (secret, seed_length) = (&self.0.secret.to_bytes(), &length(seed));
        let input =
            G::Suite::nonce(G::NAME, [secret, &self.0.public.bytes], seed_length, seed, message);
        Integer::<G>::from_bytes(&input.hash::<HasherOf<G>>()).0
    }

    /// The signature with s = k + c d, from the encoding of k G and the challenge's hash.
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn respond(
        &self,
        k: &Integer<G>,
        commitment: &[u8; 32],
        hash: &[u8; 32],
    ) -> Signature<G> {
        let head = match G::Suite::CHALLENGES {
            Challenges::Half => hash,
            Challenges::Full => commitment,
        };
        let s = challenge_of::<G>(hash).mul(&self.0.secret).add(k);
        Signature { head: G::Suite::head(head), s }
    }

    /// The steps of [`Self::sign_fixed`], for the framed message that `read` gives.
    pub(super) fn sign_long(&self, seed: &[u8], read: Reader<'_>) -> Result<Signature<G>, Error> {
        let (secret, public) = (&self.0.secret.to_bytes(), &self.0.public.bytes);
        let (seed_length, nothing) = (&length(seed), Framed::NOTHING);
        let Committed { nonce, commitment, challenge } = steady::two_passes(
            |pass, commitment| {
                pass.nonce =
                    G::Suite::nonce(G::NAME, [secret, public], seed_length, seed, nothing).start();
                pass.challenge = G::Suite::challenge(G::NAME, commitment, public, nothing).start();
                read(&mut |piece| pass.share(piece))
            },
            |hasher: HasherOf<G>| Integer::<G>::from_bytes(&hasher.finish()).0,
            |k| Canonical::<G>::of_generator_times(k).to_bytes(),
        )?;
        Ok(self.respond(&nonce, &commitment, &challenge.finish()))
    }
}

/// Signs a message that comes in pieces. [`SigningKey::signer`] makes one.
#[derive(Clone)]
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'k, G: Group> {
    key: &'k SigningKey<G>,
    hasher: <G::Suite as Framing>::Prehasher,
}

impl<G: Group> Signer<'_, G> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    /// The signature that [`SigningKey::sign`] gives for all the pieces in a row.
    #[inline(always)]
    pub fn finish(self) -> Signature<G> {
        self.finish_with_seed(&[])
    }

    /// The signature with a seed, as in [`SigningKey::sign_message`].
    #[inline(always)]
    pub fn finish_with_seed(self, seed: &[u8]) -> Signature<G> {
        G::sign_streamed(&self, seed)
    }
}

impl<G: Group> Signer<'_, G> {
    #[inline(always)]
    pub(super) fn conclude(&self, seed: &[u8]) -> Signature<G> {
        self.key.sign_fixed(default_frame::<G::Suite>(&self.hasher.clone().finish()), seed)
    }
}

redacted!([G: Group] Signer<'_, G>);
