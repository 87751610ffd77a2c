//! The signatures of signify and minisign. The line of base64 holds:
//!
//! ```text
//! "Ed" or "ED"  id (8)  signature (64)
//! ```
//!
//! With "ED", which only minisign has, the message's BLAKE2b-512 digest is signed. minisign adds two
//! lines: a trusted comment, and a signature of the first signature and that comment.

use super::{Envelope, Signature, is_a_key};
use crate::commented::{self, ALGORITHM, fields};
use crate::error::{OrDamaged, bail, ensure};
use crate::{Bytes, KeyId, Result, encoding, text};

const PREHASHED: &[u8] = b"ED";
const TRUSTED: &[u8] = b"trusted comment:";
const MALFORMED: &str = "it is not a whole minisign or signify signature";
const UNTRUSTED_COMMENT: &str = "signature from oddcurve";

pub fn read(text: &[u8]) -> Result<Signature> {
    let file = commented::parse(text)?;
    // A public key, signify's private key, and minisign's.
    if matches!(file.bytes.len(), 42 | 104 | 158) {
        return Err(is_a_key());
    }
    let [algorithm, id, bytes] = fields(&file.bytes, [2, 8, 64]).or_damaged(MALFORMED)?;
    let id = KeyId::from_field(id);
    let envelope = match (algorithm, &file.rest[..]) {
        (ALGORITHM, []) => Envelope::Signify { id },
        (ALGORITHM | PREHASHED, [comment, signature]) if comment.starts_with(TRUSTED) => {
            let comment = &comment[TRUSTED.len()..];
            let comment = comment.strip_prefix(b" ").unwrap_or(comment).to_vec();
            let comment_signature = encoding::decode_base64(signature)?.to_vec();
            ensure!(comment_signature.len() == 64, Damaged, "truncated or damaged: {MALFORMED}");
            Envelope::Minisign {
                id,
                is_prehashed: algorithm == PREHASHED,
                comment,
                comment_signature,
            }
        }
        (ALGORITHM, [next, ..]) if !next.starts_with(TRUSTED) => bail!(
            Unsupported,
            "it is a signify signature with text after it, as `signify -S -e` embeds a message; \
             put its first two lines in one file, and the rest in another"
        ),
        _ => return None.or_damaged(MALFORMED),
    };
    Signature::foreign(bytes, envelope)
}

pub fn write_signify(id: KeyId, signature: &[u8]) -> Bytes {
    commented::write(UNTRUSTED_COMMENT, &[ALGORITHM, &id.0, signature])
}

pub fn write_minisign(
    id: KeyId,
    is_prehashed: bool,
    signature: &[u8],
    comment: &[u8],
    comment_signature: &[u8],
) -> Bytes {
    let algorithm = if is_prehashed { PREHASHED } else { ALGORITHM };
    let start = commented::write(UNTRUSTED_COMMENT, &[algorithm, &id.0, signature]);
    let digits = encoding::encode_base64(comment_signature);
    text::concat(&[&start, TRUSTED, b" ", comment, b"\n", &digits, b"\n"])
}

/// What the second signature covers.
pub fn comment_data(signature: &[u8], comment: &[u8]) -> Vec<u8> {
    [signature, comment].concat()
}
