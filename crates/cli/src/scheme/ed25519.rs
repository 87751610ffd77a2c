//! Ed25519 and Ed25519ph as a [`Scheme`], under the strict rules.

use anyhow::Result;
use oddcurve::Error;
use oddcurve::ed25519::{Rules, Signature, SigningKey, Variant, VerifyingKey};

use super::timing::{Timings, from_seeds, time_each};
use super::{Keys, Scheme, Signatures, secret_bytes};
use crate::format::Bytes;
use crate::input::Input;
use crate::mode::Mode;

pub struct Ed25519;

impl Scheme for Ed25519 {
    fn name(&self) -> &'static str {
        "ed25519"
    }

    fn as_signatures(&self) -> Option<&dyn Signatures> {
        Some(self)
    }

    fn timings(&self) -> Result<Timings, Error> {
        let cases = from_seeds(|seed| {
            let key = SigningKey::from_random_bytes(&seed)?;
            Ok((seed, key.verifying_key(), key.sign(&seed), key))
        })?;
        Ok(Timings {
            keygen: time_each(&cases, |(seed, ..)| {
                Ok(SigningKey::from_random_bytes(seed)?.verifying_key().to_bytes())
            })?,
            sign: time_each(&cases, |(seed, .., key)| Ok(key.sign(seed)))?,
            verify: time_each(&cases, |(seed, public, signature, _)| {
                public.verify(seed, signature)
            })?,
            ..Timings::default()
        })
    }
}

impl Keys for Ed25519 {
    fn generate(&self) -> Result<Bytes, Error> {
        Ok(secret_bytes(SigningKey::generate()?.to_bytes()))
    }

    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(SigningKey::from_bytes(private)?.verifying_key().to_bytes().to_vec())
    }

    fn check_public_key(&self, public: &[u8]) -> Result<(), Error> {
        VerifyingKey::from_bytes(public).map(drop)
    }
}

impl Signatures for Ed25519 {
    fn default_mode(&self) -> Mode {
        Mode::Raw
    }

    fn has_mode(&self, mode: Mode) -> bool {
        matches!(mode, Mode::Raw | Mode::Ed25519ph)
    }

    fn signature_length(&self) -> usize {
        64
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        Signature::from_bytes(signature).is_ok()
    }

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>> {
        let key = SigningKey::from_bytes(private)?;
        let signature = if mode == Mode::Raw {
            input.in_passes(|read| key.sign_in_two_passes(Variant::PLAIN, read))?
        } else {
            let mut signer = key.ph_signer(&[])?;
            input.stream(|chunk| signer.update(chunk))?;
            signer.finish()
        };
        Ok(signature.to_bytes().to_vec())
    }

    fn verify(
        &self,
        public: &[u8],
        signature: &[u8],
        mode: Mode,
        input: Input,
    ) -> Result<Result<(), Error>> {
        let key = VerifyingKey::from_bytes(public)?;
        let signature = match Signature::from_bytes(signature) {
            Ok(signature) => signature,
            Err(error) => return Ok(Err(error)),
        };
        let variant = if mode == Mode::Raw { Variant::PLAIN } else { Variant::ph(&[])? };
        let mut verifier = key.verifier_as(variant, Rules::Strict, &signature);
        input.stream(|chunk| verifier.update(chunk))?;
        Ok(verifier.finish())
    }
}
