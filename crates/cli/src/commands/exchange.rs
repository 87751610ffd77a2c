//! `oddcurve exchange`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use subtle::ConstantTimeEq;

use crate::format::{self, Format};
use crate::key::passphrase::Unlock;
use crate::key::{Half, KeyOptions, Purpose, bare};
use crate::{input, output};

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
    /// Say that the peer's bare key is public, unless its file's name does
    #[arg(long)]
    bare_public: bool,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    unlock: Unlock,
}

pub fn run(args: &Args) -> Result<()> {
    let mine = args.options.load_private(&args.key, &args.unlock, Purpose::EXCHANGE)?;
    let peer_options = KeyOptions { scheme: Some(mine.scheme), ..args.options };
    let peer =
        peer_options.load_public(args.peer.as_deref(), args.key_text.as_deref(), Purpose::PEER)?;
    ensure!(
        !bool::from(peer.bytes.ct_eq(&mine.bytes)),
        "wrong purpose: one key is given both as your private key and as the peer's public key"
    );
    if peer.is_bare && !args.bare_public {
        let path = args.peer.as_deref().unwrap_or("--key-text".as_ref());
        bare::require_half(path, Half::Public).with_context(|| input::name(path))?;
    }
    let secret = mine.scheme.key_exchange()?.exchange(&mine.bytes, &peer.bytes)?;
    output::print_encoded(&format::hex_line(&secret), Format::Hex)
}
