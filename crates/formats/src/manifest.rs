//! Lists of files and their SHA-256 digests, as GNU `sha256sum` writes them.

use std::collections::BTreeMap;

use crate::error::{OrDamaged, bail, ensure};
use crate::{Message, Result, digest, encoding, text};

const NOT_AN_ENTRY: &str = "it is not a SHA-256 digest and a name, as `sha256sum` writes them";
/// Each character that is escaped in a name, and the letter that follows its backslash.
const ESCAPES: [(u8, u8); 3] = [(b'\\', b'\\'), (b'\n', b'n'), (b'\r', b'r')];

/// The files of a folder. A path has `/` between its parts, and cannot lead out of the folder.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Manifest(BTreeMap<Vec<u8>, [u8; 32]>);

impl Manifest {
    /// The digest that a list has for a file.
    pub fn digest_of(file: &mut dyn Message) -> Result<[u8; 32]> {
        Ok(digest::by::<sha2::Sha256>(file)?.try_into().expect("SHA-256 gives 32 bytes"))
    }

    /// Reads a list, with or without `sha256sum --tag`.
    pub fn parse(contents: &[u8]) -> Result<Self> {
        let (text, mut manifest) = (text::to_utf8(contents), Self::default());
        text::refuse_utf16(&text)?;
        let lines = text
            .split(|&byte| byte == b'\n')
            .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
        for (index, line) in lines.map(<[u8]>::trim_ascii_start).enumerate() {
            if !line.is_empty() && !line.starts_with(b"#") {
                let added = entry(line).and_then(|(path, digest)| manifest.insert(&path, digest));
                added.map_err(|error| error.within(format_args!("line {}", index + 1)))?;
            }
        }
        ensure!(!manifest.0.is_empty(), Damaged, "it lists no file");
        Ok(manifest)
    }

    /// Adds a file, unless it is listed already or its path is absolute or has `..` in it.
    pub fn insert(&mut self, path: &[u8], digest: [u8; 32]) -> Result {
        let parts = path.split(|&byte| byte == b'/').filter(|part| !matches!(part, [] | [b'.']));
        let parts: Vec<_> = parts.collect();
        let name = || text::printable(path);
        if path.starts_with(b"/") || parts.is_empty() || parts.contains(&&b".."[..]) {
            bail!(Unsupported, "the path {} does not stay inside the folder", name());
        }
        let is_new = self.0.insert(parts.join(&b'/'), digest).is_none();
        ensure!(is_new, Unsupported, "the path {} is listed twice", name());
        Ok(())
    }

    /// Each path with its digest, in the order of the paths' bytes.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], &[u8; 32])> {
        self.0.iter().map(|(path, digest)| (&path[..], digest))
    }

    /// The list's file, which `sha256sum --check` reads from within the folder.
    pub fn encode(&self) -> Vec<u8> {
        let escape = |byte: &u8| ESCAPES.into_iter().find(|(plain, _)| plain == byte);
        let mut file = Vec::new();
        for (path, digest) in self.entries() {
            if path.iter().any(|byte| escape(byte).is_some()) {
                file.push(b'\\');
            }
            file.extend(encoding::encode_hex(digest).iter());
            // To `sha256sum`, a lone dash is standard input.
            file.extend(if path == b"-" { &b"  ./"[..] } else { b"  " });
            for byte in path {
                match escape(byte) {
                    Some((_, letter)) => file.extend([b'\\', letter]),
                    None => file.push(*byte),
                }
            }
            file.push(b'\n');
        }
        file
    }
}

fn entry(line: &[u8]) -> Result<(Vec<u8>, [u8; 32])> {
    let escaped = line.strip_prefix(b"\\");
    let line = escaped.unwrap_or(line);
    let (digits, name) = plain(line).or_else(|| tagged(line)).or_damaged(NOT_AN_ENTRY)?;
    let mut digest = [0; 32];
    base16ct::mixed::decode(digits, &mut digest).or_damaged(NOT_AN_ENTRY)?;
    let path = if escaped.is_some() { unescape(name) } else { Some(name.to_vec()) };
    Ok((path.or_damaged("its name has an unknown escape")?, digest))
}

/// `DIGEST  NAME` or `DIGEST *NAME`
fn plain(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, [b' ', b' ' | b'*', name @ ..]) = line.split_at_checked(64)? else { return None };
    digits.iter().all(u8::is_ascii_hexdigit).then_some((digits, name))
}

/// `SHA256 (NAME) = DIGEST`
fn tagged(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, digits) = line.strip_prefix(b"SHA256 (")?.split_last_chunk::<64>()?;
    Some((digits, name.strip_suffix(b") = ")?))
}

fn unescape(name: &[u8]) -> Option<Vec<u8>> {
    let (mut bytes, mut path) = (name.iter().copied(), Vec::new());
    while let Some(byte) = bytes.next() {
        path.push(match byte {
            b'\\' => bytes.next().and_then(|next| ESCAPES.into_iter().find(|e| e.1 == next))?.0,
            plain => plain,
        });
    }
    Some(path)
}
