//! Keys, and one module for each kind of file that holds one.

mod bare;
mod der;
mod file;
mod id;
mod jwk;
mod labelled;
mod minisign;
mod peers;
mod pem;
mod signify;
pub(crate) mod ssh;

use std::fmt;

use oddcurve::{ed25519, p224};
use subtle::ConstantTimeEq;

use crate::error::{ensure, error};
use crate::scheme::{ED25519, P224, ibs};
use crate::{Bytes, Half, Purpose, Result, Scheme, Usage};
pub use bare::Bare;
pub use file::{KeyFile, KeyFormat, has_private_key_mark};
pub use id::KeyId;

/// A valid key of any scheme and purpose. It prints as redacted and is wiped on drop.
#[derive(Clone)]
pub struct Key {
    scheme: &'static Scheme,
    purpose: Purpose,
    bytes: Bytes,
    /// That of the file that it was read from.
    format: Option<KeyFormat>,
    /// A note, which labelled lines and OpenSSH's files have room for.
    pub comment: String,
    /// The number by which minisign and signify know the key, if its file had one.
    pub id: Option<KeyId>,
}

impl Key {
    /// Validates the library's encoding of a key. That of an identity's key is the user key, the
    /// master public key and the identity.
    pub fn new(scheme: &'static Scheme, purpose: Purpose, bytes: &[u8]) -> Result<Self> {
        ensure!(purpose.label().is_some(), Unsupported, "there is no {purpose}");
        let keys = scheme.keys(purpose.usage)?;
        let key = Self::trusted(scheme, purpose, Bytes::new(bytes.to_vec()));
        match purpose.half {
            Half::Private => key.public().map(drop),
            Half::Public => keys.check_public_key(bytes),
        }
        .map_err(|error| error.within(format_args!("not a valid {scheme} {purpose}")))?;
        Ok(key)
    }

    /// For bytes that the library has just made.
    fn trusted(scheme: &'static Scheme, purpose: Purpose, bytes: Bytes) -> Self {
        Self { scheme, purpose, bytes, format: None, comment: String::new(), id: None }
    }

    /// A key from a format in which each scheme has one use.
    fn standard(scheme: &str, half: Half, bytes: &[u8]) -> Result<Self> {
        let scheme = Scheme::named(scheme)?;
        Self::new(scheme, scheme.default_purpose(half), bytes)
    }

    /// An Ed25519 key from its seed and its public key in a row.
    fn from_keypair(pair: &[u8]) -> Result<Self> {
        ed25519::SigningKey::from_keypair_bytes(pair).map_err(|_| mismatch())?;
        Self::standard(ED25519, Half::Private, &pair[..32])
    }

    /// The inverse of [`Self::from_keypair`].
    fn keypair(&self) -> Result<Bytes> {
        Ok(crate::text::concat(&[&self.bytes, &self.public()?.bytes]))
    }

    /// This key, if `stated` is its public key.
    fn with_public(self, stated: &Self) -> Result<Self> {
        let form =
            |key: Self| if key.scheme.name() == P224 { key.compressed(true) } else { Ok(key) };
        let (ours, theirs) = (form(self.public()?)?, form(stated.clone())?);
        if ours == theirs { Ok(self) } else { Err(mismatch()) }
    }

    /// A new private key from the operating system's random generator.
    pub fn generate(scheme: &'static Scheme, purpose: Purpose) -> Result<Self> {
        let can_be_drawn = purpose.half == Half::Private && purpose.usage != Usage::Identity;
        ensure!(can_be_drawn, Unsupported, "a {purpose} comes from another key");
        Ok(Self::trusted(scheme, purpose, scheme.keys(purpose.usage)?.generate()?))
    }

    /// Reads any key file that says what it holds. `passphrase` is used only if it is locked.
    pub fn load(contents: &[u8], passphrase: Option<&[u8]>) -> Result<Self> {
        match (KeyFile::read(contents)?, passphrase) {
            (KeyFile::Locked(locked), Some(passphrase)) => locked.open(passphrase)?.into_key(),
            (file, _) => file.into_key(),
        }
    }

    /// Its scheme.
    pub fn scheme(&self) -> &'static Scheme {
        self.scheme
    }

    /// What it is for.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Its encoding, for the library's `from_bytes`.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The format of the file that it was read from.
    pub fn format(&self) -> Option<KeyFormat> {
        self.format
    }

    /// Whether its file gave no purpose, so that [`Self::purpose`] is only what the caller expects.
    pub fn is_bare(&self) -> bool {
        self.format.is_some_and(|format| format.encoding().is_some())
    }

    /// Fails unless the key has this purpose.
    pub fn require(&self, wanted: Purpose) -> Result {
        self.scheme
            .require(wanted.usage)
            .map_err(|e| error!(WrongPurpose, "wrong purpose: {e}"))?;
        let found = self.purpose;
        ensure!(
            found == wanted,
            WrongPurpose,
            "wrong purpose: it is a {found}, but a {wanted} is needed"
        );
        Ok(())
    }

    /// The public half of the key, or a copy if it is public already. That of an identity's key
    /// is the master public key.
    pub fn public(&self) -> Result<Self> {
        let (scheme, purpose) = (self.scheme, self.purpose.public());
        let bytes = match (self.purpose.usage, self.purpose.half) {
            (Usage::Identity, _) => {
                let master = scheme.ibs()?.master_of(&self.bytes)?;
                return Ok(Self::trusted(scheme, purpose, master.into()));
            }
            (usage, Half::Private) => scheme.keys(usage)?.public_key(&self.bytes)?,
            (_, Half::Public) => self.bytes.to_vec(),
        };
        Ok(Self { purpose, bytes: bytes.into(), ..self.clone() })
    }

    /// This P-224 public key as a compressed point, or as an uncompressed one.
    pub fn compressed(self, compressed: bool) -> Result<Self> {
        let scheme = self.scheme;
        ensure!(
            scheme.name() == P224,
            Unsupported,
            "{scheme} public keys have one form; only p224's can be compressed or uncompressed"
        );
        self.require(Purpose::PEER)?;
        let bytes = match compressed {
            true => p224::compress(&self.bytes)?.to_vec(),
            false => p224::decompress(&self.bytes)?.to_vec(),
        };
        Ok(Self { bytes: bytes.into(), ..self })
    }

    /// The key that this master key issues to `identity`.
    pub fn extract(&self, identity: &[u8]) -> Result<Self> {
        self.require(Purpose::EXTRACT)?;
        let bytes = self.scheme.ibs()?.extract(&self.bytes, identity)?;
        Ok(Self::trusted(self.scheme, Purpose::SIGN_IDENTITY, bytes))
    }

    /// The identity that this key was issued to.
    pub fn identity(&self) -> Result<&[u8]> {
        self.require(Purpose::SIGN_IDENTITY)?;
        ibs::identity_of(&self.bytes)
    }
}

fn mismatch() -> crate::Error {
    error!(Damaged, "damaged: the public key in it does not belong to its private key")
}

/// Compares the scheme, the purpose and, in constant time, the bytes.
impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (self.scheme, self.purpose) == (other.scheme, other.purpose)
            && self.bytes.ct_eq(&other.bytes).into()
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({} {}, <redacted>)", self.scheme, self.purpose)
    }
}
