//! Where signatures are kept, and telling them from other files.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use oddcurve::ed25519;
use oddcurve_formats::{KeyFile, Kind, Method, Scheme, Signature, SignatureFormat, text};

use crate::{input, key, output};

/// The format that a call reads or writes, and what a bare signature is then taken for.
pub struct Shape {
    pub format: SignatureFormat,
    /// One for each scheme among the call's keys.
    pub if_bare: Vec<(&'static Scheme, Method)>,
}

impl Shape {
    /// Where the signature of the file at `path` may be. This format's own place is first.
    pub fn paths(&self, path: &Path) -> [PathBuf; 2] {
        let [sig, minisig] = [".sig", ".minisig"].map(|ending| output::with_suffix(path, ending));
        if self.format == SignatureFormat::Minisign { [minisig, sig] } else { [sig, minisig] }
    }

    /// The signature in a file. A bare one is given once for each scheme that it may have.
    pub fn parse(&self, contents: &[u8]) -> Result<Vec<Signature>> {
        let mut readings = match self.format {
            SignatureFormat::Bare(encoding) if !Signature::is_described(contents) => {
                let read = |&(scheme, how)| Signature::from_bare(contents, encoding, scheme, how);
                self.if_bare.iter().map(read).collect()
            }
            _ => vec![Signature::parse(contents)],
        };
        readings.sort_by_key(Result::is_err);
        match readings.first() {
            Some(Err(error)) if error.kind() == Kind::Unrecognised && is_key(contents) => {
                bail!("wrong purpose: it is a key, but a signature is needed")
            }
            Some(Err(error)) => Err(key::if_bare_give("signature", error.clone())),
            _ => Ok(readings.into_iter().flatten().collect()),
        }
    }

    /// Whether a file is a signature in this format. A labelled one may have any scheme and mode.
    pub fn fits(&self, contents: &[u8]) -> bool {
        self.parse(contents).unwrap_or_default().iter().any(|signature| match signature.format() {
            // Any file of the right length parses as a bare signature.
            SignatureFormat::Bare(_) => {
                let bytes = signature.as_bytes();
                let is_text = text::is_ascii(bytes) || str::from_utf8(bytes).is_ok();
                signature.is_well_formed() && !is_text && !is_key(bytes)
            }
            other => other == self.format,
        })
    }

    /// Whether the file at `path` is a signature in this format, or in one that says what it is.
    pub fn is_signature(&self, path: &Path) -> bool {
        path.is_file()
            && input::peek(path)
                .is_ok_and(|file| Signature::parse(&file).is_ok() || self.fits(&file))
    }

    /// `files` without each signature whose file is among them, as a shell's `*` gives both.
    pub fn without_signatures<'a>(&self, files: &'a [PathBuf]) -> Vec<&'a Path> {
        let tidy = |path: &Path| -> PathBuf {
            path.components().filter(|&part| part != Component::CurDir).collect()
        };
        let on_disk = files.iter().filter(|path| !input::is_standard_stream(path));
        let named: HashSet<_> = on_disk.map(|path| tidy(path)).collect();
        let owner_of = |path: &Path| {
            let (ending, owner) = (path.extension()?, tidy(&path.with_extension("")));
            ((ending == "sig" || ending == "minisig") && named.contains(&owner)).then_some(owner)
        };
        let is_signature = |path: &Path| {
            owner_of(path).is_some_and(|owner| {
                // The call itself reads or writes one file for each owner. Others, such as
                // FILE.sig.sig, must not be places to hide something else.
                let [first, second] = self.paths(&owner);
                let is_used = owner_of(&owner).is_none() && tidy(path) == first && !second.exists();
                is_used || self.is_signature(path)
            })
        };
        files.iter().map(PathBuf::as_path).filter(|path| !is_signature(path)).collect()
    }
}

/// Some keys are as long as a signature: DER files, and an Ed25519 seed with its public key.
fn is_key(bytes: &[u8]) -> bool {
    ed25519::SigningKey::from_keypair_bytes(bytes).is_ok()
        || matches!(KeyFile::read(bytes), Ok(KeyFile::Plain(_) | KeyFile::Locked(_)))
}
