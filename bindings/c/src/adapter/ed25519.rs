//! Ed25519, in its three variants.

#[cfg(not(target_os = "none"))]
use oddcurve::ed25519::batch;
use oddcurve::ed25519::{Rules, Signature, SigningKey, Variant, Verifier, VerifyingKey};

use super::stream::Pieces;
use super::*;
use crate::api::options::*;
use crate::api::sizes::ODDCURVE_ED25519_SIGNATURE_SIZE;
use crate::boundary::require;

fn variant(options: &Options) -> Result<Variant<'static>> {
    require(options.seed.is_empty(), ODDCURVE_ERROR_UNSUPPORTED)?;
    match options.mode {
        ODDCURVE_MODE_DEFAULT | ODDCURVE_MODE_RAW => Ok(Variant::PLAIN),
        ODDCURVE_MODE_ED25519CTX => Ok(Variant::ctx(options.context)?),
        ODDCURVE_MODE_ED25519PH => Ok(Variant::ph(options.context)?),
        _ => Err(UNSUPPORTED),
    }
}

fn rules(options: &Options) -> Rules {
    match options.rules {
        ODDCURVE_RULES_OPENSSL => Rules::OpenSsl,
        ODDCURVE_RULES_RFC8032 => Rules::Rfc8032,
        ODDCURVE_RULES_ZIP215 => Rules::Zip215,
        _ => Rules::Strict,
    }
}

private_key!([] SigningKey);

impl Sign for SigningKey {
    fn private_bytes(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn public_bytes(&self) -> [u8; 32] {
        self.verifying_key().to_bytes()
    }

    fn signature_size(&self) -> usize {
        ODDCURVE_ED25519_SIGNATURE_SIZE
    }

    fn sign(&self, data: &[u8], options: &Options) -> Result<Bytes> {
        Ok(Bytes::new(&self.try_sign_as(variant(options)?, data)?.to_bytes()))
    }

    fn start(
        &'static self,
        signer: &mut oddcurve_signer,
        loan: Loan<oddcurve_signing_key>,
        options: &Options,
    ) -> Result {
        variant(options)?;
        require(options.mode == ODDCURVE_MODE_ED25519PH, ODDCURVE_ERROR_UNSUPPORTED)?;
        let pieces = Pieces::new(
            (self.ph_signer(options.context)?, loan),
            |(signer, _), piece| signer.update(piece),
            |(signer, loan)| {
                loan.check()?;
                Ok(Bytes::new(&signer.finish().to_bytes()))
            },
        );
        put(signer, pieces)
    }

    #[cfg(not(target_os = "none"))]
    fn sign_batch(&self, output: &mut [u8], items: &[oddcurve_bytes], options: &Options) -> Result {
        let variant = variant(options)?;
        if variant == Variant::PLAIN {
            write_each(output, batch::try_sign(self, items).map(|s| Ok(s?.to_bytes())))
        } else {
            let sign = |data: &oddcurve_bytes| self.try_sign_as(variant, data.as_ref());
            write_each(output, items.iter().map(|data| Ok(sign(data)?.to_bytes())))
        }
    }
}

impl Verify for VerifyingKey {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn verify(&self, data: &[u8], signature: &[u8], options: &Options) -> Result {
        let variant = variant(options)?;
        Ok(self.verify_as(variant, rules(options), data, &Signature::from_bytes(signature)?)?)
    }

    fn start(
        &self,
        verifier: &mut oddcurve_verifier,
        signature: &[u8],
        options: &Options,
    ) -> Result {
        let variant = variant(options)?;
        let state = self.verifier_as(variant, rules(options), &Signature::from_bytes(signature)?);
        put(verifier, Pieces::new(state, Verifier::update, |state| Ok(state.finish()?)))
    }
}

impl PublicKey for VerifyingKey {
    fn decode(bytes: &[u8], options: &Options) -> Result<Self> {
        variant(options)?;
        Ok(Self::from_bytes_with(rules(options), bytes)?)
    }

    #[cfg(not(target_os = "none"))]
    fn verify_batch(
        verdicts: &mut [oddcurve_status],
        items: &[oddcurve_signed_item],
        options: &Options,
    ) -> Result {
        let items = items.iter().map(oddcurve_signed_item::parts);
        if variant(options)? == Variant::PLAIN {
            write_verdicts(verdicts, batch::verify_bytes_with(rules(options), items));
        } else {
            let verify = |(key, data, signature)| {
                Verify::verify(&Self::decode(key, options)?, data, signature, options)
            };
            write_verdicts(verdicts, items.map(verify));
        }
        Ok(())
    }
}
