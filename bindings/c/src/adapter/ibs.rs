//! Identity-based signatures.

#[cfg(not(target_os = "none"))]
use oddcurve::ibs::batch;
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey};

use super::stream::Pieces;
use super::*;
use crate::api::options::*;
use crate::api::sizes::ODDCURVE_IBS_SIGNATURE_SIZE;
use crate::boundary::require;

/// The seed, which is the only option.
fn seed(options: &Options) -> Result<&[u8]> {
    let plain = matches!(options.mode, ODDCURVE_MODE_DEFAULT | ODDCURVE_MODE_RAW);
    require(plain && options.rules == ODDCURVE_RULES_STRICT, ODDCURVE_ERROR_UNSUPPORTED)?;
    Ok(options.seed)
}

/// A user key as it arrives.
pub struct Issued<'a> {
    pub master: &'a [u8],
    pub identity: &'static [u8],
    pub bytes: &'a [u8],
}

pub struct oddcurve_ibs_signing_calls {
    pub create: fn(&mut oddcurve_ibs_master_key, Source<'_>) -> Result,
    pub import: fn(&mut oddcurve_signing_key, Issued<'_>) -> Result,
}

impl oddcurve_ibs_signing_calls {
    pub const fn of<G: Group>() -> Self {
        Self {
            create: create::<_, MasterKey<G>>,
            import: |object, Issued { master, identity, bytes }| {
                let master = MasterPublicKey::<G>::from_bytes(master)?;
                put(object, UserKey::from_bytes(&master, identity, bytes)?)
            },
        }
    }
}

pub struct oddcurve_ibs_verifying_calls {
    pub decode: fn(&mut oddcurve_ibs_public_key, &[u8]) -> Result,
}

impl oddcurve_ibs_verifying_calls {
    pub const fn of<G: Group>() -> Self {
        Self { decode: |object, bytes| put(object, MasterPublicKey::<G>::from_bytes(bytes)?) }
    }
}

private_key!([G: Group] MasterKey<G>);

impl<G: Group> Extract for MasterKey<G> {
    fn private_bytes(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn public_bytes(&self) -> [u8; 32] {
        self.public_key().to_bytes()
    }

    fn extract(&self, identity: &[u8], options: &Options) -> Result<Bytes> {
        Ok(Bytes::secret(self.extract_with_seed(identity, seed(options)?).to_bytes()))
    }
}

impl<G: Group> Sign for UserKey<G, &'static [u8]> {
    fn private_bytes(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn public_bytes(&self) -> [u8; 32] {
        self.master_public_key().to_bytes()
    }

    fn signature_size(&self) -> usize {
        ODDCURVE_IBS_SIGNATURE_SIZE
    }

    fn sign(&self, data: &[u8], options: &Options) -> Result<Bytes> {
        Ok(Bytes::new(&self.try_sign_with_seed(data, seed(options)?)?.to_bytes()))
    }

    /// Signing reads the data twice.
    fn start(&self, _: &mut oddcurve_signer, _: Loan<oddcurve_signing_key>, _: &Options) -> Result {
        Err(UNSUPPORTED)
    }

    #[cfg(not(target_os = "none"))]
    fn sign_batch(&self, output: &mut [u8], items: &[oddcurve_bytes], options: &Options) -> Result {
        let seed = seed(options)?;
        if seed.is_empty() {
            write_each(output, batch::try_sign(self, items).map(|s| Ok(s?.to_bytes())))
        } else {
            let sign = |data: &oddcurve_bytes| self.try_sign_with_seed(data.as_ref(), seed);
            write_each(output, items.iter().map(|data| Ok(sign(data)?.to_bytes())))
        }
    }
}

impl<G: Group> VerifyIdentity for MasterPublicKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result {
        Ok(self.verify(identity, data, &Signature::from_bytes(signature)?)?)
    }

    fn start(&self, verifier: &mut oddcurve_verifier, identity: &[u8], signature: &[u8]) -> Result {
        let state = self.verifier(identity, &Signature::from_bytes(signature)?);
        let pieces =
            Pieces::new(state, |state, piece| state.update(piece), |state| Ok(state.finish()?));
        put(verifier, pieces)
    }

    #[cfg(not(target_os = "none"))]
    fn verify_batch(&self, verdicts: &mut [oddcurve_status], items: &[oddcurve_signed_item]) {
        let items = items.iter().map(oddcurve_signed_item::parts);
        write_verdicts(verdicts, batch::verify_bytes(self, items));
    }
}
