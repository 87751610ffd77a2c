//! The constructors of a scheme's keys, and its calls that need no key, by its name.

use oddcurve_facade::{self as facade, Create, Source, Visitor};
use wasm_bindgen::UnwrapThrowExt;

use crate::Result;

type Private<K> = fn(Source<'_>) -> Result<K>;

#[derive(Default)]
pub struct Scheme<'a> {
    name: &'a str,
    #[cfg(feature = "signatures")]
    pub signing: Option<Private<crate::signatures::SigningKey>>,
    #[cfg(feature = "signatures")]
    pub verifying: Option<crate::signatures::Decode>,
    #[cfg(feature = "full")]
    pub verify_each: Option<crate::full::verifying::VerifyEach>,
    #[cfg(feature = "exchange")]
    pub exchange: Option<Private<crate::exchange::ExchangeKey>>,
    #[cfg(feature = "full")]
    pub sealing: Option<&'static dyn crate::full::seal::Sealing>,
    #[cfg(feature = "ibs")]
    pub master: Option<Private<crate::ibs::MasterKey>>,
    #[cfg(feature = "ibs")]
    pub master_public: Option<crate::ibs::Decode>,
    #[cfg(feature = "full")]
    pub group: Option<&'static dyn crate::full::groups::Arithmetic>,
}

impl Scheme<'_> {
    /// Whether it is this scheme, and this entry point has it. Inlined, it lets the linker drop the
    /// others.
    #[inline(always)]
    fn is(&self, scheme: &str) -> bool {
        let is_built = match scheme {
            "ed25519" => cfg!(feature = "ed25519"),
            "jq255e" | "jq255s" => cfg!(feature = "jq255"),
            "x25519" => cfg!(feature = "x25519"),
            _ => cfg!(feature = "full"),
        };
        is_built && scheme == self.name
    }
}

#[allow(unused_variables, reason = "an entry point may lack a kind of key")]
impl Visitor for Scheme<'_> {
    #[inline(always)]
    fn signatures<K: facade::SigningKey>(&mut self, scheme: &str) {
        #[cfg(feature = "signatures")]
        if self.is(scheme) {
            self.signing = Some(crate::signatures::create::<K>);
            self.verifying = Some(crate::signatures::decode::<K::Public>);
        }
        #[cfg(feature = "full")]
        if self.is(scheme) {
            self.verify_each = Some(<K::Public as facade::VerifyingKey>::verify_each);
        }
    }

    #[inline(always)]
    fn exchange<K: facade::Exchange + Create>(&mut self, scheme: &str) {
        #[cfg(feature = "exchange")]
        if self.is(scheme) {
            self.exchange = Some(crate::exchange::create::<K>);
        }
    }

    #[cfg(feature = "full")]
    #[inline(always)]
    fn sealing<K: facade::seal::Seal + Create>(&mut self, scheme: &str) {
        if self.is(scheme) {
            self.sealing = Some(&core::marker::PhantomData::<K>);
        }
    }

    #[inline(always)]
    fn ibs<G: oddcurve::ibs::Group>(&mut self, scheme: &str) {
        #[cfg(feature = "ibs")]
        if self.is(scheme) {
            self.master = Some(crate::ibs::create::<G>);
            self.master_public = Some(crate::ibs::decode::<G>);
        }
    }

    #[cfg(feature = "full")]
    fn group<G: facade::group::Group>(&mut self, scheme: &str) {
        if self.is(scheme) {
            self.group = Some(&core::marker::PhantomData::<G>);
        }
    }
}

/// One of the named scheme's parts.
pub fn find<F>(name: &str, part: fn(Scheme<'_>) -> Option<F>) -> F {
    let mut scheme = Scheme { name, ..Scheme::default() };
    facade::visit_schemes(&mut scheme);
    part(scheme).expect_throw("this build has no such scheme")
}

/// Random bytes, or else a key's encoding.
pub fn source(bytes: &[u8], random: bool) -> Source<'_> {
    if random { Source::Random(bytes) } else { Source::Encoding(bytes) }
}
