//! The keyword arguments of Ed25519.

use oddcurve::Error;
use oddcurve::ed25519::{self, PreparedKey, Signature, SigningKey, Variant, VerifyingKey, batch};
use pyo3::prelude::*;

use crate::arguments::{Bytes, option_of};
use crate::batch::{Verdict, on_decoded};
use crate::error::OrRaise;

/// The meaning of an `oddcurve.ed25519.Rules`.
#[derive(Clone, Copy, Default)]
pub struct Rules(ed25519::Rules);

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        option_of(&object, "Rules")?;
        Ok(Self(match object.getattr("_value_")?.extract()? {
            "OpenSsl" => ed25519::Rules::OpenSsl,
            "Rfc8032" => ed25519::Rules::Rfc8032,
            "Zip215" => ed25519::Rules::Zip215,
            _ => ed25519::Rules::Strict,
        }))
    }
}

#[derive(Default)]
pub struct Options {
    pub context: Option<Bytes>,
    pub ph: bool,
    pub rules: Option<Rules>,
}

/// The library's calls, under options that have been checked. Batches are plain Ed25519.
pub struct Calls<'a> {
    variant: Variant<'a>,
    rules: ed25519::Rules,
}

impl<'a> Calls<'a> {
    pub fn new(options: &'a Options) -> PyResult<Self> {
        let variant = match (options.ph, options.context.as_deref()) {
            (true, context) => Variant::ph(context.unwrap_or_default()).or_raise()?,
            (false, Some(context)) => Variant::ctx(context).or_raise()?,
            (false, None) => Variant::PLAIN,
        };
        Ok(Self { variant, rules: options.rules.unwrap_or_default().0 })
    }

    /// Takes every key that any rules do. Each verification applies its own rules to it.
    pub fn restore(bytes: &[u8]) -> Result<VerifyingKey, Error> {
        VerifyingKey::from_bytes_with(ed25519::Rules::Zip215, bytes)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<VerifyingKey, Error> {
        VerifyingKey::from_bytes_with(self.rules, bytes)
    }

    pub fn sign(&self, key: &SigningKey, data: &[u8]) -> Result<Signature, Error> {
        key.try_sign_as(self.variant, data)
    }

    pub fn verify(&self, key: &VerifyingKey, data: &[u8], signature: &[u8]) -> Verdict {
        key.verify_as(self.variant, self.rules, data, &Signature::from_bytes(signature)?)
    }

    pub fn verify_prepared(&self, key: &PreparedKey, data: &[u8], signature: &[u8]) -> Verdict {
        key.verify_as(self.variant, self.rules, data, &Signature::from_bytes(signature)?)
    }

    pub fn sign_each(
        &self,
        key: &SigningKey,
        items: &[[&[u8]; 1]],
    ) -> Vec<Result<[u8; 64], Error>> {
        batch::try_sign(key, items.as_flattened()).map(|s| Ok(s?.to_bytes())).collect()
    }

    pub fn verify_each(&self, items: &[[&[u8]; 3]]) -> Vec<Verdict> {
        batch::verify_bytes_with(self.rules, items.iter().map(|&[k, data, s]| (k, data, s)))
            .collect()
    }

    pub fn verify_each_prepared(&self, key: &PreparedKey, items: &[[&[u8]; 2]]) -> Vec<Verdict> {
        on_decoded(items.iter().map(|&[data, s]| Ok((data, Signature::from_bytes(s)?))), |good| {
            batch::verify_prepared_with(self.rules, key, good.map(|(data, s)| (*data, s))).collect()
        })
    }
}
