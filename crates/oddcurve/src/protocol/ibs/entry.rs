//! The groups that have identity-based signatures, and their [entry points](crate::entry).

use super::public::Public;
use super::user::Credential;
use super::{MasterKey, MasterPublicKey, Signature, Verifier};
use crate::Error;
use crate::backend::guarded;
use crate::entry::entry_points;
use crate::group::double_odd::{Jq255e, Jq255s};
#[cfg(feature = "ristretto255")]
use crate::group::ristretto255::Ristretto255;
use crate::group::{Definition, PrimeGroup, decode_integer};
use crate::profile::depth::{IBS, IBS_EXTRACTION, IBS_IMPORT, IBS_SIGNATURE, TWO_PASSES};
use crate::protocol::steady::Reader;

/// A [`PrimeGroup`] with identity-based signatures: [`Jq255e`], [`Jq255s`] or `Ristretto255`.
pub trait Group: PrimeGroup + IbsEntries {}

impl<G: IbsEntries> Group for G {}

type Signed<G> = Result<Signature<G>, Error>;

entry_points! {
    pub trait IbsEntries: PrimeGroup where Self: Group,
    for [Jq255e, Jq255s, #[cfg(feature = "ristretto255")] Ristretto255] {
        #[cfg(os_random)]
        fn generate_master() -> Result<MasterKey<Self>, Error> {
            guarded(IBS.of(Self::FAMILY), || MasterKey::hashed_from(&*crate::protocol::secret::random_bytes()?))
        }

        fn master_from_random_bytes(bytes: &[u8; 32]) -> Result<MasterKey<Self>, Error> {
            guarded(IBS.of(Self::FAMILY), || MasterKey::hashed_from(bytes))
        }

        fn master_from_bytes(bytes: &[u8]) -> Result<MasterKey<Self>, Error> {
            guarded(IBS.of(Self::FAMILY), || MasterKey::new(&decode_integer::<Self>(bytes)?))
        }

        fn issue(master: &MasterKey<Self>, identity: &[u8], seed: &[u8]) -> Credential<Self> {
            guarded(IBS_EXTRACTION.of(Self::FAMILY), || master.issue(identity, seed))
        }

        fn import(master: &MasterPublicKey<Self>, identity: &[u8], bytes: &[u8]) -> Result<Credential<Self>, Error> {
            guarded(IBS_IMPORT.of(Self::FAMILY), || Credential::checked(master, identity, bytes))
        }

        fn sign_as_identity(key: &Credential<Self>, identity: &[u8], data: &[u8], seed: &[u8]) -> Signed<Self> {
            guarded(IBS_SIGNATURE.of(Self::FAMILY), || key.sign(identity, data, seed))
        }

        /// Within the guard, the compiler sees that bare metal has no error to pass on.
        #[cfg(tiny)]
        fn sign_as_identity_or_void(key: &Credential<Self>, identity: &[u8], data: &[u8], seed: &[u8]) -> Signature<Self> {
            guarded(IBS_SIGNATURE.of(Self::FAMILY), || key.or_void(key.sign(identity, data, seed)))
        }

        fn sign_reading_as_identity(key: &Credential<Self>, identity: &[u8], seed: &[u8], read: Reader<'_>) -> Signed<Self> {
            guarded(TWO_PASSES.of(Self::FAMILY), || key.sign_long(identity, seed, read))
        }

        fn decode_master_public_key(bytes: &[u8]) -> Result<MasterPublicKey<Self>, Error> {
            Public::from_bytes(bytes).map(MasterPublicKey)
        }

        fn verify_identity(key: &MasterPublicKey<Self>, identity: &[u8], data: &[u8], signature: &Signature<Self>) -> Result<(), Error> {
            key.verify_by(identity, data, signature, |c| key.solve(c, signature))
        }

        fn identity_verifier(key: &MasterPublicKey<Self>, identity: &[u8], signature: &Signature<Self>) -> Verifier<Self> {
            Verifier::new(key, identity, signature)
        }
    }
}
