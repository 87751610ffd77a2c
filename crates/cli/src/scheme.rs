//! What the commands need from a scheme, over bytes. A new scheme implements [`Scheme`] and joins
//! [`ALL`].

mod double_odd;
mod timing;

use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddcurve::Error;
use oddcurve::double_odd::{Jq255e, Jq255s};

use crate::format::Bytes;
use crate::input::Input;
use crate::mode::Mode;
use double_odd::DoubleOdd;

pub const DEFAULT: &dyn Scheme = &DoubleOdd::<Jq255e>::NEW;
pub const ALL: &[&dyn Scheme] = &[DEFAULT, &DoubleOdd::<Jq255s>::NEW];

/// What a key pair is for. No key serves both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Signing,
    Exchange,
}

/// The time that one operation takes.
pub struct Timings {
    pub keygen: Duration,
    pub sign: Duration,
    pub verify: Duration,
    pub exchange: Duration,
}

pub trait Scheme: Sync {
    /// The name in `--scheme` and in files.
    fn name(&self) -> &'static str;
    fn default_mode(&self) -> Mode;
    fn private_key_length(&self) -> usize;
    fn signature_length(&self) -> usize;

    /// A new private key.
    fn generate(&self, usage: Usage) -> Result<Bytes, Error>;
    /// Validates a private key and derives its public key.
    fn public_key(&self, usage: Usage, private: &[u8]) -> Result<Vec<u8>, Error>;
    fn check_public_key(&self, public: &[u8]) -> Result<(), Error>;

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>>;
    /// The inner result is the verdict. The outer one is trouble that prevented a verdict.
    fn verify(
        &self,
        public: &[u8],
        signature: &[u8],
        mode: Mode,
        input: Input,
    ) -> Result<Result<(), Error>>;
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes, Error>;

    fn timings(&self) -> Result<Timings, Error>;
}

impl PartialEq for dyn Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// The scheme that a file names.
pub fn named(name: &[u8]) -> Result<&'static dyn Scheme> {
    let found = ALL.iter().find(|scheme| scheme.name().as_bytes() == name);
    found.copied().with_context(|| {
        let known = names().join(", ");
        format!("its scheme is none of those that this oddcurve knows: {known}")
    })
}

/// Reads the value of `--scheme`.
pub fn parser() -> impl TypedValueParser<Value = &'static dyn Scheme> {
    PossibleValuesParser::new(names()).try_map(|name| named(name.as_bytes()))
}

fn names() -> Vec<&'static str> {
    ALL.iter().map(|scheme| scheme.name()).collect()
}
