//! OpenSSH's Ed25519 keys: the private file of its PROTOCOL.key, and the public line (RFC 8709).

use ssh_key::private::{Ed25519Keypair, KeypairData};
use ssh_key::public::{Ed25519PublicKey, KeyData};
use ssh_key::{Cipher, Kdf, LineEnding, PrivateKey, PublicKey};
use zeroize::Zeroizing;

use super::{Key, KeyFile, KeyFormat};
use crate::error::{OrDamaged, ensure, error};
use crate::line::next_word;
use crate::lock::cost::{BCRYPT_ROUNDS, Cost};
use crate::lock::{random_salt, wrong_passphrase};
use crate::scheme::ED25519;
use crate::{Bytes, Error, Half, Lock, Locked, Result, encoding, text};

const ALGORITHM: &[u8] = b"ssh-ed25519";
const MALFORMED: &str = "it is not a well-formed OpenSSH key";

/// Names the algorithm of a sound key or signature that is not plain Ed25519.
pub fn other_algorithm(bytes: &[u8]) -> Option<Error> {
    const NAMES: [(&[u8], &str); 6] = [
        (b"-cert-v01@openssh.com", "a certificate"),
        (b"sk-ssh-ed25519@", "a hardware security key"),
        (b"sk-ecdsa-", "a hardware security key"),
        (b"ssh-rsa", "RSA"),
        (b"ssh-dss", "DSA"),
        (b"ecdsa-sha2-", "ECDSA"),
    ];
    let (_, name) = NAMES.iter().find(|(mark, _)| text::contains(bytes, mark))?;
    Some(error!(Unsupported, "it is an OpenSSH file for {name}; only ssh-ed25519 is read"))
}

/// Whether `text` has the name of an algorithm, and then base64 that starts with a short length.
pub fn is_public_line(text: &[u8]) -> bool {
    let is_name =
        |word: &[u8]| [&b"ssh-"[..], b"sk-", b"ecdsa-"].iter().any(|s| word.starts_with(s));
    let mut pairs = text::words(text).zip(text::words(text).skip(1));
    text.starts_with(ALGORITHM)
        || pairs.any(|(name, key)| is_name(name) && key.starts_with(b"AAAA"))
}

pub fn read_public(text: &[u8]) -> Result<KeyFile> {
    let mut lines = text::lines(text).filter(|line| !line.starts_with(b"#"));
    let mut line = lines.next().or_damaged("its key is commented out")?;
    ensure!(
        lines.next().is_none(),
        Unsupported,
        "it has several lines, but an OpenSSH public key must be one line, alone in its file"
    );
    let name = next_word(&mut line);
    if name != ALGORITHM {
        // Such a line can limit what its key may sign, and when. To skip that would be unsafe.
        let with_conditions = error!(
            Unsupported,
            "it is a line of allowed_signers or authorized_keys, whose conditions oddcurve does \
             not check; keep only the part from ssh-ed25519 on"
        );
        return Err(other_algorithm(text).unwrap_or(with_conditions));
    }
    let public = PublicKey::from_bytes(&encoding::decode_base64(next_word(&mut line))?);
    let public = *public.or_damaged(MALFORMED)?.key_data().ed25519().or_damaged(MALFORMED)?;
    let key = Key::standard(ED25519, Half::Public, &public.0)?;
    KeyFile::plain(key.with_comment(line), KeyFormat::Ssh)
}

pub fn write_public(key: &Key) -> Result<Bytes> {
    let line = PublicKey::new(key_data(&key.bytes), key.full_comment()).to_openssh();
    Ok(text::concat(&[line.map_err(cannot_write)?.as_bytes(), b"\n"]))
}

pub fn key_data(public: &[u8]) -> KeyData {
    KeyData::Ed25519(Ed25519PublicKey(public.try_into().expect("an Ed25519 key has 32 bytes")))
}

pub fn read_private(bytes: &[u8]) -> Result<KeyFile> {
    let file = PrivateKey::from_bytes(bytes).ok();
    let Some(file) = file.filter(|file| file.public_key().key_data().is_ed25519()) else {
        return Err(other_algorithm(bytes).or_damaged(MALFORMED)?);
    };
    let Kdf::Bcrypt { rounds, .. } = *file.kdf() else { return accept(&file) };
    Locked::file(Cost::Bcrypt(rounds), move |passphrase| {
        accept(&file.decrypt(passphrase).map_err(|_| wrong_passphrase())?)
    })
}

fn accept(file: &PrivateKey) -> Result<KeyFile> {
    let pair = Zeroizing::new(file.key_data().ed25519().or_damaged(MALFORMED)?.to_bytes());
    KeyFile::plain(
        Key::from_keypair(&*pair)?.with_comment(file.comment().as_bytes()),
        KeyFormat::Ssh,
    )
}

pub fn write_private(key: &Key, lock: Option<&Lock>) -> Result<Bytes> {
    let pair = Ed25519Keypair::try_from(&key.keypair()?[..]).map_err(cannot_write)?;
    let mut file =
        PrivateKey::new(KeypairData::Ed25519(pair), key.full_comment()).map_err(cannot_write)?;
    if let Some(lock) = lock {
        let kdf = Kdf::Bcrypt { salt: random_salt::<16>()?.into(), rounds: BCRYPT_ROUNDS };
        let check = u32::from_le_bytes(random_salt()?);
        let locked = file.encrypt_with(Cipher::Aes256Ctr, kdf, check, lock.for_bcrypt()?);
        file = locked.map_err(cannot_write)?;
    }
    Ok(text::concat(&[file.to_openssh(LineEnding::LF).map_err(cannot_write)?.as_bytes()]))
}

pub fn cannot_write(_: ssh_key::Error) -> Error {
    error!(Unsupported, "it does not fit OpenSSH's format")
}
