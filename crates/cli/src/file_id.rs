//! Telling whether two names are one file, whatever links, letter case or redirections lie between.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;

use same_file::Handle;

use crate::{input, output, system};

/// A hash of a file's identity. A [`Handle`] would keep the file open, and a call can name more
/// files than may be open at once. A collision can only cause a refusal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u64);

impl FileId {
    /// Windows gives a console no identity.
    pub fn of(file: &File) -> Option<Self> {
        let handle = file.try_clone().and_then(Handle::from_file).ok()?;
        Some(Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle)))
    }

    /// That of the regular file at `path`, or behind `-`. Opening a pipe would disturb its writer.
    pub fn of_regular(path: &Path) -> Option<Self> {
        if input::is_standard_stream(path) {
            let stdin = output::unbuffered(io::stdin()).ok()?;
            return system::regular_length(&stdin).ok()?.and_then(|_| Self::of(&stdin));
        }
        path.is_file().then(|| Self::of(&File::open(path).ok()?))?
    }

    /// Whether `path` is a regular file that one of `others` names too.
    pub fn is_among(path: &Path, others: impl IntoIterator<Item: AsRef<Path>>) -> bool {
        let mut others = others.into_iter().filter_map(|other| Self::of_regular(other.as_ref()));
        Self::of_regular(path).is_some_and(|id| others.any(|other| other == id))
    }
}
