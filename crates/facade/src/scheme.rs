//! The list of schemes. The modules implement the traits on the library's own keys.

/// Implements `PrivateKey` and `Create` by the calls that the library's private keys share.
macro_rules! private_key {
    ([$($generic:tt)*] $key:ty, $size:literal, |$this:ident| $public:expr) => {
        impl<$($generic)*> crate::PrivateKey for $key {
            fn private_bytes(&self) -> crate::Bytes {
                crate::Bytes::secret(self.to_bytes())
            }

            fn public_bytes(&self) -> crate::Bytes {
                let $this = self;
                crate::Bytes::new(&$public)
            }
        }

        impl<$($generic)*> crate::Create for $key {
            const SIZE: usize = $size;

            fn create(source: crate::Source<'_>) -> crate::Result<Self> {
                Ok(match source {
                    #[cfg(feature = "getrandom")]
                    crate::Source::System => Self::generate(),
                    #[cfg(not(feature = "getrandom"))]
                    crate::Source::System => Err(oddcurve::Error::NoRandomness),
                    crate::Source::Random(bytes) => Self::from_random_bytes(crate::exactly(bytes)?),
                    crate::Source::Encoding(bytes) => Self::from_bytes(bytes),
                }?)
            }
        }
    };
}

/// Implements `PublicKey` for a key, and for its prepared form, which gives it back by `$plain`.
macro_rules! public_key {
    ([$($generic:tt)*] $key:ty, $prepared:ty, $plain:ident) => {
        impl<$($generic)*> crate::PublicKey for $key {
            fn encoding(&self) -> [u8; 32] {
                self.to_bytes()
            }
        }

        #[cfg(feature = "alloc")]
        impl<$($generic)*> crate::PublicKey for $prepared {
            fn encoding(&self) -> [u8; 32] {
                self.$plain().to_bytes()
            }
        }
    };
}

/// Implements `Stream` for one of the library's verifiers.
macro_rules! verifier {
    ([$($generic:tt)*] $verifier:ty) => {
        impl<$($generic)*> crate::Stream<()> for $verifier {
            fn update(&mut self, piece: &[u8]) {
                self.update(piece);
            }

            fn finish(self) -> crate::Result {
                Ok(self.finish()?)
            }
        }
    };
}

mod double_odd;
#[cfg(feature = "all-schemes")]
mod ed25519;
mod exchange;
mod ibs;

use oddcurve::double_odd::{Group, Jq255e, Jq255s};

use crate::{Create, Exchange, SigningKey};

/// Learns the types behind each use of each scheme. A scheme's name is that of its module.
pub trait Visitor {
    /// The scheme has signatures, by this key.
    fn signatures<K: SigningKey>(&mut self, scheme: &'static str);
    /// The scheme has key exchange, by this key.
    fn exchange<K: Exchange + Create>(&mut self, scheme: &'static str);
    /// The scheme has sealed messages, by the key that [`exchange`](Self::exchange) was just shown.
    #[cfg(feature = "seal")]
    fn sealing<K: crate::seal::Seal + Create>(&mut self, _scheme: &'static str) {}
    /// The scheme has identity-based signatures, in this group.
    fn ibs<G: oddcurve::ibs::Group>(&mut self, scheme: &'static str);
    /// The scheme is this group of prime order.
    fn group<G: crate::group::Group>(&mut self, _scheme: &'static str) {}
}

/// Shows every scheme to the visitor, the fastest first.
pub fn visit_schemes(visitor: &mut impl Visitor) {
    visit_double_odd::<Jq255e>(visitor);
    #[cfg(feature = "seal")]
    visitor.sealing::<oddcurve::jq255e::ExchangeKey>("jq255e");
    visitor.ibs::<Jq255e>("jq255e");
    visit_double_odd::<Jq255s>(visitor);
    #[cfg(feature = "seal")]
    visitor.sealing::<oddcurve::jq255s::ExchangeKey>("jq255s");
    visitor.ibs::<Jq255s>("jq255s");
    #[cfg(feature = "all-schemes")]
    {
        visit_double_odd::<oddcurve::double_odd::Do255e>(visitor);
        visit_double_odd::<oddcurve::double_odd::Do255s>(visitor);
        visitor.signatures::<oddcurve::ed25519::SigningKey>("ed25519");
        visitor.exchange::<oddcurve::x25519::ExchangeKey>("x25519");
        #[cfg(feature = "seal")]
        visitor.sealing::<oddcurve::x25519::ExchangeKey>("x25519");
        visitor.exchange::<oddcurve::p224::ExchangeKey>("p224");
        visitor.ibs::<oddcurve::ristretto255::Ristretto255>("ristretto255");
        visitor.group::<oddcurve::ristretto255::Ristretto255>("ristretto255");
    }
}

fn visit_double_odd<G: Group + crate::group::Group>(visitor: &mut impl Visitor) {
    visitor.signatures::<oddcurve::double_odd::SigningKey<G>>(G::NAME);
    visitor.exchange::<oddcurve::double_odd::ExchangeKey<G>>(G::NAME);
    visitor.group::<G>(G::NAME);
}
