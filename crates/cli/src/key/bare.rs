//! Telling which half of a pair a bare key is.
//!
//! Its bytes cannot tell: at least half of all public keys are valid private keys, and the reverse.
//! What is left is the file's name, the files beside it, and the user's word.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use oddcurve_formats::{Bytes, Half, Key};
use subtle::ConstantTimeEq;

use super::guard;
use crate::{input, output, report};

const PRIVATE_WORDS: [&str; 8] =
    ["priv", "private", "privatekey", "privkey", "secret", "secretkey", "seed", "sk"];
const PUBLIC_WORDS: [&str; 5] = ["pk", "pub", "pubkey", "public", "publickey"];

/// The half that the name of a file says it holds.
fn named_half(path: &Path) -> Option<Half> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let has = |words: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|w| words.contains(&w));
    // `public.key` is a public key, but `public-api.key` may be either.
    let stem = name.strip_suffix(".key").map(|stem| stem.rsplit(|c: char| !c.is_alphabetic()));
    let last_word = stem.and_then(|mut words| words.find(|word| *word != "key").or(Some("")));
    let ends_as_private = last_word.is_some_and(|word| !PUBLIC_WORDS.contains(&word));
    match (has(&PRIVATE_WORDS) || ends_as_private, has(&PUBLIC_WORDS)) {
        _ if name.ends_with(".pub") => Some(Half::Public),
        (true, false) => Some(Half::Private),
        (false, true) => Some(Half::Public),
        _ => None,
    }
}

/// Refuses a file whose name says that it holds the other half.
pub fn refuse_other_half(path: &Path, wanted: Half) -> Result<()> {
    match named_half(path) {
        Some(named) if named != wanted => bail!(
            "wrong purpose: its name says that it is a {named} key, but a {wanted} key is needed"
        ),
        _ => Ok(()),
    }
}

/// Refuses a file whose name does not say that it holds the `wanted` half.
pub fn require_half(path: &Path, wanted: Half) -> Result<()> {
    refuse_other_half(path, wanted)?;
    ensure!(
        named_half(path).is_some(),
        "a bare key does not say whether it is private or public; if this one is {wanted}, add \
         --bare-{wanted}"
    );
    Ok(())
}

/// Refuses a key that a `.pub` file in its folder holds too.
pub fn refuse_published(path: &Path, contents: &[u8]) -> Result<()> {
    if input::is_standard_stream(path) {
        return Ok(());
    }
    let ours: Vec<_> = guard::readings(contents).collect();
    for entry in output::folder_of(path).read_dir().into_iter().flatten().flatten() {
        let other = entry.path();
        if other.extension() == Some("pub".as_ref())
            && other.is_file()
            && let Ok(theirs) = input::peek(&other)
        {
            ensure!(
                !keys_in(&theirs).any(|a| ours.iter().any(|b| a.ct_eq(b).into())),
                "wrong purpose: it is the public key in {}, but a private key is needed",
                report::name(entry.file_name())
            );
        }
    }
    Ok(())
}

/// The bytes of the key in a file, under each format that it may have.
fn keys_in(contents: &[u8]) -> impl Iterator<Item = Bytes> {
    let described = Key::load(contents, None).ok().map(|key| Bytes::new(key.as_bytes().to_vec()));
    guard::readings(contents).chain(described)
}
