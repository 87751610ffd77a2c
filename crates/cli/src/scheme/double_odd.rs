//! The double-odd groups as a [`Scheme`].

use std::marker::PhantomData;

use anyhow::Result;
use blake2::{Blake2s256, Digest};
use oddcurve::Error;
use oddcurve::double_odd::{
    ExchangeKey, Group, HashName, Jq255, Message, Signature, SigningKey, Suite, VerifyingKey,
};
use zeroize::Zeroizing;

use super::timing::time_each;
use super::{Scheme, Timings, Usage};
use crate::format::Bytes;
use crate::input::Input;
use crate::mode::Mode;

/// What differs between the suites, as far as the command can tell.
pub trait SuiteModes: Suite {
    /// The mode of the library's `sign` and `verify`.
    const DEFAULT_MODE: Mode;

    /// The suite's name for the hash function of `mode`, which is not raw.
    fn hash_name(mode: Mode) -> Result<String>;
}

impl SuiteModes for Jq255 {
    const DEFAULT_MODE: Mode = Mode::Blake2s;

    fn hash_name(mode: Mode) -> Result<String> {
        Ok(mode.to_string())
    }
}

pub struct DoubleOdd<G>(PhantomData<fn() -> G>);

impl<G> DoubleOdd<G> {
    pub const NEW: Self = Self(PhantomData);
}

impl<G: Group<Suite: SuiteModes>> Scheme for DoubleOdd<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn default_mode(&self) -> Mode {
        G::Suite::DEFAULT_MODE
    }

    fn private_key_length(&self) -> usize {
        32
    }

    fn signature_length(&self) -> usize {
        size_of::<<G::Suite as Suite>::SignatureBytes>()
    }

    fn generate(&self, usage: Usage) -> Result<Bytes, Error> {
        let private = Zeroizing::new(match usage {
            Usage::Signing => SigningKey::<G>::generate()?.to_bytes(),
            Usage::Exchange => ExchangeKey::<G>::generate()?.to_bytes(),
        });
        Ok(Zeroizing::new(private.to_vec()))
    }

    fn public_key(&self, usage: Usage, private: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(Vec::from(match usage {
            Usage::Signing => SigningKey::<G>::from_bytes(private)?.verifying_key().to_bytes(),
            Usage::Exchange => ExchangeKey::<G>::from_bytes(private)?.public_key(),
        }))
    }

    fn check_public_key(&self, public: &[u8]) -> Result<(), Error> {
        VerifyingKey::<G>::from_bytes(public).map(drop)
    }

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>> {
        let key = SigningKey::<G>::from_bytes(private)?;
        let signature = if mode == self.default_mode() {
            let mut signer = key.signer();
            input.stream(|chunk| signer.update(chunk))?;
            signer.finish()
        } else if mode == Mode::Raw {
            key.sign_message(Message::raw(&mode.data(input)?), &[])
        } else {
            let (name, digest) = (G::Suite::hash_name(mode)?, mode.data(input)?);
            key.sign_message(Message::prehashed(HashName::custom(&name)?, &digest), &[])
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
            let (name, digest) = (G::Suite::hash_name(mode)?, mode.data(input)?);
            let message = Message::prehashed(HashName::custom(&name)?, &digest);
            return Ok(key.verify_message(message, &signature));
        };
        input.stream(|chunk| verifier.update(chunk))?;
        Ok(verifier.finish())
    }

    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes, Error> {
        let shared = ExchangeKey::<G>::from_bytes(private)?.exchange(peer)?;
        Ok(Zeroizing::new(shared.as_bytes().to_vec()))
    }

    fn timings(&self) -> Result<Timings, Error> {
        // Distinct inputs keep the branch predictor from learning one verification by heart.
        let cases = (0..=u8::MAX)
            .map(|index| Case::<G>::new(Blake2s256::digest([index]).into()))
            .collect::<Result<Vec<_>, _>>()?;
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
        })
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
