//! Identities: the names that identity-based keys are issued to.
//!
//! An identity is any bytes. It reaches a path only through [`file_name`], and a line of output only
//! through [`display`].

pub mod list;
pub mod table;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::file_id::FileId;
use crate::{input, key, report};

/// The most bytes that a key is issued for.
const LENGTH_LIMIT: usize = 1024;
/// The most bytes in a list or a table.
const LIST_LIMIT: usize = 16 << 20;
const LOOKS_LIKE_KEY: &str =
    "it looks like a key, so it is not shown; if it is an identity, add --literal";

/// The name of an identity's key file: half of its SHA-256 digest, which a script can compute.
pub fn file_name(identity: &[u8]) -> String {
    format!("{:x}.key", base16ct::HexDisplay(&Sha256::digest(identity)[..16]))
}

/// An identity for a result: as it is if plain, and otherwise quoted with escapes.
pub fn display(identity: &[u8]) -> String {
    match str::from_utf8(identity) {
        // Spaces at either end would not show.
        Ok(text) if text.trim() != text => format!("{text:?}"),
        Ok(text) => report::escaped(text.as_ref()),
        Err(_) => format!("\"{}\"", identity.escape_ascii()),
    }
}

/// An identity for an error, where it may be a key that was given by mistake.
pub fn mention(identity: &[u8]) -> String {
    if key::may_spell_key(identity) { report::HIDDEN.to_owned() } else { display(identity) }
}

/// The start of a line or a cell, for an error.
fn quote(text: &str) -> String {
    if key::may_spell_key(text.as_bytes()) {
        return report::HIDDEN.to_owned();
    }
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Refuses a call that would issue a key by mistake.
pub fn check_all(identities: &[&[u8]]) -> Result<()> {
    let mut seen = HashSet::new();
    for &identity in identities {
        check_length(identity)?;
        ensure!(
            seen.insert(identity),
            "the identity {} is given twice, but two holders must not share a key",
            mention(identity)
        );
    }
    Ok(())
}

fn check_length(identity: &[u8]) -> Result<()> {
    ensure!(!identity.is_empty(), "an identity is empty");
    ensure!(identity.len() <= LENGTH_LIMIT, "an identity is longer than {LENGTH_LIMIT} bytes");
    Ok(())
}

fn refuse_key(identity: &[u8]) -> Result<()> {
    ensure!(!key::spells_key(identity), LOOKS_LIKE_KEY);
    Ok(())
}

/// Refuses an argument that was probably meant as something else. `output` may share its name.
pub fn check_argument(argument: &OsStr, output: Option<&Path>) -> Result<()> {
    let bytes = argument.as_encoded_bytes();
    refuse_key(bytes).context("an IDENTITY")?;
    ensure!(!key::is_wrapped_key(bytes), "an IDENTITY: {LOOKS_LIKE_KEY}");
    let (path, name) = (Path::new(argument), mention(bytes));
    ensure!(
        !bytes.iter().any(|byte| b"\n\r\t".contains(byte)),
        "{name} has a line break or a tab, so it may be a list or a row; if it is one identity, add \
         --literal"
    );
    let is_file = path.exists() && !path.is_dir() && !FileId::is_among(path, output);
    ensure!(
        !is_file && !input::is_standard_stream(path) && !has_ending(path, &["txt", "csv", "tsv"]),
        "{name} looks like the name of a file; to read a list, put --identities before it, and if \
         it is an identity, add --literal"
    );
    Ok(())
}

/// The identities in the file at `path`: a table if `column` is given, and otherwise a list.
pub fn read(path: &Path, column: Option<&str>, literal: bool) -> Result<Vec<String>> {
    ensure!(
        !has_ending(path, &["key", "pub"]),
        "wrong purpose: its name says that it is a key, but a list of identities is needed"
    );
    let contents = input::read_list(path, LIST_LIMIT)?;
    if let Some(column) = column {
        return table::parse(&contents, column, literal);
    }
    let names = list::parse(&contents, literal)?;
    ensure!(
        literal || !has_ending(path, &["csv", "tsv"]),
        "its name says that it is a table, so its first line may be a heading; {}",
        list::TABLE_ADVICE
    );
    Ok(names.into_iter().map(str::to_owned).collect())
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|end| endings.iter().any(|other| end.eq_ignore_ascii_case(other)))
}
