//! Parsing the command line, with errors that quote no secret.

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use oddcurve_formats::has_private_key_mark;

use crate::report;

/// Every option and every value to choose from is shorter than this, and every key is longer.
const QUOTE_LIMIT: usize = 28;

pub fn parse<Command: Parser>() -> Result<Command> {
    // The shells of Windows leave patterns such as `*.pdf` for the program to expand.
    let arguments: Vec<OsString> = wild::args_os().collect();
    let joined = arguments.join(" ".as_ref());
    ensure!(
        !has_private_key_mark(joined.as_encoded_bytes()),
        "the command line holds a private key, where other users and the shell's history can \
         see it; give the name of its file instead (--key-text is for public keys)"
    );
    Command::try_parse_from(&arguments).or_else(|mut error| {
        if !error.use_stderr() {
            error.exit();
        }
        let has_passphrase = arguments.iter().any(|text| is_passphrase_option(text));
        if let Some(unprintable) = arguments.iter().find(|text| !report::is_plain(text)) {
            let is_quoted = !has_passphrase && unprintable.len() < QUOTE_LIMIT;
            bail!(
                "{} (one argument is {}); try --help, and put -- before file names that start \
                 with a dash",
                error.kind(),
                if is_quoted { report::name(unprintable) } else { "unprintable".to_owned() }
            );
        }
        hide_secret(&mut error, has_passphrase);
        error.exit()
    })
}

/// Whether an argument is one of our options for a passphrase, or a guess at one.
fn is_passphrase_option(argument: &std::ffi::OsStr) -> bool {
    let text = argument.to_string_lossy();
    text.starts_with("-p") || text.starts_with("--") && text.contains("pass")
}

/// Takes the user's text out of `error`, if it may be a key or a passphrase.
fn hide_secret(error: &mut clap::Error, has_passphrase: bool) {
    let quoted = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    let Some(ContextValue::String(text)) = error.get(quoted) else { return };
    // An empty value stands for a missing one.
    let is_harmless = matches!(text.as_str(), "" | "-p" | "--passphrase" | "--password");
    if is_harmless || !has_passphrase && text.len() < QUOTE_LIMIT {
        return;
    }
    error.insert(quoted, ContextValue::String("...".to_owned()));
    // This replaces clap's tips, which repeat the text.
    let tip = "the text is not shown, as it may be a secret; keys and passphrases go in files";
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
}
