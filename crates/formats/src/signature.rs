//! Signature files.

mod batch;
mod commented;
mod signer;
mod ssh;
mod verifier;

use std::cmp::Ordering;

use ssh_key::HashAlg;

use crate::error::{bail, ensure, error};
use crate::line::{self, Label, Line};
use crate::scheme::{ED25519, ibs};
use crate::{Bytes, Encoding, KeyFile, KeyId, Message, Method, Mode, Result, Scheme};
use crate::{armor, digest, encoding, text};
pub use signer::{SignOptions, Signer};
pub use verifier::{Verified, Verifier};

/// The format of a signature file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignatureFormat {
    /// A labelled line.
    #[default]
    Text,
    /// The specification's bytes, and nothing else.
    Bare(Encoding),
    /// minisign's.
    Minisign,
    /// signify's.
    Signify,
    /// OpenSSH's SSHSIG.
    Ssh,
}

impl SignatureFormat {
    /// Each format, with its name.
    pub const NAMES: &[(Self, &str)] = &[
        (Self::Text, "text"),
        (Self::Bare(Encoding::Hex), "hex"),
        (Self::Bare(Encoding::Base64), "base64"),
        (Self::Bare(Encoding::Raw), "raw"),
        (Self::Minisign, "minisign"),
        (Self::Signify, "signify"),
        (Self::Ssh, "ssh"),
    ];

    /// Its name in [`Self::NAMES`].
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(format, _)| *format == self).expect("each has a name").1
    }

    /// Whether its files are not text.
    pub fn is_binary(self) -> bool {
        self == Self::Bare(Encoding::Raw)
    }

    /// Whether it is another tool's.
    pub fn is_foreign(self) -> bool {
        !matches!(self, Self::Text | Self::Bare(_))
    }
}

/// A signature of the right length for its scheme. Nothing that it says can be trusted until a
/// [`Verifier`] has accepted it.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    scheme: &'static Scheme,
    method: Method,
    bytes: Vec<u8>,
    envelope: Envelope,
}

/// What a file holds beside the signature.
#[derive(Clone, Debug, PartialEq)]
enum Envelope {
    Labelled,
    Bare(Encoding),
    Signify {
        id: KeyId,
    },
    Minisign {
        id: KeyId,
        is_prehashed: bool,
        comment: Vec<u8>,
        comment_signature: Vec<u8>,
    },
    /// `signer` only says which trusted key to try.
    Ssh {
        signer: [u8; 32],
        namespace: String,
        hash: HashAlg,
    },
}

impl Signature {
    /// Reads a signature file that says what it holds.
    pub fn parse(contents: &[u8]) -> Result<Self> {
        let limit = KeyFile::LIMIT;
        ensure!(contents.len() <= limit, TooCostly, "larger than 64 KiB, so not a signature");
        let text = text::tidy(contents);
        let signature = if line::is_labelled(&text) {
            Self::from_line(&text)
        } else if crate::commented::is_commented(&text) {
            commented::read(&text)
        } else if armor::is_armored(&text) {
            ssh::read(&text)
        } else {
            return Err(encoding::unrecognised(contents));
        };
        signature.map_err(|error| text::blame_pasting(error, &text))
    }

    /// Reads a bare signature, which is taken to be as described.
    pub fn from_bare(
        contents: &[u8],
        encoding: Encoding,
        scheme: &'static Scheme,
        method: Method,
    ) -> Result<Self> {
        Self::new(scheme, method, &encoding.decode(contents)?, Envelope::Bare(encoding))
    }

    /// Whether a file claims to be in a format that [`Self::parse`] reads.
    pub fn is_described(contents: &[u8]) -> bool {
        let text = text::tidy(contents);
        line::is_labelled(&text)
            || crate::commented::is_commented(&text)
            || armor::is_armored(&text)
    }

    fn from_line(text: &[u8]) -> Result<Self> {
        let line = Line::parse(text).map_err(|fault| error!(Damaged, "{fault}"))?;
        let Some(method) = Method::named(line.mode().ok_or_else(is_a_key)?) else {
            bail!(Unsupported, "damaged, or made in a mode that this oddcurve does not know");
        };
        Self::new(Scheme::named(line.scheme)?, method, &line.bytes(), Envelope::Labelled)
    }

    fn new(
        scheme: &'static Scheme,
        method: Method,
        bytes: &[u8],
        envelope: Envelope,
    ) -> Result<Self> {
        let expected = match method {
            Method::Identity => scheme.ibs().map(|_| ibs::SIGNATURE_LENGTH),
            Method::Plain(mode) => {
                scheme.mode(Some(mode)).and(scheme.signatures()).map(|s| s.signature_length())
            }
        };
        let (expected, actual) =
            (expected.map_err(|e| error!(Damaged, "damaged: {e}"))?, bytes.len());
        let fault = match actual.cmp(&expected) {
            Ordering::Less => "truncated",
            Ordering::Greater => "damaged, or in another format",
            Ordering::Equal => return Ok(Self { scheme, method, bytes: bytes.to_vec(), envelope }),
        };
        let kind = if method == Method::Identity { "identity-based" } else { scheme.name() };
        bail!(Damaged, "{fault}: it holds {actual} bytes, but {kind} signatures have {expected}")
    }

    /// The other tools all use plain Ed25519.
    fn foreign(bytes: &[u8], envelope: Envelope) -> Result<Self> {
        Self::new(Scheme::named(ED25519)?, Method::Plain(Mode::Raw), bytes, envelope)
    }

    /// The contents of its file.
    pub fn encode(&self) -> Result<Bytes> {
        let bytes = &self.bytes;
        match &self.envelope {
            Envelope::Labelled => {
                Ok(Label::of_signature(self.scheme.name(), self.method).file(bytes, ""))
            }
            Envelope::Bare(encoding) => Ok(encoding.encode(bytes)),
            Envelope::Signify { id } => Ok(commented::write_signify(*id, bytes)),
            Envelope::Minisign { id, is_prehashed, comment, comment_signature } => {
                Ok(commented::write_minisign(*id, *is_prehashed, bytes, comment, comment_signature))
            }
            Envelope::Ssh { signer, namespace, hash } => {
                ssh::write(signer, namespace, *hash, bytes)
            }
        }
    }

    /// The scheme that it names.
    pub fn scheme(&self) -> &'static Scheme {
        self.scheme
    }

    /// How it was made.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The format of its file.
    pub fn format(&self) -> SignatureFormat {
        match self.envelope {
            Envelope::Labelled => SignatureFormat::Text,
            Envelope::Bare(encoding) => SignatureFormat::Bare(encoding),
            Envelope::Signify { .. } => SignatureFormat::Signify,
            Envelope::Minisign { .. } => SignatureFormat::Minisign,
            Envelope::Ssh { .. } => SignatureFormat::Ssh,
        }
    }

    /// Whether each of its fields is in its range. Any bytes of the right length parse.
    pub fn is_well_formed(&self) -> bool {
        match self.method {
            Method::Plain(_) => {
                self.scheme.signatures().is_ok_and(|s| s.is_well_formed(&self.bytes))
            }
            Method::Identity => self.scheme.ibs().is_ok_and(|ibs| ibs.is_well_formed(&self.bytes)),
        }
    }

    /// What it signs in place of the message, if anything.
    fn stand_in(&self, message: &mut dyn Message) -> Result<Option<Vec<u8>>> {
        match &self.envelope {
            Envelope::Minisign { is_prehashed: true, .. } => digest::blake2b(message).map(Some),
            Envelope::Ssh { namespace, hash, .. } => {
                ssh::signed_data(namespace, *hash, message).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// minisign's trusted comment, the data that ties it to the signature, and its own signature.
    fn signed_comment(&self) -> Option<(&[u8], Vec<u8>, &[u8])> {
        let Envelope::Minisign { comment, comment_signature, .. } = &self.envelope else {
            return None;
        };
        Some((comment, commented::comment_data(&self.bytes, comment), comment_signature))
    }
}

fn is_a_key() -> crate::Error {
    error!(WrongPurpose, "wrong purpose: it is a key, but a signature is needed")
}
