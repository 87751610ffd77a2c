//! Checking signature files against trusted keys.

use std::sync::OnceLock;

use super::batch::Prepared;
use super::{Envelope, Signature, ssh};
use crate::error::{bail, ensure, error};
use crate::{Key, Message, Method, Mode, Purpose, Result, text};

/// Accepts a signature by any of its keys. It never takes a key, or a scheme, from a signature.
pub struct Verifier {
    pub(super) keys: Vec<Key>,
    identity: Option<Vec<u8>>,
    namespace: Option<String>,
    /// For each key, once a batch has needed it.
    pub(super) prepared: Vec<OnceLock<Option<Prepared>>>,
}

/// What a signature that verifies vouches for, beside the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    /// The place of the key that signed, among the verifier's.
    pub key: usize,
    /// minisign's trusted comment. [`text::printable`] makes it safe to show.
    pub trusted_comment: Option<Vec<u8>>,
}

impl Verifier {
    /// Trusts these public signing keys.
    pub fn new(keys: Vec<Key>) -> Result<Self> {
        Self::with(keys, Purpose::VERIFY, None)
    }

    /// Trusts `identity`, under these master public keys.
    pub fn for_identity(masters: Vec<Key>, identity: &[u8]) -> Result<Self> {
        Self::with(masters, Purpose::VERIFY_IDENTITY, Some(identity.to_vec()))
    }

    fn with(keys: Vec<Key>, purpose: Purpose, identity: Option<Vec<u8>>) -> Result<Self> {
        ensure!(!keys.is_empty(), WrongPurpose, "there is no key to verify with");
        keys.iter().try_for_each(|key| key.require(purpose))?;
        let prepared = keys.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { keys, identity, namespace: None, prepared })
    }

    /// Accepts only SSH signatures in this namespace. Otherwise those must be in `file`.
    pub fn in_namespace(self, namespace: &str) -> Self {
        Self { namespace: Some(namespace.to_owned()), ..self }
    }

    /// The keys that it trusts.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Whether `signature` claims to be one that it would accept.
    pub fn expects(&self, signature: &Signature) -> bool {
        self.candidates(signature).is_ok()
    }

    /// Reads `message` once, and fails unless one of the keys signed it.
    pub fn verify(&self, signature: &Signature, message: &mut dyn Message) -> Result<Verified> {
        let places = self.candidates(signature)?;
        let keys: Vec<_> = places.iter().map(|&place| self.keys[place].as_bytes()).collect();
        let (scheme, bytes) = (signature.scheme, signature.as_bytes());
        let found = match (signature.method, &self.identity) {
            (Method::Plain(mode), _) => match signature.stand_in(message)? {
                Some(data) => scheme.signatures()?.verify(&keys, bytes, mode, &mut &data[..])?,
                None => scheme.signatures()?.verify(&keys, bytes, mode, message)?,
            },
            (_, Some(identity)) => scheme.ibs()?.verify(&keys, identity, bytes, message)?,
            (Method::Identity, None) => None,
        };
        let Some(found) = found else {
            let what =
                if self.identity.is_some() { ", master key and identity" } else { " and key" };
            bail!(BadSignature, "the signature does not match this file{what}");
        };
        if let Some((comment, data, bytes)) = signature.signed_comment() {
            let key = &keys[found..=found];
            let found = scheme.signatures()?.verify(key, bytes, Mode::Raw, &mut &data[..])?;
            let hint =
                if comment.trim_ascii_end() == comment { "" } else { " (it ends with a space)" };
            ensure!(
                found.is_some(),
                BadSignature,
                "the trusted comment is not the one that was signed{hint}"
            );
        }
        Ok(Verified::new(places[found], signature))
    }

    /// The places of the keys that may have made `signature`, of which there is at least one.
    pub(super) fn candidates(&self, signature: &Signature) -> Result<Vec<usize>> {
        let mut places: Vec<_> = (0..self.keys.len()).collect();
        let mut keep = |wanted: &dyn Fn(&Key) -> bool| {
            places.retain(|&place| wanted(&self.keys[place]));
            !places.is_empty()
        };
        let theirs = signature.scheme;
        if !keep(&|key| key.scheme() == theirs) {
            match &self.keys[..] {
                [key] => {
                    let ours = key.scheme();
                    bail!(WrongSigner, "the signature is for {theirs}, but the key is for {ours}")
                }
                _ => bail!(WrongSigner, "the signature is for {theirs}, but none of the keys is"),
            }
        }
        self.check_kind(signature)?;
        match signature.envelope {
            Envelope::Signify { id } | Envelope::Minisign { id, .. } => {
                let may_match = keep(&|key| key.id.is_none_or(|ours| ours == id));
                ensure!(
                    may_match,
                    WrongSigner,
                    "the signature is from another key, with the id {id}"
                );
            }
            Envelope::Ssh { signer, .. } => {
                let matches = keep(&|key| key.as_bytes() == signer);
                ensure!(matches, WrongSigner, "the signature is from another key");
            }
            Envelope::Labelled | Envelope::Bare(_) => {}
        }
        Ok(places)
    }

    fn check_kind(&self, signature: &Signature) -> Result {
        match (signature.method, &self.identity) {
            (Method::Identity, None) => {
                bail!(
                    WrongSigner,
                    "the signature is identity-based; `oddcurve ibs verify` checks it"
                )
            }
            (Method::Plain(_), Some(_)) => {
                bail!(
                    WrongSigner,
                    "the signature is not identity-based; `oddcurve verify` checks it"
                )
            }
            _ => {}
        }
        let wanted = self.namespace.as_deref().unwrap_or(ssh::DEFAULT_NAMESPACE);
        let found = match &signature.envelope {
            Envelope::Ssh { namespace, .. } if namespace == wanted => return Ok(()),
            Envelope::Ssh { namespace, .. } => {
                format!("is in the namespace {}", text::printable(namespace.as_bytes()))
            }
            _ if self.namespace.is_none() => return Ok(()),
            _ => "is not an SSH signature, so it has no namespace".to_owned(),
        };
        let wanted = text::printable(wanted.as_bytes());
        Err(error!(WrongSigner, "the signature {found}, but {wanted} is required"))
    }
}

impl Verified {
    pub(super) fn new(key: usize, signature: &Signature) -> Self {
        Self { key, trusted_comment: signature.signed_comment().map(|(text, ..)| text.to_vec()) }
    }
}
