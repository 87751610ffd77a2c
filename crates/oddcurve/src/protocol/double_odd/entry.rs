//! The [entry points](crate::entry) of the double-odd protocols.

use subtle::Choice;

use super::equation::{self, Plain};
use super::key_pair::KeyPair;
use super::suite::Framed;
use super::{ExchangeKey, Group, Message, Signature, Signer, SigningKey, VerifyingKey, hashing};
use crate::backend::guarded;
use crate::entry::entry_points;
use crate::error::exactly;
use crate::group::canonical::Canonical;
#[cfg(feature = "do255")]
use crate::group::double_odd::{Do255e, Do255s};
use crate::group::double_odd::{DoubleOdd, Jq255e, Jq255s};
use crate::group::{Definition, Element, Integer, Scalar, decode_integer};
use crate::profile::depth::{
    CODING, EXCHANGE, HASH, HASH_TO_GROUP, KEY, LADDER, SIGNATURE, STREAMED, TWO_PASSES,
    UNGUESSABLE,
};
use crate::profile::{IN_PIECES, WHOLE};
use crate::protocol::steady::Reader;
use crate::{Error, SharedSecret};

type Signed<G> = Result<Signature<G>, Error>;
type Exchanged = Result<SharedSecret, Error>;

entry_points! {
    pub trait SuiteEntries: DoubleOdd where Self: Group,
    for [Jq255e, Jq255s, #[cfg(feature = "do255")] Do255e, #[cfg(feature = "do255")] Do255s] {
        #[cfg(os_random)]
        fn generate_key() -> Result<KeyPair<Self>, Error> {
            guarded(KEY.of(Self::FAMILY), || KeyPair::from_random_bytes(&*crate::protocol::secret::random_bytes()?))
        }

        fn key_from_random_bytes(bytes: &[u8; 32]) -> Result<KeyPair<Self>, Error> {
            guarded(KEY.of(Self::FAMILY), || KeyPair::from_random_bytes(bytes))
        }

        fn key_from_bytes(bytes: &[u8]) -> Result<KeyPair<Self>, Error> {
            guarded(KEY.of(Self::FAMILY), || KeyPair::new(&decode_integer::<Self>(bytes)?))
        }

        fn key_from_scalar(secret: &Integer<Self>) -> Result<KeyPair<Self>, Error> {
            guarded(KEY.of(Self::FAMILY), || KeyPair::new(secret))
        }

        fn sign_message(key: &SigningKey<Self>, message: &Message<'_, <Self as Group>::Suite>, seed: &[u8]) -> Signed<Self> {
            guarded(SIGNATURE.of(Self::FAMILY), || key.sign_any(message, seed))
        }

        /// Within the guard, the compiler sees that bare metal has no error to pass on.
        #[cfg(tiny)]
        fn sign_or_void(key: &SigningKey<Self>, message: &Message<'_, <Self as Group>::Suite>, seed: &[u8]) -> Signature<Self> {
            guarded(SIGNATURE.of(Self::FAMILY), || Signature::or_void(key.sign_any(message, seed)))
        }

        fn sign_streamed(signer: &Signer<'_, Self>, seed: &[u8]) -> Signature<Self> {
            guarded(STREAMED.of(Self::FAMILY), || signer.conclude(seed))
        }

        fn sign_in_two_passes(key: &SigningKey<Self>, seed: &[u8], read: Reader<'_>) -> Signed<Self> {
            guarded(TWO_PASSES.of(Self::FAMILY), || key.sign_long(seed, read))
        }

        fn decode_public_key(bytes: &[u8]) -> Result<VerifyingKey<Self>, Error> {
            let bytes = exactly(bytes)?;
            Ok(VerifyingKey { point: Canonical::of_public_key(bytes)?, bytes: *bytes })
        }

        fn public_key_of(element: &Element<Self>) -> Result<VerifyingKey<Self>, Error> {
            guarded(CODING.of(Self::FAMILY), || VerifyingKey::of_point(&element.0))
        }

        fn verify_framed(key: &VerifyingKey<Self>, message: Framed<'_>, signature: &Signature<Self>) -> Result<(), Error> {
            equation::verify(&Plain::<_, WHOLE>(key), message, signature)
        }

        #[cfg(feature = "alloc")]
        fn verify_prepared(key: &super::PreparedKey<Self>, message: Framed<'_>, signature: &Signature<Self>) -> Result<(), Error> {
            equation::verify(key, message, signature)
        }

        fn commitment_in(key: &VerifyingKey<Self>, signature: &Signature<Self>) -> [u8; 32] {
            equation::commitment(&Plain::<_, IN_PIECES>(key), signature)
        }

        fn conclude(key: &VerifyingKey<Self>, hash: &[u8; 32], signature: &Signature<Self>) -> Result<(), Error> {
            equation::conclude(&Plain::<_, IN_PIECES>(key), hash, signature)
        }

        fn exchange_by_windows(key: &ExchangeKey<Self>, peer: &[u8]) -> Exchanged {
            #[cfg(lanes)]
            if const { matches!(Self::FAMILY, crate::profile::Family::Jq255)
                && <<Self as DoubleOdd>::Curve as crate::curve::double_odd::Curve>::ENDOMORPHISM.is_some() } {
                return guarded(crate::profile::depth::ISOGENIES, || key.by_windows(peer));
            }
            guarded(EXCHANGE.of(Self::FAMILY), || key.by_windows(peer))
        }

        fn exchange_by_ladder(key: &ExchangeKey<Self>, peer: &[u8]) -> Exchanged {
            guarded(LADDER.of(Self::FAMILY), || key.by_ladder(peer))
        }

        fn exchange_or_unguessable(key: &ExchangeKey<Self>, peer: &[u8]) -> (SharedSecret, Choice) {
            guarded(UNGUESSABLE.of(Self::FAMILY), || key.or_unguessable(peer))
        }

        fn hash_to_group(message: &Message<'_, <Self as Group>::Suite>) -> Element<Self> {
            guarded(HASH_TO_GROUP.of(Self::FAMILY), || hashing::to_element(message.frame(&message.digest())))
        }

        fn hash_to_group_in(domain: &[u8], data: &[u8]) -> Element<Self> {
            guarded(HASH_TO_GROUP.of(Self::FAMILY), || hashing::in_domain::<Self, _>(domain, data, hashing::to_element))
        }

        fn hash_to_scalar_in(domain: &[u8], data: &[u8]) -> Scalar<Self> {
            guarded(HASH.of(Self::FAMILY), || hashing::in_domain::<Self, _>(domain, data, hashing::to_scalar))
        }

        fn map_to_group(bytes: &[u8; 32]) -> Element<Self> {
            guarded(HASH_TO_GROUP.of(Self::FAMILY), || Element(hashing::map::<Self>(bytes)))
        }
    }
}
