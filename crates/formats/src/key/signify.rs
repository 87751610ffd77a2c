//! The keys of Ted Unangst's signify. After the algorithm's name, they hold:
//!
//! ```text
//! public:   id (8)  key (32)
//! private:  "BK"  rounds (4)  salt (16)  checksum (8)  id (8)  keypair (64)
//! ```
//!
//! Unless `rounds` is zero, the keypair is masked with bcrypt_pbkdf of the passphrase.

use sha2::{Digest, Sha512};
use subtle::ConstantTimeEq;

use super::{Key, KeyFile, KeyFormat, KeyId};
use crate::commented::{self, ALGORITHM, fields};
use crate::error::{OrDamaged, error};
use crate::lock::cost::{BCRYPT_ROUNDS, Cost};
use crate::lock::{random_salt, wrong_passphrase, xor};
use crate::scheme::ED25519;
use crate::{Bytes, Half, Lock, Locked, Result};

const BCRYPT: &[u8] = b"BK";

pub fn read_public(bytes: &[u8]) -> Option<Result<KeyFile>> {
    let [id, public] = fields(bytes, [8, 32])?;
    let numbered = |key| Key { id: Some(KeyId::from_field(id)), ..key };
    let key = Key::standard(ED25519, Half::Public, public).map(numbered);
    Some(key.and_then(|key| KeyFile::plain(key, KeyFormat::Signify)))
}

pub fn write_public(key: &Key, comment: &str) -> Result<Bytes> {
    Ok(commented::write(comment, &[ALGORITHM, &key.id_or_default()?.0, &key.bytes]))
}

pub fn read_private(bytes: &[u8]) -> Option<Result<KeyFile>> {
    let [rounds, salt, sum, id, pair] = fields(bytes.strip_prefix(BCRYPT)?, [4, 16, 8, 8, 64])?;
    let (rounds, id) = (u32::from_be_bytes(rounds.try_into().ok()?), KeyId::from_field(id));
    let (salt, sum, pair) = (salt.to_vec(), sum.to_vec(), Bytes::new(pair.to_vec()));
    let accept = move |pair: &[u8]| {
        bool::from(checksum(pair).ct_eq(&sum)).then(|| {
            KeyFile::plain(Key { id: Some(id), ..Key::from_keypair(pair)? }, KeyFormat::Signify)
        })
    };
    Some(match rounds {
        0 => accept(&pair).or_damaged("its checksum does not match").flatten(),
        _ => Locked::file(Cost::Bcrypt(rounds), move |passphrase| {
            let pair = masked(&pair, passphrase, &salt, rounds);
            pair.and_then(|pair| accept(&pair)).ok_or_else(wrong_passphrase)?
        }),
    })
}

pub fn write_private(key: &Key, lock: Option<&Lock>) -> Result<Bytes> {
    let pair = key.keypair()?;
    let (rounds, salt, stored) = match lock {
        None => (0, [0; 16], pair.clone()),
        Some(lock) => {
            let salt = random_salt()?;
            let stored = masked(&pair, lock.for_bcrypt()?, &salt, BCRYPT_ROUNDS);
            (BCRYPT_ROUNDS, salt, stored.ok_or_else(|| error!(System, "bcrypt_pbkdf failed"))?)
        }
    };
    let (rounds, id) = (rounds.to_be_bytes(), key.id_or_default()?.0);
    let fields = [ALGORITHM, BCRYPT, &rounds, &salt, &checksum(&pair), &id, &stored];
    Ok(commented::write("signify secret key", &fields))
}

/// Gives nothing for an empty passphrase.
fn masked(pair: &[u8], passphrase: &[u8], salt: &[u8], rounds: u32) -> Option<Bytes> {
    let mut mask = Bytes::new(vec![0; pair.len()]);
    let mut memory = mask.clone();
    bcrypt_pbkdf::bcrypt_pbkdf_with_memory(passphrase, salt, rounds, &mut mask, &mut memory)
        .ok()?;
    Some(xor(mask, pair))
}

fn checksum(pair: &[u8]) -> Vec<u8> {
    Sha512::digest(pair)[..8].to_vec()
}
