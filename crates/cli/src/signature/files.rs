//! Where signatures are kept, and telling them from other files.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::{Method, Signature};
use crate::format::{self, Format, line};
use crate::scheme::Scheme;
use crate::{input, key, output};

/// Where the signature of the file at `path` is, unless an option says.
pub fn default_path(path: &Path) -> PathBuf {
    output::with_suffix(path, ".sig")
}

/// The format that a call reads or writes, and what a bare signature is then taken for.
#[derive(Clone, Copy)]
pub struct Shape {
    pub format: Format,
    pub scheme: &'static Scheme,
    pub method: Method,
}

impl Shape {
    /// Whether a file is a signature in this format. A labelled one may have any scheme and mode.
    pub fn fits(self, contents: &[u8]) -> bool {
        let Ok(signature) = Signature::parse(contents, self) else { return false };
        if line::is_labelled(contents) {
            return self.format == Format::Text;
        }
        // Any file of the right length parses as a bare signature.
        let Signature { scheme, method, bytes } = signature;
        let is_well_formed = match method {
            Method::Plain(_) => scheme.as_signatures().is_some_and(|s| s.is_well_formed(&bytes)),
            Method::Identity => scheme.as_ibs().is_some_and(|ibs| ibs.is_well_formed(&bytes)),
        };
        let is_text = format::is_text(&bytes) || str::from_utf8(&bytes).is_ok();
        is_well_formed && !is_text && !key::is_foreign_key(&bytes)
    }

    /// `files` without each `FILE.sig` whose `FILE` is among them, as a shell's `*` gives both.
    pub fn without_signatures(self, files: &[PathBuf]) -> Vec<&Path> {
        let tidy = |path: &Path| -> PathBuf {
            path.components().filter(|&part| part != Component::CurDir).collect()
        };
        let on_disk = files.iter().filter(|path| !input::is_standard_stream(path));
        let named: HashSet<_> = on_disk.map(|path| tidy(path)).collect();
        let owner_of = |path: &Path| {
            let owner = tidy(&path.with_extension(""));
            (path.extension()? == "sig" && named.contains(&owner)).then_some(owner)
        };
        let is_signature = |path: &Path| {
            // The call itself reads or writes FILE.sig. It never looks at FILE.sig.sig, which must
            // not be a place to hide something else.
            owner_of(path).is_some_and(|owner| {
                owner_of(&owner).is_none()
                    || path.is_file() && input::peek(path).is_ok_and(|file| self.fits(&file))
            })
        };
        files.iter().map(PathBuf::as_path).filter(|path| !is_signature(path)).collect()
    }
}
