//! The files of signify, which minisign extends: an untrusted comment, then a line of base64.

use crate::error::{OrDamaged, ensure};
use crate::{Bytes, Result, encoding, text};

const UNTRUSTED: &[u8] = b"untrusted comment:";
/// Names Ed25519, at the start of every key and of a signature over the message itself.
pub const ALGORITHM: &[u8] = b"Ed";

/// A file, without its untrusted comment.
pub struct Commented {
    /// The bytes of the line of base64.
    pub bytes: Bytes,
    /// Any lines that follow it.
    pub rest: Vec<Bytes>,
}

pub fn is_commented(text: &[u8]) -> bool {
    text.starts_with(UNTRUSTED)
}

pub fn parse(text: &[u8]) -> Result<Commented> {
    // A comment may have `\n` in it, so that is a line break only where there is no other.
    let is_one_line = text::lines(text).nth(1).is_none();
    let text = if is_one_line { text::unescape(text) } else { Bytes::new(text.to_vec()) };
    let mut lines = text::lines(&text).skip(1);
    let bytes = encoding::decode_base64(lines.next().or_damaged("it ends after its comment")?)?;
    let rest: Vec<_> = lines.map(|line| Bytes::new(line.to_vec())).collect();
    ensure!(
        !rest.iter().any(|line| is_commented(line)),
        Unsupported,
        "it holds several keys or signatures, but each must be alone in its file"
    );
    Ok(Commented { bytes, rest })
}

pub fn write(comment: &str, fields: &[&[u8]]) -> Bytes {
    let digits = encoding::encode_base64(&text::concat(fields));
    text::concat(&[UNTRUSTED, b" ", comment.as_bytes(), b"\n", &digits, b"\n"])
}

/// Cuts `bytes` into fields of these lengths, if it has just as many.
pub fn fields<const N: usize>(mut bytes: &[u8], lengths: [usize; N]) -> Option<[&[u8]; N]> {
    let fits = bytes.len() == lengths.iter().sum::<usize>();
    fits.then(|| lengths.map(|length| bytes.split_off(..length).expect("the lengths fit")))
}
