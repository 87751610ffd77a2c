//! Key exchange.

use subtle::Choice;
use zeroize::Zeroizing;

use super::encoding::{Decoded, Normal};
use super::key_pair::{KeyPair, private_key};
use super::{Group, Scalar, jq255};
use crate::Error;
use crate::backend::{Mask, U256, Word};
use crate::error::exactly;
use crate::scheme::secret::SharedSecret;

/// A private key for key exchange, with its public key. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct ExchangeKey<G: Group>(pub(super) KeyPair<G>);

private_key!(ExchangeKey);

impl<G: Group> ExchangeKey<G> {
    /// The bytes to send to the peer.
    pub fn public_key(&self) -> [u8; 32] {
        self.0.public.bytes
    }

    /// The secret shared with the owner of the public key `peer`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`] or
    /// [`Error::Identity`].
    pub fn exchange(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        let peer = exactly(peer)?;
        let shared = self.multiply(Decoded::new(peer).public_key()?);
        Ok(self.derive(peer, jq255::EXCHANGE_SUCCESS, &shared))
    }

    /// The specification's form of [`exchange`](Self::exchange): a key, and whether `peer` was
    /// valid. If it was not, the key is one that nobody else can compute.
    ///
    /// For a 32-byte `peer`, the time taken does not tell which happened.
    pub fn exchange_or_unguessable(&self, peer: &[u8]) -> (SharedSecret, Choice) {
        let secret = self.0.secret_bytes();
        let Ok(peer) = exactly(peer) else {
            let keys = [&self.0.public.bytes, peer];
            let key = jq255::exchanged_key(keys, &[jq255::EXCHANGE_FAILURE], &secret).hash();
            return (SharedSecret(key), Choice::from(0));
        };
        let decoded = Decoded::new(peer);
        let valid = decoded.is_public_key();
        let status = valid.select(jq255::EXCHANGE_SUCCESS as Word, jq255::EXCHANGE_FAILURE as Word);
        let secret = Zeroizing::new(select(valid, &self.multiply(decoded.point), &secret));
        (self.derive(peer, status as u8, &secret), valid.into())
    }

    /// The encoding of d P.
    fn multiply(&self, peer: Normal<G>) -> Zeroizing<[u8; 32]> {
        Zeroizing::new((peer.to_element() * &self.0.secret).to_bytes())
    }

    fn derive(&self, peer: &[u8; 32], status: u8, secret: &[u8; 32]) -> SharedSecret {
        let [low, high] = &self.sorted_with(peer);
        SharedSecret(jq255::exchanged_key([low, high], &[status], secret).hash())
    }

    /// Both public keys, in lexicographic order.
    pub(super) fn sorted_with(&self, peer: &[u8; 32]) -> [[u8; 32]; 2] {
        let big_endian = |bytes: &[u8; 32]| {
            let mut reversed = *bytes;
            reversed.reverse();
            U256::from_le_bytes(&reversed)
        };
        let own = &self.0.public.bytes;
        let own_first = big_endian(own).is_below(&big_endian(peer));
        [select(own_first, own, peer), select(own_first, peer, own)]
    }
}

/// `a` if `mask` is set, else `b`.
fn select(mask: Mask, a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
    U256::select(mask, &U256::from_le_bytes(a), &U256::from_le_bytes(b)).to_le_bytes()
}
