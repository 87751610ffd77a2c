//! Lists of identities, one on each line.
//!
//! A key cannot be taken back, so a line that may not mean what it spells is refused. With
//! `literal` the user vouches for what only looks like a heading, a row or a key.

use anyhow::{Context, Result, bail, ensure};
use oddcurve_formats::has_private_key_mark;

use super::{LOOKS_LIKE_KEY, check_length, quote, refuse_key};
use crate::{input, key, report};

/// What headings are made of, as in `device_id` and `Serial Number`.
const HEADING_WORDS: &str = "account address asset client cn code customer dev device domain \
    email employee equipment eui fqdn gateway guid host iccid id identifier identities identity \
    imei ip ipv4 ipv6 label list location login mac machine member meter name no node number \
    owner s sensor serial site sn subject tag thing uid unit user uuid vin";
pub(super) const TABLE_ADVICE: &str = "for a table, give the heading of the identities with --column; if each whole line is an \
     identity, add --literal";

/// The identities in a text file, one on each line that is not blank.
pub fn parse(contents: &[u8], literal: bool) -> Result<Vec<&str>> {
    let (mut names, lines) = (Vec::new(), lines(contents)?);
    ensure!(literal || !key::is_wrapped_key(contents), LOOKS_LIKE_KEY);
    for (number, line) in (1usize..).zip(lines) {
        let name = trim(line);
        if !name.is_empty() {
            check_line(name, literal).with_context(|| format!("line {number}"))?;
            names.push(name);
        }
    }
    let (first, rest) = names.split_first().context("it is empty")?;
    ensure!(
        literal || !may_be_heading(first, rest),
        "its first line, {}, may be a heading; {TABLE_ADVICE}",
        quote(first)
    );
    Ok(names)
}

/// The lines of a list or a table.
pub(super) fn lines(contents: &[u8]) -> Result<impl Iterator<Item = &str>> {
    // Identities get printed.
    ensure!(
        !has_private_key_mark(contents),
        "wrong purpose: it holds a private key, but a list of identities is needed"
    );
    input::lines(contents)
}

/// Joining files leaves byte-order marks in the middle.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}

fn check_line(line: &str, literal: bool) -> Result<()> {
    if !literal {
        check_length(line.as_bytes())?;
        refuse_key(line.as_bytes())?;
        ensure!(
            !may_be_row(line),
            "{} looks like a row of several columns; {TABLE_ADVICE}",
            quote(line)
        );
    }
    check_name(line, literal)
}

/// What holds for a line of a list and for a cell of a table.
pub(super) fn check_name(name: &str, literal: bool) -> Result<()> {
    check_length(name.as_bytes())?;
    if !literal {
        refuse_key(name.as_bytes())?;
    }
    let doubt = if !report::is_plain(name.as_ref()) {
        "has an invisible character"
    } else if !unicode_normalization::is_nfc(name) {
        "is not in Unicode's composed form (NFC), so it differs from the same name when typed"
    } else if name.starts_with('#') {
        "may be a comment"
    } else if name.starts_with(['"', '`']) {
        "starts with a quote that may not belong to it"
    } else {
        return Ok(());
    };
    bail!(
        "{} {doubt}; leave only the identity there or, if this is the identity, give it as an \
         argument",
        quote(name)
    )
}

fn may_be_row(line: &str) -> bool {
    // A distinguished name, such as `CN=pump,O=plant`, has commas of its own.
    let is_distinguished = line.split(',').all(|part| part.contains('='));
    line.contains(',') && !is_distinguished
        || line.starts_with('|')
        || ["\t", ";", "  ", " | "].iter().any(|separator| line.contains(separator))
}

/// Whether `first` is worded like a heading, or lacks what all the other lines have.
fn may_be_heading(first: &str, rest: &[&str]) -> bool {
    let stands_out = |mark: fn(char) -> bool| {
        rest.len() > 1 && !first.contains(mark) && rest.iter().all(|name| name.contains(mark))
    };
    let cell = first.split('|').next().unwrap_or(first).to_lowercase();
    is_made_of_heading_words(&cell.replace([' ', '_', '-', '.'], ""))
        || first.ends_with(':')
        || stands_out(|c| c.is_ascii_digit())
        || stands_out(|c| c == '@')
        || stands_out(|c| c == '=')
        || stands_out(|c| "-_.:/".contains(c))
}

fn is_made_of_heading_words(text: &str) -> bool {
    let mut rests = HEADING_WORDS.split(' ').filter_map(|word| text.strip_prefix(word));
    rests.any(|rest| rest.is_empty() || is_made_of_heading_words(rest))
}
