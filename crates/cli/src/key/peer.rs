//! Loading the public key of the other party to an exchange.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Half, Key, Purpose};
use subtle::ConstantTimeEq;

use super::{KeyOptions, bare};
use crate::input;

/// Where a peer's key is.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    File(&'a Path),
    Text(&'a str),
}

#[derive(clap::Args)]
pub struct PeerOptions {
    /// Say that the peer's bare key is public, unless its file's name does
    #[arg(long)]
    bare_public: bool,
    #[command(flatten)]
    pub keys: KeyOptions,
}

impl PeerOptions {
    /// `mine` is the call's private key, if it has one.
    pub fn load(&self, source: Source<'_>, mine: Option<&Key>) -> Result<Key> {
        let scheme = mine.map(Key::scheme).or(self.keys.scheme);
        let options = KeyOptions { scheme, ..self.keys };
        let (peer, path) = match source {
            Source::File(path) => (options.load_public(path, Purpose::PEER)?, path),
            Source::Text(text) => {
                (options.public_from_text(text, Purpose::PEER)?, "--key-text".as_ref())
            }
        };
        ensure!(
            !mine.is_some_and(|mine| peer.as_bytes().ct_eq(mine.as_bytes()).into()),
            "wrong purpose: one key is given both as your private key and as the peer's public key"
        );
        // A P-224 point is too long to be a private key.
        let has_private_length = peer.as_bytes().len() == peer.scheme().private_key_length();
        if peer.is_bare() && has_private_length && !self.bare_public {
            bare::require_half(path, Half::Public).with_context(|| input::name(path))?;
        }
        Ok(peer)
    }
}
