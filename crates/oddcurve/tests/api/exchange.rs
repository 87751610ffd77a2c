//! Key exchange, with good peers and bad.

use oddcurve::Error;
use oddcurve::double_odd::{Element, ExchangeKey, Scalar};
use subtle::ConstantTimeEq;

use crate::support::{JqGroup, blake2s, le32, off_curve, random_scalar, rng};

test_each_group!(
    both_sides_agree,
    keys_are_hashed_in_lexicographic_order,
    a_bad_peer_gives_an_error_or_an_unguessable_key,
);

fn random_keys<G: JqGroup, const N: usize>() -> [ExchangeKey<G>; N] {
    let mut rng = rng();
    std::array::from_fn(|_| ExchangeKey::from_scalar(&random_scalar(&mut rng)).unwrap())
}

fn both_sides_agree<G: JqGroup>() {
    let [alice, bob, carol] = random_keys::<G, 3>();
    let shared = alice.exchange(&bob.public_key()).unwrap();
    assert!(bool::from(shared.ct_eq(&bob.exchange(&alice.public_key()).unwrap())));
    assert!(!bool::from(shared.ct_eq(&carol.exchange(&alice.public_key()).unwrap())));
}

/// The peers are one's own key, and keys that differ from it in one byte, at each place.
fn keys_are_hashed_in_lexicographic_order<G: JqGroup>() {
    let [key] = random_keys::<G, 1>();
    let own = key.public_key();
    for (place, change) in
        (0..32).flat_map(|place| [0, 1, 2, 0x40, 0x80].map(|change| (place, change)))
    {
        let mut peer = own;
        peer[place] ^= change;
        let (low, high) = (own.min(peer), own.max(peer));
        let point = Element::<G>::from_bytes(&peer);
        let expected = match point {
            Ok(p) => blake2s(&[&low, &high, b"S", &(p * key.to_scalar()).to_bytes()]),
            Err(_) => blake2s(&[&low, &high, b"F", &key.to_bytes()]),
        };
        let (shared, ok) = key.exchange_or_unguessable(&peer);
        assert_eq!((*shared.as_bytes(), bool::from(ok)), (expected, point.is_ok()));
        assert_eq!(key.exchange(&peer).map(|shared| *shared.as_bytes()), point.map(|_| expected));
    }
}

fn a_bad_peer_gives_an_error_or_an_unguessable_key<G: JqGroup>() {
    let valid = Element::<G>::mul_base(&Scalar::from(5u64)).to_bytes();
    let length = |actual| Error::Length { expected: 32, actual };
    let peers: [(&[u8], Error); 8] = [
        (&[0; 32], Error::Identity),
        (&off_curve::<G>(), Error::NotOnCurve),
        (&le32(&G::q()), Error::ElementOutOfRange),
        (&[0xff; 32], Error::ElementOutOfRange),
        (&[], length(0)),
        (&[0; 31], length(31)),
        (&valid[..31], length(31)),
        (&[&valid[..], &[0]].concat(), length(33)),
    ];
    for key in random_keys::<G, 4>() {
        for (peer, error) in peers {
            assert_eq!(key.exchange(peer).err(), Some(error));

            let own = key.public_key();
            let mut pair = [&own[..], peer];
            // Other lengths stay unsorted.
            if peer.len() == 32 {
                pair.sort();
            }
            let expected = blake2s(&[pair[0], pair[1], b"F", &key.to_bytes()]);
            let (shared, ok) = key.exchange_or_unguessable(peer);
            assert_eq!((*shared.as_bytes(), bool::from(ok)), (expected, false), "{error}");
        }
    }
}
