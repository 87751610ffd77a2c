//! Signatures of files.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use oddcurve_facade::{self as facade, Options, SigningKey, Source, Verify, VerifyingKey};

use super::{Keys, Use, Verdict, stream, verdict_of};
use crate::input::Input;
use crate::mode::{self, Mode};

/// `sign` and `verify` get only the modes that the scheme has. Ed25519 has the strict rules.
pub trait Signatures: Keys {
    /// The mode that was asked for, if the scheme has it, or else the default.
    fn mode(&self, asked: Option<Mode>) -> Result<Mode>;
    fn signature_length(&self) -> usize;
    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>>;
    fn verify(&self, public: &[u8], signature: &[u8], mode: Mode, input: Input) -> Verdict;
}

/// The library computes the digest of the default mode, and the command those of the others.
fn options<K: VerifyingKey>(mode: Mode) -> Options<'static> {
    let mode = match mode {
        Mode::Raw => facade::Mode::Raw,
        Mode::Digest(hash) if Some(hash) == K::default_hash() => facade::Mode::Default,
        Mode::Digest(hash) => facade::Mode::Digest(hash),
        Mode::Ed25519ph => facade::Mode::Ed25519ph(&[]),
    };
    Options { mode, ..Options::default() }
}

impl<K: SigningKey> Signatures for Use<K> {
    fn mode(&self, asked: Option<Mode>) -> Result<Mode> {
        let mode = asked.unwrap_or(K::Public::default_hash().map_or(Mode::Raw, Mode::Digest));
        let has = |&mode: &Mode| K::Public::check_options(&options::<K::Public>(mode)).is_ok();
        let modes = Mode::value_variants().iter().copied().filter(has);
        ensure!(
            has(&mode),
            "{} has no mode {mode}; its modes are: {}",
            self.scheme,
            modes.map(|mode| mode.to_string()).collect::<Vec<_>>().join(", ")
        );
        Ok(mode)
    }

    fn signature_length(&self) -> usize {
        K::Public::SIGNATURE_SIZE
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        K::Public::check_signature(signature).is_ok()
    }

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>> {
        let (key, options) = (K::create(Source::Encoding(private))?, options::<K::Public>(mode));
        let signature = match options.mode {
            facade::Mode::Raw => input.in_passes(|read| key.sign_in_passes(read, &options))?,
            facade::Mode::Digest(hash) => key.sign(&mode::digest(hash, input)?, &options)?,
            _ => stream(key.signer(options)?, input)??,
        };
        Ok(signature.to_vec())
    }

    fn verify(&self, public: &[u8], signature: &[u8], mode: Mode, input: Input) -> Verdict {
        let options = options::<K::Public>(mode);
        let key = K::Public::decode(public, &options)?;
        match options.mode {
            facade::Mode::Digest(hash) => {
                Ok(key.verify(&mode::digest(hash, input)?, signature, &options))
            }
            _ => verdict_of(key.verifier(signature, &options), input),
        }
    }
}
