//! Base64 between `-----BEGIN` and `-----END` lines: PEM, OpenSSH's files, and armored age files.
//!
//! Strict readers of these formats refuse a file that an editor or a mail program has indented or
//! wrapped again. This one takes the lax grammar of RFC 7468, section 3.

use crate::error::OrDamaged;
use crate::{Bytes, Result, encoding, text};

/// A block whose contents are still in base64.
pub struct Block<'a> {
    pub label: &'a [u8],
    /// Missing if the block does not end as it began.
    body: Option<&'a [u8]>,
}

impl Block<'_> {
    pub fn decode(&self) -> Result<Bytes> {
        encoding::decode_base64(self.body.or_damaged("its END line is missing or wrong")?)
    }
}

/// Whether `text` has the start of a block anywhere in it.
pub fn is_armored(text: &[u8]) -> bool {
    text::contains(text, b"-----BEGIN ")
}

/// Every block, whatever text surrounds them.
pub fn blocks(text: &[u8]) -> Vec<Block<'_>> {
    let parts: Vec<_> = text.split(|&byte| byte == b'-').filter(|part| !part.is_empty()).collect();
    let blocks = parts.iter().enumerate().filter_map(|(index, part)| {
        let label = part.strip_prefix(b"BEGIN ")?;
        let end = parts.get(index + 2).and_then(|end| end.strip_prefix(b"END "));
        Some(Block { label, body: (end == Some(label)).then(|| parts[index + 1]) })
    });
    blocks.collect()
}

/// A block as OpenSSL writes it.
pub fn write(label: &str, bytes: &[u8]) -> Bytes {
    let (label, digits) = (label.as_bytes(), encoding::encode_base64(bytes));
    let mut pieces = vec![&b"-----BEGIN "[..], label, b"-----\n"];
    pieces.extend(digits.chunks(64).flat_map(|line| [line, b"\n"]));
    pieces.extend([&b"-----END "[..], label, b"-----\n"]);
    text::concat(&pieces)
}
