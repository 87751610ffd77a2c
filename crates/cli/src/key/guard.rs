//! Recognising keys where none belongs, so that they are neither printed nor overwritten.

use clap::ValueEnum;
use pkcs8::der::Decode;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{Half, Purpose, passphrase};
use crate::format::{self, Bytes, Contents, Format, line};
use crate::scheme::{self, Usage};

/// The shortest key, a private one of p224.
const SHORTEST_KEY: usize = 28;

/// Whether `text` has the label of a private key anywhere in it.
pub fn has_private_key_mark(text: &[u8]) -> bool {
    const MARKS: [&[u8]; 2] = [b"PRIVATE KEY-----", b"AGE-SECRET-KEY-"];
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let is_labelled = words.clone().zip(words.skip(2)).any(|(first, third)| {
        first.ends_with(line::MAGIC.as_bytes())
            && Purpose::from_label(third).is_some_and(|purpose| purpose.half == Half::Private)
    });
    is_labelled
        || MARKS.iter().any(|mark| format::contains(text, mark))
        || passphrase::is_protected(text)
}

/// Whether a file has the label of either half of a master key.
pub fn is_master_key(contents: &[u8]) -> bool {
    let label = contents.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(2);
    label.and_then(Purpose::from_label).is_some_and(|purpose| purpose.usage == Usage::Master)
}

/// Whether `contents` is a key without a label, in any format.
pub fn is_bare_key(contents: &[u8]) -> bool {
    readings(contents).any(|bytes| {
        scheme::recode_p224(&bytes, true).is_ok()
            || scheme::ALL.iter().any(|scheme| {
                scheme.private_key_length() == bytes.len()
                    || scheme.as_ibs().is_some_and(|ibs| ibs.master_of(&bytes).is_ok())
            })
    })
}

/// Whether `bytes` are one of the private keys of other programs that are as long as a signature:
/// a DER file, or an Ed25519 seed followed by its public key.
pub fn is_foreign_key(bytes: &[u8]) -> bool {
    let is_pair = |(seed, public): (&[u8], &[u8])| {
        let key = oddcurve::ed25519::SigningKey::from_bytes(seed);
        key.is_ok_and(|key| key.verifying_key().to_bytes().ct_eq(public).into())
    };
    let is_der = pkcs8::PrivateKeyInfoRef::from_der(bytes).is_ok();
    is_der || bytes.len() == 64 && is_pair(bytes.split_at(32))
}

/// The bare bytes that `contents` spells in each format.
pub(super) fn readings(contents: &[u8]) -> impl Iterator<Item = Bytes> {
    Format::value_variants().iter().filter_map(|format| bare(contents, *format))
}

fn bare(contents: &[u8], format: Format) -> Option<Bytes> {
    match format.read(contents, "--key-format") {
        Ok(Contents::Bare(bytes)) => Some(bytes),
        _ => None,
    }
}

/// Whether a word of `text` is hex or base64 for as many bytes as a key has.
pub fn spells_key(text: &[u8]) -> bool {
    let words = text.split(|byte| byte.is_ascii_whitespace() || b",;=\"'".contains(byte));
    words.filter(|word| word.len() > SHORTEST_KEY).any(|word| {
        let mut digits = Zeroizing::new(word.strip_prefix(b"0x").unwrap_or(word).to_vec());
        digits.retain(|&byte| byte != b':');
        // Many names and paths are valid base64, but few have both cases and a key's length.
        let has_both_cases =
            word.iter().any(u8::is_ascii_lowercase) && word.iter().any(u8::is_ascii_uppercase);
        bare(&digits, Format::Hex).is_some_and(|bytes| bytes.len() >= SHORTEST_KEY)
            || has_both_cases
                && bare(word, Format::Base64)
                    .is_some_and(|bytes| matches!(bytes.len(), SHORTEST_KEY | 32 | 44..))
    })
}

/// Whether all of `text` is one key in hex or padded base64, however it is spaced or wrapped.
pub fn is_wrapped_key(text: &[u8]) -> bool {
    let joined = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let joined: Zeroizing<Vec<u8>> = Zeroizing::new(joined);
    let format = if joined.ends_with(b"=") { Format::Base64 } else { Format::Hex };
    bare(&joined, format).is_some_and(|bytes| matches!(bytes.len(), SHORTEST_KEY | 32 | 64))
}

/// Whether a message should leave `text` out. This costs less than a refusal, so it also counts
/// raw bytes, the base64 of URLs, and hex within a word.
pub fn may_spell_key(text: &[u8]) -> bool {
    let standard = text.iter().map(|&byte| if b"-_".contains(&byte) { b'+' } else { byte });
    spells_key(text)
        || spells_key(&Zeroizing::new(standard.collect::<Vec<_>>()))
        || text.split(|byte| !byte.is_ascii_hexdigit()).any(|hex| hex.len() >= 2 * SHORTEST_KEY)
        // A shell drops the zero bytes of a raw key.
        || (SHORTEST_KEY - 2..=32).contains(&text.len()) && str::from_utf8(text).is_err()
}
