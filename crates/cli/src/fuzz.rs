//! The file parsers, for property tests and fuzzers.
//!
//! Each function takes any bytes, and says whether they are such a file. It panics only if a parser
//! breaks a promise: that what it reads is written back as the same value, and that neither a result
//! nor an error can break a line of output.

use std::fmt::Display;

use anyhow::Result;
use oddcurve_formats::{Encoding, Half, Key, KeyFile, KeyFormat, Manifest, Method, Mode, Purpose};
use oddcurve_formats::{Scheme, Signature, SignatureFormat, has_private_key_mark};

use crate::key::{self, KeyOptions, passphrase};
use crate::signature::Shape;
use crate::{choices, identity, report};

/// A key in any format, or a locked one as far as it can be read without a passphrase.
pub fn key_file(contents: &[u8]) -> bool {
    let Some(file) = checked(KeyFile::read(contents)) else { return false };
    let is_private = match &file {
        KeyFile::Plain(key) => key.purpose().half == Half::Private,
        KeyFile::Locked(_) => true,
        KeyFile::Bare(_) => false,
    };
    assert!(!is_private || has_private_key_mark(contents), "--force could overwrite this key");
    // Only a bare key needs the options.
    let readers = [
        (KeyFormat::Text, None, Purpose::SIGN),
        (KeyFormat::Hex, Some(choices::default_scheme()), Purpose::SIGN_IDENTITY),
        (KeyFormat::Hex, Scheme::named("ed25519").ok(), Purpose::SIGN),
        (KeyFormat::Base64, Some(choices::default_scheme()), Purpose::VERIFY),
        (KeyFormat::Raw, Scheme::named("p224").ok(), Purpose::PEER),
    ];
    let read = |(key_format, scheme, if_bare)| {
        checked(KeyOptions { key_format, scheme }.key_in(&file, if_bare))
    };
    let key = readers.into_iter().find_map(read).inspect(|key| {
        let is_known = key::is_bare_key(contents) || !shapes().any(|shape| shape.fits(contents));
        assert!(is_known, "a signature could overwrite this key");
        assert_round_trips(key);
    });
    is_private || key.is_some()
}

fn shapes() -> impl Iterator<Item = Shape> {
    let scheme = choices::default_scheme();
    let if_bare = vec![(scheme, Method::Plain(Mode::Raw)), (scheme, Method::Identity)];
    let formats =
        Encoding::ALL.map(SignatureFormat::Bare).into_iter().chain([SignatureFormat::Text]);
    formats.map(move |format| Shape { format, if_bare: if_bare.clone() })
}

fn assert_round_trips(key: &Key) {
    for &(key_format, _) in KeyFormat::NAMES {
        let Some(file) = checked(key.encode(key_format)) else { continue };
        let options = KeyOptions { key_format, scheme: Some(key.scheme()) };
        match checked(KeyFile::read(&file))
            .and_then(|file| checked(options.key_in(&file, key.purpose())))
        {
            Some(again) => assert!(
                again == *key && (key.id.is_none() || !key_format.has_id() || again.id == key.id)
            ),
            // Bare bytes can be chosen to spell another format.
            None => assert!(key_format.encoding().is_some()),
        }
        if key_format == KeyFormat::Text {
            assert_one_line(String::from_utf8_lossy(&file).trim_end_matches('\n'));
        }
    }
}

/// A signature in any format that says what it is, or a bare one of the default scheme.
pub fn signature_file(contents: &[u8]) -> bool {
    let mut accepted = false;
    for shape in shapes() {
        for signature in checked(shape.parse(contents)).unwrap_or_default() {
            let file = signature.encode().expect("what was read can be written");
            let again = match signature.format() {
                SignatureFormat::Bare(encoding) => {
                    Signature::from_bare(&file, encoding, signature.scheme(), signature.method())
                }
                _ => Signature::parse(&file),
            };
            assert_eq!(again.ok(), Some(signature));
            accepted = true;
        }
    }
    accepted
}

/// A list of files and their digests.
pub fn manifest(contents: &[u8]) -> bool {
    let Some(manifest) = checked(Manifest::parse(contents)) else { return false };
    for (path, _) in manifest.entries() {
        let mut parts = path.split(|&byte| byte == b'/');
        assert!(parts.all(|part| !matches!(part, b"" | b"." | b"..")), "a path leaves the folder");
    }
    assert_eq!(Manifest::parse(&manifest.encode()).ok(), Some(manifest));
    true
}

/// A list of identities.
pub fn identity_list(contents: &[u8]) -> bool {
    assert_one_line(&identity::display(contents));
    let careful = checked(identity::list::parse(contents, false));
    let literal = checked(identity::list::parse(contents, true));
    assert!(careful.is_none() || careful == literal, "--literal changed a name");
    literal.inspect(|names| assert_listable(names)).is_some()
}

/// A table with identities under the heading `device`.
pub fn identity_table(contents: &[u8]) -> bool {
    let Some(names) = checked(identity::table::parse(contents, "device", false)) else {
        return false;
    };
    assert!(!names.iter().any(|name| name.eq_ignore_ascii_case("device")), "took the heading");
    assert_listable(&names.iter().map(String::as_str).collect::<Vec<_>>());
    true
}

fn assert_listable(names: &[&str]) {
    for name in names {
        assert_eq!(identity::display(name.as_bytes()), *name);
    }
    checked(identity::check_all(&names.iter().map(|name| name.as_bytes()).collect::<Vec<_>>()));
    // Tidying can complete the mark of a private key, but cannot change a name.
    let tidy = names.join("\n").into_bytes();
    let again = identity::list::parse(&tidy, true).ok();
    assert!(has_private_key_mark(&tidy) || again.as_deref() == Some(names));
}

/// A passphrase file.
pub fn passphrase_file(contents: &[u8]) -> bool {
    let Some(passphrase) = checked(passphrase::parse(contents)) else { return false };
    assert!(!passphrase.is_empty() && !passphrase.contains(['\r', '\n']));
    true
}

fn checked<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| assert_one_line(&format!("{error:#}"))).ok()
}

fn assert_one_line(text: &str) {
    // A combining mark after a quote is harmless, but `is_plain` would count it as unprintable.
    let text = format!("x{}", text.replace(['\'', '"', '\\'], "x"));
    assert!(report::is_plain(text.as_ref()), "{text:?}");
}
