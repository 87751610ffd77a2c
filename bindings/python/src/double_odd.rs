//! The keyword arguments of jq255e, jq255s, do255e and do255s.

use oddcurve::Error;
use oddcurve::double_odd::{
    self, Group, Message, PreparedKey, Signature, SigningKey, Suite, VerifyingKey, batch,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Bytes, option_of};
use crate::batch::{Verdict, on_decoded};
use crate::error::OrRaise;

/// The fields of an `oddcurve.HashName`.
pub struct HashName {
    name: String,
    is_custom: bool,
}

impl FromPyObject<'_, '_> for HashName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        option_of(&object, "HashName")?;
        Ok(Self {
            name: object.getattr("_name")?.extract()?,
            is_custom: object.getattr("_is_custom")?.extract()?,
        })
    }
}

impl HashName {
    fn in_group<G: Group>(&self) -> PyResult<double_odd::HashName<'_, G::Suite>> {
        use double_odd::HashName as Name;
        Ok(match self.name.as_str() {
            name if self.is_custom => Name::custom(name).or_raise()?,
            "sha224" => Name::SHA224,
            "sha256" => Name::SHA256,
            "sha384" => Name::SHA384,
            "sha512" => Name::SHA512,
            "sha512_224" => Name::SHA512_224,
            "sha512_256" => Name::SHA512_256,
            "sha3_224" => Name::SHA3_224,
            "sha3_256" => Name::SHA3_256,
            "sha3_384" => Name::SHA3_384,
            "sha3_512" => Name::SHA3_512,
            name @ ("blake2s" | "blake2b" | "blake3") if G::NAME.starts_with("jq255") => {
                Name::custom(name).or_raise()?
            }
            name => {
                return Err(PyValueError::new_err(format!("{} has no name for {name}", G::NAME)));
            }
        })
    }
}

#[derive(Default)]
pub struct Options {
    pub raw: bool,
    pub prehashed: Option<HashName>,
    pub seed: Option<Bytes>,
}

/// The library's calls, under options that have been checked.
pub struct Calls<'a, G: Group> {
    raw: bool,
    prehashed: Option<double_odd::HashName<'a, G::Suite>>,
    seed: &'a [u8],
}

impl<'a, G: Group> Calls<'a, G> {
    pub fn new(options: &'a Options) -> PyResult<Self> {
        if options.raw && options.prehashed.is_some() {
            return Err(PyValueError::new_err("raw and prehashed exclude each other"));
        }
        let prehashed = options.prehashed.as_ref().map(HashName::in_group::<G>).transpose()?;
        Ok(Self { raw: options.raw, prehashed, seed: options.seed.as_deref().unwrap_or_default() })
    }

    pub fn message<'d>(&'d self, data: &'d [u8]) -> Result<Message<'d, G::Suite>, Error> {
        match self.prehashed {
            Some(name) => Message::from_digest(name, data),
            None if self.raw => Ok(Message::raw(data)),
            None => Ok(Message::new(data)),
        }
    }

    pub fn restore(bytes: &[u8]) -> Result<VerifyingKey<G>, Error> {
        VerifyingKey::from_bytes(bytes)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<VerifyingKey<G>, Error> {
        VerifyingKey::from_bytes(bytes)
    }

    pub fn sign(&self, key: &SigningKey<G>, data: &[u8]) -> Result<Signature<G>, Error> {
        key.try_sign_message(self.message(data)?, self.seed)
    }

    pub fn verify(&self, key: &VerifyingKey<G>, data: &[u8], signature: &[u8]) -> Verdict {
        key.verify_message(self.message(data)?, &Signature::from_bytes(signature)?)
    }

    pub fn verify_prepared(&self, key: &PreparedKey<G>, data: &[u8], signature: &[u8]) -> Verdict {
        key.verify_message(self.message(data)?, &Signature::from_bytes(signature)?)
    }

    pub fn sign_each(
        &self,
        key: &SigningKey<G>,
        items: &[[&[u8]; 1]],
    ) -> Vec<Result<<G::Suite as Suite>::SignatureBytes, Error>> {
        on_decoded(items.iter().map(|[data]| self.message(data)), |good| {
            batch::try_sign(key, good.copied()).map(|s| Ok(s?.to_bytes())).collect()
        })
    }

    pub fn verify_each(&self, items: &[[&[u8]; 3]]) -> Vec<Verdict> {
        let items = items.iter().map(|&[key, data, s]| Ok((key, self.message(data)?, s)));
        on_decoded(items, |good| batch::verify_bytes::<G>(good.copied()).collect())
    }

    pub fn verify_each_prepared(&self, key: &PreparedKey<G>, items: &[[&[u8]; 2]]) -> Vec<Verdict> {
        let items =
            items.iter().map(|[data, s]| Ok((self.message(data)?, Signature::from_bytes(s)?)));
        on_decoded(items, |good| batch::verify_prepared(key, good.map(|(m, s)| (*m, s))).collect())
    }
}
