//! Verification. It handles only public data, and its time depends on the signature.

use core::fmt;
use core::mem::ManuallyDrop;

use super::equation::Equation;
use super::rules::Judge;
use super::variant::to_scalar;
use super::{Integer, Rules, Signature, Variant};
use crate::Error;
use crate::backend::apart;
use crate::curve::edwards::encoding::Compressed;
use crate::curve::edwards::{Affine, Edwards};
use crate::curve::engine::{self, Challenges};
use crate::error::exactly;
use crate::profile::{IN_PIECES, PROFILE, WHOLE};
use crate::protocol::hash::Hasher;
use crate::protocol::sha512::Sha512;
use crate::standard::by_encoding;

/// A public key for verifying signatures: a point of the curve, and the bytes that it came from.
///
/// It verifies under the rules that decoded it, unless a call names others. Keys are equal when
/// their bytes are. Verification handles only public data, and does not take constant time.
#[derive(Clone, Copy)]
pub struct VerifyingKey {
    pub(super) point: Affine,
    pub(super) bytes: [u8; 32],
    pub(super) judge: &'static Judge,
}

impl VerifyingKey {
    /// Decodes a public key under [`Rules::Strict`].
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`], [`Error::NotOnCurve`] or
    /// [`Error::SmallOrder`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(Rules::Strict, bytes)
    }

    /// Decodes a public key under any rules, which its verifications then follow.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes) that the rules call for.
    pub fn from_bytes_with(rules: Rules, bytes: &[u8]) -> Result<Self, Error> {
        let bytes = exactly(bytes)?;
        Self::from_decoded(rules, bytes, engine::edwards::decode_vartime(&Compressed::new(bytes)))
    }

    pub(super) fn from_decoded(
        rules: Rules,
        bytes: &[u8; 32],
        point: Option<Affine>,
    ) -> Result<Self, Error> {
        rules.admit(bytes)?;
        Ok(Self { point: point.ok_or(Error::NotOnCurve)?, bytes: *bytes, judge: rules.judge() })
    }

    /// The encoding, as it was received.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    /// [`to_bytes`](Self::to_bytes) without a copy.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// The rules that decoded it. Those of a signing key's public key are [`Rules::Strict`].
    pub fn rules(&self) -> Rules {
        self.judge.rules
    }

    /// Verifies a signature of `data` under the key's [`rules`](Self::rules).
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`].
    pub fn verify(&self, data: &[u8], signature: &Signature) -> Result<(), Error> {
        let k = self.challenge(Variant::PLAIN, &signature.r, data);
        self.conclude::<WHOLE>(self.judge, &k, signature)
    }

    /// Verifies a signature of `data` under any rules.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`]. If only laxer rules accept the key, the error that decoding it
    /// under these rules gives.
    pub fn verify_with(
        &self,
        rules: Rules,
        data: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = self.challenge(Variant::PLAIN, &signature.r, data);
        self.conclude::<WHOLE>(rules.judge(), &k, signature)
    }

    /// Verifies a signature of `data` in any variant, under any rules.
    ///
    /// # Errors
    ///
    /// As for [`verify_with`](Self::verify_with).
    pub fn verify_as(
        &self,
        variant: Variant<'_>,
        rules: Rules,
        data: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = variant.with_message(data, |m| self.challenge(variant, &signature.r, m));
        self.conclude::<WHOLE>(rules.judge(), &k, signature)
    }

    /// Verifies in Ed25519ph, given the data's SHA-512 `digest` and not the data.
    ///
    /// # Errors
    ///
    /// Those of [`Variant::ph`] and of [`verify_as`](Self::verify_as).
    pub fn verify_ph_digest(
        &self,
        context: &[u8],
        rules: Rules,
        digest: &[u8; 64],
        signature: &Signature,
    ) -> Result<(), Error> {
        let k = self.challenge(Variant::ph(context)?, &signature.r, digest);
        self.conclude::<WHOLE>(rules.judge(), &k, signature)
    }

    /// Starts [`verify`](Self::verify) on data that comes in pieces.
    pub fn verifier(&self, signature: &Signature) -> Verifier {
        self.start(Variant::PLAIN, self.judge, signature)
    }

    /// Starts [`verify_with`](Self::verify_with) on data that comes in pieces.
    pub fn verifier_with(&self, rules: Rules, signature: &Signature) -> Verifier {
        self.verifier_as(Variant::PLAIN, rules, signature)
    }

    /// Starts [`verify_as`](Self::verify_as) on data that comes in pieces.
    pub fn verifier_as(
        &self,
        variant: Variant<'_>,
        rules: Rules,
        signature: &Signature,
    ) -> Verifier {
        self.start(variant, rules.judge(), signature)
    }

    #[cfg_attr(tiny, inline(never))]
    fn start(
        &self,
        variant: Variant<'_>,
        judge: &'static Judge,
        signature: &Signature,
    ) -> Verifier {
        let mut verifier = Verifier {
            key: Self { judge, ..*self },
            signature: *signature,
            challenge: Default::default(),
            prehash: variant.prehashed.then(Default::default),
        };
        // Hashing the verifier's own copies lets the compiler drop some of the caller's.
        variant.start(&mut verifier.challenge, &[&verifier.signature.r, &verifier.key.bytes]);
        verifier
    }

    /// k. Never inlined, so that the hasher is off the stack during the multiplication.
    #[inline(never)]
    pub(super) fn challenge(&self, variant: Variant<'_>, r: &[u8; 32], message: &[u8]) -> Integer {
        variant.hash(&self.challenge_input(r, message))
    }

    #[inline(always)]
    pub(super) fn challenge_input<'a>(
        &'a self,
        r: &'a [u8; 32],
        message: &'a [u8],
    ) -> [&'a [u8]; 3] {
        [r, &self.bytes, message]
    }

    #[cfg_attr(tiny, inline(never))]
    fn conclude<const ENTRIES: usize>(
        &self,
        judge: &Judge,
        k: &Integer,
        signature: &Signature,
    ) -> Result<(), Error> {
        if const { !PROFILE.compact } {
            let decoded = engine::edwards::decode_vartime(&Compressed::new(&signature.r));
            let rules = judge.rules;
            let r = rules.admit_both(&self.bytes, &signature.r, decoded)?;
            return Equation { a: self.point, r, k: *k, s: signature.s, rules }.verdict();
        }
        // Twice the doublings, but one table and no lattice.
        let (a, Signature { r, s }) = (|| self.point.extend(), signature);
        let normalize = engine::normalize::<Edwards>;
        let expected =
            engine::commitment_vartime::<Edwards, ENTRIES, _>(Challenges::Full, a, k, s, normalize);
        judge.verdict(&self.bytes, r, &expected)
    }
}

by_encoding!([] VerifyingKey);

/// Verifies data that comes in pieces. [`VerifyingKey::verifier`] makes one.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct Verifier {
    /// With the rules of this verification.
    key: VerifyingKey,
    signature: Signature,
    /// All that is hashed is public, so the hashers are not wiped. With nothing to drop,
    /// [`Self::finish`] can read this struct where it lies, and a small stack holds it only once.
    challenge: ManuallyDrop<Sha512>,
    /// Where the data goes first in Ed25519ph.
    prehash: Option<ManuallyDrop<Sha512>>,
}

impl Verifier {
    /// Takes the next piece of the data. Do not act on it before [`finish`](Self::finish).
    pub fn update(&mut self, piece: &[u8]) {
        self.prehash.as_mut().unwrap_or(&mut self.challenge).update(piece);
    }

    /// The verdict on all the pieces in a row.
    ///
    /// # Errors
    ///
    /// As for [`VerifyingKey::verify_with`].
    #[cfg_attr(tiny, inline(never))]
    pub fn finish(self) -> Result<(), Error> {
        self.key.conclude::<IN_PIECES>(self.key.judge, &self.k(), &self.signature)
    }

    #[cfg_attr(tiny, inline(never))]
    fn k(&self) -> Integer {
        let mut challenge = apart!(self.challenge.clone());
        if let Some(prehash) = &self.prehash {
            apart!(challenge.update(prehash.clone().finish().as_flattened()));
        }
        to_scalar(&mut challenge)
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("key", &self.key).finish_non_exhaustive()
    }
}
