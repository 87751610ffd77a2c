//! The facade's schemes, chosen by name, over the bytes of keys and over messages.

pub(crate) mod exchange;
pub(crate) mod ibs;
mod seal;
pub(crate) mod signatures;

use std::fmt;
use std::marker::PhantomData;
use std::sync::LazyLock;

use oddcurve::ibs::{Group, MasterKey, MasterPublicKey};
use oddcurve_facade::{self as facade, Create, Source, Stream, VerifyingKey, Visitor};

use crate::error::error;
use crate::{Bytes, Error, Half, Message, Mode, Purpose, Result, Usage};
use exchange::Exchange;
use ibs::Ibs;
use seal::Seal;
use signatures::Signatures;

pub(crate) const ED25519: &str = "ed25519";
pub(crate) const X25519: &str = "x25519";
pub(crate) const P224: &str = "p224";

/// A scheme, such as jq255e or Ed25519.
#[derive(Default)]
pub struct Scheme {
    name: &'static str,
    private_key_length: usize,
    signatures: Option<Box<dyn Signatures>>,
    exchange: Option<Box<dyn Exchange>>,
    sealing: Option<Box<dyn Seal>>,
    ibs: Option<Box<dyn Ibs>>,
}

impl Scheme {
    /// Every scheme, the default first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Schemes> = LazyLock::new(|| {
            let mut all = Schemes(Vec::new());
            facade::visit_schemes(&mut all);
            all
        });
        &ALL.0
    }

    /// The scheme of this name.
    pub fn named(name: impl AsRef<[u8]>) -> Result<&'static Self> {
        Self::all().iter().find(|scheme| scheme.name.as_bytes() == name.as_ref()).ok_or_else(|| {
            let known = Self::list(|_| true);
            error!(Unsupported, "its scheme is none of those that this oddcurve knows: {known}")
        })
    }

    /// Its name in files, which is that of its module in the library.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// In bytes.
    pub fn private_key_length(&self) -> usize {
        self.private_key_length
    }

    /// Whether it has such keys.
    pub fn serves(&self, usage: Usage) -> bool {
        match usage {
            Usage::Signing => self.signatures.is_some(),
            Usage::Exchange => self.exchange.is_some(),
            Usage::Master | Usage::Identity => self.ibs.is_some(),
        }
    }

    /// Fails unless it has such keys, and then names the schemes that do.
    pub fn require(&self, usage: Usage) -> Result {
        self.keys(usage).map(drop)
    }

    /// What a key is for when nothing says: signing, unless the scheme only exchanges.
    pub fn default_purpose(&self, half: Half) -> Purpose {
        let usage = if self.serves(Usage::Signing) { Usage::Signing } else { Usage::Exchange };
        Purpose { usage, half }
    }

    /// The mode that was asked for, if the scheme has it, or else the default.
    pub fn mode(&self, asked: Option<Mode>) -> Result<Mode> {
        self.signatures()?.mode(asked)
    }

    pub(crate) fn signatures(&self) -> Result<&dyn Signatures> {
        self.signatures.as_deref().ok_or_else(|| self.lacks("signatures", Usage::Signing))
    }

    pub(crate) fn key_exchange(&self) -> Result<&dyn Exchange> {
        self.exchange.as_deref().ok_or_else(|| self.lacks("key exchange", Usage::Exchange))
    }

    pub(crate) fn sealing(&self) -> Result<&dyn Seal> {
        self.sealing.as_deref().ok_or_else(|| {
            let others = Self::list(|scheme| scheme.sealing.is_some());
            error!(Unsupported, "{self} has no sealed messages; these schemes do: {others}")
        })
    }

    pub(crate) fn ibs(&self) -> Result<&dyn Ibs> {
        self.ibs.as_deref().ok_or_else(|| self.lacks("identity-based signatures", Usage::Master))
    }

    pub(crate) fn keys(&self, usage: Usage) -> Result<&dyn Keys> {
        Ok(match usage {
            Usage::Signing => self.signatures()?,
            Usage::Exchange => self.key_exchange()?,
            Usage::Master | Usage::Identity => self.ibs()?,
        })
    }

    fn lacks(&self, what: &str, usage: Usage) -> Error {
        let name = self.name;
        if !self.serves(self.default_purpose(Half::Private).usage) {
            return error!(
                Unsupported,
                "{name} is a group with no keys of its own; `oddcurve ibs` takes it"
            );
        }
        let others = Self::list(|scheme| scheme.serves(usage));
        error!(Unsupported, "{name} has no {what}; these schemes do: {others}")
    }

    fn list(wanted: impl Fn(&&Self) -> bool) -> String {
        Self::all().iter().filter(wanted).map(Self::name).collect::<Vec<_>>().join(", ")
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The keys of one use of a scheme.
pub(crate) trait Keys: Send + Sync {
    /// A new private key.
    fn generate(&self) -> Result<Bytes>;
    /// Validates a private key and derives its public key.
    fn public_key(&self, private: &[u8]) -> Result<Vec<u8>>;
    fn check_public_key(&self, public: &[u8]) -> Result;
}

/// One use of a scheme, whose private key is a `K`.
struct Use<K> {
    scheme: &'static str,
    check_public_key: fn(&[u8]) -> Result,
    key: PhantomData<fn() -> K>,
}

impl<K> Use<K> {
    fn new(scheme: &'static str, check_public_key: fn(&[u8]) -> Result) -> Box<Self> {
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

    fn check_public_key(&self, public: &[u8]) -> Result {
        (self.check_public_key)(public)
    }
}

/// The place of the first verifier that accepts the message, which is read once for all of them.
/// One that could not start has a malformed signature.
fn first_to_accept(
    verifiers: impl Iterator<Item = facade::Result<impl Stream<()>>>,
    message: &mut dyn Message,
) -> Result<Option<usize>> {
    let mut verifiers: Vec<_> = verifiers.collect();
    message.read(&mut |chunk| verifiers.iter_mut().flatten().for_each(|v| v.update(chunk)))?;
    Ok(verifiers.into_iter().position(|verifier| verifier.and_then(Stream::finish).is_ok()))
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
        self.entry::<K>(name).exchange = Some(Use::<K>::new(name, exchange::check_peer::<K>));
    }

    fn sealing<K: facade::seal::Seal + Create>(&mut self, name: &'static str) {
        self.entry::<K>(name).sealing = Some(Use::<K>::new(name, exchange::check_peer::<K>));
    }

    fn ibs<G: Group>(&mut self, name: &'static str) {
        let check = |public: &[u8]| Ok(MasterPublicKey::<G>::from_bytes(public).map(drop)?);
        self.entry::<MasterKey<G>>(name).ibs = Some(Use::<MasterKey<G>>::new(name, check));
    }
}
