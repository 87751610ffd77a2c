//! Key exchange.

use subtle::Choice;

use super::Group;
use super::key_pair::{KeyPair, private_key};
use super::suite::{Exchange, HasherOf};
use crate::Error;
use crate::backend::{Mask, U256, apart};
use crate::batch::borrow;
use crate::curve::double_odd::encoding::Coordinate;
use crate::curve::double_odd::{Curve, Stored};
use crate::curve::engine::{self, double_odd::Format};
use crate::error::{exactly, refuse_unless};
use crate::group::Scalar;
use crate::group::canonical::{Canonical, Decoded, prescaled};
use crate::protocol::hash::Input;
use crate::protocol::secret::SharedSecret;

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
    #[inline(always)]
    pub fn exchange(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        match G::Format::ladder_is_faster::<G::Curve>() {
            true => G::exchange_by_ladder(self, peer),
            false => G::exchange_by_windows(self, peer),
        }
    }

    /// [`exchange`](Self::exchange) by a ladder, which needs no table. It is usually slower. On
    /// Cortex-M it takes at most 1 KiB of stack in jq255, and 2 KiB in do255.
    ///
    /// # Errors
    ///
    /// Those of [`exchange`](Self::exchange).
    #[inline(always)]
    pub fn exchange_by_ladder(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        G::exchange_by_ladder(self, peer)
    }

    /// The specification's form of [`exchange`](Self::exchange): a key, and whether `peer` was
    /// valid. If it was not, the key is one that nobody else can compute.
    ///
    /// For a 32-byte `peer`, the time taken does not tell which happened.
    #[inline(always)]
    pub fn exchange_or_unguessable(&self, peer: &[u8]) -> (SharedSecret, Choice) {
        G::exchange_or_unguessable(self, peer)
    }
}

/// The steps behind the entry points.
impl<G: Group> ExchangeKey<G> {
    #[inline(always)]
    pub(super) fn by_windows(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        let peer = exactly(peer)?;
        #[cfg(lanes)]
        {
            let (x, in_range) = &Coordinate::<G::Curve>::from_bytes(peer);
            refuse_unless_key(x, *in_range)?;
            if let Some((shared, on_curve)) = G::Format::shared_by_isogenies(x, &self.0.secret) {
                refuse_unless(on_curve, Error::NotOnCurve)?;
                return Ok(self.derive(peer, G::Suite::STATUS[0], &shared.to_bytes()));
            }
        }
        let point = &apart!(borrow(&Canonical::<G>::of_public_key(peer)).map(Canonical::extend));
        let shared = self.multiply(borrow(point)?);
        Ok(self.derive(peer, G::Suite::STATUS[0], &shared))
    }

    #[inline(always)]
    pub(super) fn by_ladder(&self, peer: &[u8]) -> Result<SharedSecret, Error> {
        let peer = exactly(peer)?;
        let (x, in_range) = Coordinate::<G::Curve>::from_bytes(peer);
        refuse_unless_key(&x, in_range)?;
        let (shared, on_curve) = G::Format::shared_by_ladder::<G::Curve>(&x, &self.0.secret);
        refuse_unless(on_curve, Error::NotOnCurve)?;
        Ok(apart!(self.derive(peer, G::Suite::STATUS[0], &shared.to_bytes())))
    }

    #[inline(always)]
    pub(super) fn or_unguessable(&self, peer: &[u8]) -> (SharedSecret, Choice) {
        let (secret, [success, failure]) = (self.0.secret.to_bytes(), G::Suite::STATUS);
        let Ok(peer) = exactly(peer) else {
            let own = &self.0.public.bytes;
            let key = |keys| {
                G::Suite::exchanged_key(G::NAME, keys, &[failure], &secret).hash::<HasherOf<G>>()
            };
            let key =
                select(G::Suite::own_key_first(own, peer), &key([own, peer]), &key([peer, own]));
            return (SharedSecret(key), Choice::from(0));
        };
        let decoded = Decoded::<G>::new(peer);
        let valid = decoded.is_public_key();
        let status = valid.select(success.into(), failure.into());
        let secret = select(valid, &self.multiply(&decoded.point.extend()), &secret);
        (self.derive(peer, status as u8, &secret), valid.into())
    }

    /// What is hashed of d P.
    fn multiply(&self, peer: &Stored<G::Curve>) -> [u8; 32] {
        let product = engine::mul::<G::Curve>(peer, &prescaled::<G>(&self.0.secret));
        apart!(Canonical::<G>::of_product(&product).to_shared_bytes())
    }

    #[cfg_attr(tiny, inline(never))]
    fn derive(&self, peer: &[u8; 32], status: u8, secret: &[u8; 32]) -> SharedSecret {
        let [low, high] = &apart!(self.sorted_with(peer));
        SharedSecret(
            G::Suite::exchanged_key(G::NAME, [low, high], &[status], secret).hash::<HasherOf<G>>(),
        )
    }

    /// Both public keys, in the suite's order.
    pub(super) fn sorted_with(&self, peer: &[u8; 32]) -> [[u8; 32]; 2] {
        let own = &self.0.public.bytes;
        let own_first = G::Suite::own_key_first(own, peer);
        [select(own_first, own, peer), select(own_first, peer, own)]
    }
}

/// Refuses what no public key writes. The rest may yet be no point's coordinate.
#[inline(always)]
fn refuse_unless_key<C: Curve>(x: &Coordinate<C>, in_range: Mask) -> Result<(), Error> {
    refuse_unless(in_range, Error::ElementOutOfRange)?;
    refuse_unless(!x.is_zero(), Error::Identity)
}

/// `a` if `mask` is set, else `b`.
fn select(mask: Mask, a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
    U256::select(mask, &U256::from_le_bytes(a), &U256::from_le_bytes(b)).to_le_bytes()
}
