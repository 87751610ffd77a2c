//! Hashing to a group, and to its scalars.

use super::suite::{Expansion, Framed, Framing, Target, length};
use super::{Group, Message};
use crate::curve::engine;
use crate::field::{Gf, Residue};
use crate::group::{Element, Point, Scalar};

impl<G: Group> Element<G> {
    /// The specification's hash to the group. Nobody knows the result's discrete logarithm.
    #[inline(always)]
    pub fn hash(message: Message<'_, G::Suite>) -> Self {
        G::hash_to_group(&message)
    }

    /// Hashes `data` to the group. Each `domain` gives a function that is independent of the
    /// others and of [`hash`](Self::hash).
    ///
    /// This is the specification's hash over a third kind of message, which is our own:
    /// `msg = tag || length of domain in 8 little-endian bytes || domain || data`, where the tag
    /// is `0x44` in jq255 and `0x00` in do255.
    #[inline(always)]
    pub fn hash_with_domain(domain: &[u8], data: &[u8]) -> Self {
        G::hash_to_group_in(domain, data)
    }

    /// The specification's map, from a little-endian integer taken modulo the field's prime.
    ///
    /// It is neither uniform nor one-way. Protocols usually want [`hash`](Self::hash).
    #[inline(always)]
    pub fn map(bytes: &[u8; 32]) -> Self {
        G::map_to_group(bytes)
    }
}

impl<G: Group> Scalar<G> {
    /// Hashes `data` to a uniform scalar. Each `domain` gives an independent function.
    ///
    /// The specifications have no such function. With `msg` as in [`Element::hash_with_domain`],
    /// this is [`from_uniform_bytes`](Self::from_uniform_bytes) of
    /// `BLAKE2s(0x03 || msg) || BLAKE2s(0x04 || msg)` in jq255, and of
    /// `SHAKE256(group name || "-hash-to-scalar:" || msg)` in do255.
    #[inline(always)]
    pub fn hash_with_domain(domain: &[u8], data: &[u8]) -> Self {
        G::hash_to_scalar_in(domain, data)
    }
}

/// Passes on the message that is hashed for `data` in `domain`.
pub fn in_domain<G: Group, R>(domain: &[u8], data: &[u8], hash: fn(Framed<'_>) -> R) -> R {
    hash(G::Suite::in_domain(&length(domain), domain, data))
}

pub fn to_element<G: Group>(message: Framed<'_>) -> Element<G> {
    let [first, second] = &G::Suite::expand(G::NAME, Target::Element, message);
    Element(engine::add::<G::Curve>(&map::<G>(first), &map::<G>(second)))
}

pub fn to_scalar<G: Group>(message: Framed<'_>) -> Scalar<G> {
    let [low, high] = &G::Suite::expand(G::NAME, Target::Scalar, message);
    Scalar(Residue::from_wide_bytes(low, high))
}

pub fn map<G: Group>(bytes: &[u8; 32]) -> Point<G> {
    engine::double_odd::map::<G::Curve>(&Gf::from_bytes(bytes).0)
}
