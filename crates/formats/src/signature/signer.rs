//! Making signature files.

use std::time::SystemTime;

use oddcurve::ed25519;
use ssh_key::HashAlg;

use super::{Envelope, Signature, SignatureFormat, commented, ssh};
use crate::error::ensure;
use crate::scheme::ED25519;
use crate::{Bytes, Key, KeyId, Message, Method, Mode, Purpose, Result, digest, text};

/// The most bytes in a namespace or a trusted comment. minisign reads lines of up to 8 KiB.
const TEXT_LIMIT: usize = 4096;

/// How to sign. An option that the format does not have is refused.
#[derive(Clone, Copy, Default)]
pub struct SignOptions<'a> {
    /// That of the file.
    pub format: SignatureFormat,
    /// For labelled and bare signatures. The default is the scheme's.
    pub mode: Option<Mode>,
    /// For SSH signatures: what the signature is for. The default is `file`.
    pub namespace: Option<&'a str>,
    /// For minisign: a line that is signed too. The default has the time and the file's name.
    pub trusted_comment: Option<&'a str>,
}

/// Signs messages with one key, in one format.
pub struct Signer<'a> {
    key: &'a Key,
    method: Method,
    options: SignOptions<'a>,
    /// For other tools' formats.
    foreign: Option<(ed25519::SigningKey, KeyId)>,
}

impl<'a> Signer<'a> {
    /// `key` is a private signing key, or an identity's key.
    pub fn new(key: &'a Key, options: SignOptions<'a>) -> Result<Self> {
        let SignOptions { format, mode, namespace, trusted_comment } = options;
        let (scheme, name) = (key.scheme(), format.name());
        let method = if key.purpose() == Purpose::SIGN_IDENTITY {
            ensure!(mode.is_none(), Unsupported, "identity-based signatures have no modes");
            Method::Identity
        } else {
            key.require(Purpose::SIGN)?;
            Method::Plain(scheme.mode(mode)?)
        };
        check_text("namespace", namespace, SignatureFormat::Ssh, format)?;
        check_text("trusted comment", trusted_comment, SignatureFormat::Minisign, format)?;
        let mut foreign = None;
        if format.is_foreign() {
            ensure!(
                scheme.name() == ED25519,
                Unsupported,
                "{name} signatures need an ed25519 key, and this one is for {scheme}"
            );
            ensure!(mode.is_none(), Unsupported, "{name} signatures have no modes to choose from");
            foreign =
                Some((ed25519::SigningKey::from_bytes(key.as_bytes())?, key.id_or_default()?));
        }
        Ok(Self { key, method, options, foreign })
    }

    /// How its signatures are made.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The contents of the signature's file.
    pub fn sign(&self, message: &mut dyn Message) -> Result<Bytes> {
        let (bytes, envelope) = match (self.options.format, &self.foreign) {
            (SignatureFormat::Minisign, Some((key, id))) => {
                let bytes = key.sign(&digest::blake2b(message)?).to_bytes().to_vec();
                let comment = self.options.trusted_comment.map(str::to_owned);
                let comment = comment.unwrap_or_else(|| default_comment(message)).into_bytes();
                let data = commented::comment_data(&bytes, &comment);
                let comment_signature = key.sign(&data).to_bytes().to_vec();
                (
                    bytes,
                    Envelope::Minisign { id: *id, is_prehashed: true, comment, comment_signature },
                )
            }
            (SignatureFormat::Ssh, Some((key, _))) => {
                let namespace = self.options.namespace.unwrap_or(ssh::DEFAULT_NAMESPACE).to_owned();
                let (signer, hash) = (key.verifying_key().to_bytes(), HashAlg::Sha512);
                let bytes = key.sign(&ssh::signed_data(&namespace, hash, message)?).to_bytes();
                (bytes.to_vec(), Envelope::Ssh { signer, namespace, hash })
            }
            (_, Some((_, id))) => (self.sign_itself(message)?, Envelope::Signify { id: *id }),
            (SignatureFormat::Bare(bare), None) => {
                (self.sign_itself(message)?, Envelope::Bare(bare))
            }
            (_, None) => (self.sign_itself(message)?, Envelope::Labelled),
        };
        Signature { scheme: self.key.scheme(), method: self.method, bytes, envelope }.encode()
    }

    fn sign_itself(&self, message: &mut dyn Message) -> Result<Vec<u8>> {
        let (scheme, key) = (self.key.scheme(), self.key.as_bytes());
        match self.method {
            Method::Plain(mode) => scheme.signatures()?.sign(key, mode, message),
            Method::Identity => scheme.ibs()?.sign(key, message),
        }
    }
}

/// Checks an option that only the format `owner` has.
fn check_text(
    what: &str,
    text: Option<&str>,
    owner: SignatureFormat,
    format: SignatureFormat,
) -> Result {
    let Some(text) = text else { return Ok(()) };
    ensure!(format == owner, Unsupported, "only {} signatures have a {what}", owner.name());
    ensure!(
        (1..=TEXT_LIMIT).contains(&text.len()) && text.split('\t').all(text::is_plain),
        Unsupported,
        "the {what} must be one line of printable text, of 1 to {TEXT_LIMIT} bytes"
    );
    Ok(())
}

/// As minisign's own.
fn default_comment(message: &dyn Message) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let file = message.file_name().map(|name| format!("\tfile:{}", text::printable(name)));
    format!("timestamp:{now}{}\thashed", file.unwrap_or_default())
}
