//! Each protocol on one chunk of items: the steps of the single operation, each taken for all.

use core::iter::zip;

use super::hashes::Transcript;
use super::signature::Parsed;
use super::user::Credential;
use super::verify::{judge, multipliers};
use super::{Group, MasterPublicKey, Signature, UserKey};
use crate::Error;
use crate::backend::{declassify, in_own_frame};
use crate::batch::{borrow, on_valid};
use crate::curve::{Chunk, engine};
use crate::group::{Integer, Point, non_identity};
use crate::protocol::steady;

type Verdicts = Chunk<Result<(), Error>>;

/// What one verification takes: the key, the identity, the data and the signature.
pub type Claim<'a, G> = (&'a MasterPublicKey<G>, &'a [u8], &'a [u8], &'a Signature<G>);

pub fn sign<G: Group, R>(
    UserKey { credential, identity }: &UserKey<G, impl AsRef<[u8]>>,
    messages: &[impl AsRef<[u8]>],
    finish: impl Fn(Result<Signature<G>, Error>) -> R,
) -> Chunk<R> {
    steady::sign_each(
        identity.as_ref(),
        &messages.iter().map(|data| [data.as_ref()]).collect::<Chunk<_>>(),
        |identity, copies| sign_fixed(credential, identity, copies.as_flattened()),
        |data| credential.sign_long(identity.as_ref(), &[], &mut steady::reader(data)),
        finish,
    )
}

#[inline(never)]
fn sign_fixed<G: Group>(
    key: &Credential<G>,
    identity: &[u8],
    messages: &[&[u8]],
) -> Chunk<Signature<G>> {
    let (holder, s) = (key.master.holder(identity, &key.r), &key.s.to_bytes());
    let nonces = messages.iter().map(|data| Transcript::sign_nonce(s, &[], holder, data));
    // The multiplication is the deepest call of the library, so little else may be on the stack.
    let y = in_own_frame(|| Transcript::<G>::scalars(nonces));
    let points = engine::mul_base_each::<G::Model>(&y.iter().collect::<Chunk<_>>());
    in_own_frame(|| {
        let commitments: Chunk<_> =
            G::encode_each(&points).iter().copied().map(declassify).collect();
        let challenges =
            zip(&commitments, messages).map(|(y, data)| Transcript::challenge(holder, y, data));
        zip(&y, &Transcript::<G>::scalars(challenges)).map(|(y, h)| key.respond(y, *h)).collect()
    })
}

/// The verdicts, given a way from each claim's c to its Y.
fn verdicts<G: Group>(
    claims: &[Claim<'_, G>],
    solve: impl FnOnce(&[Integer<G>]) -> Chunk<Point<G>>,
) -> Verdicts {
    let holders = claims.iter().map(|(key, identity, _, sig)| key.holder(identity, &sig.r));
    let c = Transcript::<G>::scalars(holders.clone().map(Transcript::identity));
    let commitments = G::encode_each(&solve(&c));
    let challenges = zip(holders, &commitments)
        .zip(claims)
        .map(|((holder, y), (_, _, data, _))| Transcript::challenge(holder, y, data));
    zip(Transcript::<G>::scalars(challenges), claims)
        .map(|(h, (.., sig))| judge::<G>(&h, &sig.h))
        .collect()
}

pub fn verify<G: Group>(claims: &[Claim<'_, G>]) -> Verdicts {
    verdicts(claims, |c| {
        let k: Chunk<_> =
            zip(c, claims).map(|(c, (.., sig))| multipliers::<G>(c, &sig.h)).collect();
        let sums = zip(claims, &k).map(|((key, .., sig), [minus_h, minus_hc])| {
            ([(&sig.r.point, minus_h), (&key.0.point, minus_hc)], &sig.z)
        });
        engine::mul_add_base_each_vartime::<G::Model, 2, 6>(&sums.collect::<Chunk<_>>())
    })
}

pub fn verify_bytes<G: Group>(
    key: &MasterPublicKey<G>,
    items: &[(impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)],
) -> Verdicts {
    let parsed = items.iter().map(|(.., bytes)| Parsed::<G>::new(bytes.as_ref()));
    // Verification is deep, so the points that are decoded must not stay on the stack.
    let signatures = in_own_frame(|| {
        on_valid(parsed, |parsed| {
            let points = G::decode_each(&parsed.iter().map(|sig| sig.r).collect::<Chunk<_>>());
            zip(parsed, points)
                .map(|(sig, point)| Ok(sig.with_point(non_identity::<G>(point)?)))
                .collect()
        })
    });
    let claims = zip(items, &signatures).map(|((identity, data, _), signature)| {
        Ok((key, identity.as_ref(), data.as_ref(), borrow(signature)?))
    });
    on_valid(claims, verify)
}

#[cfg(feature = "alloc")]
pub fn verify_prepared<G: Group>(
    key: &super::PreparedKey<G>,
    items: &[(&[u8], &[u8], &Signature<G>)],
) -> Verdicts {
    let claims: Chunk<_> =
        items.iter().map(|&(identity, data, sig)| (&key.key, identity, data, sig)).collect();
    verdicts(&claims, |c| {
        let pairs: Chunk<_> =
            zip(c, items).map(|(c, (.., sig))| (&key.tables, (sig.h.mul(c), sig.z))).collect();
        let minus_h: Chunk<_> =
            items.iter().map(|(.., sig)| Integer::<G>::ZERO.sub(&sig.h)).collect();
        let products: Chunk<_> =
            zip(items, &minus_h).map(|((.., sig), k)| (sig.r.point, k)).collect();
        zip(
            engine::Prepared::commitments_vartime(&pairs),
            engine::mul_each_vartime::<G::Model>(&products),
        )
        .map(|(fixed, product)| engine::add::<G::Model>(&fixed, &product))
        .collect()
    })
}
