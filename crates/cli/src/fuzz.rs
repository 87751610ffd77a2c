//! The file parsers, for property tests and fuzzers.
//!
//! Each function takes any bytes, and says whether they are such a file. It panics only if a parser
//! breaks a promise: that what it reads is written back as the same value, and that neither a result
//! nor an error can break a line of output.

use anyhow::Result;
use clap::ValueEnum;

use crate::format::Format;
use crate::key::{self, Key, KeyFormat, KeyOptions, Purpose, passphrase};
use crate::mode::Mode;
use crate::scheme::{self, Scheme};
use crate::signature::{Method, Shape, Signature};
use crate::{identity, report};

/// A labelled, PEM or bare key, or a protected one as far as it can be read without a passphrase.
pub fn key_file(contents: &[u8]) -> bool {
    if passphrase::is_protected(contents) {
        return checked(passphrase::inspect(contents)).is_some();
    }
    // Only a bare key needs the options.
    let readers: [(_, Option<&'static Scheme>, _); 4] = [
        (KeyFormat::Text, None, Purpose::SIGN),
        (KeyFormat::Hex, Some(scheme::default()), Purpose::SIGN_IDENTITY),
        (KeyFormat::Base64, Some(scheme::default()), Purpose::VERIFY),
        (KeyFormat::Raw, scheme::named(scheme::P224.as_bytes()).ok(), Purpose::PEER),
    ];
    let mut accepted = false;
    for (key_format, scheme, if_bare) in readers {
        if let Some(key) = checked(KeyOptions { key_format, scheme }.parse(contents, if_bare)) {
            let is_known = key::is_bare_key(contents) || !fits_any_shape(contents);
            assert!(is_known, "a signature could overwrite this key");
            assert_round_trips(&key);
            accepted = true;
        }
    }
    accepted
}

fn fits_any_shape(contents: &[u8]) -> bool {
    shapes().any(|shape| shape.fits(contents))
}

fn shapes() -> impl Iterator<Item = Shape> {
    Format::value_variants().iter().flat_map(|&format| {
        [Method::Plain(Mode::Raw), Method::Identity].map(|method| Shape {
            format,
            scheme: scheme::default(),
            method,
        })
    })
}

fn assert_round_trips(key: &Key) {
    for &key_format in KeyFormat::value_variants() {
        let Some(file) = checked(key.encode(key_format)) else { continue };
        match (KeyOptions { key_format, scheme: Some(key.scheme) }).parse(&file, key.purpose) {
            Ok(again) => assert!(again.bytes == key.bytes && again.purpose == key.purpose),
            // Raw bytes can be chosen to spell a label.
            Err(_) => assert!(key_format == KeyFormat::Raw),
        }
        if key_format == KeyFormat::Text {
            assert_one_line(String::from_utf8_lossy(&file).trim_end_matches('\n'));
        }
    }
}

/// A labelled signature, or a bare one of the default scheme.
pub fn signature_file(contents: &[u8]) -> bool {
    let mut accepted = false;
    for shape in shapes() {
        let Some(signature) = checked(Signature::parse(contents, shape)) else { continue };
        let (labelled, shape) =
            (signature.encode(Format::Text), Shape { format: Format::Text, ..shape });
        assert!(
            shape.fits(&labelled) && Signature::parse(&labelled, shape).ok() == Some(signature)
        );
        accepted = true;
    }
    accepted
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
    assert!(key::has_private_key_mark(&tidy) || again.as_deref() == Some(names));
}

/// A passphrase file.
pub fn passphrase_file(contents: &[u8]) -> bool {
    let Some(passphrase) = checked(passphrase::parse(contents)) else { return false };
    assert!(!passphrase.is_empty() && !passphrase.contains(['\r', '\n']));
    true
}

fn checked<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_one_line(&format!("{error:#}"))).ok()
}

fn assert_one_line(text: &str) {
    // A combining mark after a quote is harmless, but `is_plain` would count it as unprintable.
    let text = format!("x{}", text.replace(['\'', '"', '\\'], "x"));
    assert!(report::is_plain(text.as_ref()), "{text:?}");
}
