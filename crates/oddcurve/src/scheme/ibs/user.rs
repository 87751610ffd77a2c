//! Users' keys: the check on import, and signing.

use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::group::{Public, commit};
use super::hashes::{self, Signer, Transcript};
use super::{Group, MasterPublicKey, Signature};
use crate::Error;
use crate::backend::{apart, declassify};
use crate::curve::engine;
use crate::error::exactly;
use crate::scheme::refuse_unless;
use crate::scheme::scalar::Scalar;
use crate::scheme::standard::redacted;
use crate::scheme::steady::{self, Committed, Sink};

/// The private key of one identity, which it holds as an `I`, with the master public key. It prints
/// as redacted and is wiped on drop.
///
/// All its signatures start with the same 32 bytes, so they are linkable.
#[derive(Clone)]
pub struct UserKey<G: Group, I: AsRef<[u8]>> {
    pub(super) master: MasterPublicKey<G>,
    pub(super) identity: I,
    pub(super) r: Public<G>,
    pub(super) s: Zeroizing<Scalar<G>>,
}

impl<G: Group, I: AsRef<[u8]>> UserKey<G, I> {
    /// Decodes a key, and checks that the owner of `master` issued it to `identity`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`], [`Error::Identity`],
    /// [`Error::ScalarOutOfRange`] or [`Error::KeyMismatch`].
    pub fn from_bytes(
        master: &MasterPublicKey<G>,
        identity: I,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let (r, s) = exactly::<64>(bytes)?.split_at(32);
        // R is public: every signature shows it.
        let r = Public::from_bytes(&declassify(*exactly::<32>(r)?))?;
        let s = Zeroizing::new(Scalar::from_bytes(s)?);
        let key = Self { master: *master, identity, r, s };
        key.check()?;
        Ok(key)
    }

    /// Whether s G - c P0 is R.
    fn check(&self) -> Result<(), Error> {
        let c = Transcript::<G>::identity(self.signer()).scalar();
        let minus_c_p0 = engine::mul_vartime::<G::Model>(&self.master.0.point, &(-c).0);
        let sum = engine::add::<G::Model>(&engine::mul_base::<G::Model>(&self.s.0), &minus_c_p0);
        refuse_unless(G::encode(&sum).ct_eq(&self.r.bytes).into(), Error::KeyMismatch)
    }

    /// The key's encoding, without the identity and the master public key. Wiping this copy is up
    /// to the caller.
    pub fn to_bytes(&self) -> [u8; 64] {
        let mut bytes = [0; 64];
        bytes[..32].copy_from_slice(&self.r.bytes);
        bytes[32..].copy_from_slice(&self.s.to_bytes());
        bytes
    }

    /// Whose key this is.
    pub fn identity(&self) -> &I {
        &self.identity
    }

    /// The key that verifies this one's signatures.
    pub fn master_public_key(&self) -> MasterPublicKey<G> {
        self.master
    }

    /// Signs `data`. The same data always gives the same signature.
    ///
    /// Where [`try_sign_with_seed`](Self::try_sign_with_seed) would fail, the result verifies for
    /// nothing.
    pub fn sign(&self, data: &[u8]) -> Signature<G> {
        self.sign_with_seed(data, &[])
    }

    /// [`sign`](Self::sign) with a `seed`, which need be neither secret nor random. Fresh random
    /// bytes make each signature different, which hinders fault attacks. Verifiers never see it.
    pub fn sign_with_seed(&self, data: &[u8], seed: &[u8]) -> Signature<G> {
        self.try_sign_with_seed(data, seed).unwrap_or_else(|_| self.void_signature())
    }

    /// [`sign_with_seed`](Self::sign_with_seed), for data that something else might write to.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    #[inline(always)]
    pub fn try_sign_with_seed(&self, data: &[u8], seed: &[u8]) -> Result<Signature<G>, Error> {
        steady::sign(
            [self.identity.as_ref(), data],
            |[identity, data]| self.sign_fixed(identity, data, seed),
            || self.sign_long(seed, &mut steady::reader([data])),
        )
    }

    /// Signs data that need not fit in memory. `read` is called twice, and each time gives all of
    /// the data to its argument, in pieces.
    ///
    /// # Errors
    ///
    /// Those of `read`, or [`Error::MessageChanged`] if it gave two different messages.
    pub fn sign_in_two_passes<E: From<Error>>(
        &self,
        seed: &[u8],
        mut read: impl FnMut(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        self.sign_long(seed, &mut read)
    }

    /// Signs with an identity and data that cannot change.
    #[inline(always)]
    fn sign_fixed(&self, identity: &[u8], data: &[u8], seed: &[u8]) -> Signature<G> {
        let signer = self.master.signer(identity, &self.r);
        let y = Zeroizing::new(apart!({
            Transcript::sign_nonce(&self.secret_bytes(), seed, signer, data).scalar()
        }));
        let commitment = commit(&y);
        self.respond(&y, apart!(Transcript::challenge(signer, &commitment, data).scalar()))
    }

    pub(super) fn sign_long<E: From<Error>>(
        &self,
        seed: &[u8],
        read: &mut dyn FnMut(Sink<'_>) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        let (signer, s) = (self.signer(), self.secret_bytes());
        let Committed { nonce, challenge, .. } = steady::two_passes(
            |pass, y| {
                let nonce = Transcript::<G>::sign_nonce(&s, seed, signer, &[]);
                nonce.feed_beside(&Transcript::challenge(signer, y, &[]), pass);
                read(&mut |piece| pass.share(piece))
            },
            |hasher| hashes::finish::<G>(hasher).0,
            |y| commit(&Scalar::<G>(*y)),
        )?;
        Ok(self.respond(&Scalar(*nonce), hashes::finish(challenge)))
    }

    /// What stands in when a call that cannot fail has no signature to give. A message for it would
    /// be a preimage of the hash.
    pub(super) fn void_signature(&self) -> Signature<G> {
        Signature { r: self.r, h: Scalar::ZERO, z: Scalar::ZERO }
    }

    fn signer(&self) -> Signer<'_> {
        self.master.signer(self.identity.as_ref(), &self.r)
    }

    pub(super) fn secret_bytes(&self) -> Zeroizing<[u8; 32]> {
        Zeroizing::new(self.s.to_bytes())
    }

    pub(super) fn respond(&self, y: &Scalar<G>, h: Scalar<G>) -> Signature<G> {
        Signature { r: self.r, h, z: y + h * *self.s }
    }
}

redacted!([G: Group, I: AsRef<[u8]>] UserKey<G, I>);

impl<G: Group, I: AsRef<[u8]>> ZeroizeOnDrop for UserKey<G, I> {}
