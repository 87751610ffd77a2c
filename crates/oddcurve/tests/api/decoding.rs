//! Decoding is strict: nothing is masked, reduced, padded or cut.

use num_bigint::BigUint;
use oddcurve::Error;
use oddcurve::double_odd::{Element, ExchangeKey, Scalar, Signature, SigningKey, VerifyingKey};

use crate::support::{
    JqGroup, integer, is_on_curve, le32, off_curve, power_of_two, random_element, rng,
};

test_each_group!(
    wrong_lengths_are_refused,
    elements_are_valid_exactly_when_on_the_curve,
    elements_out_of_range_are_refused,
    scalars_out_of_range_are_refused,
    the_identity_is_an_element_but_not_a_key,
    negation_negates_the_encoding,
);

fn wrong_lengths_are_refused<G: JqGroup>() {
    for actual in [0, 1, 16, 31, 33, 47, 49, 64, 1000] {
        let bytes = &vec![1; actual];
        let error = |expected| Some(Error::Length { expected, actual });
        assert_eq!(Element::<G>::from_bytes(bytes).err(), error(32));
        assert_eq!(Element::<G>::from_bytes_non_identity(bytes).err(), error(32));
        assert_eq!(Scalar::<G>::from_bytes(bytes).err(), error(32));
        assert_eq!(SigningKey::<G>::from_bytes(bytes).err(), error(32));
        assert_eq!(ExchangeKey::<G>::from_bytes(bytes).err(), error(32));
        assert_eq!(VerifyingKey::<G>::from_bytes(bytes).err(), error(32));
        assert_eq!(Signature::<G>::from_bytes(bytes).err(), error(48));
    }
}

/// What each decoder of elements makes of the bytes, encoded again.
fn decode_each_way<G: JqGroup>(bytes: [u8; 32]) -> [Result<[u8; 32], Error>; 3] {
    [
        Element::<G>::from_bytes(&bytes).map(|p| p.to_bytes()),
        Element::<G>::from_bytes_non_identity(&bytes).map(|p| p.to_bytes()),
        VerifyingKey::<G>::from_bytes(&bytes).map(|key| key.to_bytes()),
    ]
}

fn elements_are_valid_exactly_when_on_the_curve<G: JqGroup>() {
    let small = (1..30u32).map(BigUint::from).chain((31..255).step_by(16).map(power_of_two));
    for u in small.flat_map(|u| [G::q() - &u, u]) {
        let expected = if is_on_curve::<G>(&u) { Ok(le32(&u)) } else { Err(Error::NotOnCurve) };
        assert_eq!(decode_each_way::<G>(le32(&u)), [expected; 3], "{u}");
    }
}

fn elements_out_of_range_are_refused<G: JqGroup>() {
    let valid = integer(&random_element::<G>(&mut rng()).to_bytes());
    // Reducing, or masking the top bit, would make elements of the first five.
    let values = [
        G::q(),
        G::q() * 2u32,
        G::q() + &valid,
        power_of_two(255),
        power_of_two(255) + &valid,
        G::q() + 1u32,
        G::q() + integer(&off_curve::<G>()),
        power_of_two(255) - 1u32,
        power_of_two(256) - 1u32,
    ];
    for u in values {
        assert_eq!(decode_each_way::<G>(le32(&u)), [Err(Error::ElementOutOfRange); 3], "{u}");
    }
}

fn scalars_out_of_range_are_refused<G: JqGroup>() {
    let decode = |n: &BigUint| {
        let bytes = le32(n);
        [
            Scalar::<G>::from_bytes(&bytes).err(),
            SigningKey::<G>::from_bytes(&bytes).err(),
            ExchangeKey::<G>::from_bytes(&bytes).err(),
            Signature::<G>::from_bytes(&[&[0; 16][..], &bytes].concat()).err(),
        ]
    };
    assert_eq!(decode(&(G::r() - 1u32)), [None; 4]);
    for n in
        [G::r(), G::r() + 1u32, G::r() * 2u32, power_of_two(255) + 1u32, power_of_two(256) - 1u32]
    {
        assert_eq!(decode(&n), [Some(Error::ScalarOutOfRange); 4], "{n}");
    }
}

fn the_identity_is_an_element_but_not_a_key<G: JqGroup>() {
    let refused = Err(Error::Identity);
    assert_eq!(decode_each_way::<G>([0; 32]), [Ok([0; 32]), refused, refused]);
    let p = random_element::<G>(&mut rng());
    for identity in [Element::IDENTITY, Element::IDENTITY.double(), p + -p] {
        assert_eq!(VerifyingKey::from_element(&identity).err(), Some(Error::Identity));
    }
}

fn negation_negates_the_encoding<G: JqGroup>() {
    let p = random_element::<G>(&mut rng());
    assert_eq!(integer(&p.to_bytes()) + integer(&(-p).to_bytes()), G::q());
}
