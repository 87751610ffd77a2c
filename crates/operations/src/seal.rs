//! Sealed messages. Every group has the same code around its own key exchange.

use core::cell::RefCell;
use core::hint::black_box;

use oddcurve::seal::{self, ENC_SIZE, Key, OVERHEAD, Options, batch};
use oddcurve::{Error, jq255e, x25519};

use crate::{Check, ENOUGH, Scheme, Secret, any_length, operations};

/// On a host, longer than the part of the keystream that is made in one go.
const LENGTH: usize = if cfg!(feature = "hosted") { 5 * 64 } else { 64 };

macro_rules! scheme {
    ($name:literal, $group:ident) => {
        Scheme {
            name: $name,
            on_secrets: |secret, check| {
                let key = $group::ExchangeKey::from_random_bytes(&secret.key_randomness())?;
                on_secrets(&key, &key.public_key(), secret, check)
            },
            on_public_data: None,
        }
    };
}

#[inline]
pub const fn jq255e() -> Scheme {
    scheme!("jq255e-seal", jq255e)
}

#[inline]
pub const fn x25519() -> Scheme {
    scheme!("x25519-seal", x25519)
}

/// Lends a call a buffer in the caller's frame, where its plaintext then stays.
#[inline(always)]
fn into_buffer(call: impl FnOnce(&mut [u8]) -> bool) -> bool {
    call(black_box(&mut [0; LENGTH + OVERHEAD]))
}

/// The keys, the random bytes and the plaintext are secret. The key is its own sender.
#[inline]
fn on_secrets<K: Key>(key: &K, public: &[u8], secret: &Secret, check: Check) -> Result<(), Error> {
    let (random, plaintext) = (&secret.key_randomness(), [secret.0; LENGTH / 64]);
    let (plaintext, info) = (any_length(plaintext.as_flattened()), any_length(b"info"));
    let sealing = Options { info, aad: info, sender: Some(key) };
    let opening = Options { info, aad: info, sender: Some(public) };
    let forged = Options { aad: b"", ..opening };

    let mut sealed = [0; LENGTH + OVERHEAD];
    let sealed = seal::seal_with_random_bytes(random, public, plaintext, sealing, &mut sealed)?;
    let (enc, frame) = sealed.split_at_checked(ENC_SIZE).ok_or(Error::CannotOpen)?;
    let sealer = RefCell::new(seal::sealer_with_random_bytes(random, public, info, Some(key))?);
    let opener = RefCell::new(seal::opener(key, enc, info, Some(public))?);
    operations! { check;
        #[cfg(feature = "hosted")]
        "seal" => into_buffer(|b| seal::seal::<K>(public, plaintext, Options::default(), b).is_ok());
        #[cfg(feature = "hosted")]
        "sealer" => seal::sealer::<K>(public, info, None);
        "seal_with_random_bytes" =>
            into_buffer(|b| seal::seal_with_random_bytes(random, public, plaintext, sealing, b).is_ok());
        "open" => into_buffer(|b| seal::open(key, sealed, opening, b).is_ok());
        "sealer_with_random_bytes" => seal::sealer_with_random_bytes::<K>(random, public, info, None);
        "opener" => seal::opener(key, enc, info, None);
        "Sealer::seal, enc, next_number" => into_buffer(|b| {
            sealer.try_borrow_mut().is_ok_and(|mut sealer| {
                black_box((sealer.enc(), sealer.next_number()));
                sealer.seal(plaintext, info, b).is_ok()
            })
        });
        "Sealer::export" => into_buffer(|b| sealer.try_borrow().is_ok_and(|s| s.export(info, b).is_ok()));
        "Opener::open_numbered" =>
            into_buffer(|b| opener.try_borrow().is_ok_and(|o| o.open_numbered(0, frame, info, b).is_ok()));
        "Opener::open, next_number (forged)" => into_buffer(|b| {
            opener.try_borrow_mut().is_ok_and(|mut o| o.open(frame, b"", b).is_ok() || o.next_number() > 0)
        });
        "Opener::export" => into_buffer(|b| opener.try_borrow().is_ok_and(|o| o.export(info, b).is_ok()));
        "batch::open" => {
            let buffers = &mut [[0; LENGTH]; ENOUGH];
            let options = [opening, forged].into_iter().cycle();
            let items = options.zip(black_box(buffers)).map(|(options, b)| (sealed, options, &mut b[..]));
            batch::open(key, items).flatten().count()
        };
    }
    Ok(())
}
