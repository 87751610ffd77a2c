//! Identity-based signatures.

use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey, Verifier, batch};

use crate::batch::{Items, fill};
use crate::error::{UNSUPPORTED, supported};
use crate::*;

private_key!([G: Group] MasterKey<G>, 32, |key| key.public_key().to_bytes());
public_key!([G: Group] MasterPublicKey<G>, oddcurve::ibs::PreparedKey<G>, master_public_key);
verifier!([G: Group] Verifier<G>);

fn bytes<G: Group>(signature: Signature<G>) -> Bytes {
    Bytes::new(&signature.to_bytes())
}

/// The seed, which is the only option.
fn seed<'a>(options: &Options<'a>) -> Result<&'a [u8]> {
    supported(matches!(options.mode, Mode::Default | Mode::Raw) && options.rules == Rules::Strict)?;
    Ok(options.seed)
}

impl<G: Group> Extract for MasterKey<G> {
    fn extract(&self, identity: &[u8], options: &Options<'_>) -> Result<Bytes> {
        Ok(Bytes::secret(self.try_extract_with_seed(identity, seed(options)?)?.to_bytes()))
    }
}

/// The signer of a user key, which there cannot be: signing reads the data twice.
enum NoSigner {}

impl Stream<Bytes> for NoSigner {
    fn update(&mut self, _: &[u8]) {}

    fn finish(self) -> Result<Bytes> {
        match self {}
    }
}

impl<G: Group, I: AsRef<[u8]> + Send + Sync> PrivateKey for UserKey<G, I> {
    fn private_bytes(&self) -> Bytes {
        Bytes::secret(self.to_bytes())
    }

    fn public_bytes(&self) -> Bytes {
        Bytes::new(&self.master_public_key().to_bytes())
    }
}

impl<G: Group, I: AsRef<[u8]> + Send + Sync> Sign for UserKey<G, I> {
    fn signature_size(&self) -> usize {
        96
    }

    fn sign(&self, data: &[u8], options: &Options<'_>) -> Result<Bytes> {
        Ok(bytes(self.try_sign_with_seed(data, seed(options)?)?))
    }

    fn signer<'a>(&'a self, _: Options<'a>) -> Result<impl Stream<Bytes>> {
        Err::<NoSigner, _>(UNSUPPORTED)
    }

    fn sign_in_passes<E: From<Error> + From<oddcurve::Error>>(
        &self,
        read: Reader<'_, E>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, E> {
        self.sign_in_two_passes(seed(options)?, read).map(bytes)
    }

    fn sign_each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result {
        if seed(options)?.is_empty() {
            fill(signatures, batch::try_sign(self, items.as_flattened()).map(|s| s.map(bytes)));
        } else {
            fill(signatures, items.iter().map(|[data]| Sign::sign(self, data, options)));
        }
        Ok(())
    }
}

impl<G: Group> VerifyIdentity for MasterPublicKey<G> {
    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result {
        Ok(self.verify(identity, data, &Signature::from_bytes(signature)?)?)
    }

    fn verifier(&self, identity: &[u8], signature: &[u8]) -> Result<impl Stream<()> + use<G>> {
        Ok(self.verifier(identity, &Signature::from_bytes(signature)?))
    }

    fn verify_each(&self, items: Items<'_, 3>, verdicts: &mut [Result]) {
        let items = items.iter().map(|&[identity, data, signature]| (identity, data, signature));
        fill(verdicts, batch::verify_bytes(self, items));
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> VerifyIdentity for oddcurve::ibs::PreparedKey<G> {
    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result {
        Ok(self.verify(identity, data, &Signature::from_bytes(signature)?)?)
    }

    fn verifier(&self, identity: &[u8], signature: &[u8]) -> Result<impl Stream<()> + use<G>> {
        VerifyIdentity::verifier(&self.master_public_key(), identity, signature)
    }

    fn verify_each(&self, items: Items<'_, 3>, verdicts: &mut [Result]) {
        let items = items.iter().map(|&[who, data, s]| Ok((who, data, Signature::from_bytes(s)?)));
        crate::batch::on_decoded(items, verdicts, |good, places| {
            let items = good.iter().map(|(who, data, signature)| (*who, *data, signature));
            fill(places, batch::verify_prepared(self, items));
        });
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> PublicKey for oddcurve::ibs::PreparedDevice<G> {
    fn encoding(&self) -> [u8; 32] {
        self.master_public_key().to_bytes()
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> Verify for oddcurve::ibs::PreparedDevice<G> {
    fn verify(&self, data: &[u8], signature: &[u8], options: &Options<'_>) -> Result {
        seed(options)?;
        Ok(self.verify(data, signature)?)
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> PreparedKey for oddcurve::ibs::PreparedDevice<G> {
    fn verify_each<'k>(
        keys: impl Iterator<Item = &'k Self>,
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [Result],
    ) -> Result {
        seed(options)?;
        let items = keys.zip(items).map(|(device, &[data, signature])| (device, data, signature));
        fill(verdicts, batch::verify_prepared_each(items));
        Ok(())
    }
}
