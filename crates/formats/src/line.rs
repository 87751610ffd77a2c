//! The labelled line, version 1. It needs no heap.
//!
//! ```text
//! oddcurve-v1 SCHEME PURPOSE HEX CHECKSUM [COMMENT]     a key
//! oddcurve-v1 SCHEME signature:MODE HEX                 a signature
//! ```

mod label;

use blake2::{Blake2s256, Digest};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

pub use label::Label;

/// The first word of a line, in every version.
const FAMILY: &str = "oddcurve-v";
/// The first word of a line in this version.
pub const MAGIC: &str = "oddcurve-v1";
/// What the purpose of a signature starts with.
pub(crate) const SIGNATURE: &str = "signature:";
const CHECKSUM_LENGTH: usize = 4;
/// As many bytes as are converted at once.
const PIECE: usize = 32;
const NOT_HEX: &str = "damaged: it has a character that is not a hex digit";

/// Whether `contents` claims to be a labelled line, of any version.
pub fn is_labelled(contents: &[u8]) -> bool {
    trim(contents).starts_with(FAMILY.as_bytes())
}

/// A well-formed line. If it is a key, its checksum is right.
pub(crate) struct Line<'a> {
    pub scheme: &'a [u8],
    pub purpose: &'a [u8],
    digits: &'a [u8],
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub comment: &'a [u8],
}

impl<'a> Line<'a> {
    /// The error is a description of the damage.
    pub fn parse(contents: &'a [u8]) -> Result<Self, &'static str> {
        let check = |condition: bool, fault| if condition { Ok(()) } else { Err(fault) };
        let mut rest = trim(contents);
        check(
            !rest.iter().any(|byte| matches!(byte, b'\n' | b'\r')),
            "damaged: it has several lines, but a key or a signature is one line alone in its file",
        )?;
        let [magic, scheme, purpose, digits] = core::array::from_fn(|_| next_word(&mut rest));
        check(
            magic == MAGIC.as_bytes() || scheme.is_empty(),
            "damaged, or in a newer format: this oddcurve reads only \"oddcurve-v1\"",
        )?;
        check(!digits.is_empty(), "truncated: it ends within its label")?;

        if purpose.starts_with(SIGNATURE.as_bytes()) {
            check(rest.is_empty(), "damaged: text follows the signature")?;
            decode(digits, |_| {})?;
            return Ok(Self { scheme, purpose, digits, comment: rest });
        }

        let stated = next_word(&mut rest);
        check(
            stated.len() >= 2 * CHECKSUM_LENGTH || !rest.is_empty(),
            "truncated: it ends before its checksum is complete",
        )?;
        let (mut hash, mut matches) = (checksum(scheme, purpose), false);
        decode(digits, |piece| hash.update(piece))?;
        let sum = &hash.finalize()[..CHECKSUM_LENGTH];
        decode(stated, |piece| matches = piece.ct_eq(sum).into())?;
        check(matches && stated.len() == 2 * sum.len(), "damaged: its checksum does not match")?;
        Ok(Self { scheme, purpose, digits, comment: rest })
    }

    /// The name of the mode, if it is a signature.
    #[cfg(feature = "files")]
    pub fn mode(&self) -> Option<&'a [u8]> {
        self.purpose.strip_prefix(SIGNATURE.as_bytes())
    }

    /// The number of bytes in the key or the signature.
    pub fn length(&self) -> usize {
        self.digits.len() / 2
    }

    /// The key or the signature, unless `buffer` is too short.
    pub fn decode<'b>(&self, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        base16ct::mixed::decode(self.digits, buffer).ok()
    }
}

/// Gives `sink` the bytes that `digits` spells, in pieces.
fn decode(digits: &[u8], mut sink: impl FnMut(&[u8])) -> Result<(), &'static str> {
    let mut buffer = Zeroizing::new([0; PIECE]);
    let (pairs, odd) = digits.split_at(digits.len() & !1);
    for piece in pairs.chunks(2 * PIECE) {
        sink(base16ct::mixed::decode(piece, &mut *buffer).or(Err(NOT_HEX))?);
    }
    odd.is_empty().then_some(()).ok_or("truncated or damaged: it has an odd number of hex digits")
}

/// Gives `sink` the digits of `bytes`, in pieces.
fn encode(bytes: &[u8], sink: &mut dyn FnMut(&[u8])) {
    let mut buffer = Zeroizing::new([0; 2 * PIECE]);
    for piece in bytes.chunks(PIECE) {
        sink(base16ct::lower::encode(piece, &mut *buffer).expect("the buffer fits a piece"));
    }
}

/// Starts a checksum. It covers the label too, so that a slip there cannot turn a key into one of
/// another scheme.
fn checksum(scheme: &[u8], purpose: &[u8]) -> Blake2s256 {
    let mut hash = Blake2s256::new();
    for word in [MAGIC.as_bytes(), scheme, purpose] {
        hash.update(word);
        hash.update(b" ");
    }
    hash
}

/// Takes the first word, and the white space after it, off `text`. Empty at the end.
pub(crate) fn next_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let end = text.iter().position(u8::is_ascii_whitespace);
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.trim_ascii_start();
    word
}

/// Drops a byte-order mark and the white space at both ends.
pub(crate) fn trim(contents: &[u8]) -> &[u8] {
    let unmarked = contents.strip_prefix("\u{FEFF}".as_bytes());
    unmarked.unwrap_or(contents).trim_ascii()
}

#[cfg(feature = "files")]
impl Line<'_> {
    /// The key or the signature.
    pub fn bytes(&self) -> crate::Bytes {
        let mut bytes = crate::Bytes::new(vec![0; self.length()]);
        self.decode(&mut bytes).expect("the digits were checked");
        bytes
    }
}
