//! Key and signature files: oddcurve's labelled line, PEM, DER, JWK, and those of OpenSSH, minisign
//! and signify. `docs/formats.md` describes them.
//!
//! ```
//! use oddcurve_formats::{Key, KeyFormat, Purpose, Scheme, Signature, SignatureFormat};
//! use oddcurve_formats::{SignOptions, Signer, Verifier};
//!
//! let key = Key::generate(Scheme::named("ed25519")?, Purpose::SIGN)?;
//! let public_file = key.public()?.encode(KeyFormat::Minisign)?;
//! let options = SignOptions { format: SignatureFormat::Minisign, ..SignOptions::default() };
//! let signature_file = Signer::new(&key, options)?.sign(&mut &b"firmware"[..])?;
//!
//! let verifier = Verifier::new(vec![Key::load(&public_file, None)?])?;
//! verifier.verify(&Signature::parse(&signature_file)?, &mut &b"firmware"[..])?;
//! # Ok::<(), oddcurve_formats::Error>(())
//! ```
//!
//! A key's bytes are the library's encoding. The file chooses its scheme, so check that first:
//!
//! ```
//! # use oddcurve_formats::{Key, KeyFormat, Purpose, Scheme};
//! # let file = Key::generate(Scheme::named("ed25519")?, Purpose::SIGN)?.encode(KeyFormat::Ssh)?;
//! let key = Key::load(&file, Some(b"used only if the key is locked"))?;
//! assert_eq!((key.scheme().name(), key.purpose()), ("ed25519", Purpose::SIGN));
//! let signature = oddcurve::ed25519::SigningKey::from_bytes(key.as_bytes())?.sign(b"firmware");
//! # Ok::<(), oddcurve_formats::Error>(())
//! ```
//!
//! Any input may be a private key. So errors never quote it, buffers are wiped, and digits go
//! through constant-time codecs.

#![cfg_attr(not(feature = "files"), no_std)]

/// Marks items as part of the `files` feature.
macro_rules! files {
    ($($item:item)*) => { $(#[cfg(feature = "files")] $item)* };
}

pub mod line;
mod mode;
mod purpose;

pub use mode::{Method, Mode};
pub use purpose::{Half, Purpose, Usage};

files! {
    pub use encoding::Encoding;
    pub use error::{Error, Kind, Result};
    pub use key::{Bare, Key, KeyFile, KeyFormat, KeyId, has_private_key_mark};
    pub use lock::{Lock, Locked};
    pub use manifest::Manifest;
    pub use message::Message;
    pub use scheme::Scheme;
    pub use signature::{SignOptions, Signature, SignatureFormat, Signer, Verified, Verifier};

    /// Bytes that may be secret. Allocate them at their full size: growing leaves a copy behind.
    pub type Bytes = zeroize::Zeroizing<Vec<u8>>;
}

#[cfg(feature = "files")]
mod armor;
#[cfg(feature = "files")]
mod commented;
#[cfg(feature = "files")]
mod digest;
#[cfg(feature = "files")]
mod encoding;
#[cfg(feature = "files")]
mod error;
#[cfg(feature = "files")]
mod key;
#[cfg(feature = "files")]
mod lock;
#[cfg(feature = "files")]
mod manifest;
#[cfg(feature = "files")]
mod message;
#[cfg(feature = "files")]
mod scheme;
#[cfg(feature = "files")]
mod signature;
#[cfg(feature = "files")]
pub mod text;
