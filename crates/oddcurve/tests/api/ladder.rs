//! Key exchange by the ladder gives what key exchange by windows gives.

use oddcurve::double_odd::ExchangeKey;

use crate::support::*;

fn agrees_with_windows<G: TestGroup>() {
    let mut rng = rng();
    let agree = |key: &ExchangeKey<G>, peer: &[u8]| {
        let results = [key.exchange_by_ladder(peer), key.exchange(peer)];
        let [ladder, windows] = results.map(|secret| secret.map(|secret| *secret.as_bytes()));
        assert_eq!(ladder, windows);
        windows.is_ok()
    };
    // The smallest and largest scalars come first and last.
    let mut scalars = edge_scalars::<G>();
    scalars.sort_by_key(|k| integer(&k.to_bytes()));
    let chosen = scalars[1..6].iter().chain(scalars.iter().rev().take(4));
    for k in chosen.chain(scalars.iter().skip(6).step_by(16)) {
        let key = ExchangeKey::from_scalar(k).unwrap();
        assert!(agree(&key, &random_element::<G>(&mut rng).to_bytes()));
    }
    let key = ExchangeKey::from_random_bytes(&[3; 32]).unwrap();
    for peer in [&[0; 32][..], &[1; 31], &le32(&G::q()), &[0xff; 32], &undecodable::<G>()] {
        assert!(!agree(&key, peer));
    }
}

test_each_suite!(agrees_with_windows);
