//! Keys in PEM blocks (RFC 7468), and the other files with such armor.

use super::{Key, KeyFile, KeyFormat, der, ssh};
use crate::armor::{self, Block};
use crate::error::{bail, ensure, error};
use crate::{Bytes, Error, Half, Result, lock, text};

/// Takes one key, or a private key and its own public key. Other text and blocks are skipped.
pub fn read(text: &[u8]) -> Result<KeyFile> {
    ensure!(
        !text::contains(text, b",ENCRYPTED"),
        Unsupported,
        "it has OpenSSL's older encryption, not that of PKCS#8; `openssl pkey -in FILE` opens it"
    );
    let blocks = armor::blocks(text);
    let is_key =
        |block: &&Block<'_>| block.label.ends_with(b" KEY") || block.label == lock::age::LABEL;
    let (public, private): (Vec<_>, Vec<_>) =
        blocks.iter().filter(is_key).partition(|block| block.label.ends_with(b"PUBLIC KEY"));
    match (&private[..], &public[..]) {
        ([], []) => Err(name_other(&blocks)),
        ([only], []) | ([], [only]) => read_block(only),
        ([private], [public]) => {
            let (private, public) = (read_block(private)?, read_block(public)?.into_key()?);
            let check =
                move |file: KeyFile| Ok(KeyFile::Plain(file.into_key()?.with_public(&public)?));
            match private {
                KeyFile::Locked(locked) => Ok(KeyFile::Locked(locked.and_then(check))),
                plain => check(plain),
            }
        }
        _ => bail!(Unsupported, "it holds several keys, but a key must be alone in its file"),
    }
}

/// Some programs put a wrong label on DER, so its structure decides what it is.
fn read_block(block: &Block<'_>) -> Result<KeyFile> {
    let bytes = block.decode()?;
    match block.label {
        lock::age::LABEL => lock::age::read(&bytes),
        b"OPENSSH PRIVATE KEY" => ssh::read_private(&bytes),
        b"RSA PRIVATE KEY" | b"RSA PUBLIC KEY" => Err(der::other_algorithm("RSA")),
        b"DSA PRIVATE KEY" | b"DSA PUBLIC KEY" => Err(der::other_algorithm("DSA")),
        _ => der::read(&bytes, KeyFormat::Pem),
    }
}

fn name_other(blocks: &[Block<'_>]) -> Error {
    let has = |part: &[u8]| blocks.iter().any(|block| text::contains(block.label, part));
    if has(b"CERTIFICATE REQUEST") {
        der::request(KeyFormat::Pem)
    } else if has(b"CERTIFICATE") {
        der::certificate(KeyFormat::Pem)
    } else if has(b"PGP ") {
        error!(Unsupported, "it is an OpenPGP file, which oddcurve does not read")
    } else if has(b" PARAMETERS") {
        error!(WrongPurpose, "wrong purpose: it holds an algorithm's parameters, but no key")
    } else {
        error!(WrongPurpose, "wrong purpose, or truncated: none of its PEM blocks is a key")
    }
}

/// The file that OpenSSL writes.
pub fn write(key: &Key) -> Result<Bytes> {
    let label = if key.purpose.half == Half::Private { "PRIVATE KEY" } else { "PUBLIC KEY" };
    Ok(armor::write(label, &der::write(key, "PEM")?))
}
