//! X25519 as a [`Scheme`].

use oddcurve::Error;
use oddcurve::x25519::ExchangeKey;

use super::timing::{Timings, from_seeds, time_each};
use super::{Exchange, Keys, Scheme, secret_bytes};
use crate::format::Bytes;

pub struct X25519;

impl Scheme for X25519 {
    fn name(&self) -> &'static str {
        "x25519"
    }

    fn as_exchange(&self) -> Option<&dyn Exchange> {
        Some(self)
    }

    fn timings(&self) -> Result<Timings, Error> {
        let keygen = |seed: &[u8; 32]| Ok(ExchangeKey::from_random_bytes(seed)?.public_key());
        let mine = ExchangeKey::generate()?;
        Ok(Timings {
            keygen: time_each(&from_seeds(Ok)?, keygen)?,
            exchange: time_each(&from_seeds(|seed| keygen(&seed))?, |peer| mine.exchange(peer))?,
            ..Timings::default()
        })
    }
}

impl Keys for X25519 {
    fn generate(&self) -> Result<Bytes, Error> {
        Ok(secret_bytes(ExchangeKey::generate()?.to_bytes()))
    }

    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(ExchangeKey::from_bytes(private)?.public_key().to_vec())
    }

    /// A peer that one private key refuses is refused by all.
    fn check_public_key(&self, public: &[u8]) -> Result<(), Error> {
        self.exchange(&[1; 32], public).map(drop)
    }
}

impl Exchange for X25519 {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes, Error> {
        Ok(secret_bytes(*ExchangeKey::from_bytes(private)?.exchange(peer)?.as_bytes()))
    }
}
