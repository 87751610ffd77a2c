//! Messages on standard error, and the exit status.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use indicatif::MultiProgress;
use oddcurve_formats::text;

use crate::key;

/// What stands in a message for text that may be a key.
pub const HIDDEN: &str = "(not shown, as it looks like a key)";

/// The progress bars of all threads. They draw only if standard error is a terminal.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The exit status. A run over several files ends with the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// A signature does not verify, or a sealed message does not open.
    Rejected = 1,
    Trouble = 2,
    /// The `nistp224` filter keeps the original's statuses: this one for an invalid point,
    FilterRefusal = 100,
    /// and this one for a failed read or write.
    FilterTrouble = 111,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    // If standard error is gone there is nobody left to tell.
    let _ = BARS.suspend(|| io::stderr().write_all(format!("oddcurve: {message}\n").as_bytes()));
}

/// Reports an error with its causes.
pub fn trouble(error: anyhow::Error) -> Status {
    note(format_args!("{error:#}"));
    Status::Trouble
}

/// Whether `text` can be printed as it is, with no effect on the terminal or on line breaks.
pub fn is_plain(text: &OsStr) -> bool {
    text.to_str().is_some_and(text::is_plain)
}

/// A file name for a message or a result. One that leads nowhere may be a key, given by mistake.
pub fn name(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let is_in_folder = || path.parent().is_some_and(|up| up.file_name().is_some() && up.is_dir());
    // A file may be named after its digest, and its signature may be missing.
    let is_known = || path.exists() || path.with_extension("").exists() || is_in_folder();
    if key::may_spell_key(path.as_os_str().as_encoded_bytes()) && !is_known() {
        return HIDDEN.to_owned();
    }
    escaped(path.as_os_str())
}

/// `text` as it is if plain, and otherwise quoted with escapes.
pub fn escaped(text: &OsStr) -> String {
    // A leading quote always means the escaped form, so that no two names print alike.
    if is_plain(text) && !matches!(text.as_encoded_bytes(), [] | [b'"', ..]) {
        text.display().to_string()
    } else {
        format!("{text:?}")
    }
}
