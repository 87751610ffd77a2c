//! Reading files and standard input, in bounded memory.

mod lines;
mod message;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, bail, ensure};
use oddcurve_formats::{Bytes, KeyFile};
use zeroize::Zeroizing;

use crate::file_id::FileId;
use crate::{output, report, system};
pub use lines::lines;
pub use message::{Input, Named};

/// The most that a key, signature or passphrase file may hold.
const SMALL_FILE_LIMIT: usize = KeyFile::LIMIT;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".to_owned() } else { report::name(path) }
}

fn open(path: &Path) -> Result<File> {
    static STDIN: LazyLock<Option<FileId>> = LazyLock::new(|| FileId::of_regular("-".as_ref()));
    static TAKEN: LazyLock<Mutex<HashSet<Option<FileId>>>> = LazyLock::new(Mutex::default);
    let is_dash = is_standard_stream(path);
    let file = if is_dash { output::unbuffered(io::stdin())? } else { open_named(path)? };
    let is_stream = system::regular_length(&file)?.is_none();
    // A second reader of a pipe, or of standard input by any name, would see an empty message.
    if is_dash || is_stream || STDIN.is_some() {
        let id = FileId::of(&file);
        if is_dash || id.is_some() && (is_stream || id == *STDIN) {
            ensure!(
                TAKEN.lock().is_ok_and(|mut taken| taken.insert(id)),
                "standard input or a pipe can be read only once, but this one is given twice"
            );
        }
    }
    Ok(file)
}

/// Refuses a folder by name. Windows would only say that access is denied.
fn open_named(path: &Path) -> Result<File> {
    let file = File::open(path);
    let is_folder = match &file {
        Ok(file) => file.metadata().is_ok_and(|metadata| metadata.is_dir()),
        Err(_) => path.is_dir(),
    };
    ensure!(!is_folder, "is a folder, not a file");
    Ok(file?)
}

/// Reads a key, signature or passphrase file.
pub fn read_small(path: &Path) -> Result<Bytes> {
    read_small_file(open(path)?)
}

/// Reads a regular file that is no input of the call, to see whether it is a key or a signature.
pub fn peek(path: &Path) -> Result<Bytes> {
    read_small_file(File::open(path)?)
}

fn read_small_file(file: File) -> Result<Bytes> {
    read_secret_file(file, SMALL_FILE_LIMIT)?
        .context("larger than 64 KiB, so not a key, a signature or a passphrase")
}

/// Reads a file into memory that is wiped, or gives nothing if it has more than `limit` bytes.
pub fn read_secret(path: &Path, limit: usize) -> Result<Option<Bytes>> {
    read_secret_file(open(path)?, limit)
}

fn read_secret_file(file: File, limit: usize) -> Result<Option<Bytes>> {
    // Wiping a buffer of the full limit would take longer than checking a signature.
    let expected = match system::regular_length(&file)?.map(usize::try_from) {
        Some(Ok(length @ 1..)) => length.min(limit),
        _ => limit,
    };
    // With room to spare the buffer never moves, so it leaves no copy behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(expected + 64));
    file.take(limit as u64 + 1).read_to_end(&mut contents)?;
    Ok((contents.len() <= limit).then_some(contents))
}

/// Reads a list of identities or files, of at most `limit` bytes.
pub fn read_list(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    open(path)?.take(limit as u64 + 1).read_to_end(&mut contents)?;
    ensure!(contents.len() <= limit, "larger than {} MiB; split the list", limit >> 20);
    Ok(contents)
}

/// Fills each of `fields` in turn, and leaves any later bytes unread.
pub fn read_exact<const N: usize>(path: &Path, fields: [&mut [u8]; N]) -> Result<()> {
    let mut file = open(path)?;
    match fields.into_iter().try_for_each(|field| file.read_exact(field)) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => bail!("it ends early"),
        result => Ok(result?),
    }
}
