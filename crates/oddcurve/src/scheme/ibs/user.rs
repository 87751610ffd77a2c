//! Users' keys: the check on import, and signing.

use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::group::{Public, commit};
use super::hashes::{Signer, Transcript};
use super::{Group, MasterPublicKey, Signature};
use crate::Error;
use crate::backend::{apart, declassify};
use crate::curve::engine;
use crate::error::exactly;
use crate::scheme::refuse_unless;
use crate::scheme::scalar::Scalar;
use crate::scheme::standard::redacted;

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
    /// The data is read twice, so there is no streaming form. Sign a digest of a long message.
    pub fn sign(&self, data: &[u8]) -> Signature<G> {
        self.sign_with_seed(data, &[])
    }

    /// [`sign`](Self::sign) with a `seed`, which need be neither secret nor random. Fresh random
    /// bytes make each signature different, which hinders fault attacks. Verifiers never see it.
    pub fn sign_with_seed(&self, data: &[u8], seed: &[u8]) -> Signature<G> {
        let signer = self.signer();
        let y = Zeroizing::new(apart!({
            Transcript::sign_nonce(&self.secret_bytes(), seed, signer, data).scalar()
        }));
        let commitment = commit(&y);
        self.respond(&y, apart!(Transcript::challenge(signer, &commitment, data).scalar()))
    }

    /// Call it once for a signature, so that the nonce and the challenge see the same identity.
    pub(super) fn signer(&self) -> Signer<'_> {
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
