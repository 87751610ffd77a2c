//! Sealed messages: public-key encryption by RFC 9180 (HPKE), of Richard Barnes, Karthikeyan
//! Bhargavan, Benjamin Lipp and Christopher Wood.
//!
//! Anyone with a public key can seal a message that only its private key opens. The calls are in
//! `x25519`, [`jq255e`](crate::jq255e) and [`jq255s`](crate::jq255s), and here for any [`Key`].
//! They write into your buffer, and return the part that they filled.
//!
//! ```
//! use oddcurve::jq255e::{self, ExchangeKey};
//! use oddcurve::seal::{OVERHEAD, Options};
//!
//! let gateway = ExchangeKey::generate()?;
//!
//! let mut sealed = [0; 6 + OVERHEAD];
//! jq255e::seal(&gateway.public_key(), b"42 kWh", Options::default(), &mut sealed)?;
//!
//! let mut buffer = [0; 64];
//! assert_eq!(gateway.open(&sealed, Options::default(), &mut buffer)?, b"42 kWh");
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! # Many frames, or keys for another cipher
//!
//! A [`Sealer`] and its [`Opener`] share one exchange. Each frame then costs [`TAG_SIZE`] bytes and
//! no curve arithmetic. Their `export` derives further keys.
//!
//! ```
//! use oddcurve::jq255e::{self, ExchangeKey};
//!
//! let (gateway, meter) = (ExchangeKey::generate()?, ExchangeKey::generate()?);
//!
//! let mut sealer = jq255e::sealer(&gateway.public_key(), b"readings v1", Some(&meter))?;
//! let (enc, mut frame) = (sealer.enc(), [0; 64]);
//! let frame = sealer.seal(b"42 kWh", b"", &mut frame)?;
//!
//! let mut opener = gateway.opener(&enc, b"readings v1", Some(&meter.public_key()))?;
//! assert_eq!(opener.open(frame, b"", &mut [0; 64])?, b"42 kWh");
//!
//! let (mut ours, mut theirs) = ([0; 32], [0; 32]);
//! sealer.export(b"replies", &mut ours)?;
//! opener.export(b"replies", &mut theirs)?;
//! assert_eq!(ours, theirs);
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! # What is left to you
//!
//! - A sealed message opens as often as it is sent. To refuse a replay, count within the plaintext.
//! - Whoever gets the recipient's private key can open all past messages, and can pose as any
//!   `sender` to that recipient. If that matters, also sign.
//! - The length of the plaintext shows.
//!
//! # Suites
//!
//! Each has HKDF-SHA256 and ChaCha20-Poly1305. That of X25519 is standard. The identifiers of the
//! jq255 suites are this library's own: they are not registered, and have had no outside review.
//! `docs/sealing.md` has the bytes.

pub use crate::protocol::seal::{
    ENC_SIZE, Key, LONGEST_EXPORT, OVERHEAD, Opener, Options, Sealer, TAG_SIZE, batch, open,
    opener, seal_with_random_bytes, sealer_with_random_bytes,
};
#[cfg(os_random)]
pub use crate::protocol::seal::{seal, sealer};
