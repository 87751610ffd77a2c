//! Checking many short messages at once, with prepared keys and the library's batch calls.

use std::borrow::Cow;
use std::marker::PhantomData;

use oddcurve_facade::batch::{Items, unanswered};
use oddcurve_facade::{self as facade, Create, Options, PreparedKey, VerifyingKey, Visitor};

use super::{Signature, Verified, Verifier};
use crate::digest::digest;
use crate::{Key, Method, Mode, Result};

/// A public signing key with its tables.
pub struct Prepared {
    options: fn(Mode) -> Options<'static>,
    verify_each: Box<VerifyEach>,
}

type VerifyEach =
    dyn Fn(Items<'_, 2>, &Options<'_>, &mut [facade::Result]) -> facade::Result + Send + Sync;

/// Data and its signature, which the item at `place` needs to be good.
struct Claim<'a> {
    place: usize,
    data: Cow<'a, [u8]>,
    signature: &'a [u8],
}

impl Verifier {
    /// What [`verify`](Self::verify) gives for each signature and message, but sooner.
    pub fn verify_each<M: AsRef<[u8]>>(&self, items: &[(&Signature, M)]) -> Vec<Result<Verified>> {
        let candidates =
            |(signature, _): &(&Signature, M)| self.candidates(signature).unwrap_or_default();
        let candidates: Vec<_> = items.iter().map(candidates).collect();
        let mut signers = vec![None; items.len()];
        for (index, (key, prepared)) in self.keys.iter().zip(&self.prepared).enumerate() {
            for mode in Mode::all() {
                let is_due = |&place: &usize| {
                    items[place].0.method == Method::Plain(mode)
                        && signers[place].is_none()
                        && candidates[place].contains(&index)
                };
                let due: Vec<_> = (0..items.len()).filter(is_due).collect();
                if !due.is_empty()
                    && let Some(prepared) = prepared.get_or_init(|| prepare::<M>(key))
                {
                    for place in prepared.accepted(items, due, mode).unwrap_or_default() {
                        signers[place] = Some(index);
                    }
                }
            }
        }
        // The single call finds the cause of each failure, and takes identity-based signatures.
        let verdict = |((signature, message), signer): (&(&Signature, M), _)| match signer {
            Some(key) => Ok(Verified::new(key, signature)),
            None => self.verify(signature, &mut message.as_ref()),
        };
        items.iter().zip(signers).map(verdict).collect()
    }
}

impl Prepared {
    /// Those of `places` whose items this key signed, all in `mode`.
    fn accepted(
        &self,
        items: &[(&Signature, impl AsRef<[u8]>)],
        mut places: Vec<usize>,
        mode: Mode,
    ) -> Result<Vec<usize>> {
        let (options, mut claims) = ((self.options)(mode), Vec::new());
        for &place in &places {
            let (signature, mut message) = (items[place].0, items[place].1.as_ref());
            let data = match (signature.stand_in(&mut message)?, options.mode) {
                (Some(data), _) => data.into(),
                (None, facade::Mode::Digest(hash)) => digest(hash, &mut message)?.into(),
                (None, _) => message.into(),
            };
            claims.push(Claim { place, data, signature: signature.as_bytes() });
            if let Some((_, data, signature)) = signature.signed_comment() {
                claims.push(Claim { place, data: data.into(), signature });
            }
        }
        let pairs: Vec<_> = claims.iter().map(|claim| [&*claim.data, claim.signature]).collect();
        let mut verdicts = vec![unanswered(); claims.len()];
        (self.verify_each)(&pairs, &options, &mut verdicts)?;

        let failed = claims.iter().zip(verdicts).filter(|(_, verdict)| verdict.is_err());
        let failed: Vec<_> = failed.map(|(claim, _)| claim.place).collect();
        places.retain(|place| failed.binary_search(place).is_err());
        Ok(places)
    }
}

/// Being generic, this and the batches of every scheme are compiled only into programs that call it.
fn prepare<Caller>(key: &Key) -> Option<Prepared> {
    let mut search = Search::<Caller> { key, found: None, caller: PhantomData };
    facade::visit_schemes(&mut search);
    search.found
}

struct Search<'a, Caller> {
    key: &'a Key,
    found: Option<Prepared>,
    caller: PhantomData<Caller>,
}

impl<Caller> Visitor for Search<'_, Caller> {
    fn signatures<K: facade::SigningKey>(&mut self, scheme: &'static str) {
        if scheme == self.key.scheme().name() {
            self.found = Prepared::new::<K::Public>(self.key.as_bytes());
        }
    }

    fn exchange<K: facade::Exchange + Create>(&mut self, _: &'static str) {}

    fn ibs<G: oddcurve::ibs::Group>(&mut self, _: &'static str) {}
}

impl Prepared {
    fn new<K: VerifyingKey>(bytes: &[u8]) -> Option<Self> {
        let key = K::decode(bytes, &Options::default()).ok()?.prepare();
        Some(Self {
            options: Mode::options::<K>,
            verify_each: Box::new(move |items, options, out| {
                PreparedKey::verify_each(std::iter::repeat(&key), items, options, out)
            }),
        })
    }
}
