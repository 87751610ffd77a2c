//! `oddcurve exchange`

use std::path::PathBuf;

use anyhow::Result;
use oddcurve_formats::{Encoding, Purpose};

use crate::key::passphrase::Unlock;
use crate::key::peer::{PeerOptions, Source};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Your private exchange key; - is standard input
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The peer's public exchange key; - is standard input
    #[arg(value_name = "PEER.pub", required_unless_present = "key_text")]
    peer: Option<PathBuf>,
    /// The peer's public key itself, in place of PEER.pub
    #[arg(long, value_name = "TEXT", conflicts_with = "peer", allow_hyphen_values = true)]
    key_text: Option<String>,
    #[command(flatten)]
    options: PeerOptions,
    #[command(flatten)]
    unlock: Unlock,
}

pub fn run(args: &Args) -> Result<()> {
    let mine = args.options.keys.load_private(&args.key, &args.unlock, Purpose::EXCHANGE)?;
    let text = Source::Text(args.key_text.as_deref().unwrap_or_default());
    let peer = args.options.load(args.peer.as_deref().map_or(text, Source::File), Some(&mine))?;
    output::print_encoded(&Encoding::Hex.encode(&mine.exchange(&peer)?), false)
}
