//! `oddcurve pubkey`

use std::path::PathBuf;

use anyhow::Result;

use crate::key::{KeyOptions, Purpose};
use crate::output;

#[derive(clap::Args)]
#[command(mut_arg("key_format", |arg| arg.help("The format to print, and that of KEY if it is bare")))]
pub struct Args {
    /// A private key, or a labelled public key to convert; - is standard input
    key: PathBuf,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.options.key_format;
    let key = args.options.load_any(&args.key, Purpose::private(args.options.scheme))?;
    output::print_encoded(&key.public()?.encode(format), format)
}
