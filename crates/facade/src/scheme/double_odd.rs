//! Signatures in jq255e, jq255s, do255e and do255s.

use oddcurve::double_odd::{self, Group, Signature, Signer, Suite, Verifier, batch};

use crate::batch::{Items, fill, on_decoded};
use crate::error::{UNSUPPORTED, supported};
use crate::*;

private_key!([G: Group] double_odd::SigningKey<G>, 32, |key| key.verifying_key().to_bytes());
public_key!([G: Group] double_odd::VerifyingKey<G>, double_odd::PreparedKey<G>, verifying_key);
verifier!([G: Group] Verifier<G>);

fn bytes<G: Group>(signature: Signature<G>) -> Bytes {
    Bytes::new(signature.to_bytes().as_ref())
}

/// Whether a message that comes in pieces is raw, and not in the default mode.
fn is_raw(options: &Options<'_>) -> Result<bool> {
    match (options.mode, options.rules) {
        (Mode::Default, Rules::Strict) => Ok(false),
        (Mode::Raw, Rules::Strict) => Ok(true),
        _ => Err(UNSUPPORTED),
    }
}

/// A signer and its seed.
impl<G: Group> Stream<Bytes> for (Signer<'_, G>, &[u8]) {
    fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    fn finish(self) -> Result<Bytes> {
        Ok(bytes(self.0.finish_with_seed(self.1)))
    }
}

impl<G: Group> Sign for double_odd::SigningKey<G> {
    fn signature_size(&self) -> usize {
        double_odd::VerifyingKey::<G>::SIGNATURE_SIZE
    }

    fn sign(&self, data: &[u8], options: &Options<'_>) -> Result<Bytes> {
        Ok(bytes(self.try_sign_message(options.framing()?(data)?, options.seed)?))
    }

    fn signer<'a>(&'a self, options: Options<'a>) -> Result<impl Stream<Bytes>> {
        supported(!is_raw(&options)?)?;
        Ok((self.signer(), options.seed))
    }

    fn sign_in_passes<E: From<Error> + From<oddcurve::Error>>(
        &self,
        read: Reader<'_, E>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, E> {
        supported(is_raw(options)?)?;
        self.sign_raw_in_two_passes(options.seed, read).map(bytes)
    }

    fn sign_each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result {
        let message = options.framing()?;
        if options.seed.is_empty() {
            on_decoded(items.iter().map(|[data]| message(data)), signatures, |good, places| {
                fill(places, batch::try_sign(self, good.iter().copied()).map(|s| s.map(bytes)));
            });
        } else {
            fill(signatures, items.iter().map(|[data]| Sign::sign(self, data, options)));
        }
        Ok(())
    }
}

impl<G: Group> SigningKey for double_odd::SigningKey<G> {
    type Public = double_odd::VerifyingKey<G>;

    fn public(&self) -> Self::Public {
        self.verifying_key()
    }
}

impl<G: Group> Verify for double_odd::VerifyingKey<G> {
    fn verify(&self, data: &[u8], signature: &[u8], options: &Options<'_>) -> Result {
        Ok(self.verify_message(options.framing()?(data)?, &Signature::from_bytes(signature)?)?)
    }
}

impl<G: Group> VerifyingKey for double_odd::VerifyingKey<G> {
    const SIGNATURE_SIZE: usize = size_of::<<G::Suite as Suite>::SignatureBytes>();

    type Verifier = Verifier<G>;
    #[cfg(feature = "alloc")]
    type Prepared = double_odd::PreparedKey<G>;

    fn default_hash() -> Option<Hash> {
        Hash::labelled(if G::NAME.starts_with("jq255") { "blake2s" } else { "sha3-256" })
    }

    fn check_options(options: &Options<'_>) -> Result {
        options.framing::<G::Suite>().map(drop)
    }

    fn check_signature(signature: &[u8]) -> Result {
        Ok(Signature::<G>::from_bytes(signature).map(drop)?)
    }

    fn decode(bytes: &[u8], options: &Options<'_>) -> Result<Self> {
        Self::check_options(options)?;
        Ok(Self::from_bytes(bytes)?)
    }

    fn verifier(&self, signature: &[u8], options: &Options<'_>) -> Result<Verifier<G>> {
        let start = if is_raw(options)? { Self::raw_verifier } else { Self::verifier };
        Ok(start(self, &Signature::from_bytes(signature)?))
    }

    fn verify_each(items: Items<'_, 3>, options: &Options<'_>, verdicts: &mut [Result]) -> Result {
        let message = options.framing()?;
        let items = items.iter().map(|&[key, data, signature]| match message(data) {
            Ok(message) => Ok((key, message, signature)),
            // The single calls would find a bad key first.
            Err(error) => Self::decode(key, options).and(Err(error)),
        });
        on_decoded(items, verdicts, |good, places| {
            fill(places, batch::verify_bytes::<G>(good.iter().copied()));
        });
        Ok(())
    }

    #[cfg(feature = "alloc")]
    fn prepare_with(&self, table: oddcurve::Table) -> Self::Prepared {
        self.prepare_with(table)
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> Verify for double_odd::PreparedKey<G> {
    fn verify(&self, data: &[u8], signature: &[u8], options: &Options<'_>) -> Result {
        Ok(self.verify_message(options.framing()?(data)?, &Signature::from_bytes(signature)?)?)
    }
}

#[cfg(feature = "alloc")]
impl<G: Group> PreparedKey for double_odd::PreparedKey<G> {
    fn verify_each<'k>(
        keys: impl Iterator<Item = &'k Self>,
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [Result],
    ) -> Result {
        let message = options.framing()?;
        let items = keys
            .zip(items)
            .map(|(key, [data, s])| Ok((key, message(data)?, Signature::from_bytes(s)?)));
        crate::batch::on_decoded_in::<{ crate::batch::LONG_CHUNK }, _, _>(
            items,
            verdicts,
            |good, places| {
                fill(
                    places,
                    batch::verify_prepared_each(good.iter().map(|(key, m, s)| (*key, *m, s))),
                );
            },
        );
        Ok(())
    }
}
