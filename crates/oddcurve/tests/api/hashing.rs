//! Hash names, the map, and hashing to elements and scalars.

use std::collections::HashSet;

use oddcurve::Error;
use oddcurve::double_odd::{Element, HashName, Jq255, Message, Scalar};

use crate::support::{JqGroup, blake2s, integer, le32, random_bytes, rng};

test_each_group!(
    names_are_those_of_the_specification,
    the_map_reduces_its_input,
    the_map_has_its_exceptional_inputs,
    domains_are_separate,
);

#[test]
fn ambiguous_names_are_refused() {
    for name in ["", "\0", "sha256\0", "sha\0x"] {
        assert_eq!(HashName::<Jq255>::custom(name).err(), Some(Error::InvalidHashName), "{name:?}");
    }
}

fn names_are_those_of_the_specification<G: JqGroup>() {
    let unusual = "SHA-256: ü";
    let names = [
        (HashName::SHA224, "sha224"),
        (HashName::SHA256, "sha256"),
        (HashName::SHA384, "sha384"),
        (HashName::SHA512, "sha512"),
        (HashName::SHA512_224, "sha512224"),
        (HashName::SHA512_256, "sha512256"),
        (HashName::SHA3_224, "sha3224"),
        (HashName::SHA3_256, "sha3256"),
        (HashName::SHA3_384, "sha3384"),
        (HashName::SHA3_512, "sha3512"),
        (HashName::BLAKE2S, "blake2s"),
        (HashName::BLAKE2B, "blake2b"),
        (HashName::BLAKE3, "blake3"),
        (HashName::custom(unusual).unwrap(), unusual),
    ];
    for (name, text) in names {
        let half = |tag| Element::<G>::map(&blake2s(&[&[tag], b"H", text.as_bytes(), b"\0digest"]));
        assert_eq!(Element::hash(Message::prehashed(name, b"digest")), half(1) + half(2), "{text}");
    }
}

fn the_map_reduces_its_input<G: JqGroup>() {
    let mut rng = rng();
    for input in (0..40).map(|_| random_bytes(&mut rng)).chain([[0xff; 32]]) {
        let element = Element::<G>::map(&input);
        assert_eq!(element, Element::map(&le32(&(integer(&input) % G::q()))));
        assert_eq!(Element::from_bytes_non_identity(&element.to_bytes()), Ok(element));
    }
}

fn the_map_has_its_exceptional_inputs<G: JqGroup>() {
    let mut inputs = vec![0u32.into(), G::q(), G::q() * 2u32];
    if G::NAME == "jq255s" {
        inputs.extend([1u32.into(), G::q() - 1u32, G::q() + 1u32]);
    }
    for f in inputs {
        // Coordinates that are all zero would pass for the identity, but not add like it.
        let sum = Element::<G>::map(&le32(&f)) + Element::GENERATOR;
        assert_eq!(sum.to_bytes(), Element::<G>::GENERATOR.to_bytes(), "{f}");
    }
}

fn domains_are_separate<G: JqGroup>() {
    let text = b"a\0\0b";
    let mut seen = HashSet::new();
    assert!(seen.insert(Element::<G>::hash(Message::raw(text)).to_bytes()));
    assert!(seen.insert(Element::<G>::hash(Message::new(text)).to_bytes()));
    let splits = (0..=text.len()).map(|n| text.split_at(n));
    for (domain, data) in
        splits.chain([(&b"a"[..], &b"b"[..]), (b"a", b"c"), (b"c", b"b"), (b"", b"")])
    {
        assert!(seen.insert(Element::<G>::hash_with_domain(domain, data).to_bytes()));
        assert!(seen.insert(Scalar::<G>::hash_with_domain(domain, data).to_bytes()));
    }
}
