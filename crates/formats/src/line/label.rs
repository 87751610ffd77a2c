//! Reading and writing a line whose label the caller knows.

use blake2::Digest;
use oddcurve_facade::{self as facade, Code, Create, Result, Visitor};

use super::{CHECKSUM_LENGTH, Line, MAGIC, SIGNATURE, checksum, encode};
use crate::{Method, Purpose, Usage};

/// The second and third words of a line: a scheme, and a purpose that it has.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    scheme: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Key(Purpose),
    Signature(Method),
}

impl Kind {
    fn named(word: &[u8]) -> Option<Self> {
        match word.strip_prefix(SIGNATURE.as_bytes()) {
            Some(mode) => Method::named(mode).map(Self::Signature),
            None => Purpose::from_label(word).map(Self::Key),
        }
    }
}

impl<'a> Label<'a> {
    /// `purpose` is such as `signing-public` or `signature:blake2s`.
    ///
    /// # Errors
    ///
    /// [`Code::UnknownLabel`].
    pub fn new(scheme: &'a str, purpose: &str) -> Result<Self> {
        let kind = Kind::named(purpose.as_bytes()).ok_or(Code::UnknownLabel)?;
        let mut search = Search { label: Self { scheme, kind }, is_found: false };
        facade::visit_schemes(&mut search);
        if search.is_found { Ok(search.label) } else { Err(Code::UnknownLabel.into()) }
    }

    /// Puts the key or the signature of a line with this label at the start of `buffer`, and gives
    /// its length. Its scheme's decoder has yet to validate it.
    ///
    /// # Errors
    ///
    /// [`Code::DamagedLine`], [`Code::WrongLabel`], or [`Code::Length`] if `buffer` is too short.
    pub fn read(self, text: &[u8], buffer: &mut [u8]) -> Result<usize> {
        let line = Line::parse(text).or(Err(Code::DamagedLine))?;
        if line.scheme != self.scheme.as_bytes() || Kind::named(line.purpose) != Some(self.kind) {
            return Err(Code::WrongLabel.into());
        }
        line.decode(buffer).ok_or(Code::Length)?;
        Ok(line.length())
    }

    /// Puts the line for `bytes` at the start of `buffer`, and gives its length.
    ///
    /// # Errors
    ///
    /// [`Code::Length`] if `bytes` is empty or `buffer` too short. Twice the length of `bytes`, and
    /// [`Self::OVERHEAD`], is enough.
    pub fn write(self, bytes: &[u8], buffer: &mut [u8]) -> Result<usize> {
        let mut length = 0;
        self.spell(bytes, "", &mut |piece| {
            if let Some(place) = buffer.get_mut(length..length + piece.len()) {
                place.copy_from_slice(piece);
            }
            length += piece.len();
        });
        if bytes.is_empty() || length > buffer.len() {
            Err(Code::Length.into())
        } else {
            Ok(length)
        }
    }

    /// The most that a line without a comment holds beside the digits of its key or signature.
    pub const OVERHEAD: usize = 64;

    /// Gives `sink` the line, in pieces. `comment` must not break it.
    fn spell(self, bytes: &[u8], comment: &str, sink: &mut dyn FnMut(&[u8])) {
        let (prefix, word) = match self.kind {
            Kind::Key(purpose) => ("", purpose.label().expect("a key's purpose has a word")),
            Kind::Signature(method) => (SIGNATURE, method.name()),
        };
        for piece in [MAGIC, " ", self.scheme, " ", prefix, word, " "] {
            sink(piece.as_bytes());
        }
        encode(bytes, sink);
        if let Kind::Key(_) = self.kind {
            let sum = checksum(self.scheme.as_bytes(), word.as_bytes()).chain_update(bytes);
            sink(b" ");
            encode(&sum.finalize()[..CHECKSUM_LENGTH], sink);
        }
        if !comment.is_empty() {
            sink(b" ");
            sink(comment.as_bytes());
        }
        sink(b"\n");
    }
}

#[cfg(feature = "files")]
impl<'a> Label<'a> {
    pub(crate) fn of_key(scheme: &'a str, purpose: Purpose) -> Self {
        Self { scheme, kind: Kind::Key(purpose) }
    }

    pub(crate) fn of_signature(scheme: &'a str, method: Method) -> Self {
        Self { scheme, kind: Kind::Signature(method) }
    }

    pub(crate) fn file(self, bytes: &[u8], comment: &str) -> crate::Bytes {
        let room = 2 * bytes.len() + Self::OVERHEAD + comment.len();
        let mut file = crate::Bytes::new(Vec::with_capacity(room));
        self.spell(bytes, comment, &mut |piece| file.extend(piece));
        file
    }
}

/// Looks for the use of a scheme that has a label.
struct Search<'a> {
    label: Label<'a>,
    is_found: bool,
}

impl Search<'_> {
    fn offer(&mut self, scheme: &str, usages: &[Usage], has: impl Fn(Method) -> bool) {
        self.is_found |= scheme == self.label.scheme
            && match self.label.kind {
                Kind::Key(purpose) => usages.contains(&purpose.usage),
                Kind::Signature(method) => has(method),
            };
    }
}

impl Visitor for Search<'_> {
    fn signatures<K: facade::SigningKey>(&mut self, scheme: &'static str) {
        let has = |method| matches!(method, Method::Plain(mode) if mode.is_in::<K::Public>());
        self.offer(scheme, &[Usage::Signing], has);
    }

    fn exchange<K: facade::Exchange + Create>(&mut self, scheme: &'static str) {
        self.offer(scheme, &[Usage::Exchange], |_| false);
    }

    fn ibs<G: oddcurve::ibs::Group>(&mut self, scheme: &'static str) {
        self.offer(scheme, &[Usage::Master, Usage::Identity], |method| method == Method::Identity);
    }
}
