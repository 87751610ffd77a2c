//! Reading a message of any size, with a progress bar.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use oddcurve_formats::Message;

use super::{is_standard_stream, name, open};
use crate::{report, system};

/// The longest message that is held in memory, for want of a way to read it again.
const IN_MEMORY_LIMIT: usize = 1 << 30;
/// Of the messages longer than this, only one is in memory at a time.
const LARGE_MESSAGE: usize = 4 << 20;
/// The least and the most that is read at once. Clearing a large buffer would slow small files.
const CHUNK_LENGTHS: (u64, u64) = (4 << 10, 64 << 10);
/// Work that ends sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// A message to sign or verify.
pub struct Input {
    file: File,
    path: PathBuf,
    /// The size when opened, for a regular file.
    length: Option<u64>,
    kept: Option<Kept>,
}

/// How a message is read again.
enum Kept {
    /// A regular file can change in between, which the library detects when it signs. Another
    /// program may have read the start of standard input.
    From(u64),
    /// The turn comes last, so that it is held until the message is freed.
    InMemory { message: Vec<u8>, _turn: Option<MutexGuard<'static, ()>> },
}

impl Message for Input {
    fn read(&mut self, consume: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        match &self.kept {
            Some(Kept::InMemory { message, .. }) => {
                return Message::read(&mut &message[..], consume);
            }
            Some(Kept::From(start)) => drop(self.file.seek(SeekFrom::Start(*start))?),
            None => {}
        }
        self.stream(|chunk| {
            consume(chunk);
            Ok(())
        })
    }

    fn keep(&mut self) -> io::Result<()> {
        if self.kept.is_none() {
            self.kept = Some(match self.length.and_then(|_| self.file.stream_position().ok()) {
                Some(start) => Kept::From(start),
                None => self.read_whole()?,
            });
        }
        Ok(())
    }

    fn file_name(&self) -> Option<&[u8]> {
        file_name(&self.path)
    }
}

/// A message in memory, and the path that it will have.
pub struct Named<'a>(pub &'a Path, pub &'a [u8]);

impl Message for Named<'_> {
    fn read(&mut self, consume: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        Message::read(&mut self.1, consume)
    }

    fn file_name(&self) -> Option<&[u8]> {
        file_name(self.0)
    }
}

fn file_name(path: &Path) -> Option<&[u8]> {
    path.file_name().filter(|_| !is_standard_stream(path)).map(|name| name.as_encoded_bytes())
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let file = open(path).with_context(|| name(path))?;
        let length = system::regular_length(&file).with_context(|| name(path))?;
        Ok(Self { file, path: path.to_owned(), length, kept: None })
    }

    /// The whole message, if it is a regular file of at most `limit` bytes.
    pub fn read_short(&mut self, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(length) = self.length.filter(|&length| length <= limit as u64) else {
            return Ok(None);
        };
        // The file may have grown, so this must leave it to be read again.
        self.keep()?;
        let mut message = Vec::with_capacity(length as usize + 1);
        (&self.file).take(length + 1).read_to_end(&mut message)?;
        Ok(Some(message).filter(|message| message.len() as u64 <= length))
    }

    fn read_whole(&mut self) -> io::Result<Kept> {
        static LARGE: Mutex<()> = Mutex::new(());
        let refusal = |cause| {
            io::Error::other(format!("{cause}; save it as a file, which may have any size"))
        };
        // Declared first, so that it is held until the message is freed.
        let mut turn = None;
        let mut message = Vec::new();
        self.stream(|chunk| {
            let length = message.len() + chunk.len();
            if length > IN_MEMORY_LIMIT {
                return Err(refusal(
                    "larger than 1 GiB, the limit for a pipe with this kind of signature",
                ));
            }
            if length > LARGE_MESSAGE && turn.is_none() {
                turn = LARGE.lock().ok();
            }
            message
                .try_reserve(chunk.len())
                .map_err(|_| refusal("too little memory to hold it whole"))?;
            message.extend_from_slice(chunk);
            Ok(())
        })?;
        Ok(Kept::InMemory { message, _turn: turn })
    }

    fn stream(&mut self, mut consume: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let (least, most) = CHUNK_LENGTHS;
        let mut chunk = vec![0; self.length.unwrap_or(most).clamp(least, most) as usize];
        let mut progress = None;
        let mut position = 0;
        let start = Instant::now();
        loop {
            let count = match Read::read(&mut self.file, &mut chunk) {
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
            .with_message(name(&self.path))
            .with_elapsed(start.elapsed())
            .with_finish(ProgressFinish::AndClear);
        // The bytes read before the bar appeared would otherwise count as read in no time.
        bar.set_position(position);
        bar.reset_eta();
        bar
    }
}
