//! The labelled line, version 1:
//!
//! ```text
//! oddcurve-v1 SCHEME PURPOSE HEX CHECKSUM [COMMENT]     a key
//! oddcurve-v1 SCHEME signature:MODE HEX                 a signature
//! ```
//!
//! This module knows the syntax. What the scheme and the purpose mean is up to its callers.

use anyhow::{Result, ensure};
use blake2::{Blake2s256, Digest};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{Bytes, decode_hex, encode_hex, trim};

/// The first word of a line, in every version.
const FAMILY: &str = "oddcurve-v";
/// The first word of a line in this version.
pub const MAGIC: &str = "oddcurve-v1";
/// What the purpose of a signature starts with.
const SIGNATURE: &str = "signature:";
const CHECKSUM_LENGTH: usize = 4;

/// Whether `contents` claims to be a labelled line, of any version.
pub fn is_labelled(contents: &[u8]) -> bool {
    trim(contents).starts_with(FAMILY.as_bytes())
}

/// A well-formed line. If it is a key, its checksum is right.
pub struct Line<'a> {
    pub scheme: &'a [u8],
    pub kind: Kind<'a>,
    pub bytes: Bytes,
}

pub enum Kind<'a> {
    Key { purpose: &'a [u8], comment: &'a [u8] },
    Signature { mode: &'a [u8] },
}

impl<'a> Line<'a> {
    pub(super) fn parse(contents: &'a [u8]) -> Result<Self> {
        let mut rest = trim(contents);
        ensure!(
            !rest.iter().any(|byte| matches!(byte, b'\n' | b'\r')),
            "damaged: it has several lines, but a key or a signature is one line alone in its file"
        );
        let [magic, scheme, purpose, digits] = std::array::from_fn(|_| next_word(&mut rest));
        ensure!(
            magic == MAGIC.as_bytes() || scheme.is_empty(),
            "damaged, or in a newer format: this oddcurve reads only \"{MAGIC}\""
        );
        ensure!(!digits.is_empty(), "truncated: it ends within its label");

        if let Some(mode) = purpose.strip_prefix(SIGNATURE.as_bytes()) {
            ensure!(rest.is_empty(), "damaged: text follows the signature");
            let (kind, bytes) = (Kind::Signature { mode }, decode_hex(digits)?);
            return Ok(Self { scheme, kind, bytes });
        }

        let stated = next_word(&mut rest);
        ensure!(
            stated.len() >= 2 * CHECKSUM_LENGTH || !rest.is_empty(),
            "truncated: it ends before its checksum is complete"
        );
        let bytes = decode_hex(digits)?;
        ensure!(
            bool::from(decode_hex(stated)?.ct_eq(&checksum(scheme, purpose, &bytes))),
            "damaged: its checksum does not match"
        );
        let kind = Kind::Key { purpose, comment: rest };
        Ok(Self { scheme, kind, bytes })
    }
}

/// The line for a key. `comment` may be empty, and must not break the line.
pub fn write_key(scheme: &str, purpose: &str, bytes: &[u8], comment: &str) -> Bytes {
    let (scheme, purpose) = (scheme.as_bytes(), purpose.as_bytes());
    let checksum = encode_hex(&checksum(scheme, purpose, bytes));
    write(&[scheme, purpose, &encode_hex(bytes), &checksum, comment.as_bytes()])
}

/// The line for a signature.
pub fn write_signature(scheme: &str, mode: &str, bytes: &[u8]) -> Bytes {
    let purpose = format!("{SIGNATURE}{mode}");
    write(&[scheme.as_bytes(), purpose.as_bytes(), &encode_hex(bytes)])
}

fn write(fields: &[&[u8]]) -> Bytes {
    let mut parts = vec![MAGIC.as_bytes()];
    for field in fields.iter().filter(|field| !field.is_empty()) {
        parts.extend([b" ", *field]);
    }
    parts.push(b"\n");
    Zeroizing::new(parts.concat())
}

/// Covers the label too, so that a slip there cannot turn a key into one of another scheme.
fn checksum(scheme: &[u8], purpose: &[u8], bytes: &[u8]) -> Vec<u8> {
    let mut hash = Blake2s256::new();
    for word in [MAGIC.as_bytes(), scheme, purpose] {
        hash.update(word);
        hash.update(b" ");
    }
    hash.update(bytes);
    hash.finalize()[..CHECKSUM_LENGTH].to_vec()
}

/// Takes the first word, and the white space after it, off `text`. Empty at the end.
fn next_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let end = text.iter().position(u8::is_ascii_whitespace);
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.trim_ascii_start();
    word
}
