//! Key exchange in every scheme.

use oddcurve::double_odd::{self, Group};
#[cfg(feature = "all-schemes")]
use oddcurve::{p224, x25519};

use crate::batch::{Items, fill};
use crate::{Bytes, Exchange, Result};

/// Implements `Exchange` for the `ExchangeKey` of a module. They have the same methods.
macro_rules! exchange {
    ([$($G:ident)?] $module:ident, $size:literal, $compressed:ident) => {
        private_key!([$($G: Group)?] $module::ExchangeKey$(<$G>)?, $size, |key| key.public_key());

        impl$(<$G: Group>)? Exchange for $module::ExchangeKey$(<$G>)? {
            fn secret_size(&self) -> usize {
                $size
            }

            fn compressed_public_bytes(&self) -> Bytes {
                Bytes::new(&self.$compressed())
            }

            fn exchange(&self, peer: &[u8]) -> Result<Bytes> {
                Ok(Bytes::new(self.exchange(peer)?.as_bytes()))
            }

            fn exchange_each(&self, items: Items<'_, 1>, secrets: &mut [Result<Bytes>]) {
                let results = $module::batch::exchange(self, items.as_flattened());
                fill(secrets, results.map(|result| result.map(|s| Bytes::new(s.as_bytes()))));
            }
        }
    };
}

exchange!([G] double_odd, 32, public_key);
#[cfg(feature = "all-schemes")]
exchange!([] x25519, 32, public_key);
#[cfg(feature = "all-schemes")]
exchange!([] p224, 28, compressed_public_key);
