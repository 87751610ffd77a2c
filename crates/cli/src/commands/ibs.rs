//! `oddcurve ibs`: identity-based signatures.

mod extract;

use std::ffi::OsString;

use anyhow::{Result, ensure};
use oddcurve_formats::{Purpose, SignOptions};

use super::{keygen, sign, verify};
use crate::report::{self, Status};
use crate::{choices, identity};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a master key pair: NAME.key, which issues keys, and NAME.pub, which verifies
    Setup(Setup),
    /// Issue a private key to each IDENTITY
    Extract(extract::Args),
    /// Sign each FILE with an identity's key, writing FILE.sig
    Sign(Sign),
    /// Check each FILE against FILE.sig, from the master public key and the signer's identity
    Verify(Verify),
}

pub const AFTER_HELP: &str = "\
Example:
  oddcurve ibs setup fleet
  oddcurve ibs extract --key fleet.key --output sensor.key sensor-17
  oddcurve ibs sign --key sensor.key reading.csv
  oddcurve ibs verify --key fleet.pub --identity sensor-17 reading.csv

Whoever holds the master key can sign as anyone. Keys cannot be revoked, so put a validity period \
in each identity. The master public key must reach verifiers authentically. Signatures made with \
one key can be linked.";

#[derive(clap::Args)]
#[command(mut_arg("scheme", ibs_schemes))]
pub struct Setup {
    #[command(flatten)]
    pair: keygen::Pair,
}

#[derive(clap::Args)]
#[command(mut_arg("scheme", ibs_schemes))]
#[command(mut_arg("signature_format", own_formats))]
#[command(mut_arg("key", |arg| arg.help("The key issued to your identity; - is standard input")))]
pub struct Sign {
    #[command(flatten)]
    request: sign::Request,
    /// The identity that the key must belong to
    #[arg(short, long)]
    identity: Option<OsString>,
}

#[derive(clap::Args)]
#[command(mut_arg("scheme", ibs_schemes))]
#[command(mut_arg("signature_format", own_formats))]
#[command(mut_arg("key", |arg| arg.help("The master public key, or any of several; - is standard input")))]
#[command(mut_arg("key_text", |arg| arg.help("The master public key itself, in place of --key")))]
pub struct Verify {
    #[command(flatten)]
    request: verify::Request,
    /// The signer's identity, byte for byte as its key was issued
    #[arg(short, long)]
    identity: OsString,
}

fn ibs_schemes(arg: clap::Arg) -> clap::Arg {
    arg.value_parser(choices::ibs_scheme())
}

fn own_formats(arg: clap::Arg) -> clap::Arg {
    arg.value_parser(choices::own_signature_format())
}

pub fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Setup(args) => args.pair.create(keygen::Plan::MASTER).map(|()| Status::Success),
        Command::Extract(args) => extract::run(args),
        Command::Sign(args) => run_sign(args),
        Command::Verify(args) => args.request.verify_identity(args.identity.as_encoded_bytes()),
    }
}

fn run_sign(args: &Sign) -> Result<Status> {
    let key = args.request.load_key(Purpose::SIGN_IDENTITY)?;
    let holder = key.identity()?;
    if let Some(wanted) = args.identity.as_ref().map(|name| name.as_encoded_bytes()) {
        let names = [identity::display(holder), identity::mention(wanted)];
        ensure!(holder == wanted, "the key belongs to {}, not to {}", names[0], names[1]);
    }
    report::note(format_args!("signing as {}", identity::display(holder)));
    args.request.sign(&key, SignOptions::default())
}
