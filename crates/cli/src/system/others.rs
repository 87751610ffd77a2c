//! The calls on files that Windows has in other forms.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use crate::output::Readers;

/// Makes a file that does not exist yet.
pub fn create_file(path: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, readers as u32);
    options.write(true).create_new(true).open(path)
}

/// Makes a folder, and any that are missing above it, for this user alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Renames a file in one step.
pub fn rename(name: TempPath, destination: &Path, replace: bool) -> io::Result<()> {
    Ok(if replace { name.persist(destination) } else { name.persist_noclobber(destination) }?)
}

/// Held until it is dropped, or the program ends.
pub type Lock = File;

pub fn lock(folder: &Path, before_waiting: impl FnOnce()) -> Option<Lock> {
    let folder = File::open(folder).ok()?;
    if let Err(TryLockError::WouldBlock) = folder.try_lock() {
        before_waiting();
        folder.lock().ok()?;
    }
    Some(folder)
}

/// The length of a regular file. A pipe or a device has none.
pub fn regular_length(file: &File) -> io::Result<Option<u64>> {
    let metadata = file.metadata()?;
    Ok(metadata.is_file().then_some(metadata.len()))
}
