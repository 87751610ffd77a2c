//! Which files a signature or a manifest may replace.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use oddcurve_formats::Manifest;

use crate::file_id::FileId;
use crate::folder::MANIFEST_LIMIT;
use crate::signature::Shape;
use crate::{input, key, output, report};

/// What is to be written.
#[derive(Clone, Copy)]
pub enum Contents {
    Signature,
    Manifest,
}

pub struct Guard<'a> {
    /// That of the signatures being written.
    pub shape: &'a Shape,
    /// The files that the call reads.
    pub inputs: HashSet<FileId>,
    pub force: bool,
}

impl Guard<'_> {
    /// Whether there is a file at `destination` to replace. One that must be kept is an error.
    pub fn check(&self, destination: &Path, new: Contents) -> Result<bool> {
        if !output::file_exists(destination)? {
            return Ok(false);
        }
        self.check_replaceable(destination, new)
            .with_context(|| format!("will not overwrite {}", report::name(destination)))?;
        Ok(true)
    }

    fn check_replaceable(&self, path: &Path, new: Contents) -> Result<()> {
        let contents = output::refuse_key_or_input(path, &self.inputs)?;
        if !self.force {
            ensure!(!key::is_bare_key(&contents), "it looks like a key; --force replaces it");
            match new {
                Contents::Signature => ensure!(
                    self.shape.fits(&contents),
                    "it is not a signature of the format being written; --force replaces it"
                ),
                Contents::Manifest => ensure!(
                    input::read_list(path, MANIFEST_LIMIT)
                        .is_ok_and(|old| Manifest::parse(&old).is_ok()),
                    "it is not a manifest; --force replaces it"
                ),
            }
            ensure!(
                !path.metadata()?.permissions().readonly(),
                "it is read-only; --force replaces it"
            );
        }
        Ok(())
    }
}
