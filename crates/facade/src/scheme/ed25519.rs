//! Ed25519, in its three variants. The library has batches of the plain one only.

use oddcurve::ed25519::{self, Signature, Signer, Variant, Verifier, batch};

use crate::batch::{Items, fill};
use crate::error::{UNSUPPORTED, supported};
use crate::*;

private_key!([] ed25519::SigningKey, 32, |key| key.verifying_key().to_bytes());
public_key!([] ed25519::VerifyingKey, ed25519::PreparedKey, verifying_key);
verifier!([] Verifier);

fn bytes(signature: Signature) -> Bytes {
    Bytes::new(&signature.to_bytes())
}

/// The variant. It does not tell whether the data is a digest already.
fn variant<'a>(options: &Options<'a>) -> Result<Variant<'a>> {
    supported(options.seed.is_empty())?;
    match options.mode {
        Mode::Default | Mode::Raw => Ok(Variant::PLAIN),
        Mode::Ed25519ctx(context) => Ok(Variant::ctx(context)?),
        Mode::Ed25519ph(context) | Mode::Ed25519phDigest(context) => Ok(Variant::ph(context)?),
        Mode::DigestNamed(_) | Mode::Digest(_) => Err(UNSUPPORTED),
    }
}

/// The variant of data that comes in pieces, which a digest does not.
fn variant_in_pieces<'a>(options: &Options<'a>) -> Result<Variant<'a>> {
    supported(!matches!(options.mode, Mode::Ed25519phDigest(_)))?;
    variant(options)
}

fn digest(data: &[u8]) -> Result<&[u8; 64]> {
    let length = oddcurve::Error::DigestLength { expected: 64, actual: data.len() };
    data.try_into().map_err(|_| length.into())
}

/// Implements `Verify` for a key, prepared or not.
macro_rules! verify {
    ($key:ty, |$this:ident| $plain:expr) => {
        impl Verify for $key {
            fn verify(&self, data: &[u8], signature: &[u8], options: &Options<'_>) -> Result {
                let (variant, rules) = (variant(options)?, rules(options));
                let signature = &Signature::from_bytes(signature)?;
                Ok(match options.mode {
                    Mode::Ed25519phDigest(context) => {
                        self.verify_ph_digest(context, rules, digest(data)?, signature)
                    }
                    _ => self.verify_as(variant, rules, data, signature),
                }?)
            }

            fn decoded_by(&self) -> Rules {
                let $this = self;
                let own = $plain.rules();
                Rules::ALL.into_iter().find(|&rules| in_library(rules) == own).unwrap_or_default()
            }
        }
    };
}

verify!(ed25519::VerifyingKey, |key| key);
#[cfg(feature = "alloc")]
verify!(ed25519::PreparedKey, |key| key.verifying_key());

fn rules(options: &Options<'_>) -> ed25519::Rules {
    in_library(options.rules)
}

fn in_library(rules: Rules) -> ed25519::Rules {
    match rules {
        Rules::Strict => ed25519::Rules::Strict,
        Rules::OpenSsl => ed25519::Rules::OpenSsl,
        Rules::Rfc8032 => ed25519::Rules::Rfc8032,
        Rules::Zip215 => ed25519::Rules::Zip215,
    }
}

impl Stream<Bytes> for Signer<'_> {
    fn update(&mut self, piece: &[u8]) {
        self.update(piece);
    }

    fn finish(self) -> Result<Bytes> {
        Ok(bytes(self.finish()))
    }
}

impl Sign for ed25519::SigningKey {
    fn signature_size(&self) -> usize {
        ed25519::VerifyingKey::SIGNATURE_SIZE
    }

    fn sign(&self, data: &[u8], options: &Options<'_>) -> Result<Bytes> {
        let variant = variant(options)?;
        Ok(bytes(match options.mode {
            Mode::Ed25519phDigest(context) => self.sign_ph_digest(context, digest(data)?),
            _ => self.try_sign_as(variant, data),
        }?))
    }

    fn signer<'a>(&'a self, options: Options<'a>) -> Result<impl Stream<Bytes>> {
        variant(&options)?;
        let Mode::Ed25519ph(context) = options.mode else { return Err(UNSUPPORTED) };
        Ok(self.ph_signer(context)?)
    }

    fn sign_in_passes<E: From<Error> + From<oddcurve::Error>>(
        &self,
        read: Reader<'_, E>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, E> {
        self.sign_in_two_passes(variant_in_pieces(options)?, read).map(bytes)
    }

    fn sign_each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result {
        if variant(options)? == Variant::PLAIN {
            fill(signatures, batch::try_sign(self, items.as_flattened()).map(|s| s.map(bytes)));
        } else {
            fill(signatures, items.iter().map(|[data]| Sign::sign(self, data, options)));
        }
        Ok(())
    }
}

impl SigningKey for ed25519::SigningKey {
    type Public = ed25519::VerifyingKey;

    fn public(&self) -> Self::Public {
        self.verifying_key()
    }
}

impl VerifyingKey for ed25519::VerifyingKey {
    const SIGNATURE_SIZE: usize = 64;

    type Verifier = Verifier;
    #[cfg(feature = "alloc")]
    type Prepared = ed25519::PreparedKey;

    fn default_hash() -> Option<Hash> {
        None
    }

    fn check_options(options: &Options<'_>) -> Result {
        variant(options).map(drop)
    }

    fn check_signature(signature: &[u8]) -> Result {
        Ok(Signature::from_bytes(signature).map(drop)?)
    }

    fn decode(bytes: &[u8], options: &Options<'_>) -> Result<Self> {
        Self::check_options(options)?;
        Ok(Self::from_bytes_with(rules(options), bytes)?)
    }

    fn verifier(&self, signature: &[u8], options: &Options<'_>) -> Result<Verifier> {
        let variant = variant_in_pieces(options)?;
        Ok(self.verifier_as(variant, rules(options), &Signature::from_bytes(signature)?))
    }

    fn verify_each(items: Items<'_, 3>, options: &Options<'_>, verdicts: &mut [Result]) -> Result {
        let items = items.iter().map(|&[key, data, signature]| (key, data, signature));
        if variant(options)? == Variant::PLAIN {
            fill(verdicts, batch::verify_bytes_with(rules(options), items));
        } else {
            let verify = |(key, data, signature)| {
                Verify::verify(&Self::decode(key, options)?, data, signature, options)
            };
            fill(verdicts, items.map(verify));
        }
        Ok(())
    }

    #[cfg(feature = "alloc")]
    fn prepare_with(&self, table: oddcurve::Table) -> Self::Prepared {
        self.prepare_with(table)
    }
}

#[cfg(feature = "alloc")]
impl PreparedKey for ed25519::PreparedKey {
    fn verify_each<'k>(
        keys: impl Iterator<Item = &'k Self>,
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [Result],
    ) -> Result {
        let items = keys.zip(items);
        if variant(options)? == Variant::PLAIN {
            let items = items.map(|(key, &[data, s])| Ok((key, data, Signature::from_bytes(s)?)));
            crate::batch::on_decoded(items, verdicts, |good, places| {
                let items = good.iter().map(|(key, data, signature)| (*key, *data, signature));
                fill(places, batch::verify_prepared_each_with(rules(options), items));
            });
        } else {
            fill(verdicts, items.map(|(key, [data, s])| Verify::verify(key, data, s, options)));
        }
        Ok(())
    }
}
