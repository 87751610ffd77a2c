//! The signatures of `ssh-keygen -Y sign`, from OpenSSH's PROTOCOL.sshsig.

use ssh_key::encoding::{Decode, Decoder};
use ssh_key::{Algorithm, HashAlg, LineEnding, SshSig};

use super::{Envelope, Signature, is_a_key};
use crate::error::{OrDamaged, bail, ensure};
use crate::key::ssh::{cannot_write, key_data, other_algorithm};
use crate::{Bytes, Message, Result, armor, digest, text};

/// That of a signature of a file, by OpenSSH's convention.
pub const DEFAULT_NAMESPACE: &str = "file";
const MALFORMED: &str = "it is not a well-formed SSH signature";

pub fn read(text: &[u8]) -> Result<Signature> {
    let bytes = match &armor::blocks(text)[..] {
        [block] if block.label == b"SSH SIGNATURE" => block.decode()?,
        [block, ..] if block.label.ends_with(b" KEY") => return Err(is_a_key()),
        [block, ..] if block.label.starts_with(b"PGP ") => {
            bail!(Unsupported, "it is an OpenPGP file, which oddcurve does not read")
        }
        [_, _, ..] => bail!(Unsupported, "it has several blocks, but a signature must be alone"),
        _ => bail!(WrongPurpose, "wrong purpose, or truncated: its block is no SSH signature"),
    };
    let file = decode(&bytes).filter(|file| file.algorithm() == Algorithm::Ed25519);
    let Some(file) = file else { return Err(other_algorithm(&bytes).or_damaged(MALFORMED)?) };
    ensure!(
        file.version() == SshSig::VERSION && file.reserved().is_empty(),
        Unsupported,
        "it is an SSH signature of another version, or with its reserved field in use"
    );
    let signer = file.public_key().ed25519().or_damaged(MALFORMED)?.0;
    let (namespace, hash) = (file.namespace().to_owned(), file.hash_alg());
    Signature::foreign(file.signature_bytes(), Envelope::Ssh { signer, namespace, hash })
}

fn decode(bytes: &[u8]) -> Option<SshSig> {
    let mut decoder = Decoder::from_bytes(bytes).ok()?;
    let file = SshSig::decode(&mut decoder).ok()?;
    decoder.finish(file).ok()
}

pub fn write(signer: &[u8], namespace: &str, hash: HashAlg, signature: &[u8]) -> Result<Bytes> {
    let file = ssh_key::Signature::new(Algorithm::Ed25519, signature)
        .and_then(|signature| SshSig::new(key_data(signer), namespace, hash, signature))
        .and_then(|file| file.to_pem(LineEnding::LF));
    Ok(text::concat(&[file.map_err(cannot_write)?.as_bytes()]))
}

/// What is signed in place of the message: its digest, and the namespace.
pub fn signed_data(namespace: &str, hash: HashAlg, message: &mut dyn Message) -> Result<Vec<u8>> {
    let digest = match hash {
        HashAlg::Sha256 => digest::by::<sha2::Sha256>(message)?,
        HashAlg::Sha512 => digest::by::<sha2::Sha512>(message)?,
        _ => bail!(Unsupported, "this oddcurve cannot compute {hash}"),
    };
    SshSig::signed_data_for_prehash(namespace, hash, &digest).map_err(cannot_write)
}
