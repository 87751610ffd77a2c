//! The facade's schemes, as the commands need them: over the bytes of keys, and over files.

mod exchange;
pub mod ibs;
mod signatures;

use std::marker::PhantomData;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey};
use oddcurve_facade::{self as facade, Create, Source, Stream, VerifyingKey, Visitor};

use crate::format::Bytes;
use crate::input::Input;
pub use exchange::{Exchange, P224, recode_p224};
use ibs::Ibs;
pub use signatures::Signatures;

/// Every scheme, the default first.
pub static ALL: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
    let mut all = Schemes(Vec::new());
    facade::visit_schemes(&mut all);
    all.0
});

pub fn default() -> &'static Scheme {
    &ALL[0]
}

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

#[derive(Default)]
pub struct Scheme {
    name: &'static str,
    private_key_length: usize,
    signatures: Option<Box<dyn Signatures>>,
    exchange: Option<Box<dyn Exchange>>,
    ibs: Option<Box<dyn Ibs>>,
}

/// The keys of one use of a scheme.
pub trait Keys: Send + Sync {
    /// A new private key.
    fn generate(&self) -> Result<Bytes>;
    /// Validates a private key and derives its public key.
    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>>;
    fn check_public_key(&self, public: &[u8]) -> Result<()>;
}

/// One use of a scheme, whose private key is a `K`.
struct Use<K> {
    scheme: &'static str,
    check_public_key: fn(&[u8]) -> Result<()>,
    key: PhantomData<fn() -> K>,
}

impl<K> Use<K> {
    fn new(scheme: &'static str, check_public_key: fn(&[u8]) -> Result<()>) -> Box<Self> {
        Box::new(Self { scheme, check_public_key, key: PhantomData })
    }
}

impl<K: Create> Keys for Use<K> {
    fn generate(&self) -> Result<Bytes> {
        Ok(Bytes::new(K::create(Source::System)?.private_bytes().to_vec()))
    }

    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>> {
        Ok(K::create(Source::Encoding(private))?.public_bytes().to_vec())
    }

    fn check_public_key(&self, public: &[u8]) -> Result<()> {
        (self.check_public_key)(public)
    }
}

/// The inner result is the verdict. The outer one is trouble that prevented a verdict.
pub type Verdict = Result<facade::Result>;

fn verdict_of(verifier: facade::Result<impl Stream<()>>, input: Input) -> Verdict {
    match verifier {
        Ok(verifier) => stream(verifier, input),
        Err(malformed) => Ok(Err(malformed)),
    }
}

fn stream<T>(mut stream: impl Stream<T>, input: Input) -> Result<facade::Result<T>> {
    input.stream(|chunk| stream.update(chunk))?;
    Ok(stream.finish())
}

struct Schemes(Vec<Scheme>);

impl Schemes {
    /// The scheme of this name, whose private keys are like `K`.
    fn entry<K: Create>(&mut self, name: &'static str) -> &mut Scheme {
        let place = self.0.iter().position(|scheme| scheme.name == name).unwrap_or_else(|| {
            self.0.push(Scheme { name, private_key_length: K::SIZE, ..Scheme::default() });
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}

impl Visitor for Schemes {
    fn signatures<K: facade::SigningKey>(&mut self, name: &'static str) {
        let check = |public: &[u8]| Ok(K::Public::decode(public, &Default::default()).map(drop)?);
        self.entry::<K>(name).signatures = Some(Use::<K>::new(name, check));
    }

    fn exchange<K: facade::Exchange + Create>(&mut self, name: &'static str) {
        // A peer that one private key refuses is refused by all.
        let check =
            |peer: &[u8]| Ok(K::create(Source::Random(&[1; 32]))?.exchange(peer).map(drop)?);
        self.entry::<K>(name).exchange = Some(Use::<K>::new(name, check));
    }

    fn ibs<G: Group>(&mut self, name: &'static str) {
        let check = |public: &[u8]| Ok(MasterPublicKey::<G>::from_bytes(public).map(drop)?);
        self.entry::<MasterKey<G>>(name).ibs = Some(Use::<MasterKey<G>>::new(name, check));
    }
}

impl Scheme {
    /// The name in `--scheme` and in files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn private_key_length(&self) -> usize {
        self.private_key_length
    }

    pub fn as_signatures(&self) -> Option<&dyn Signatures> {
        self.signatures.as_deref()
    }

    pub fn as_ibs(&self) -> Option<&dyn Ibs> {
        self.ibs.as_deref()
    }

    pub fn signatures(&self) -> Result<&dyn Signatures> {
        self.as_signatures().with_context(|| self.lacks("signatures", Usage::Signing))
    }

    pub fn key_exchange(&self) -> Result<&dyn Exchange> {
        self.exchange.as_deref().with_context(|| self.lacks("key exchange", Usage::Exchange))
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
            Usage::Exchange => self.exchange.is_some(),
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

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// The scheme that a file names.
pub fn named(name: &[u8]) -> Result<&'static Scheme> {
    let found = ALL.iter().find(|scheme| scheme.name().as_bytes() == name);
    found.with_context(|| {
        let known = names().join(", ");
        format!("its scheme is none of those that this oddcurve knows: {known}")
    })
}

/// Reads the value of `--scheme`.
pub fn parser() -> impl TypedValueParser<Value = &'static Scheme> {
    PossibleValuesParser::new(names()).try_map(|name| named(name.as_bytes()))
}

/// Reads the value of `--scheme` under `oddcurve ibs`.
pub fn ibs_parser() -> impl TypedValueParser<Value = &'static Scheme> {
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
