//! Writing to standard output, and writing files whole or not at all.

mod staged;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Bytes, has_private_key_mark};

use crate::file_id::FileId;
use crate::{input, report, system};
pub use staged::{Readers, Staged};

/// A standard stream without the standard library's buffer, which nobody would wipe.
#[cfg(not(windows))]
pub fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A standard stream without the standard library's buffer, which nobody would wipe.
#[cfg(windows)]
pub fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Writes a line to standard output. A closed pipe is an error like any other.
pub fn print_line(line: impl std::fmt::Display) -> Result<()> {
    report::BARS.suspend(|| writeln!(io::stdout(), "{line}")).context("standard output")
}

/// Writes a key, a signature or a secret to standard output.
pub fn print_encoded(contents: &[u8], is_binary: bool) -> Result<()> {
    ensure!(
        !is_binary || !io::stdout().is_terminal(),
        "raw bytes would garble the terminal; redirect the output to a file or a pipe"
    );
    unbuffered(io::stdout())
        .and_then(|mut stdout| stdout.write_all(contents))
        .context("standard output")
}

/// `path` with `suffix` appended, whatever extension it has already.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Whether there is a file at `path`. Anything else there is an error, since renaming over a
/// link or a device would destroy it rather than write to it.
pub fn file_exists(path: &Path) -> Result<bool> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        result => {
            ensure!(
                result.with_context(|| cannot_write(path))?.is_file(),
                "{}: it is a link, a folder or a device, not a regular file",
                cannot_write(path)
            );
            Ok(true)
        }
    }
}

/// Fails if the file at `path` is one that not even `--force` replaces. Gives its contents, unless
/// it is too large for a key or cannot be read.
pub fn refuse_key_or_input(path: &Path, inputs: &HashSet<FileId>) -> Result<Bytes> {
    let contents = input::peek(path).unwrap_or_default();
    let has_key_name = path.extension().is_some_and(|end| end == "key" || end == "pub");
    ensure!(!has_key_name && !has_private_key_mark(&contents), "it looks like a key");
    ensure!(
        !FileId::of_regular(path).is_some_and(|id| inputs.contains(&id)),
        "it is an input of this command"
    );
    Ok(contents)
}

/// Makes a folder that only its owner can enter, unless it exists.
pub fn create_private_folder(path: &Path) -> Result<()> {
    let created = system::create_private_folder(path);
    created.with_context(|| format!("cannot make the folder {}", report::name(path)))
}

/// Waits for, and holds until dropped, an advisory lock on the folder of `path`. Does nothing
/// where folders cannot be locked.
pub fn lock_folder(path: &Path) -> Option<system::Lock> {
    system::lock(folder_of(path), || {
        report::note("waiting for another program to unlock the folder")
    })
}

pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", report::name(path))
}
