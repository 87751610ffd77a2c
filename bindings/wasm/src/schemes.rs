//! The constructors of a scheme's keys, by its name.

use oddcurve::ibs::{self, Group};
use oddcurve_facade::{
    self as facade, Create, Exchange, Options, Source, VerifyingKey as _, Visitor,
};
use wasm_bindgen::UnwrapThrowExt;

use crate::Result;
use crate::exchange::ExchangeKey;
use crate::ibs::{MasterKey, MasterPublicKey};
use crate::signatures::{SigningKey, VerifyingKey};

type Private<K> = fn(Source<'_>) -> Result<K>;
type Verifying = fn(&[u8], &Options<'_>) -> Result<VerifyingKey>;
type MasterPublic = fn(&[u8]) -> Result<MasterPublicKey>;

#[derive(Default)]
pub struct Scheme<'a> {
    name: &'a str,
    pub signing: Option<Private<SigningKey>>,
    pub verifying: Option<Verifying>,
    pub exchange: Option<Private<ExchangeKey>>,
    pub master: Option<Private<MasterKey>>,
    pub master_public: Option<MasterPublic>,
}

/// Whether this entry point has the scheme. Inlined, it lets the linker drop the others.
#[inline(always)]
fn is_built(scheme: &str) -> bool {
    match scheme {
        "ed25519" => cfg!(feature = "ed25519"),
        "jq255e" | "jq255s" => cfg!(feature = "jq255"),
        "x25519" => cfg!(feature = "x25519"),
        _ => cfg!(feature = "full"),
    }
}

impl Visitor for Scheme<'_> {
    #[inline(always)]
    fn signatures<K: facade::SigningKey>(&mut self, scheme: &str) {
        if is_built(scheme) && scheme == self.name {
            self.signing = Some(|source| Ok(SigningKey(Box::new(K::create(source)?))));
            self.verifying = Some(|bytes, options| {
                Ok(VerifyingKey(Box::new(K::Public::decode(bytes, options)?)))
            });
        }
    }

    #[inline(always)]
    fn exchange<K: Exchange + Create>(&mut self, scheme: &str) {
        if is_built(scheme) && scheme == self.name {
            self.exchange = Some(|source| Ok(ExchangeKey(Box::new(K::create(source)?))));
        }
    }

    #[inline(always)]
    fn ibs<G: Group>(&mut self, scheme: &str) {
        if is_built(scheme) && scheme == self.name {
            self.master =
                Some(|source| Ok(MasterKey(Box::new(ibs::MasterKey::<G>::create(source)?))));
            self.master_public = Some(|bytes| {
                Ok(MasterPublicKey(Box::new(ibs::MasterPublicKey::<G>::from_bytes(bytes)?)))
            });
        }
    }
}

/// One of the named scheme's constructors.
pub fn find<F>(name: &str, constructor: fn(Scheme<'_>) -> Option<F>) -> F {
    let mut scheme = Scheme { name, ..Scheme::default() };
    facade::visit_schemes(&mut scheme);
    constructor(scheme).expect_throw("this build has no such scheme")
}

/// Random bytes, or else a key's encoding.
pub fn source(bytes: &[u8], random: bool) -> Source<'_> {
    if random { Source::Random(bytes) } else { Source::Encoding(bytes) }
}
