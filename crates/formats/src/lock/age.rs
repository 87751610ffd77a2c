//! An age file (c2sp.org/age) around a plain key file.

use std::io::Read;
use std::iter;

use age::secrecy::SecretString;
use age::{DecryptError, Decryptor, scrypt};

use super::cost::Cost;
use super::wrong_passphrase;
use crate::error::{OrDamaged, bail, ensure, error};
use crate::{Bytes, KeyFile, Lock, Locked, Result};

pub const MAGIC: &[u8] = b"age-encryption.org/";
pub const LABEL: &[u8] = b"AGE ENCRYPTED FILE";
/// That of the `age` command.
const DEFAULT_WORK_FACTOR: u8 = 18;
const MAX_WORK_FACTOR: u8 = *Lock::WORK_FACTORS.end();
const MALFORMED: &str = "it is not a whole age file";

/// `file` has no armor.
pub fn read(file: &[u8]) -> Result<KeyFile> {
    let (cost, file) = (cost(work_factor(file)?), file.to_vec());
    Locked::file(cost, move |passphrase| {
        let passphrase = str::from_utf8(passphrase).map_err(|_| wrong_passphrase())?;
        let mut reader = match open(&file, passphrase.into(), MAX_WORK_FACTOR) {
            Err(DecryptError::DecryptionFailed) => return Err(wrong_passphrase()),
            result => result.or_damaged(MALFORMED)?,
        };
        // The key is shorter than its encryption, so the buffer never moves.
        let mut plain = Bytes::new(Vec::with_capacity(file.len()));
        reader.read_to_end(&mut plain).or_damaged(MALFORMED)?;
        match KeyFile::read(&plain)? {
            KeyFile::Locked(_) => bail!(Unsupported, "it is locked twice; `age -d FILE` opens it"),
            file => Ok(file),
        }
    })
}

pub fn write(contents: &[u8], lock: &Lock) -> Result<Bytes> {
    let work_factor = lock.work_factor().unwrap_or(DEFAULT_WORK_FACTOR);
    cost(work_factor).check_memory()?;
    let mut recipient = scrypt::Recipient::new(lock.passphrase().into());
    recipient.set_work_factor(work_factor);
    // Armor lets the file survive being treated as text, like every other key file.
    let armored = age::encrypt_and_armor(&recipient, contents);
    Ok(Bytes::new(armored.map_err(|error| error!(System, "{error}"))?.into_bytes()))
}

fn cost(work_factor: u8) -> Cost {
    Cost::Scrypt { n: 1 << work_factor, r: 8, p: 1 }
}

/// The work that `file` asks for, if it is within the limit.
fn work_factor(file: &[u8]) -> Result<u8> {
    // Allowed no work at all, the library refuses at once and says how much it wanted.
    match open(file, SecretString::default(), 0) {
        Err(DecryptError::ExcessiveWork { required, .. }) => {
            ensure!(
                required <= MAX_WORK_FACTOR,
                TooCostly,
                "its work factor is {required}, above the limit of {MAX_WORK_FACTOR}; if you \
                 trust it, `age -d FILE` opens it"
            );
            Ok(required)
        }
        Err(DecryptError::NoMatchingKeys) => bail!(
            Unsupported,
            "it is encrypted to an age identity, not with a passphrase; `age -d -i IDENTITY FILE` \
             opens it"
        ),
        _ => None.or_damaged(MALFORMED),
    }
}

fn open(file: &[u8], passphrase: SecretString, limit: u8) -> Result<impl Read, DecryptError> {
    let mut identity = scrypt::Identity::new(passphrase);
    identity.set_max_work_factor(limit);
    Decryptor::new_buffered(file)?.decrypt(iter::once(&identity as _))
}
