//! Signatures of messages of any size.

use oddcurve_facade::{self as facade, SigningKey, Source, Stream, Verify, VerifyingKey};

use super::{Keys, Use, first_to_accept};
use crate::digest::digest;
use crate::error::ensure;
use crate::{Error, Message, Mode, Result};

/// `sign` and `verify` get only the modes that the scheme has. Ed25519 has the strict rules.
pub trait Signatures: Keys {
    /// The mode that was asked for, if the scheme has it, or else the default.
    fn mode(&self, asked: Option<Mode>) -> Result<Mode>;
    fn signature_length(&self) -> usize;
    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;

    fn sign(&self, private: &[u8], mode: Mode, message: &mut dyn Message) -> Result<Vec<u8>>;
    /// The place of a key that signed.
    fn verify(
        &self,
        keys: &[&[u8]],
        signature: &[u8],
        mode: Mode,
        message: &mut dyn Message,
    ) -> Result<Option<usize>>;
}

impl<K: SigningKey> Signatures for Use<K> {
    fn mode(&self, asked: Option<Mode>) -> Result<Mode> {
        let mode = asked.unwrap_or(K::Public::default_hash().map_or(Mode::Raw, Mode::Digest));
        let modes = Mode::all().filter(|mode| mode.is_in::<K::Public>());
        ensure!(
            mode.is_in::<K::Public>(),
            Unsupported,
            "{} has no mode {mode}; its modes are: {}",
            self.scheme,
            modes.map(Mode::name).collect::<Vec<_>>().join(", ")
        );
        Ok(mode)
    }

    fn signature_length(&self) -> usize {
        K::Public::SIGNATURE_SIZE
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        K::Public::check_signature(signature).is_ok()
    }

    fn sign(&self, private: &[u8], mode: Mode, message: &mut dyn Message) -> Result<Vec<u8>> {
        let (key, options) = (K::create(Source::Encoding(private))?, mode.options::<K::Public>());
        let signature = match options.mode {
            facade::Mode::Raw => {
                message.keep()?;
                key.sign_in_passes::<Error>(&mut |consume| Ok(message.read(consume)?), &options)?
            }
            facade::Mode::Digest(hash) => key.sign(&digest(hash, message)?, &options)?,
            _ => {
                let mut signer = key.signer(options)?;
                message.read(&mut |chunk| signer.update(chunk))?;
                signer.finish()?
            }
        };
        Ok(signature.to_vec())
    }

    fn verify(
        &self,
        keys: &[&[u8]],
        signature: &[u8],
        mode: Mode,
        message: &mut dyn Message,
    ) -> Result<Option<usize>> {
        let options = mode.options::<K::Public>();
        let mut keys = keys.iter().map(|key| K::Public::decode(key, &options));
        let facade::Mode::Digest(hash) = options.mode else {
            return first_to_accept(keys.map(|key| key?.verifier(signature, &options)), message);
        };
        let digest = digest(hash, message)?;
        Ok(keys
            .position(|key| key.and_then(|key| key.verify(&digest, signature, &options)).is_ok()))
    }
}
