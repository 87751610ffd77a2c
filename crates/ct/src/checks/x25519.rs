//! The operations of X25519. Its peers' keys are public, but the bare function hides both inputs.

use oddcurve::x25519::{ExchangeKey, batch, x25519};

use super::Operation;
use super::operations::{operations, take_all};
use super::secret::Secret;

pub fn all() -> Vec<Operation> {
    operations! { "x25519", s;
        "x25519": (k, u) = (s.a(), s.b()) => x25519(k, u);
        "ExchangeKey::generate": _any = s => ExchangeKey::generate();
        "ExchangeKey::from_random_bytes": bytes = s.a() => ExchangeKey::from_random_bytes(bytes);
        "ExchangeKey::from_bytes": bytes = s.a() => ExchangeKey::from_bytes(bytes);
        "ExchangeKey accessors": key = key(s) => (key.to_bytes(), key.public_key(), key.clone());
        "ExchangeKey::exchange": key = key(s) => key.exchange(&[9; 32]);
        "batch::exchange_keys": bytes = [*s.a(), *s.b()] => take_all(batch::exchange_keys(&bytes));
        "batch::exchange": key = key(s) => take_all(batch::exchange(&key, [[0; 32], [9; 32]]));
    }
}

fn key(secret: &Secret) -> ExchangeKey {
    ExchangeKey::from_random_bytes(secret.a()).expect("any bytes are a key")
}
