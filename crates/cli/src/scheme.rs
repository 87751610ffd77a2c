//! What the commands need from a scheme, over bytes. A new scheme implements [`Scheme`], with
//! any of [`Signatures`], [`Exchange`] and [`Ibs`], and joins [`ALL`].

mod double_odd;
mod ed25519;
pub mod ibs;
pub mod p224;
mod ristretto255;
mod timing;
mod x25519;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddcurve::Error;
use oddcurve::double_odd::{Do255e, Do255s, Jq255e, Jq255s};

use crate::format::Bytes;
use crate::input::Input;
use crate::mode::Mode;
use double_odd::DoubleOdd;
use ibs::{Ibs, Vbnn};
use timing::Timings;

pub const DEFAULT: &dyn Scheme = &DoubleOdd::<Jq255e>::new(Some(&Vbnn::<Jq255e>::NEW));
pub const ALL: &[&dyn Scheme] = &[
    DEFAULT,
    &DoubleOdd::<Jq255s>::new(Some(&Vbnn::<Jq255s>::NEW)),
    &DoubleOdd::<Do255e>::new(None),
    &DoubleOdd::<Do255s>::new(None),
    &ed25519::Ed25519,
    &x25519::X25519,
    &p224::P224,
    &ristretto255::Ristretto255,
];

/// What a key is for. No key serves two of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Signing,
    Exchange,
    /// Issuing keys to identities, and verifying their signatures.
    Master,
    /// Signing as one identity.
    Identity,
}

pub trait Scheme: Sync {
    /// The name in `--scheme` and in files.
    fn name(&self) -> &'static str;

    fn private_key_length(&self) -> usize {
        32
    }

    fn as_signatures(&self) -> Option<&dyn Signatures> {
        None
    }

    fn as_exchange(&self) -> Option<&dyn Exchange> {
        None
    }

    fn as_ibs(&self) -> Option<&dyn Ibs> {
        None
    }

    fn timings(&self) -> Result<Timings, Error>;
}

pub trait Keys {
    /// A new private key.
    fn generate(&self) -> Result<Bytes, Error>;
    /// Validates a private key and derives its public key.
    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>, Error>;
    fn check_public_key(&self, public: &[u8]) -> Result<(), Error>;
}

/// `sign` and `verify` get only the modes that the scheme has.
pub trait Signatures: Scheme + Keys {
    fn default_mode(&self) -> Mode;
    fn has_mode(&self, mode: Mode) -> bool;
    fn signature_length(&self) -> usize;
    /// Whether each field of `signature` is in its range.
    fn is_well_formed(&self, signature: &[u8]) -> bool;

    fn sign(&self, private: &[u8], mode: Mode, input: Input) -> Result<Vec<u8>>;
    /// The inner result is the verdict. The outer one is trouble that prevented a verdict.
    fn verify(
        &self,
        public: &[u8],
        signature: &[u8],
        mode: Mode,
        input: Input,
    ) -> Result<Result<(), Error>>;
}

pub trait Exchange: Keys {
    fn exchange(&self, private: &[u8], peer: &[u8]) -> Result<Bytes, Error>;
}

impl dyn Scheme {
    pub fn signatures(&self) -> Result<&dyn Signatures> {
        self.as_signatures().with_context(|| self.lacks("signatures", Usage::Signing))
    }

    pub fn key_exchange(&self) -> Result<&dyn Exchange> {
        self.as_exchange().with_context(|| self.lacks("key exchange", Usage::Exchange))
    }

    pub fn ibs(&self) -> Result<&dyn Ibs> {
        self.as_ibs().with_context(|| self.lacks("identity-based signatures", Usage::Master))
    }

    pub fn keys(&self, usage: Usage) -> Result<&dyn Keys> {
        Ok(match usage {
            Usage::Signing => self.signatures()?,
            Usage::Exchange => self.key_exchange()?,
            Usage::Master | Usage::Identity => self.ibs()?,
        })
    }

    /// What a key is for when nothing says: signing, unless the scheme only exchanges.
    pub fn default_usage(&self) -> Usage {
        if self.serves(Usage::Signing) { Usage::Signing } else { Usage::Exchange }
    }

    fn serves(&self, usage: Usage) -> bool {
        match usage {
            Usage::Signing => self.as_signatures().is_some(),
            Usage::Exchange => self.as_exchange().is_some(),
            Usage::Master | Usage::Identity => self.as_ibs().is_some(),
        }
    }

    fn lacks(&self, what: &str, usage: Usage) -> String {
        let name = self.name();
        if !self.serves(self.default_usage()) {
            return format!("{name} is a group with no keys of its own; `oddcurve ibs` takes it");
        }
        let others: Vec<_> = ALL.iter().filter(|s| s.serves(usage)).map(|s| s.name()).collect();
        format!("{name} has no {what}; these schemes do: {}", others.join(", "))
    }
}

impl dyn Signatures + '_ {
    /// The mode that was asked for, if the scheme has it, or else the default.
    pub fn mode(&self, asked: Option<Mode>) -> Result<Mode> {
        let mode = asked.unwrap_or(self.default_mode());
        let modes = Mode::value_variants().iter().filter(|&&mode| self.has_mode(mode));
        ensure!(
            self.has_mode(mode),
            "{} has no mode {mode}; its modes are: {}",
            self.name(),
            modes.map(Mode::to_string).collect::<Vec<_>>().join(", ")
        );
        Ok(mode)
    }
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

/// Reads the value of `--scheme` under `oddcurve ibs`.
pub fn ibs_parser() -> impl TypedValueParser<Value = &'static dyn Scheme> {
    let names = ALL.iter().filter(|scheme| scheme.serves(Usage::Master)).map(|s| s.name());
    PossibleValuesParser::new(names).try_map(|name| named(name.as_bytes()))
}

fn names() -> Vec<&'static str> {
    ALL.iter().map(|scheme| scheme.name()).collect()
}

/// Moves a secret to the heap, and wipes the array.
pub fn secret_bytes<const N: usize>(secret: [u8; N]) -> Bytes {
    Bytes::new(zeroize::Zeroizing::new(secret).to_vec())
}
