//! Keys without a label, in the shapes that other libraries hold them in.

use super::{Key, KeyFormat};
use crate::error::{ensure, error};
use crate::scheme::{ED25519, P224};
use crate::{Bytes, Encoding, Error, Half, Purpose, Result, Scheme, encoding, text};

/// A file that does not say what it holds.
pub struct Bare(Bytes);

impl Bare {
    pub(super) fn new(contents: &[u8]) -> Self {
        Self(Bytes::new(contents.to_vec()))
    }

    /// The file as it is.
    pub fn contents(&self) -> &[u8] {
        &self.0
    }

    /// The error for a caller that has no description of it.
    pub fn unrecognised(&self) -> Error {
        encoding::unrecognised(&self.0)
    }

    /// The key, if the file is as described. Beside the library's encodings, this takes:
    ///
    /// - the 64-byte Ed25519 secret of libsodium and Go, if its halves belong together;
    /// - a P-224 scalar with a zero before it, as Java's `BigInteger` gives it;
    /// - a P-224 point as x and y, without SEC 1's first byte.
    pub fn key(
        &self,
        encoding: Encoding,
        scheme: &'static Scheme,
        purpose: Purpose,
    ) -> Result<Key> {
        let bytes = encoding.decode(&self.0)?;
        let key = match (scheme.name(), purpose.half, bytes.len()) {
            (ED25519, half, 64) => {
                let key = Key::from_keypair(&bytes).map_err(|_| {
                    let fault = "its second half is not the public key of its first";
                    error!(Damaged, "not a valid ed25519 {purpose}: it has 64 bytes, and {fault}")
                })?;
                ensure!(
                    half == Half::Private,
                    WrongPurpose,
                    "wrong purpose: it is a 64-byte private key, but a {purpose} is needed"
                );
                // Its halves show what it is, so it does not count as bare.
                return Ok(key);
            }
            (P224, Half::Private, 29) if bytes[0] == 0 => Key::new(scheme, purpose, &bytes[1..]),
            (P224, Half::Public, 56) => Key::new(scheme, purpose, &text::concat(&[&[4], &bytes])),
            _ => Key::new(scheme, purpose, &bytes),
        };
        let format = match encoding {
            Encoding::Hex => KeyFormat::Hex,
            Encoding::Base64 => KeyFormat::Base64,
            Encoding::Raw => KeyFormat::Raw,
        };
        Ok(Key { format: Some(format), ..key? })
    }
}
