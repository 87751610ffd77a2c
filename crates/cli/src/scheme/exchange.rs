//! Key exchange.

use anyhow::Result;
use oddcurve::p224;
use oddcurve_facade::{self as facade, Create, Source};

use super::{Keys, Use};
use crate::format::Bytes;

/// The one scheme whose public keys have two forms.
pub const P224: &str = "p224";

/// A public key of either form, in the form asked for.
pub fn recode_p224(public: &[u8], compressed: bool) -> Result<Vec<u8>, oddcurve::Error> {
    Ok(if compressed { p224::compress(public)?.into() } else { p224::decompress(public)?.into() })
}

pub trait Exchange: Keys {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes>;
}

impl<K: facade::Exchange + Create> Exchange for Use<K> {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes> {
        Ok(Bytes::new(K::create(Source::Encoding(private))?.exchange(peer)?.to_vec()))
    }
}
