//! Reading a message of any size, with a progress bar.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{name, open};
use crate::report;

/// The longest message that is held in memory, for want of a way to read it again.
const IN_MEMORY_LIMIT: usize = 1 << 30;
/// Of the messages longer than this, only one is in memory at a time.
const LARGE_MESSAGE: usize = 4 << 20;
/// The least and the most that is read at once. Clearing a large buffer would slow small files.
const CHUNK_LENGTHS: (u64, u64) = (4 << 10, 64 << 10);
/// Work that ends sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// Gives all of a message to its argument, in pieces, each time that it is called.
pub type Reader<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&[u8])) -> Result<()>;

/// A message to sign or verify.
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
        self.pass(&mut consume).context(self.name)
    }

    /// Lets `sign` read the message as often as it needs. A regular file can change in between,
    /// which the library detects. Anything else is held in memory.
    pub fn in_passes<T>(mut self, sign: impl FnOnce(Reader<'_>) -> Result<T>) -> Result<T> {
        // Another program may have read the start of standard input.
        match self.length.and_then(|_| self.file.stream_position().ok()) {
            Some(start) => sign(&mut |consume| {
                self.file.seek(SeekFrom::Start(start))?;
                self.pass(consume)
            }),
            None => self.in_memory(sign),
        }
        .context(self.name)
    }

    fn in_memory<T>(&mut self, sign: impl FnOnce(Reader<'_>) -> Result<T>) -> Result<T> {
        const ADVICE: &str = "save it as a file, which may have any size";
        static LARGE: Mutex<()> = Mutex::new(());
        // Declared first, so that it is held until the message is freed.
        let mut turn = None;
        let mut message = Vec::new();
        self.try_stream(|chunk| {
            let length = message.len() + chunk.len();
            ensure!(
                length <= IN_MEMORY_LIMIT,
                "larger than 1 GiB, the limit for a pipe with this kind of signature; {ADVICE}"
            );
            if length > LARGE_MESSAGE {
                turn.get_or_insert_with(|| LARGE.lock());
            }
            let reserved = message.try_reserve(chunk.len()).ok();
            reserved.with_context(|| format!("too little memory to hold it whole; {ADVICE}"))?;
            message.extend_from_slice(chunk);
            Ok(())
        })?;
        sign(&mut |consume| {
            consume(&message);
            Ok(())
        })
    }

    fn pass(&mut self, consume: &mut dyn FnMut(&[u8])) -> Result<()> {
        self.try_stream(|chunk| {
            consume(chunk);
            Ok(())
        })
    }

    fn try_stream(&mut self, mut consume: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (least, most) = CHUNK_LENGTHS;
        let mut chunk = vec![0; self.length.unwrap_or(most).clamp(least, most) as usize];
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
