//! Reading files and standard input, in bounded memory.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeroize::Zeroizing;

use crate::file_id::FileId;
use crate::format::Bytes;
use crate::{output, report};

/// The most that a key, signature or passphrase file may hold.
const SMALL_FILE_LIMIT: usize = 64 << 10;
/// The most that a list of identities may hold.
const LIST_LIMIT: usize = 16 << 20;
/// The longest message that is signed from memory.
const IN_MEMORY_LIMIT: u64 = 1 << 30;
/// Of the messages longer than this, only one is in memory at a time.
const LARGE_MESSAGE: u64 = 4 << 20;
const CHUNK_LENGTH: usize = 128 << 10;
/// Work that ends sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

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
    let file = if is_dash { output::unbuffered(io::stdin())? } else { File::open(path)? };
    let kind = file.metadata()?.file_type();
    let is_stream = !kind.is_file() && !kind.is_dir();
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

/// Reads a key, signature or passphrase file.
pub fn read_small(path: &Path) -> Result<Bytes> {
    read_small_file(open(path)?)
}

/// Reads a regular file that is no input of the call, to see whether it is a key or a signature.
pub fn peek(path: &Path) -> Result<Bytes> {
    read_small_file(File::open(path)?)
}

fn read_small_file(file: File) -> Result<Bytes> {
    // Wiping a buffer of the full limit would take longer than checking a signature.
    let metadata = file.metadata()?;
    let expected = match usize::try_from(metadata.len()) {
        Ok(length @ 1..SMALL_FILE_LIMIT) if metadata.is_file() => length,
        _ => SMALL_FILE_LIMIT,
    };
    // With room to spare the buffer never moves, so it leaves no copy behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(expected + 64));
    file.take(SMALL_FILE_LIMIT as u64 + 1).read_to_end(&mut contents)?;
    ensure!(
        contents.len() <= SMALL_FILE_LIMIT,
        "larger than 64 KiB, so not a key, a signature or a passphrase"
    );
    Ok(contents)
}

/// Reads a list of identities.
pub fn read_list(path: &Path) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    open(path)?.take(LIST_LIMIT as u64 + 1).read_to_end(&mut contents)?;
    ensure!(contents.len() <= LIST_LIMIT, "larger than 16 MiB; split the list");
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

/// A message to sign or verify. Reading consumes it, so no scheme can read it twice.
pub struct Input {
    file: File,
    name: String,
    /// The size when opened, for a regular file.
    length: Option<u64>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let name = name(path);
        let file = open(path).context(name.clone())?;
        let metadata = file.metadata().context(name.clone())?;
        ensure!(!metadata.is_dir(), "{name}: is a folder, not a file");
        let length = metadata.is_file().then_some(metadata.len());
        Ok(Self { file, name, length })
    }

    /// Passes the whole message to `consume`, piece by piece.
    pub fn stream(mut self, mut consume: impl FnMut(&[u8])) -> Result<()> {
        self.try_stream(|chunk| {
            consume(chunk);
            Ok(())
        })
        .context(self.name)
    }

    /// Passes `sign` a copy of the whole message in memory, for signatures that pass over it twice.
    /// Reading the file twice instead would leak the private key if it changed in between.
    /// `advice` tells what to do with a message that does not fit.
    pub fn in_memory<T>(mut self, advice: &str, sign: impl FnOnce(&[u8]) -> T) -> Result<T> {
        static LARGE: Mutex<()> = Mutex::new(());
        // Declared first, so that it is held until the message is freed.
        let mut turn = None;
        let mut message = Vec::new();
        let mut reserve = |message: &mut Vec<u8>, additional: u64| {
            let length = message.len() as u64 + additional;
            ensure!(
                length <= IN_MEMORY_LIMIT,
                "larger than 1 GiB, the limit for this kind of signature; {advice}"
            );
            if length > LARGE_MESSAGE {
                turn.get_or_insert_with(|| LARGE.lock());
            }
            let reserved = message.try_reserve(additional as usize).ok();
            reserved.with_context(|| format!("too little memory to hold it whole; {advice}"))
        };
        reserve(&mut message, self.length.unwrap_or(0))
            .and_then(|()| {
                self.try_stream(|chunk| {
                    reserve(&mut message, chunk.len() as u64)?;
                    message.extend_from_slice(chunk);
                    Ok(())
                })
            })
            .context(self.name)?;
        Ok(sign(&message))
    }

    fn try_stream(&mut self, mut consume: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut chunk = vec![0; CHUNK_LENGTH];
        let mut progress = None;
        let mut position = 0;
        let start = Instant::now();
        loop {
            let count = match self.file.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            consume(&chunk[..count])?;
            position += count as u64;
            if start.elapsed() >= PROGRESS_DELAY {
                progress
                    .get_or_insert_with(|| self.progress_bar(start, position))
                    .set_position(position);
            }
        }
    }

    /// A bar that erases itself when dropped.
    fn progress_bar(&self, start: Instant, position: u64) -> ProgressBar {
        let (bar, template) = match self.length {
            Some(length) => (
                ProgressBar::new(length),
                "{msg:24!} {wide_bar} {bytes} of {total_bytes}, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{msg}: {bytes} in {elapsed}"),
        };
        let bar = report::BARS
            .add(bar)
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_message(self.name.clone())
            .with_elapsed(start.elapsed())
            .with_finish(ProgressFinish::AndClear);
        // The bytes read before the bar appeared would otherwise count as read in no time.
        bar.set_position(position);
        bar.reset_eta();
        bar
    }
}
