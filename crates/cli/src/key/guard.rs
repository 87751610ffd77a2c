//! Recognising keys where none belongs, so that they are neither printed nor overwritten.

use oddcurve::p224;
use oddcurve_formats::{Bytes, Encoding, Key, Purpose, Scheme, Usage};
use zeroize::Zeroizing;

/// The shortest key, a private one of p224.
const SHORTEST_KEY: usize = 28;

/// Whether a file has the label of either half of a master key.
pub fn is_master_key(contents: &[u8]) -> bool {
    let label = contents.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(2);
    let read = || Key::load(contents, None).ok().map(|key| key.purpose());
    let purpose = label.and_then(Purpose::from_label).or_else(read);
    purpose.is_some_and(|purpose| purpose.usage == Usage::Master)
}

/// Whether `contents` is a key without a label, in any format.
pub fn is_bare_key(contents: &[u8]) -> bool {
    readings(contents).any(|bytes| {
        p224::compress(&bytes).is_ok()
            || Scheme::all().iter().any(|scheme| {
                scheme.private_key_length() == bytes.len()
                    || Key::new(scheme, Purpose::SIGN_IDENTITY, &bytes).is_ok()
            })
    })
}

/// The bare bytes that `contents` spells in each format.
pub(super) fn readings(contents: &[u8]) -> impl Iterator<Item = Bytes> {
    Encoding::ALL.into_iter().filter_map(|encoding| encoding.decode(contents).ok())
}

/// What a word spells in plain hex or base64. Names have the punctuation of the other spellings.
fn bare(word: &[u8], encoding: Encoding) -> Option<Bytes> {
    let is_plain = !word.iter().any(|byte| b"-_:,\\".contains(byte));
    encoding.decode(word).ok().filter(|bytes| {
        is_plain && (encoding != Encoding::Hex || 2 * bytes.len() + 3 >= word.len())
    })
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
        bare(&digits, Encoding::Hex).is_some_and(|bytes| bytes.len() >= SHORTEST_KEY)
            || has_both_cases
                && bare(word, Encoding::Base64)
                    .is_some_and(|bytes| matches!(bytes.len(), SHORTEST_KEY | 32 | 44..))
    })
}

/// Whether all of `text` is one key in hex or padded base64, however it is spaced or wrapped.
pub fn is_wrapped_key(text: &[u8]) -> bool {
    let joined = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let joined: Zeroizing<Vec<u8>> = Zeroizing::new(joined);
    let encoding = if joined.ends_with(b"=") { Encoding::Base64 } else { Encoding::Hex };
    bare(&joined, encoding).is_some_and(|bytes| matches!(bytes.len(), SHORTEST_KEY | 32 | 64))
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
