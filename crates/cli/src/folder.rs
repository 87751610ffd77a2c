//! The files of a folder that a manifest covers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use oddcurve_formats::Manifest;

use crate::input::{self, Input};
use crate::report;
use crate::signature::Shape;

/// The most bytes in a manifest, which is held in memory: about a million files.
pub const MANIFEST_LIMIT: usize = 128 << 20;
pub const NOT_A_FILE: &str = "it is neither a regular file nor a link to one in the folder";

/// Anything in the folder but a subfolder.
pub struct Entry {
    pub path: PathBuf,
    /// Whether it is a regular file, or a link to one in the folder. Nothing else is ever opened.
    pub is_file: bool,
}

impl Entry {
    pub fn digest(&self) -> Result<[u8; 32]> {
        Manifest::digest_of(&mut Input::open(&self.path)?).with_context(|| report::name(&self.path))
    }
}

/// The one folder among a call's files.
pub fn only(files: &[PathBuf]) -> Result<&Path> {
    ensure!(files.len() == 1, "--manifest takes one FOLDER, not a list of files");
    let folder = &files[0];
    let metadata = folder.metadata().with_context(|| report::name(folder))?;
    ensure!(metadata.is_dir(), "{}: --manifest needs a folder, not a file", report::name(folder));
    Ok(folder)
}

/// The files that no manifest can list: itself and its signatures.
pub fn unlisted(manifest: &Path, signature: Option<&Path>, shape: &Shape) -> Vec<PathBuf> {
    let beside = shape.paths(manifest).into_iter().filter(|path| shape.is_signature(path));
    beside.chain([Some(manifest), signature].into_iter().flatten().map(Path::to_owned)).collect()
}

/// Everything under `folder` but `unlisted`, by its path in a manifest. No link to a folder is
/// followed.
pub fn entries(folder: &Path, unlisted: &[PathBuf]) -> Result<BTreeMap<Vec<u8>, Entry>> {
    let root = folder.canonicalize().with_context(|| report::name(folder))?;
    let on_disk = unlisted.iter().filter(|path| !input::is_standard_stream(path));
    let unlisted: Vec<_> = on_disk.filter_map(|path| path.canonicalize().ok()).collect();
    let mut entries = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        // Its own message has the path without escapes.
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
            anyhow!("{}: {cause}", report::name(error.path().unwrap_or(folder)))
        })?;
        let (kind, inner) = (entry.file_type(), entry.path().strip_prefix(folder)?);
        if kind.is_dir() || unlisted.contains(&root.join(inner)) {
            continue;
        }
        let stays_inside = |target: PathBuf| target.starts_with(&root) && target.is_file();
        let is_file = kind.is_file() || entry.path().canonicalize().is_ok_and(stays_inside);
        let parts: Vec<_> = inner.iter().map(|part| part.as_encoded_bytes()).collect();
        entries.insert(parts.join(&b'/'), Entry { path: entry.path().to_owned(), is_file });
    }
    Ok(entries)
}
