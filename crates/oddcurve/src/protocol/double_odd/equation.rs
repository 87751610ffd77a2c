//! The verification equation R = s G - c Q, where c comes from a hash of R, the key and the
//! message.
//!
//! A jq255 signature holds c: the equation gives R, and the hash must give c back. A do255
//! signature holds R: the hash gives c, and the equation must give R back.

use super::signature::challenge_of;
use super::suite::{Framed, HasherOf, Schnorr};
use super::{Group, Signature, VerifyingKey};
use crate::Error;
use crate::backend::apart;
use crate::curve::engine::{self, Challenges};
use crate::error::verdict;
use crate::group::Integer;
use crate::group::canonical::{Canonical, prescaled};
use crate::protocol::hash::Input;

/// A public key Q, plain or prepared.
pub trait Key<G: Group> {
    fn bytes(&self) -> &[u8; 32];

    /// The encoding of s G - c Q.
    fn solve(&self, c: &Integer<G>, s: &Integer<G>) -> [u8; 32];

    /// Whether `commitment` encodes s G - c Q.
    fn satisfies(&self, commitment: &[u8], c: &Integer<G>, s: &Integer<G>) -> bool {
        self.solve(c, s) == commitment
    }
}

/// A key that is not prepared. On a small stack, it gets a table of `ENTRIES` multiples.
#[derive(Clone, Copy)]
pub struct Plain<'a, G: Group, const ENTRIES: usize>(pub &'a VerifyingKey<G>);

impl<G: Group, const ENTRIES: usize> Key<G> for Plain<'_, G, ENTRIES> {
    fn bytes(&self) -> &[u8; 32] {
        &self.0.bytes
    }

    #[cfg_attr(tiny, inline(never))]
    fn solve(&self, c: &Integer<G>, s: &Integer<G>) -> [u8; 32] {
        let q = || self.0.point.extend();
        if G::Suite::CHALLENGES == Challenges::Half {
            let encode = |r: &_| Canonical::<G>::of_product_vartime(r).to_bytes();
            return engine::commitment_vartime::<G::Curve, ENTRIES, _>(
                Challenges::Half,
                q,
                c,
                s,
                encode,
            );
        }
        let (c, s) = (&prescaled::<G>(c), &prescaled::<G>(s));
        let encode = |r: &_| Canonical::<G>::of_product(r).to_bytes();
        engine::commitment_vartime::<G::Curve, ENTRIES, _>(Challenges::Full, q, c, s, encode)
    }

    /// Without an endomorphism to halve c, write it as c0/c1 with both of half size, and test
    /// (c1 s) G - c0 Q - c1 R. A small stack has no room for the second table.
    #[cfg(feature = "do255")]
    fn satisfies(&self, commitment: &[u8], c: &Integer<G>, s: &Integer<G>) -> bool {
        use crate::curve::double_odd::Curve;
        use crate::curve::lattice::{Ratio, ratio_vartime};
        use crate::profile::PROFILE;

        if <G::Curve as Curve>::ENDOMORPHISM.is_some() || PROFILE.compact {
            return self.solve(c, s) == commitment;
        }
        let Ok(r) = crate::error::exactly(commitment).and_then(G::decode) else { return false };
        let Ratio { numerator: c0, denominator: c1, negative } = &ratio_vartime(c);
        let q = if *negative { self.0.point.extend() } else { self.0.point.extend().neg() };
        let products = [(&q, c0), (&r.neg(), c1)];
        let sum = engine::mul_add_base_vartime::<G::Curve, 2, 6>(&products, &c1.mul(s));
        sum.is_identity().is_set_vartime()
    }
}

pub fn verify<G: Group>(
    key: &impl Key<G>,
    message: Framed<'_>,
    signature: &Signature<G>,
) -> Result<(), Error> {
    let commitment = commitment(key, signature);
    conclude(
        key,
        &apart!(
            G::Suite::challenge(G::NAME, &commitment, key.bytes(), message).hash::<HasherOf<G>>()
        ),
        signature,
    )
}

/// The encoding of R, which goes into the hash.
pub fn commitment<G: Group>(key: &impl Key<G>, signature: &Signature<G>) -> [u8; 32] {
    let head = signature.head.as_ref();
    match G::Suite::CHALLENGES {
        Challenges::Half => key.solve(&challenge_of::<G>(head), &signature.s),
        Challenges::Full => core::array::from_fn(|i| head[i]),
    }
}

/// The verdict, given the hash.
pub fn conclude<G: Group>(
    key: &impl Key<G>,
    hash: &[u8; 32],
    signature: &Signature<G>,
) -> Result<(), Error> {
    verdict(match G::Suite::CHALLENGES {
        Challenges::Half => signature.head.as_ref().iter().zip(hash).all(|(a, b)| a == b),
        Challenges::Full => {
            key.satisfies(signature.head.as_ref(), &challenge_of::<G>(hash), &signature.s)
        }
    })
}
