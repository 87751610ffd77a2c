//! Bare bytes: raw, or in hex or base64 as other programs print them.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding as _};

use crate::error::{bail, ensure, error};
use crate::{Bytes, Error, Result, Scheme, line, text};

/// How bytes without a label are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Hex. Readers take either letter case, `0x`, and bytes that are set apart as in `04:c9` or
    /// `{0x04, 0xc9}`.
    Hex,
    /// Base64. Readers take the alphabet for URLs too, and need no padding.
    Base64,
    /// The bytes themselves.
    Raw,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: [Self; 3] = [Self::Hex, Self::Base64, Self::Raw];

    /// The bytes that a file spells. Text may be wrapped at any width.
    pub fn decode(self, contents: &[u8]) -> Result<Bytes> {
        let decode = match self {
            Self::Raw => return Ok(Bytes::new(contents.to_vec())),
            Self::Hex => decode_hex,
            Self::Base64 => decode_base64,
        };
        let text = text::tidy(contents);
        text::refuse_utf16(&text)?;
        ensure!(!text.is_empty(), Damaged, "it is empty");
        decode(&text).map_err(|error| text::blame_pasting(error, &text))
    }

    /// The file for `bytes`. Text is one line.
    pub fn encode(self, bytes: &[u8]) -> Bytes {
        let digits = match self {
            Self::Raw => return Bytes::new(bytes.to_vec()),
            Self::Hex => encode_hex(bytes),
            Self::Base64 => encode_base64(bytes),
        };
        text::concat(&[&digits, b"\n"])
    }
}

/// The error for a file that had to say what it holds, and does not.
pub(crate) fn unrecognised(contents: &[u8]) -> Error {
    let text = text::tidy(contents);
    let scheme = text::words(&text).nth(1).and_then(|word| str::from_utf8(word).ok());
    if let Err(error) = text::refuse_utf16(&text) {
        error
    } else if text.is_empty() {
        error!(Damaged, "it is empty")
    } else if line::MAGIC.as_bytes().starts_with(&text) {
        error!(Damaged, "truncated: it ends within its first word")
    } else if scheme.is_some_and(|name| Scheme::named(name).is_ok()) {
        error!(Damaged, "damaged: it does not start with \"{}\"", line::MAGIC)
    } else if is_openpgp_signature(contents) {
        error!(Unsupported, "it is an OpenPGP file, which oddcurve does not read")
    } else {
        text::blame_pasting(
            error!(Unrecognised, "it is in no format that says what it holds"),
            &text,
        )
    }
}

/// Whether `contents` is one signature packet (RFC 9580, section 4.2), as `gpg --detach-sign` writes.
fn is_openpgp_signature(contents: &[u8]) -> bool {
    match *contents {
        [0x88 | 0xC2, length, 4..=6, ..] => usize::from(length) + 2 == contents.len(),
        [0x89, high, low, 4..=6, ..] => {
            usize::from(u16::from_be_bytes([high, low])) + 3 == contents.len()
        }
        _ => false,
    }
}

pub(crate) fn encode_hex(bytes: &[u8]) -> Bytes {
    let mut text = Bytes::new(vec![0; 2 * bytes.len()]);
    base16ct::lower::encode(bytes, &mut text).expect("the buffer is long enough");
    text
}

pub(crate) fn encode_base64(bytes: &[u8]) -> Bytes {
    let mut text = Bytes::new(vec![0; Base64::encoded_len(bytes)]);
    Base64::encode(bytes, &mut text).expect("the buffer is long enough");
    text
}

pub(crate) fn encode_base64url(bytes: &[u8]) -> Bytes {
    let mut text = Bytes::new(vec![0; Base64UrlUnpadded::encoded_len(bytes)]);
    Base64UrlUnpadded::encode(bytes, &mut text).expect("the buffer is long enough");
    text
}

/// `text` without its white space and line breaks, escaped or not.
fn digits(text: &[u8]) -> Bytes {
    let mut digits = text::unescape(text);
    digits.retain(|byte| !byte.is_ascii_whitespace());
    digits
}

pub(crate) fn decode_base64(text: &[u8]) -> Result<Bytes> {
    let digits = digits(text);
    let mut digits = &digits[..];
    while let Some(unpadded) = digits.strip_suffix(b"=") {
        digits = unpadded;
    }
    let mut bytes = Bytes::new(vec![0; digits.len()]);
    let standard = Base64Unpadded::decode(digits, &mut bytes).map(<[u8]>::len);
    let for_urls = |_| Base64UrlUnpadded::decode(digits, &mut bytes).map(<[u8]>::len);
    let Ok(length) = standard.or_else(for_urls) else {
        bail!(Damaged, "truncated, damaged or in another format: it is not valid base64");
    };
    bytes.truncate(length);
    Ok(bytes)
}

fn decode_hex(text: &[u8]) -> Result<Bytes> {
    let digits = without_punctuation(&digits(text))?;
    let mut bytes = Bytes::new(vec![0; digits.len() / 2]);
    let (pairs, odd) = digits.split_at(2 * bytes.len());
    ensure!(
        base16ct::mixed::decode(pairs, &mut bytes).is_ok(),
        Damaged,
        "damaged, or in another format: it has a character that is not a hex digit"
    );
    ensure!(odd.is_empty(), Damaged, "truncated or damaged: it has an odd number of hex digits");
    Ok(bytes)
}

/// Hex without its brackets, prefixes and separators.
fn without_punctuation(text: &[u8]) -> Result<Bytes> {
    let text = match text {
        [b'{', inner @ .., b'}'] | [b'[', inner @ .., b']'] => inner,
        plain => plain,
    };
    // `0x` and `\x` become separators too.
    let (mut separated, mut has_prefixes) = (Bytes::new(Vec::with_capacity(text.len())), false);
    for &byte in text {
        match (byte, separated.last_mut()) {
            (b'x' | b'X', Some(last @ (b'0' | b'\\'))) => (*last, has_prefixes) = (b',', true),
            (b':' | b'-', _) => separated.push(b','),
            _ => separated.push(byte),
        }
    }
    let groups = || separated.split(|&byte| byte == b',').filter(|group| !group.is_empty());
    let is_one_run = groups().nth(1).is_none();
    let mut digits = Bytes::new(Vec::with_capacity(text.len()));
    for group in groups() {
        match group.len() {
            _ if is_one_run => {}
            1 if has_prefixes => digits.push(b'0'),
            2 => {}
            // Longer groups may be words in either byte order, or decimal numbers.
            _ => bail!(Unsupported, "it is not hex, or has separators that are not between bytes"),
        }
        digits.extend(group);
    }
    Ok(digits)
}
