//! The key schedule of section 5.1, and the export of section 5.3.

use zeroize::Zeroize;

use super::aead::Aead;
use super::kdf::{Labelled, Prk, Salt};
use super::kem::Agreement;
use crate::Error;
use crate::backend::{apart, halt};

const HKDF_SHA256: [u8; 2] = 1u16.to_be_bytes();
const CHACHA20_POLY1305: [u8; 2] = 3u16.to_be_bytes();
const MODE_BASE: u8 = 0;
const MODE_AUTH: u8 = 2;

fn suite_id(kem_id: [u8; 2]) -> [[u8; 2]; 5] {
    [*b"HP", *b"KE", kem_id, HKDF_SHA256, CHACHA20_POLY1305]
}

/// The part of the schedule that is the same for all exchanges with one `info`.
pub struct Schedule {
    kem_id: [u8; 2],
    no_salt: Salt,
    psk_id_hash: [u8; 32],
    info_hash: [u8; 32],
}

impl Schedule {
    #[inline(never)]
    pub fn new(kem_id: [u8; 2], info: &[u8]) -> Self {
        let (suite_id, no_salt) = (suite_id(kem_id), Salt::new(None));
        let kdf = Labelled(suite_id.as_flattened());
        let hash = |label, ikm| apart!(kdf.extract(no_salt.clone(), label, [ikm, b""]).0);
        let (psk_id_hash, info_hash) = (hash(b"psk_id_hash", b""), hash(b"info_hash", info));
        Self { kem_id, no_salt, psk_id_hash, info_hash }
    }

    /// Derives the keys of an exchange. A single message needs no exporter.
    #[inline(never)]
    pub fn derive(&self, agreement: &Agreement, exporter: Option<&mut Exporter>) -> Aead {
        let suite_id = suite_id(self.kem_id);
        let kdf = Labelled(suite_id.as_flattened());
        let shared_secret = &agreement.shared_secret(self.kem_id, &self.no_salt);
        let (_, secret) = &apart!(kdf.extract(Salt::new(Some(shared_secret)), b"secret", [b""; 2]));

        let mode = if agreement.parties.sender.is_some() { MODE_AUTH } else { MODE_BASE };
        let context = [&[mode][..], &self.psk_id_hash, &self.info_hash];
        let mut aead = Aead::default();
        kdf.expand_short(secret, b"key", context, &mut aead.key);
        kdf.expand_short(secret, b"base_nonce", context, &mut aead.base_nonce);
        if let Some(exporter) = exporter {
            exporter.kem_id = self.kem_id;
            kdf.expand_short(secret, b"exp", context, &mut exporter.secret);
        }
        aead
    }
}

/// The `exporter_secret`, and its suite.
#[derive(Default)]
#[repr(C, align(4))]
pub struct Exporter {
    secret: [u8; 32],
    kem_id: [u8; 2],
}

impl Exporter {
    #[inline(never)]
    pub fn export(&self, context: &[u8], output: &mut [u8]) -> Result<(), Error> {
        let prk = Prk::from_prk(&self.secret).unwrap_or_else(|_| halt());
        let suite_id = suite_id(self.kem_id);
        Labelled(suite_id.as_flattened()).expand(&prk, b"sec", [context, b"", b""], output)
    }
}

impl Zeroize for Exporter {
    fn zeroize(&mut self) {
        self.secret.zeroize();
    }
}
