//! Setup and extraction.

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::group::{Public, commit};
use super::hashes::{self, Signer, Transcript};
use super::{Group, MasterPublicKey, UserKey};
use crate::Error;
use crate::scheme::refuse_unless;
use crate::scheme::scalar::Scalar;
use crate::scheme::standard::redacted;
use crate::scheme::steady::{self, Committed};

/// The key centre's secret, with its public key. **Whoever holds it can sign as anyone.** It prints
/// as redacted and is wiped on drop.
#[derive(Clone)]
pub struct MasterKey<G: Group> {
    x: Zeroizing<Scalar<G>>,
    public: MasterPublicKey<G>,
}

impl<G: Group> MasterKey<G> {
    /// A new key from the operating system's random generator.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(os_random)]
    pub fn generate() -> Result<Self, Error> {
        Self::from_random_bytes(&*crate::scheme::secret::random_bytes()?)
    }

    /// A new key from 32 secret, uniformly random bytes.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroKey`], with probability about 2^-252.
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Self::new(Zeroizing::new(Transcript::master(bytes).scalar()))
    }

    /// Decodes a key that [`to_bytes`](Self::to_bytes) gave, and derives its public key.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ScalarOutOfRange`] or [`Error::ZeroKey`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::new(Zeroizing::new(Scalar::from_bytes(bytes)?))
    }

    fn new(x: Zeroizing<Scalar<G>>) -> Result<Self, Error> {
        refuse_unless(!x.0.is_zero(), Error::ZeroKey)?;
        Ok(Self { public: MasterPublicKey(Public::of_secret(&x)), x })
    }

    /// The key's encoding. Wiping this copy is up to the caller.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.x.to_bytes()
    }

    /// The key that verifies every user's signatures. It must reach verifiers authentically.
    pub fn public_key(&self) -> MasterPublicKey<G> {
        self.public
    }

    /// Issues the key of `identity`, which is any bytes and is not normalised. The same identity
    /// always gets the same key. **A key cannot be revoked:** put its validity in the identity.
    pub fn extract<I: AsRef<[u8]>>(&self, identity: I) -> UserKey<G, I> {
        self.extract_with_seed(identity, &[])
    }

    /// [`extract`](Self::extract) with a `seed`, which need be neither secret nor random. Each seed
    /// gives another key, and all stay valid. Fresh random bytes hinder fault attacks.
    ///
    /// If something writes to a long identity meanwhile, the key is one that verifies for nothing.
    pub fn extract_with_seed<I: AsRef<[u8]>>(&self, identity: I, seed: &[u8]) -> UserKey<G, I> {
        // A user's key is a signature of the identity, so it takes the same care.
        let name = identity.as_ref();
        let issued =
            steady::sign([name], |[name]| self.issue(name, seed), || self.issue_long(name, seed));
        let (r, s) = issued.unwrap_or_else(|_| (self.public.0, Zeroizing::new(Scalar::ZERO)));
        UserKey { master: self.public, identity, r, s }
    }

    /// R and s, for an identity that cannot change.
    #[inline(always)]
    fn issue(&self, name: &[u8], seed: &[u8]) -> Issued<G> {
        let x = Zeroizing::new(self.to_bytes());
        // r is 0 as rarely as a guess finds x. No signature by such a key decodes.
        let r = Transcript::<G>::extract_nonce(&x, seed, &self.public.0.bytes, name).scalar();
        let r = Zeroizing::new(r);
        let commitment = Public::of_secret(&r);
        let c = Transcript::identity(self.public.signer(name, &commitment)).scalar();
        (commitment, self.respond(&r, c))
    }

    fn issue_long(&self, identity: &[u8], seed: &[u8]) -> Result<Issued<G>, Error> {
        let (x, p0) = (Zeroizing::new(self.to_bytes()), &self.public.0.bytes);
        let Committed { nonce, commitment, challenge } = steady::two_passes(
            |pass, r| {
                let nonce = Transcript::<G>::extract_nonce(&x, seed, p0, identity);
                nonce.feed_beside(&Transcript::identity(Signer { p0, identity, r }), pass);
                Ok::<_, Error>(())
            },
            |hasher| hashes::finish::<G>(hasher).0,
            |r| commit(&Scalar::<G>(*r)),
        )?;
        let s = self.respond(&Scalar(*nonce), hashes::finish(challenge));
        Ok((Public::from_bytes(&commitment)?, s))
    }

    #[inline(always)]
    fn respond(&self, r: &Scalar<G>, c: Scalar<G>) -> Zeroizing<Scalar<G>> {
        Zeroizing::new(r + c * *self.x)
    }
}

type Issued<G> = (Public<G>, Zeroizing<Scalar<G>>);

redacted!([G: Group] MasterKey<G>);

impl<G: Group> ZeroizeOnDrop for MasterKey<G> {}
