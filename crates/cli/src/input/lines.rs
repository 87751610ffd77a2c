//! The lines of a passphrase file, a list or a table.

use anyhow::{Result, anyhow};
use oddcurve_formats::text;

/// The lines of a UTF-8 file, whatever their endings, after any byte-order mark.
pub fn lines(contents: &[u8]) -> Result<impl Iterator<Item = &str>> {
    text::refuse_utf16(contents)?;
    let text = str::from_utf8(contents).map_err(|error| {
        let line = contents[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        anyhow!("line {line} is not in UTF-8; save the file as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')))
}
