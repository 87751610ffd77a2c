//! Ed25519 signatures.

use oddcurve::Error;
use oddcurve::ed25519::{self, PreparedKey, Signature, Variant};

use super::{Message, Mode, Rules, Sign, Verify, VerifyingKey};

impl From<Rules> for ed25519::Rules {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Strict => Self::Strict,
            Rules::OpenSsl => Self::OpenSsl,
            Rules::Rfc8032 => Self::Rfc8032,
            Rules::Zip215 => Self::Zip215,
        }
    }
}

impl<'a> Message<'a> {
    fn variant(self) -> Result<Variant<'a>, Error> {
        match self.mode {
            Mode::Default => Ok(Variant::PLAIN),
            Mode::Ctx => Variant::ctx(self.label),
            Mode::Ph => Variant::ph(self.label),
            Mode::Raw | Mode::Prehashed | Mode::PrehashedCustom => Err(Error::InvalidHashName),
        }
    }
}

impl Sign for ed25519::SigningKey {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.verifying_key()))
    }

    fn sign(&self, message: Message<'_>, _: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.try_sign_as(message.variant()?, message.data)?.to_bytes().into())
    }
}

impl Verify for ed25519::VerifyingKey {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn prepare(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.prepare()))
    }

    fn verify(&self, message: Message<'_>, rules: Rules, signature: &[u8]) -> Result<(), Error> {
        let signature = Signature::from_bytes(signature)?;
        self.verify_as(message.variant()?, rules.into(), message.data, &signature)
    }
}

impl Verify for PreparedKey {
    fn to_bytes(&self) -> [u8; 32] {
        self.verifying_key().to_bytes()
    }

    fn prepare(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.clone()))
    }

    fn verify(&self, message: Message<'_>, rules: Rules, signature: &[u8]) -> Result<(), Error> {
        let signature = Signature::from_bytes(signature)?;
        self.verify_as(message.variant()?, rules.into(), message.data, &signature)
    }
}
