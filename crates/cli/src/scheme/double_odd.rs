//! The double-odd groups as a [`Scheme`].

use std::marker::PhantomData;

use anyhow::{Context, Result};
use oddcurve::Error;
use oddcurve::double_odd::{
    Do255, Element, ExchangeKey, Group, HashName, Jq255, Message, Scalar, Signature, SigningKey,
    Suite, VerifyingKey,
};

use super::timing::{Timings, from_seeds, time_each};
use super::{Exchange, Ibs, Keys, Scheme, Signatures, secret_bytes};
use crate::format::Bytes;
use crate::input::Input;
use crate::mode::Mode;

/// What differs between the suites, as far as the command can tell.
pub trait SuiteModes: Suite {
    /// The mode of the library's `sign` and `verify`.
    const DEFAULT_MODE: Mode;

    /// The suite's name for the hash function of `mode`, if it has one.
    fn hash_name(mode: Mode) -> Option<HashName<'static, Self>> {
        sha_name(mode)
    }
}

impl SuiteModes for Jq255 {
    const DEFAULT_MODE: Mode = Mode::Blake2s;

    fn hash_name(mode: Mode) -> Option<HashName<'static, Self>> {
        match mode {
            Mode::Blake2s => Some(HashName::BLAKE2S),
            Mode::Blake2b => Some(HashName::BLAKE2B),
            Mode::Blake3 => Some(HashName::BLAKE3),
            _ => sha_name(mode),
        }
    }
}

impl SuiteModes for Do255 {
    const DEFAULT_MODE: Mode = Mode::Sha3_256;
}

/// Both suites name the SHA-2 and SHA-3 functions.
fn sha_name<S: Suite>(mode: Mode) -> Option<HashName<'static, S>> {
    Some(match mode {
        Mode::Sha224 => HashName::SHA224,
        Mode::Sha256 => HashName::SHA256,
        Mode::Sha384 => HashName::SHA384,
        Mode::Sha512 => HashName::SHA512,
        Mode::Sha512_224 => HashName::SHA512_224,
        Mode::Sha512_256 => HashName::SHA512_256,
        Mode::Sha3_224 => HashName::SHA3_224,
        Mode::Sha3_256 => HashName::SHA3_256,
        Mode::Sha3_384 => HashName::SHA3_384,
        Mode::Sha3_512 => HashName::SHA3_512,
        _ => return None,
    })
}

/// The name of the hash function of `mode`, and the digest of `input`.
fn prehash<S: SuiteModes>(mode: Mode, input: Input) -> Result<(HashName<'static, S>, Vec<u8>)> {
    Ok((S::hash_name(mode).context("the mode names no hash function")?, mode.digest(input)?))
}

pub struct DoubleOdd<G> {
    ibs: Option<&'static dyn Ibs>,
    group: PhantomData<fn() -> G>,
}

impl<G> DoubleOdd<G> {
    pub const fn new(ibs: Option<&'static dyn Ibs>) -> Self {
        Self { ibs, group: PhantomData }
    }
}

impl<G: Group<Suite: SuiteModes>> Scheme for DoubleOdd<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn as_signatures(&self) -> Option<&dyn Signatures> {
        Some(self)
    }

    fn as_exchange(&self) -> Option<&dyn Exchange> {
        Some(self)
    }

    fn as_ibs(&self) -> Option<&dyn Ibs> {
        self.ibs
    }

    fn timings(&self) -> Result<Timings, Error> {
        let cases = from_seeds(Case::<G>::new)?;
        let scalars = from_seeds(|seed| Ok(Scalar::<G>::from_bytes_reduced(&seed)))?;
        let element = Element::mul_base(&scalars[0]);
        let mine = ExchangeKey::<G>::generate()?;
        Ok(Timings {
            keygen: time_each(&cases, |case| {
                Ok(SigningKey::<G>::from_random_bytes(&case.seed)?.verifying_key().to_bytes())
            })?,
            sign: time_each(&cases, |case| {
                Ok(case.key.sign_message(Message::raw(&case.seed), &[]))
            })?,
            verify: time_each(&cases, |case| {
                case.public.verify_message(Message::raw(&case.seed), &case.signature)
            })?,
            exchange: time_each(&cases, |case| mine.exchange(&case.public_bytes))?,
            mul: time_each(&scalars, |&k| Ok(element * k))?,
            mul_base: time_each(&scalars, |k| Ok(Element::mul_base(k)))?,
        })
    }
}

/// Signing keys and exchange keys have the same bytes.
impl<G: Group<Suite: SuiteModes>> Keys for DoubleOdd<G> {
    fn generate(&self) -> Result<Bytes, Error> {
        Ok(secret_bytes(SigningKey::<G>::generate()?.to_bytes()))
    }

    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(SigningKey::<G>::from_bytes(private)?.verifying_key().to_bytes().to_vec())
    }

    fn check_public_key(&self, public: &[u8]) -> Result<(), Error> {
        VerifyingKey::<G>::from_bytes(public).map(drop)
    }
}

impl<G: Group<Suite: SuiteModes>> Signatures for DoubleOdd<G> {
    fn default_mode(&self) -> Mode {
        G::Suite::DEFAULT_MODE
    }

    fn has_mode(&self, mode: Mode) -> bool {
        mode == Mode::Raw || G::Suite::hash_name(mode).is_some()
    }

    fn signature_length(&self) -> usize {
        size_of::<<G::Suite as Suite>::SignatureBytes>()
    }

    fn is_well_formed(&self, signature: &[u8]) -> bool {
        Signature::<G>::from_bytes(signature).is_ok()
    }

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>> {
        let key = SigningKey::<G>::from_bytes(private)?;
        let signature = if mode == self.default_mode() {
            let mut signer = key.signer();
            input.stream(|chunk| signer.update(chunk))?;
            signer.finish()
        } else if mode == Mode::Raw {
            input.in_passes(|read| key.sign_raw_in_two_passes(&[], read))?
        } else {
            let (name, digest) = prehash(mode, input)?;
            key.try_sign_message(Message::from_digest(name, &digest)?, &[])?
        };
        Ok(signature.to_bytes().as_ref().to_vec())
    }

    fn verify(
        &self,
        public: &[u8],
        signature: &[u8],
        mode: Mode,
        input: Input,
    ) -> Result<Result<(), Error>> {
        let key = VerifyingKey::<G>::from_bytes(public)?;
        let signature = match Signature::<G>::from_bytes(signature) {
            Ok(signature) => signature,
            Err(error) => return Ok(Err(error)),
        };
        let mut verifier = if mode == self.default_mode() {
            key.verifier(&signature)
        } else if mode == Mode::Raw {
            key.raw_verifier(&signature)
        } else {
            let (name, digest) = prehash(mode, input)?;
            let message = Message::from_digest(name, &digest)?;
            return Ok(key.verify_message(message, &signature));
        };
        input.stream(|chunk| verifier.update(chunk))?;
        Ok(verifier.finish())
    }
}

impl<G: Group<Suite: SuiteModes>> Exchange for DoubleOdd<G> {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes, Error> {
        Ok(secret_bytes(*ExchangeKey::<G>::from_bytes(private)?.exchange(peer)?.as_bytes()))
    }
}

/// The inputs of one timed operation. The seed serves as the message too.
struct Case<G: Group> {
    seed: [u8; 32],
    key: SigningKey<G>,
    public: VerifyingKey<G>,
    public_bytes: [u8; 32],
    signature: Signature<G>,
}

impl<G: Group> Case<G> {
    fn new(seed: [u8; 32]) -> Result<Self, Error> {
        let key = SigningKey::from_random_bytes(&seed)?;
        Ok(Self {
            seed,
            public: key.verifying_key(),
            public_bytes: key.verifying_key().to_bytes(),
            signature: key.sign_message(Message::raw(&seed), &[]),
            key,
        })
    }
}
