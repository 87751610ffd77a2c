//! P-224. Points that are received are public.

use core::hint::black_box;

use oddcurve::Error;
use oddcurve::p224::{
    ExchangeKey, NISTP224_56_BASE, NISTP224_BASE, batch, compress, decompress, nistp224,
    nistp224_56, nistp224_exponent,
};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::{Check, Secret, any_length, each, enough, operations};

/// The order less one.
const LAST_KEY: &[u8; 28] = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x16\xa2\xe0\xb8\xf0\x3e\x13\xdd\x29\x45\x5c\x5c\x2a\x3c";

/// An odd key below 2^223, or the last one if b ends in the byte 1.
#[inline]
fn private_key(secret: &Secret) -> [u8; 28] {
    let (a, last) = (secret.key_randomness(), secret.0[32].ct_eq(&1));
    let mut key: [u8; 28] = core::array::from_fn(|i| a[27 - i]);
    key[0] &= 0x7f;
    core::array::from_fn(|i| u8::conditional_select(&key[i], &LAST_KEY[i], last))
}

#[inline]
pub fn on_secrets(secret: &Secret, check: Check) -> Result<(), Error> {
    let (bytes, random) = (private_key(secret), secret.key_randomness());
    let (key, other) = (ExchangeKey::from_bytes(&bytes)?, ExchangeKey::from_bytes(&[7; 28])?);
    let (peer, compressed) = (other.public_key(), other.compressed_public_key());
    let (shared, exponent) = (key.exchange(&peer)?, core::array::from_fn(|i| secret.0[i]));
    operations! { check;
        #[cfg(feature = "hosted")]
        "ExchangeKey::generate" => ExchangeKey::generate();
        "ExchangeKey::from_random_bytes" => ExchangeKey::from_random_bytes(&random);
        "ExchangeKey::from_bytes" => ExchangeKey::from_bytes(any_length(&bytes));
        "ExchangeKey::to_bytes, clone" => (key.to_bytes(), key.clone());
        "ExchangeKey::public_key, compressed_public_key (public)" => (key.public_key(), key.compressed_public_key());
        "ExchangeKey::exchange" => key.exchange(any_length(&peer));
        "SharedSecret::ct_eq, as_bytes, clone" =>
            (shared.ct_eq(black_box(&shared)), *shared.as_bytes(), shared.clone());
        "batch::exchange" => each(&enough([[0; 29], compressed]), |peers| batch::exchange(&key, peers));
        "nistp224" => nistp224(black_box(&NISTP224_BASE), &exponent);
        "nistp224_56" => nistp224_56(black_box(&NISTP224_56_BASE), &exponent);
        "nistp224_exponent" => nistp224_exponent(&exponent);
    }
    Ok(())
}

#[inline]
pub fn compression() -> Result<bool, Error> {
    let point = ExchangeKey::from_bytes(&[7; 28])?.public_key();
    Ok(decompress(any_length(&compress(any_length(&point))?))? == point)
}
