//! The keys of Frank Denis's minisign. A public key is as signify's. After the algorithm's name, a
//! private key holds:
//!
//! ```text
//! "Sc" or two zeros  "B2"  salt (32)  opslimit (8)  memlimit (8)  id (8)  keypair (64)  checksum (32)
//! ```
//!
//! With "Sc", the last three fields are masked with scrypt of the passphrase.

use blake2::{Blake2b256, Digest};
use subtle::ConstantTimeEq;

use super::{Key, KeyFile, KeyFormat, KeyId, signify};
use crate::commented::{self, ALGORITHM, fields};
use crate::error::OrDamaged;
use crate::lock::cost::Cost;
use crate::lock::{random_salt, wrong_passphrase, xor};
use crate::{Bytes, Lock, Locked, Result, text};

const SCRYPT: &[u8] = b"Sc";
const NO_LOCK: &[u8] = &[0, 0];
const BLAKE2: &[u8] = b"B2";
/// minisign's own choice, which takes 1 GiB.
const DEFAULT_WORK_FACTOR: u8 = 20;

pub fn write_public(key: &Key) -> Result<Bytes> {
    signify::write_public(key, &format!("minisign public key {}", key.id_or_default()?))
}

pub fn read_private(bytes: &[u8]) -> Option<Result<KeyFile>> {
    let [kdf, BLAKE2, salt, ops, memory, secret] = fields(bytes, [2, 2, 32, 8, 8, 104])? else {
        return None;
    };
    let number = |field: &[u8]| field.try_into().ok().map(u64::from_le_bytes);
    let scrypt = Scrypt::from_limits(number(ops)?, number(memory)?);
    let (salt, secret) = (salt.to_vec(), Bytes::new(secret.to_vec()));
    match kdf {
        // minisign leaves the checksum of a key without a lock as zeros.
        NO_LOCK => Some(accept(&secret, true).or_damaged("its checksum does not match").flatten()),
        SCRYPT => Some(Locked::file(scrypt.cost(), move |passphrase| {
            let secret = scrypt.masked(&secret, passphrase, &salt)?;
            accept(&secret, false).ok_or_else(wrong_passphrase)?
        })),
        _ => None,
    }
}

/// The key in the last three fields, if their checksum is right.
fn accept(secret: &[u8], may_lack_checksum: bool) -> Option<Result<KeyFile>> {
    let [id, pair, sum] = fields(secret, [8, 64, 32])?;
    let is_right = may_lack_checksum && sum == [0; 32] || checksum(id, pair).ct_eq(sum).into();
    is_right.then(|| {
        let key = Key { id: Some(KeyId::from_field(id)), ..Key::from_keypair(pair)? };
        KeyFile::plain(key, KeyFormat::Minisign)
    })
}

pub fn write_private(key: &Key, lock: Option<&Lock>) -> Result<Bytes> {
    let (id, pair) = (key.id_or_default()?.0, key.keypair()?);
    let secret = text::concat(&[&id, &pair, &checksum(&id, &pair)]);
    let Some(lock) = lock else {
        let fields = [ALGORITHM, NO_LOCK, BLAKE2, &[0; 48], &secret];
        return Ok(commented::write("minisign secret key", &fields));
    };
    let n = 1u64 << lock.work_factor().unwrap_or(DEFAULT_WORK_FACTOR);
    let (ops, memory, salt) = (32 * n, 1024 * n, random_salt::<32>()?);
    let scrypt = Scrypt::from_limits(ops, memory);
    scrypt.cost().check_memory()?;
    let secret = scrypt.masked(&secret, lock.passphrase().as_bytes(), &salt)?;
    let (ops, memory) = (ops.to_le_bytes(), memory.to_le_bytes());
    let fields = [ALGORITHM, SCRYPT, BLAKE2, &salt, &ops, &memory, &secret];
    Ok(commented::write("minisign encrypted secret key", &fields))
}

fn checksum(id: &[u8], pair: &[u8]) -> Vec<u8> {
    Blake2b256::new_with_prefix(ALGORITHM).chain_update(id).chain_update(pair).finalize().to_vec()
}

#[derive(Clone, Copy)]
struct Scrypt {
    log_n: u8,
    p: u32,
}

impl Scrypt {
    const R: u32 = 8;

    /// The choice of libsodium's `crypto_pwhash_scryptsalsa208sha256`.
    fn from_limits(ops: u64, memory: u64) -> Self {
        let (ops, r) = (ops.max(32768), u64::from(Self::R));
        let log = |most: u64| most.max(2).ilog2() as u8;
        if ops < memory / 32 {
            return Self { log_n: log(ops / (4 * r)), p: 1 };
        }
        let log_n = log(memory / (128 * r));
        Self { log_n, p: (((ops / 4) >> log_n).min(0x3FFF_FFFF) / r) as u32 }
    }

    fn cost(self) -> Cost {
        Cost::Scrypt { n: 1 << self.log_n, r: Self::R, p: self.p }
    }

    fn masked(self, secret: &[u8], passphrase: &[u8], salt: &[u8]) -> Result<Bytes> {
        const FAULT: &str = "its scrypt parameters are not valid";
        let parameters = scrypt::Params::new(self.log_n, Self::R, self.p).or_damaged(FAULT)?;
        let mut mask = Bytes::new(vec![0; secret.len()]);
        scrypt::scrypt(passphrase, salt, &parameters, &mut mask).or_damaged(FAULT)?;
        Ok(xor(mask, secret))
    }
}
