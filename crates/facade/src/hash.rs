//! The hash functions whose digests can be signed. The library has the list.

use core::fmt::{self, Write};

use oddcurve::double_odd::{HashName, Jq255, Suite};

use crate::{Code, Error, Result};

/// jq255 names every function that the library knows.
const KNOWN: &[HashName<'static, Jq255>] = HashName::KNOWN;

/// A hash function that the library knows, whatever the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hash(u8);

impl Hash {
    /// All of them, in the library's order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::at)
    }

    pub(crate) fn at(place: usize) -> Option<Self> {
        // Each has a mode's number, from 5 up to that of `Mode::Ed25519phDigest`.
        const { assert!(5 + KNOWN.len() <= 256) };
        (place < KNOWN.len()).then_some(Self(place as u8))
    }

    /// The one with this [label](Self::label).
    pub fn labelled(label: &str) -> Option<Self> {
        Self::all().find(|hash| hash.label() == label)
    }

    /// Such as `sha512-256`.
    pub fn label(self) -> &'static str {
        KNOWN[usize::from(self.0)].label()
    }

    /// Its name in the jq255 specification, such as `sha512256`.
    pub fn jq255_name(self) -> &'static str {
        KNOWN[usize::from(self.0)].as_str()
    }

    /// In bytes.
    pub fn digest_length(self) -> usize {
        KNOWN[usize::from(self.0)].digest_length().expect("a known function has a length")
    }

    /// The suite's name for it.
    pub fn name<S: Suite>(self) -> Result<HashName<'static, S>> {
        let place = const { &places::<S>() }.get(usize::from(self.0));
        let name = place.and_then(|&place| HashName::KNOWN.get(usize::from(place)));
        name.copied().ok_or(Error::new(Code::UnsupportedHash))
    }
}

/// The function's usual spelling, as in Go and WebCrypto: such as `SHA-512/256`.
impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.label();
        if let Some(letter) = label.strip_prefix("blake2") {
            return write!(f, "BLAKE2{letter}-{}", 8 * self.digest_length());
        }
        // In SHA-2, and not in SHA-3, a size in bits comes straight after the letters.
        let is_size = |text: &str| text.parse::<u16>().is_ok_and(|bits| bits > 3);
        match label.strip_prefix("sha").map(|rest| (rest, rest.split_once('-'))) {
            Some((_, Some((state, bits)))) if is_size(state) => write!(f, "SHA-{state}/{bits}"),
            Some((bits, None)) if is_size(bits) => write!(f, "SHA-{bits}"),
            _ => label.chars().try_for_each(|c| f.write_char(c.to_ascii_uppercase())),
        }
    }
}

/// Where each known function is in the suite's list, or a place past its end. The compiler works
/// this out, so that firmware compares no labels.
const fn places<S: Suite>() -> [u8; KNOWN.len()] {
    let (names, mut places) = (HashName::<S>::KNOWN, [u8::MAX; KNOWN.len()]);
    let mut own = 0;
    while own < names.len() {
        let mut common = 0;
        while !KNOWN[common].label().eq_ignore_ascii_case(names[own].label()) {
            common += 1;
        }
        places[common] = own as u8;
        own += 1;
    }
    places
}
