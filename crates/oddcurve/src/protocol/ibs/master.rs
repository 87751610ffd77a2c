//! Setup and extraction.

use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::hashes::{self, Holder, Transcript};
use super::public::{Public, commit};
use super::user::Credential;
use super::{Group, MasterPublicKey, UserKey};
use crate::Error;
use crate::backend::guarded;
use crate::error::refuse_unless;
use crate::field::Residue;
use crate::group::Integer;
use crate::profile::depth::SMALL_STEP;
use crate::protocol::steady::{self, Committed};
use crate::standard::redacted;

/// The key centre's secret, with its public key. **Whoever holds it can sign as anyone.** It prints
/// as redacted and is wiped on drop.
#[derive(Clone)]
pub struct MasterKey<G: Group> {
    x: Zeroizing<Integer<G>>,
    public: MasterPublicKey<G>,
}

impl<G: Group> MasterKey<G> {
    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    #[inline(always)]
    pub fn generate() -> Result<Self, Error> {
        G::generate_master()
    }

    /// A new key from 32 secret, uniformly random bytes.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroKey`], with probability about 2^-252.
    #[inline(always)]
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        G::master_from_random_bytes(bytes)
    }

    /// Decodes a key that [`to_bytes`](Self::to_bytes) gave, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ScalarOutOfRange`] or [`Error::ZeroKey`].
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        G::master_from_bytes(bytes)
    }

    /// The key's encoding. Wiping this copy is up to the caller.
    #[inline(always)]
    pub fn to_bytes(&self) -> [u8; 32] {
        guarded(SMALL_STEP, || self.x.to_bytes())
    }

    /// The key that verifies every user's signatures. It must reach verifiers authentically.
    #[inline(always)]
    pub fn public_key(&self) -> MasterPublicKey<G> {
        self.public
    }

    /// Issues the key of `identity`, which is any bytes and is not normalised. The same identity
    /// always gets the same key. **A key cannot be revoked:** put its validity in the identity.
    #[inline(always)]
    pub fn extract<I: AsRef<[u8]>>(&self, identity: I) -> UserKey<G, I> {
        self.extract_with_seed(identity, &[])
    }

    /// [`extract`](Self::extract) with a `seed`, which need be neither secret nor random. Each seed
    /// gives another key, and all stay valid. Fresh random bytes hinder fault attacks.
    ///
    /// If something writes to a long identity meanwhile, the key is one that verifies for nothing.
    #[inline(always)]
    pub fn extract_with_seed<I: AsRef<[u8]>>(&self, identity: I, seed: &[u8]) -> UserKey<G, I> {
        UserKey { credential: G::issue(self, identity.as_ref(), seed), identity }
    }

    /// [`extract_with_seed`](Self::extract_with_seed), for an identity in memory that is shared.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`] if something wrote to a long identity meanwhile.
    #[inline(always)]
    pub fn try_extract_with_seed<I: AsRef<[u8]>>(
        &self,
        identity: I,
        seed: &[u8],
    ) -> Result<UserKey<G, I>, Error> {
        let key = self.extract_with_seed(identity, seed);
        // Only the key that verifies for nothing has the master public key as its commitment.
        let is_void = key.credential.r.bytes.ct_eq(&self.public.0.bytes);
        if is_void.into() { Err(Error::MessageChanged) } else { Ok(key) }
    }
}

/// The steps behind the entry points.
impl<G: Group> MasterKey<G> {
    pub(super) fn hashed_from(random: &[u8; 32]) -> Result<Self, Error> {
        Self::new(&Transcript::<G>::master(random).scalar())
    }

    pub(super) fn new(x: &Integer<G>) -> Result<Self, Error> {
        refuse_unless(!x.is_zero(), Error::ZeroKey)?;
        Ok(Self { public: MasterPublicKey(Public::of_secret(x)), x: Zeroizing::new(*x) })
    }

    /// A user's key is a signature of the identity, so it takes the same care.
    #[inline(always)]
    pub(super) fn issue(&self, identity: &[u8], seed: &[u8]) -> Credential<G> {
        steady::sign(
            [identity],
            |[copy]| self.issue_fixed(copy, seed),
            || self.issue_long(identity, seed),
        )
        .unwrap_or_else(|_| self.respond(self.public.0, &Residue::ZERO, &Residue::ZERO))
    }

    /// For an identity that cannot change.
    fn issue_fixed(&self, identity: &[u8], seed: &[u8]) -> Credential<G> {
        let (x, p0) = (&self.x.to_bytes(), &self.public.0.bytes);
        // r is 0 as rarely as a guess finds x. No signature by such a key decodes.
        let r = &Transcript::<G>::extract_nonce(x, seed, p0, identity).scalar();
        let commitment = Public::of_secret(r);
        let c = Transcript::<G>::identity(self.public.holder(identity, &commitment)).scalar();
        self.respond(commitment, r, &c)
    }

    fn issue_long(&self, identity: &[u8], seed: &[u8]) -> Result<Credential<G>, Error> {
        let (x, p0) = (&self.x.to_bytes(), &self.public.0.bytes);
        let Committed { nonce, commitment, challenge } = steady::two_passes(
            |pass, r| {
                let nonce = Transcript::<G>::extract_nonce(x, seed, p0, identity);
                nonce.feed_beside(&Transcript::identity(Holder { p0, identity, r }), pass);
                Ok(())
            },
            hashes::finish::<G>,
            commit::<G>,
        )?;
        Ok(self.respond(Public::from_bytes(&commitment)?, &nonce, &hashes::finish::<G>(challenge)))
    }

    /// The key with s = r + c x.
    fn respond(&self, commitment: Public<G>, r: &Integer<G>, c: &Integer<G>) -> Credential<G> {
        Credential { master: self.public, r: commitment, s: Zeroizing::new(c.mul(&self.x).add(r)) }
    }
}

redacted!([G: Group] MasterKey<G>);

impl<G: Group> ZeroizeOnDrop for MasterKey<G> {}
