//! `oddcurve exchange`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Encoding, Half, Purpose};
use subtle::ConstantTimeEq;

use crate::key::passphrase::Unlock;
use crate::key::{KeyOptions, bare};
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
    let peer_options = KeyOptions { scheme: Some(mine.scheme()), ..args.options };
    let peer = match (&args.peer, &args.key_text) {
        (Some(path), _) => peer_options.load_public(path, Purpose::PEER)?,
        (None, text) => {
            peer_options.public_from_text(text.as_deref().unwrap_or_default(), Purpose::PEER)?
        }
    };
    ensure!(
        !bool::from(peer.as_bytes().ct_eq(mine.as_bytes())),
        "wrong purpose: one key is given both as your private key and as the peer's public key"
    );
    // A P-224 point is too long to be a private key.
    let may_be_private = peer.is_bare() && peer.as_bytes().len() == mine.as_bytes().len();
    if may_be_private && !args.bare_public {
        let path = args.peer.as_deref().unwrap_or("--key-text".as_ref());
        bare::require_half(path, Half::Public).with_context(|| input::name(path))?;
    }
    output::print_encoded(&Encoding::Hex.encode(&mine.exchange(&peer)?), false)
}
