//! The `oddcurve` command. `docs/command.md` is its manual and defines its file formats.

mod commands;
mod format;
mod input;
mod key;
mod mode;
mod output;
mod report;
mod scheme;
mod signature;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Parser;

use commands::{exchange, keygen, pubkey, sign, speed, verify};
use report::Status;

/// Sign files, verify them and exchange keys on double-odd elliptic curves and Curve25519
#[derive(Parser)]
#[command(name = "oddcurve", version, after_help = AFTER_HELP)]
enum Command {
    /// Make a key pair: NAME.key (private) and NAME.pub (public)
    Keygen(keygen::Args),
    /// Print the public half of a key
    Pubkey(pubkey::Args),
    /// Sign each FILE, writing FILE.sig
    Sign(sign::Args),
    /// Check each FILE against FILE.sig
    Verify(verify::Args),
    /// Print the secret shared with a peer, in hex
    Exchange(exchange::Args),
    /// Time each operation on this machine
    Speed(speed::Args),
}

const AFTER_HELP: &str = "\
Example:
  oddcurve keygen alice
  oddcurve sign --key alice.key report.pdf
  oddcurve verify --key alice.pub report.pdf

Exit status: 0 for success, 1 for a signature that does not verify, 2 for any other trouble.";

fn main() -> ExitCode {
    run().unwrap_or_else(report::trouble).into()
}

fn run() -> Result<Status> {
    match parse_arguments()? {
        Command::Keygen(args) => keygen::run(&args)?,
        Command::Pubkey(args) => pubkey::run(&args)?,
        Command::Sign(args) => return sign::run(&args),
        Command::Verify(args) => return verify::run(&args),
        Command::Exchange(args) => exchange::run(&args)?,
        Command::Speed(args) => speed::run(&args)?,
    }
    Ok(Status::Success)
}

/// Messages quote arguments, so this screens out those that must not be quoted.
fn parse_arguments() -> Result<Command> {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let joined = arguments.join(" ".as_ref());
    ensure!(
        !key::mentions_private_key(joined.as_encoded_bytes()),
        "the command line holds a private key, where other users and the shell's history can \
         see it; give the name of its file instead (--key-text is for public keys)"
    );
    Command::try_parse_from(&arguments).or_else(|error| {
        match arguments.iter().find(|text| !report::is_plain(text)) {
            Some(unprintable) if error.use_stderr() => bail!(
                "{} (one argument is {}); try --help, and put -- before file names that start \
                 with a dash",
                error.kind(),
                report::name(unprintable)
            ),
            _ => error.exit(),
        }
    })
}
