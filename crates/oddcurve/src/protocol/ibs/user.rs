//! Users' keys: the check on import, and signing.

use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::hashes::{self, Transcript};
use super::public::{Public, commit};
use super::{Group, MasterPublicKey, Signature};
use crate::Error;
use crate::backend::{apart, declassify, guarded};
use crate::curve::engine;
use crate::error::{exactly, refuse_unless};
use crate::field::Residue;
use crate::group::{Integer, decode_integer};
use crate::profile::depth::SMALL_STEP;
use crate::protocol::steady::{self, Committed, Reader};
use crate::standard::redacted;

/// The private key of one identity, which it holds as an `I`, with the master public key. It prints
/// as redacted and is wiped on drop.
///
/// All its signatures start with the same 32 bytes, so they are linkable.
#[derive(Clone)]
pub struct UserKey<G: Group, I: AsRef<[u8]>> {
    pub(super) credential: Credential<G>,
    pub(super) identity: I,
}

impl<G: Group, I: AsRef<[u8]>> UserKey<G, I> {
    /// Decodes a key, and checks that the owner of `master` issued it to `identity`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`], [`Error::Identity`],
    /// [`Error::ScalarOutOfRange`] or [`Error::KeyMismatch`].
    #[inline(always)]
    pub fn from_bytes(
        master: &MasterPublicKey<G>,
        identity: I,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        Ok(Self { credential: G::import(master, identity.as_ref(), bytes)?, identity })
    }

    /// The key's encoding, without the identity and the master public key. Wiping this copy is up
    /// to the caller.
    #[inline(always)]
    pub fn to_bytes(&self) -> [u8; 64] {
        let mut bytes = [0; 64];
        bytes[..32].copy_from_slice(&self.credential.r.bytes);
        guarded(SMALL_STEP, || bytes[32..].copy_from_slice(&self.credential.s.to_bytes()));
        bytes
    }

    /// Whose key this is.
    #[inline(always)]
    pub fn identity(&self) -> &I {
        &self.identity
    }

    /// The key that verifies this one's signatures.
    #[inline(always)]
    pub fn master_public_key(&self) -> MasterPublicKey<G> {
        self.credential.master
    }

    /// Signs `data`. The same data always gives the same signature.
    ///
    /// Where [`try_sign_with_seed`](Self::try_sign_with_seed) would fail, the result verifies for
    /// nothing.
    #[inline(always)]
    pub fn sign(&self, data: &[u8]) -> Signature<G> {
        self.sign_with_seed(data, &[])
    }

    /// [`sign`](Self::sign) with a `seed`, which need be neither secret nor random. Fresh random
    /// bytes make each signature different, which hinders fault attacks. Verifiers never see it.
    #[inline(always)]
    pub fn sign_with_seed(&self, data: &[u8], seed: &[u8]) -> Signature<G> {
        #[cfg(tiny)]
        return G::sign_as_identity_or_void(&self.credential, self.identity.as_ref(), data, seed);
        #[cfg(not(tiny))]
        self.credential.or_void(self.try_sign_with_seed(data, seed))
    }

    /// [`sign_with_seed`](Self::sign_with_seed), for data that something else might write to.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    #[inline(always)]
    pub fn try_sign_with_seed(&self, data: &[u8], seed: &[u8]) -> Result<Signature<G>, Error> {
        G::sign_as_identity(&self.credential, self.identity.as_ref(), data, seed)
    }

    /// Signs data that need not fit in memory. `read` is called twice, and each time gives all of
    /// the data to its argument, in pieces.
    ///
    /// # Errors
    ///
    /// Those of `read`, or [`Error::MessageChanged`] if it gave two different messages.
    #[inline(always)]
    pub fn sign_in_two_passes<E: From<Error>>(
        &self,
        seed: &[u8],
        read: impl FnMut(&mut dyn FnMut(&[u8])) -> Result<(), E>,
    ) -> Result<Signature<G>, E> {
        let identity = self.identity.as_ref();
        steady::with_callers_errors(read, |read| {
            G::sign_reading_as_identity(&self.credential, identity, seed, read)
        })
    }
}

redacted!([G: Group, I: AsRef<[u8]>] UserKey<G, I>);

impl<G: Group, I: AsRef<[u8]>> ZeroizeOnDrop for UserKey<G, I> {}

/// All of a user's key but the identity.
#[derive(Clone)]
pub struct Credential<G: Group> {
    pub(super) master: MasterPublicKey<G>,
    pub(super) r: Public<G>,
    pub(super) s: Zeroizing<Integer<G>>,
}

impl<G: Group> Credential<G> {
    /// Decodes R and s, and checks that s G - c P0 is R.
    pub(super) fn checked(
        master: &MasterPublicKey<G>,
        identity: &[u8],
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let (r, s) = exactly::<64>(bytes)?.split_at(32);
        // R is public: every signature shows it.
        let r = Public::from_bytes(&declassify(*exactly::<32>(r)?))?;
        let key = Self { master: *master, r, s: Zeroizing::new(decode_integer::<G>(s)?) };
        let minus_c =
            Residue::ZERO.sub(&Transcript::<G>::identity(master.holder(identity, &key.r)).scalar());
        let minus_c_p0 = engine::mul_vartime::<G::Model>(&master.0.point, &minus_c);
        let sum = engine::add::<G::Model>(&engine::mul_base::<G::Model>(&key.s), &minus_c_p0);
        refuse_unless(G::encode(&sum).ct_eq(&key.r.bytes).into(), Error::KeyMismatch)?;
        Ok(key)
    }

    #[inline(always)]
    pub(super) fn sign(
        &self,
        identity: &[u8],
        data: &[u8],
        seed: &[u8],
    ) -> Result<Signature<G>, Error> {
        steady::sign(
            [identity, data],
            |[identity, data]| self.sign_fixed(identity, data, seed),
            || self.sign_long(identity, seed, &mut steady::reader([data])),
        )
    }

    /// Signs with an identity and data that cannot change.
    #[inline(always)]
    fn sign_fixed(&self, identity: &[u8], data: &[u8], seed: &[u8]) -> Signature<G> {
        let holder = self.master.holder(identity, &self.r);
        let y =
            &apart!(Transcript::<G>::sign_nonce(&self.s.to_bytes(), seed, holder, data).scalar());
        let commitment = &commit::<G>(y);
        self.respond(y, apart!(Transcript::<G>::challenge(holder, commitment, data).scalar()))
    }

    /// The steps of [`Self::sign_fixed`], for the data that `read` gives.
    pub(super) fn sign_long(
        &self,
        identity: &[u8],
        seed: &[u8],
        read: Reader<'_>,
    ) -> Result<Signature<G>, Error> {
        let (holder, s) = (self.master.holder(identity, &self.r), &self.s.to_bytes());
        let Committed { nonce, challenge, .. } = steady::two_passes(
            |pass, y| {
                let nonce = Transcript::<G>::sign_nonce(s, seed, holder, &[]);
                nonce.feed_beside(&Transcript::challenge(holder, y, &[]), pass);
                read(&mut |piece| pass.share(piece))
            },
            hashes::finish::<G>,
            commit::<G>,
        )?;
        Ok(self.respond(&nonce, hashes::finish::<G>(challenge)))
    }

    pub(super) fn respond(&self, y: &Integer<G>, h: Integer<G>) -> Signature<G> {
        Signature { r: self.r, h, z: h.mul(&self.s).add(y) }
    }

    /// The signature, or what stands in where a call that cannot fail has none to give. A message
    /// for that would be a preimage of the hash.
    #[inline(always)]
    pub(super) fn or_void(&self, signed: Result<Signature<G>, Error>) -> Signature<G> {
        match signed {
            Ok(signature) => signature,
            Err(_) => Signature { r: self.r, h: Residue::ZERO, z: Residue::ZERO },
        }
    }
}
