//! The body of the `oddcurve` command. It is a library only so that its parsers can be fuzzed, and
//! nothing in it is an interface.
#![doc(hidden)]

mod arguments;
mod choices;
mod commands;
mod file_id;
mod folder;
pub mod fuzz;
mod identity;
mod input;
mod key;
mod output;
mod parallel;
mod report;
mod signature;
#[cfg_attr(windows, path = "system/windows.rs")]
#[cfg_attr(not(windows), path = "system/others.rs")]
mod system;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use commands::{exchange, ibs, keygen, manual, nistp224, pubkey, seal, sign, speed, verify};
use report::Status;

/// Sign files, verify them, seal messages and exchange keys on double-odd elliptic curves, Curve25519 and P-224
#[derive(Parser)]
#[command(name = "oddcurve", version, after_help = AFTER_HELP)]
enum Command {
    /// Make a key pair: NAME.key (private) and NAME.pub (public)
    Keygen(keygen::Args),
    /// Print the public half of a key
    Pubkey(pubkey::Args),
    /// Sign each FILE, writing FILE.sig, or a folder with --manifest
    Sign(sign::Args),
    /// Check each FILE against FILE.sig or FILE.minisig, or a folder with --manifest
    Verify(verify::Args),
    /// Encrypt FILE, of up to 16 MiB, for the owner of a public key (HPKE)
    Seal(seal::Seal),
    /// Decrypt a sealed FILE
    Open(seal::Open),
    /// Print the secret shared with a peer, in hex
    Exchange(exchange::Args),
    /// Identity-based signatures: issue keys to names, and verify by name alone
    #[command(subcommand, after_help = ibs::AFTER_HELP)]
    Ibs(ibs::Command),
    /// Multiply a P-224 point, as the filters of Bernstein's nistp224 package do
    Nistp224(nistp224::Args),
    /// Time each operation on this machine
    Speed(speed::Args),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page, in roff
    Man,
}

const AFTER_HELP: &str = "\
Example:
  oddcurve keygen alice
  oddcurve sign --key alice.key report.pdf
  oddcurve verify --key alice.pub report.pdf

Exit status: 0 for success, 1 for a signature that does not verify or a message that does not open,
2 for any other trouble.";

/// Runs the command on the program's arguments.
pub fn main() -> ExitCode {
    run().unwrap_or_else(report::trouble).into()
}

fn run() -> Result<Status> {
    match arguments::parse()? {
        Command::Keygen(args) => keygen::run(&args)?,
        Command::Pubkey(args) => pubkey::run(&args)?,
        Command::Sign(args) => return sign::run(&args),
        Command::Verify(args) => return verify::run(&args),
        Command::Seal(args) => seal::seal(&args)?,
        Command::Open(args) => return seal::open(&args),
        Command::Exchange(args) => exchange::run(&args)?,
        Command::Ibs(command) => return ibs::run(&command),
        Command::Nistp224(args) => return Ok(nistp224::run(&args)),
        Command::Speed(args) => speed::run(&args)?,
        Command::Completions(args) => manual::completions(&args, Command::command())?,
        Command::Man => manual::man(Command::command())?,
    }
    Ok(Status::Success)
}
