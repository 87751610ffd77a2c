//! How keys and signatures are spelled: as a labelled [`line`], as bare bytes, or in [`armor`].
//!
//! The input may be a private key, so errors never quote it, buffers are wiped, and the digits go
//! through constant-time codecs. Looking for white space takes the same path for every digit.

pub mod armor;
pub mod line;

use anyhow::{Result, anyhow, bail, ensure};
use base64ct::{Base64, Base64Unpadded, Encoding};
use clap::ValueEnum;
use subtle::{Choice, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess};
use zeroize::Zeroizing;

/// Bytes that may be secret. Allocate them at their full size: growing would leave a copy behind.
pub type Bytes = Zeroizing<Vec<u8>>;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    // A labelled line. The others are bare.
    #[default]
    Text,
    Hex,
    Base64,
    Raw,
}

/// The two things that a key or signature file can be.
pub enum Contents<'a> {
    Labelled(line::Line<'a>),
    Bare(Bytes),
}

impl Format {
    /// Reads a file. A labelled line is read as such whatever the format, since no bare encoding
    /// resembles one. `option` is the flag that selects a bare format, for the error message.
    pub fn read<'a>(self, contents: &'a [u8], option: &str) -> Result<Contents<'a>> {
        if line::is_labelled(contents) {
            return line::Line::parse(contents).map(Contents::Labelled);
        }
        let bytes = match self {
            Self::Raw => Zeroizing::new(contents.to_vec()),
            Self::Hex => decode_hex(&digits(contents)?)?,
            Self::Base64 => decode_base64(&digits(contents)?)?,
            Self::Text => {
                ensure!(
                    !line::MAGIC.as_bytes().starts_with(&digits(contents)?),
                    "truncated: it ends within its first word"
                );
                bail!(
                    "damaged, or not an oddcurve file: it does not start with \"{}\" \
                     (bare bytes need {option} hex, base64 or raw)",
                    line::MAGIC
                )
            }
        };
        Ok(Contents::Bare(bytes))
    }

    /// The contents of a file that holds `bytes`. `labelled` supplies the text form.
    pub fn write(self, bytes: &[u8], labelled: impl FnOnce() -> Bytes) -> Bytes {
        match self {
            Self::Text => labelled(),
            Self::Hex => hex_line(bytes),
            Self::Base64 => {
                let mut text = Zeroizing::new(vec![b'\n'; Base64::encoded_len(bytes) + 1]);
                Base64::encode(bytes, &mut text).expect("the buffer is long enough");
                text
            }
            Self::Raw => Zeroizing::new(bytes.to_vec()),
        }
    }
}

/// `bytes` in lower-case hex, and a line feed.
pub fn hex_line(bytes: &[u8]) -> Bytes {
    Zeroizing::new([&encode_hex(bytes)[..], b"\n"].concat())
}

fn encode_hex(bytes: &[u8]) -> Bytes {
    let mut text = Zeroizing::new(vec![0; 2 * bytes.len()]);
    base16ct::lower::encode(bytes, &mut text).expect("the buffer is long enough");
    text
}

fn decode_hex(digits: &[u8]) -> Result<Bytes> {
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    let (pairs, rest) = digits.split_at(2 * bytes.len());
    base16ct::mixed::decode(pairs, &mut bytes)
        .map_err(|_| anyhow!("damaged: it has a character that is not a hex digit"))?;
    ensure!(rest.is_empty(), "truncated or damaged: it has an odd number of hex digits");
    Ok(bytes)
}

fn decode_base64(mut digits: &[u8]) -> Result<Bytes> {
    while let Some(unpadded) = digits.strip_suffix(b"=") {
        digits = unpadded;
    }
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let length = Base64Unpadded::decode(digits, &mut bytes)
        .map_err(|_| anyhow!("truncated or damaged: it is not valid base64"))?
        .len();
    bytes.truncate(length);
    Ok(bytes)
}

/// Whether `mark` occurs in `text`, whose other bytes may be secret.
pub fn contains(text: &[u8], mark: &[u8]) -> bool {
    // Every mark has a character that no digit is. Only where that one matches is there more to do.
    let anchor = mark.iter().position(|byte| b"-,.".contains(byte)).unwrap_or(0);
    text.windows(mark.len())
        .any(|window| window[anchor] == mark[anchor] && window.ct_eq(mark).into())
}

/// Whether `contents` is all ASCII text. It looks at every byte in the same way.
pub fn is_text(contents: &[u8]) -> bool {
    let in_text = |byte: &u8| byte.ct_gt(&0x08) & byte.ct_lt(&0x7F);
    contents.iter().fold(Choice::from(1), |all, byte| all & in_text(byte)).into()
}

/// The lines of a UTF-8 file, whatever their endings, after any byte-order mark.
pub fn lines(contents: &[u8]) -> Result<impl Iterator<Item = &str>> {
    refuse_utf16(contents)?;
    let text = str::from_utf8(contents).map_err(|error| {
        let line = contents[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        anyhow!("line {line} is not in UTF-8; save the file as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')))
}

fn refuse_utf16(contents: &[u8]) -> Result<()> {
    ensure!(
        !matches!(
            contents,
            [0xFF, 0xFE, ..]
                | [0xFE, 0xFF, ..]
                | [1..=0xFF, 0, 1..=0xFF, 0, 1..=0xFF, 0, ..]
                | [0, 1..=0xFF, 0, 1..=0xFF, 0, 1..=0xFF, ..]
        ),
        "saved as UTF-16; save it as UTF-8 or ASCII"
    );
    Ok(())
}

/// A text file without its white space, which tools such as `xxd -p` put among the digits.
fn digits(contents: &[u8]) -> Result<Bytes> {
    refuse_utf16(contents)?;
    let mut digits = Zeroizing::new(trim(contents).to_vec());
    digits.retain(|byte| !byte.is_ascii_whitespace());
    ensure!(!digits.is_empty(), "it is empty");
    Ok(digits)
}

/// Drops a byte-order mark and the white space at both ends.
fn trim(contents: &[u8]) -> &[u8] {
    let unmarked = contents.strip_prefix("\u{FEFF}".as_bytes());
    unmarked.unwrap_or(contents).trim_ascii()
}
