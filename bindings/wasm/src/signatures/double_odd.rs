//! Signatures in jq255e, jq255s, do255e and do255s.

use oddcurve::Error;
use oddcurve::double_odd::{self, Group, HashName, Signature, Suite};

use super::{Message, Mode, Rules, Sign, Verify, VerifyingKey};

/// The functions that both suites name.
fn known<S: Suite>(name: &str) -> Result<HashName<'static, S>, Error> {
    Ok(match name {
        "SHA-224" => HashName::SHA224,
        "SHA-256" => HashName::SHA256,
        "SHA-384" => HashName::SHA384,
        "SHA-512" => HashName::SHA512,
        "SHA-512/224" => HashName::SHA512_224,
        "SHA-512/256" => HashName::SHA512_256,
        "SHA3-224" => HashName::SHA3_224,
        "SHA3-256" => HashName::SHA3_256,
        "SHA3-384" => HashName::SHA3_384,
        "SHA3-512" => HashName::SHA3_512,
        _ => return Err(Error::InvalidHashName),
    })
}

impl<'a> Message<'a> {
    fn in_suite<S: Suite>(self) -> Result<double_odd::Message<'a, S>, Error> {
        let name = || str::from_utf8(self.label).map_err(|_| Error::InvalidHashName);
        let name = match self.mode {
            Mode::Default => return Ok(double_odd::Message::new(self.data)),
            Mode::Raw => return Ok(double_odd::Message::raw(self.data)),
            Mode::Prehashed => known(name()?)?,
            Mode::PrehashedCustom => HashName::custom(name()?)?,
            Mode::Ctx | Mode::Ph => return Err(Error::InvalidContext),
        };
        double_odd::Message::from_digest(name, self.data)
    }
}

impl<G: Group> Sign for double_odd::SigningKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.verifying_key()))
    }

    fn sign(&self, message: Message<'_>, seed: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.try_sign_message(message.in_suite()?, seed)?.to_bytes().as_ref().into())
    }
}

impl<G: Group> Verify for double_odd::VerifyingKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    #[cfg(feature = "full")]
    fn prepare(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.prepare()))
    }

    /// Prepared keys need tables that would double the small build's size.
    #[cfg(not(feature = "full"))]
    fn prepare(&self) -> VerifyingKey {
        VerifyingKey(Box::new(*self))
    }

    fn verify(&self, message: Message<'_>, _: Rules, signature: &[u8]) -> Result<(), Error> {
        self.verify_message(message.in_suite()?, &Signature::from_bytes(signature)?)
    }
}

#[cfg(feature = "full")]
impl<G: Group> Verify for double_odd::PreparedKey<G> {
    fn to_bytes(&self) -> [u8; 32] {
        self.verifying_key().to_bytes()
    }

    fn prepare(&self) -> VerifyingKey {
        VerifyingKey(Box::new(self.clone()))
    }

    fn verify(&self, message: Message<'_>, _: Rules, signature: &[u8]) -> Result<(), Error> {
        self.verify_message(message.in_suite()?, &Signature::from_bytes(signature)?)
    }
}
