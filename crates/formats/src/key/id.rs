//! The key numbers of minisign and signify.

use std::fmt;

use super::Key;
use crate::{Result, text};

/// Starts the word of a comment that holds a key's number.
const MARK: &str = "key-id=";

/// The eight bytes that tie a minisign or signify signature to a key. Those tools refuse a
/// signature with another number, so a key must keep the one that it was published with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyId(pub [u8; 8]);

impl KeyId {
    pub(crate) fn from_field(field: &[u8]) -> Self {
        Self(field.try_into().expect("the field has eight bytes"))
    }

    /// The inverse of `to_string`.
    pub fn from_hex(digits: &str) -> Option<Self> {
        let is_hex = digits.len() == 16 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        Some(Self(u64::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_le_bytes()))
    }
}

/// As minisign prints it.
impl fmt::Display for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016X}", u64::from_le_bytes(self.0))
    }
}

impl Key {
    /// The number that minisign and signify get: the key's own, or else the start of its public
    /// key, which is the same in whatever format the key is kept.
    pub fn id_or_default(&self) -> Result<KeyId> {
        self.id.map_or_else(|| Ok(KeyId::from_field(&self.public()?.bytes[..8])), Ok)
    }

    /// Takes the note and the number from a comment that [`Self::full_comment`] may have written.
    pub(super) fn with_comment(self, comment: &[u8]) -> Self {
        let comment = String::from_utf8_lossy(comment);
        let id_in = |word: &str| KeyId::from_hex(word.strip_prefix(MARK)?);
        let id = comment.split(' ').find_map(id_in);
        let note: Vec<_> = comment.split(' ').filter(|word| id_in(word).is_none()).collect();
        Self { comment: note.join(" "), id, ..self }
    }

    /// The note, in a form that cannot control a terminal, and the number.
    pub(super) fn full_comment(&self) -> String {
        let note = match self.comment.as_str() {
            plain if text::is_plain(plain) => plain.to_owned(),
            other => other.escape_debug().to_string(),
        };
        match self.id {
            Some(id) => format!("{note} {MARK}{id}").trim_start().to_owned(),
            None => note,
        }
    }
}
