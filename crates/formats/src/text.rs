//! Text as people save and paste it, and text that is safe to print.
//!
//! Looking for white space and punctuation takes the same path for every digit of a key.

use encoding_rs::{Encoding, UTF_8};
use subtle::{Choice, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess};

use crate::error::ensure;
use crate::{Bytes, Error, Kind, Result, line};

/// The contents of a text file in UTF-8, if a byte-order mark says that they are in UTF-16.
pub(crate) fn to_utf8(contents: &[u8]) -> Bytes {
    match Encoding::for_bom(contents) {
        Some((encoding, _)) if encoding != UTF_8 => {
            let mut decoder = encoding.new_decoder();
            let room = decoder.max_utf8_buffer_length(contents.len()).unwrap_or_default();
            let mut text = Bytes::new(vec![0; room]);
            let (_, _, length, _) = decoder.decode_to_utf8(contents, &mut text, true);
            text.truncate(length);
            text
        }
        mark => Bytes::new(contents[mark.map_or(0, |(_, length)| length)..].to_vec()),
    }
}

/// A key or signature file in UTF-8, without what surrounds the value of an environment variable:
/// white space, quotes, and a last `\n` in two characters.
pub(crate) fn tidy(contents: &[u8]) -> Bytes {
    let text = to_utf8(contents);
    let mut rest = match line::trim(&text) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        unquoted => unquoted,
    };
    while let [start @ .., b'\\', b'n' | b'r'] = rest {
        rest = start;
    }
    Bytes::new(rest.trim_ascii().to_vec())
}

/// `text` with a line feed for each `\n` or `\r` in two characters.
pub(crate) fn unescape(text: &[u8]) -> Bytes {
    let mut result = Bytes::new(Vec::with_capacity(text.len()));
    for &byte in text {
        match result.last_mut() {
            Some(last @ b'\\') if matches!(byte, b'n' | b'r') => *last = b'\n',
            _ => result.push(byte),
        }
    }
    result
}

/// The lines that are not blank, whatever their endings, without their indentation.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.map(<[u8]>::trim_ascii_start).filter(|line| !line.is_empty())
}

/// The words of `text`.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Names the cause if `contents` is in UTF-16 that has not been decoded.
pub fn refuse_utf16(contents: &[u8]) -> Result {
    let is_utf16 = matches!(
        contents,
        [0xFF, 0xFE, ..]
            | [0xFE, 0xFF, ..]
            | [1..=0xFF, 0, 1..=0xFF, 0, 1..=0xFF, 0, ..]
            | [0, 1..=0xFF, 0, 1..=0xFF, 0, 1..=0xFF, ..]
    );
    ensure!(!is_utf16, Unsupported, "saved as UTF-16; save it as UTF-8 or ASCII");
    Ok(())
}

/// `error`, or its likely cause if the file was copied from a page or a screen.
pub(crate) fn blame_pasting(error: Error, contents: &[u8]) -> Error {
    let is_vague = matches!(error.kind(), Kind::Damaged | Kind::Unrecognised | Kind::Unsupported);
    let text = to_utf8(contents);
    let what = match str::from_utf8(&text) {
        Ok(text) if is_vague && text.contains('\u{A0}') => "a no-break space",
        Ok(text) if is_vague && text.contains("\u{1B}[") => "a terminal's colour codes",
        _ => return error,
    };
    Error::new(
        error.kind(),
        format_args!("{error}; it has {what}, so copy it again from its source"),
    )
}

/// Whether `mark` occurs in `text`, whose other bytes may be secret.
pub(crate) fn contains(text: &[u8], mark: &[u8]) -> bool {
    // Every mark has a character that no digit is. Only where that one matches is there more to do.
    let anchor = mark.iter().position(|byte| b"-,.:\"".contains(byte)).unwrap_or(0);
    text.windows(mark.len())
        .any(|window| window[anchor] == mark[anchor] && window.ct_eq(mark).into())
}

/// Whether `contents` is all ASCII text. It looks at every byte in the same way.
pub fn is_ascii(contents: &[u8]) -> bool {
    let in_text = |byte: &u8| byte.ct_gt(&0x08) & byte.ct_lt(&0x7F);
    contents.iter().fold(Choice::from(1), |all, byte| all & in_text(byte)).into()
}

/// Whether `text` can be printed as it is, with no effect on the terminal or on line breaks.
pub fn is_plain(text: &str) -> bool {
    // `escape_debug` knows which characters are printable, but escapes quotes and backslashes too.
    text.split(['\'', '"', '\\']).all(|part| part.escape_debug().eq(part.chars()))
}

/// Text from a file as it is if plain, and otherwise quoted with escapes.
pub fn printable(text: &[u8]) -> String {
    match str::from_utf8(text) {
        // A leading quote always means the escaped form, so that no two texts print alike.
        Ok(plain) if is_plain(plain) && !plain.starts_with('"') => plain.to_owned(),
        Ok(other) => format!("{other:?}"),
        Err(_) => format!("\"{}\"", text.escape_ascii()),
    }
}

/// The pieces in a row, in one allocation.
pub(crate) fn concat(pieces: &[&[u8]]) -> Bytes {
    Bytes::new(pieces.concat())
}
