//! Key exchange.

use oddcurve_facade::{self as facade, Create, Source};

use super::{Keys, Use};
use crate::{Bytes, Result};

pub trait Exchange: Keys {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes>;
}

impl<K: facade::Exchange + Create> Exchange for Use<K> {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes> {
        Ok(Bytes::new(K::create(Source::Encoding(private))?.exchange(peer)?.to_vec()))
    }
}

/// A peer that one private key refuses is refused by all.
pub fn check_peer<K: facade::Exchange + Create>(peer: &[u8]) -> Result {
    Ok(K::create(Source::Random(&[1; 32]))?.exchange(peer).map(drop)?)
}
