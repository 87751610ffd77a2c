//! Signatures in jq255e, jq255s, do255e and do255s.

#[cfg(not(target_os = "none"))]
use oddcurve::double_odd::batch;
use oddcurve::double_odd::{
    Do255, Group, HashName, Jq255, Message, Signature, SigningKey, Suite, Verifier, VerifyingKey,
};

use super::stream::Pieces;
use super::*;
use crate::api::options::*;
use crate::boundary::require;

pub trait Names: Suite {
    /// The hash function of a mode that only this suite has.
    fn own_hash(mode: u32) -> Option<HashName<'static, Self>>;
}

impl Names for Jq255 {
    fn own_hash(mode: u32) -> Option<HashName<'static, Self>> {
        match mode {
            ODDCURVE_MODE_DIGEST_BLAKE2S => Some(HashName::BLAKE2S),
            ODDCURVE_MODE_DIGEST_BLAKE2B => Some(HashName::BLAKE2B),
            ODDCURVE_MODE_DIGEST_BLAKE3 => Some(HashName::BLAKE3),
            _ => None,
        }
    }
}

impl Names for Do255 {
    fn own_hash(_: u32) -> Option<HashName<'static, Self>> {
        None
    }
}

#[derive(Clone, Copy)]
enum Mode<S> {
    Default,
    Raw,
    Digest(HashName<'static, S>),
}

impl<S: Names> Mode<S> {
    fn new(options: &Options) -> Result<Self> {
        require(options.rules == ODDCURVE_RULES_STRICT, ODDCURVE_ERROR_UNSUPPORTED)?;
        Ok(Self::Digest(match options.mode {
            ODDCURVE_MODE_DEFAULT => return Ok(Self::Default),
            ODDCURVE_MODE_RAW => return Ok(Self::Raw),
            ODDCURVE_MODE_DIGEST_NAMED => HashName::custom(ascii(options.hash_name)?)?,
            ODDCURVE_MODE_DIGEST_SHA224 => HashName::SHA224,
            ODDCURVE_MODE_DIGEST_SHA256 => HashName::SHA256,
            ODDCURVE_MODE_DIGEST_SHA384 => HashName::SHA384,
            ODDCURVE_MODE_DIGEST_SHA512 => HashName::SHA512,
            ODDCURVE_MODE_DIGEST_SHA512_224 => HashName::SHA512_224,
            ODDCURVE_MODE_DIGEST_SHA512_256 => HashName::SHA512_256,
            ODDCURVE_MODE_DIGEST_SHA3_224 => HashName::SHA3_224,
            ODDCURVE_MODE_DIGEST_SHA3_256 => HashName::SHA3_256,
            ODDCURVE_MODE_DIGEST_SHA3_384 => HashName::SHA3_384,
            ODDCURVE_MODE_DIGEST_SHA3_512 => HashName::SHA3_512,
            other => S::own_hash(other).ok_or(UNSUPPORTED)?,
        }))
    }

    fn message(self, data: &[u8]) -> Result<Message<'_, S>> {
        Ok(match self {
            Self::Default => Message::new(data),
            Self::Raw => Message::raw(data),
            Self::Digest(name) => Message::from_digest(name, data)?,
        })
    }
}

/// Checking for UTF-8 instead would cost every firmware some flash.
fn ascii(name: &[u8]) -> Result<&str> {
    require(name.iter().all(u8::is_ascii), ODDCURVE_ERROR_INVALID_HASH_NAME)?;
    // SAFETY: ASCII is UTF-8.
    Ok(unsafe { str::from_utf8_unchecked(name) })
}

private_key!([G: Group] SigningKey<G>);

impl<G: Group<Suite: Names>> Sign for SigningKey<G> {
    fn private_bytes(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn public_bytes(&self) -> [u8; 32] {
        self.verifying_key().to_bytes()
    }

    fn signature_size(&self) -> usize {
        size_of::<<G::Suite as Suite>::SignatureBytes>()
    }

    fn sign(&self, data: &[u8], options: &Options) -> Result<Bytes> {
        let signature = self.try_sign_message(Mode::new(options)?.message(data)?, options.seed)?;
        Ok(Bytes::new(signature.to_bytes().as_ref()))
    }

    fn start(
        &'static self,
        signer: &mut oddcurve_signer,
        loan: Loan<oddcurve_signing_key>,
        options: &Options,
    ) -> Result {
        let Mode::<G::Suite>::Default = Mode::new(options)? else { return Err(UNSUPPORTED) };
        let pieces = Pieces::new(
            (self.signer(), loan, options.seed),
            |(signer, ..), piece| signer.update(piece),
            |(signer, loan, seed)| {
                loan.check()?;
                Ok(Bytes::new(signer.finish_with_seed(seed).to_bytes().as_ref()))
            },
        );
        put(signer, pieces)
    }

    #[cfg(not(target_os = "none"))]
    fn sign_batch(&self, output: &mut [u8], items: &[oddcurve_bytes], options: &Options) -> Result {
        let (mode, seed) = (Mode::new(options)?, options.seed);
        let messages = items.iter().map(|data| mode.message(data.as_ref()));
        messages.clone().try_for_each(|message| message.map(drop))?;
        let messages = messages.flatten();
        if seed.is_empty() {
            write_each(output, batch::try_sign(self, messages).map(|s| Ok(s?.to_bytes())))
        } else {
            write_each(output, messages.map(|m| Ok(self.try_sign_message(m, seed)?.to_bytes())))
        }
    }
}

impl<G: Group<Suite: Names>> Verify for VerifyingKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn verify(&self, data: &[u8], signature: &[u8], options: &Options) -> Result {
        let (mode, signature) = (Mode::new(options)?, Signature::from_bytes(signature)?);
        Ok(self.verify_message(mode.message(data)?, &signature)?)
    }

    fn start(
        &self,
        verifier: &mut oddcurve_verifier,
        signature: &[u8],
        options: &Options,
    ) -> Result {
        let start = match Mode::<G::Suite>::new(options)? {
            Mode::Default => Self::verifier,
            Mode::Raw => Self::raw_verifier,
            Mode::Digest(_) => return Err(UNSUPPORTED),
        };
        let state = start(self, &Signature::from_bytes(signature)?);
        put(verifier, Pieces::new(state, Verifier::update, |state| Ok(state.finish()?)))
    }
}

impl<G: Group<Suite: Names>> PublicKey for VerifyingKey<G> {
    fn decode(bytes: &[u8], options: &Options) -> Result<Self> {
        Mode::<G::Suite>::new(options)?;
        Ok(Self::from_bytes(bytes)?)
    }

    #[cfg(not(target_os = "none"))]
    fn verify_batch(
        verdicts: &mut [oddcurve_status],
        items: &[oddcurve_signed_item],
        options: &Options,
    ) -> Result {
        let mode = Mode::new(options)?;
        let items = items.iter().map(oddcurve_signed_item::parts);
        // An item with a wrong digest keeps its place, for the errors of its key and signature.
        let placed = items.clone().map(|(key, data, signature)| {
            (key, mode.message(data).unwrap_or(Message::raw(&[])), signature)
        });
        let results = batch::verify_bytes::<G>(placed).zip(items);
        let results = results.map(|(verdict, (_, data, _))| match verdict {
            Ok(()) | Err(oddcurve::Error::BadSignature) => {
                mode.message(data).and_then(|_| Ok(verdict?))
            }
            Err(error) => Err(error.into()),
        });
        write_verdicts(verdicts, results);
        Ok(())
    }
}
