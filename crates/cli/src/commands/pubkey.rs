//! `oddcurve pubkey`

use std::path::PathBuf;

use anyhow::Result;

use crate::key::passphrase::Unlock;
use crate::key::{self, KeyOptions};
use crate::output;

#[derive(clap::Args)]
#[command(mut_arg("key_format", |arg| arg.help("The format to print, and that of KEY if it is bare")))]
pub struct Args {
    /// A private key, or a public key to convert unless it is bare; - is standard input
    key: PathBuf,
    /// Print a p224 key as a 29-byte compressed point
    #[arg(long)]
    compressed: bool,
    /// Print a p224 key as a 57-byte uncompressed point, even if KEY is a compressed one
    #[arg(long, conflicts_with = "compressed")]
    uncompressed: bool,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    unlock: Unlock,
}

pub fn run(args: &Args) -> Result<()> {
    let (format, if_bare) = (args.options.key_format, key::default_purpose(args.options.scheme));
    let mut public = args.options.load_any(&args.key, &args.unlock, if_bare)?.public()?;
    if args.compressed || args.uncompressed {
        public = public.compressed(args.compressed)?;
    }
    output::print_encoded(&public.encode(format)?, format.is_binary())
}
