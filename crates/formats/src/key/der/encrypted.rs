//! Encrypted PKCS#8, with PBES2 (RFC 8018) and either PBKDF2 or scrypt (RFC 7914).

use pkcs8::EncryptedPrivateKeyInfoOwned;
use pkcs8::der::Decode;
use pkcs8::pkcs5::pbes2::Kdf;

use crate::error::{bail, error};
use crate::lock::cost::Cost;
use crate::lock::wrong_passphrase;
use crate::{Error, KeyFile, KeyFormat, Locked, Result};

pub fn read(der: &[u8], format: KeyFormat) -> Result<KeyFile> {
    let info = EncryptedPrivateKeyInfoOwned::from_der(der).map_err(|_| unknown_cipher())?;
    let cost = match &info.encryption_algorithm.pbes2().ok_or_else(unknown_cipher)?.kdf {
        Kdf::Pbkdf2(pbkdf2) => Cost::Pbkdf2(pbkdf2.iteration_count),
        Kdf::Scrypt(scrypt) => Cost::Scrypt {
            n: scrypt.cost_parameter,
            r: scrypt.block_size.into(),
            p: scrypt.parallelization.into(),
        },
        _ => return Err(unknown_cipher()),
    };
    Locked::file(cost, move |passphrase| match info.decrypt(passphrase) {
        Ok(plain) => match super::read(plain.as_bytes(), format)? {
            KeyFile::Locked(_) => bail!(Unsupported, "it is locked twice"),
            file => Ok(file),
        },
        Err(_) => Err(wrong_passphrase()),
    })
}

fn unknown_cipher() -> Error {
    error!(
        Unsupported,
        "it is encrypted in another way than PBES2 with AES or Triple DES; `openssl pkey -in FILE` \
         opens it"
    )
}
