//! Reading files and standard input, in bounded memory.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeroize::Zeroizing;

use crate::format::Bytes;
use crate::{output, report};

/// The most that a key or signature file may hold.
const SMALL_FILE_LIMIT: usize = 64 << 10;
/// The longest message that is signed from memory.
const IN_MEMORY_LIMIT: u64 = 1 << 30;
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
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if !is_standard_stream(path) {
        return Ok(File::open(path)?);
    }
    // A second reader would see an empty message, and sign that.
    ensure!(
        !STDIN_TAKEN.swap(true, Ordering::Relaxed),
        "can be read only once, but - was given twice"
    );
    Ok(output::unbuffered(io::stdin())?)
}

/// Reads a key or signature file.
pub fn read_small(path: &Path) -> Result<Bytes> {
    // With room to spare the buffer never moves, so it leaves no copy behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(SMALL_FILE_LIMIT + 64));
    open(path)?.take(SMALL_FILE_LIMIT as u64 + 1).read_to_end(&mut contents)?;
    ensure!(
        contents.len() <= SMALL_FILE_LIMIT,
        "larger than 64 KiB, so neither a key nor a signature"
    );
    Ok(contents)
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

    /// Copies the whole message into memory, for signatures that pass over it twice. Reading the
    /// file twice instead would leak the private key if it changed in between.
    pub fn into_memory(mut self) -> Result<Vec<u8>> {
        let mut message = Vec::new();
        reserve(&mut message, self.length.unwrap_or(0))
            .and_then(|()| {
                self.try_stream(|chunk| {
                    reserve(&mut message, chunk.len() as u64)?;
                    message.extend_from_slice(chunk);
                    Ok(())
                })
            })
            .context(self.name)?;
        Ok(message)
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

    /// A bar that draws only if standard error is a terminal, and erases itself when dropped.
    fn progress_bar(&self, start: Instant, position: u64) -> ProgressBar {
        let (bar, template) = match self.length {
            Some(length) => (
                ProgressBar::new(length),
                "{msg:24!} {wide_bar} {bytes} of {total_bytes}, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{msg}: {bytes} in {elapsed}"),
        };
        let bar = bar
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

fn reserve(message: &mut Vec<u8>, additional: u64) -> Result<()> {
    ensure!(
        message.len() as u64 + additional <= IN_MEMORY_LIMIT,
        "larger than 1 GiB, the limit for signing in raw mode; any other --mode takes any size"
    );
    message
        .try_reserve(additional as usize)
        .ok()
        .context("too little memory to sign in raw mode; any other --mode needs almost none")
}
