//! Scalars behave as integers modulo r.

use num_bigint::BigUint;
use oddcurve::double_odd::{Scalar, batch};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

use crate::support::{TestGroup, edge_scalars, integer, le32, power_of_two, random_bytes, rng};

test_each_group!(
    arithmetic,
    inversion,
    batch_inversion,
    reduction_uses_every_bit,
    selection_and_wiping
);

fn value<G: TestGroup>(k: Scalar<G>) -> BigUint {
    integer(&k.to_bytes())
}

fn arithmetic<G: TestGroup>() {
    let (r, scalars) = (G::r(), edge_scalars::<G>());
    for &j in &scalars {
        for k in scalars.iter().copied().step_by(17).chain([j, -j]) {
            let (x, y) = (value(j), value(k));
            assert_eq!(value(j + k), (&x + &y) % &r);
            assert_eq!(value(j - k), (&x + &r - &y) % &r);
            assert_eq!(value(j * k), &x * &y % &r);
            assert_eq!(value(-k), (&r - &y) % &r);
            assert_eq!((j == k, bool::from(j.ct_eq(&k))), (x == y, x == y));
        }
    }
}

fn inversion<G: TestGroup>() {
    for k in edge_scalars::<G>() {
        assert_eq!(bool::from(k.is_zero()), k.to_bytes() == [0; 32]);
        // This sends 0 to 0.
        assert_eq!(value(k.invert()), value(k).modpow(&(G::r() - 2u32), &G::r()));
    }
}

/// With zeros at each end of a chunk, side by side, and alone.
fn batch_inversion<G: TestGroup>() {
    let mut scalars = edge_scalars::<G>();
    for place in [0, 7, 8, 31, 32] {
        scalars.insert(place, Scalar::ZERO);
    }
    let zeros = [Scalar::<G>::ZERO; 9];
    let prefixes = [0, 1, 2, 5, 32, 33, 40, scalars.len()].map(|count| &scalars[..count]);
    for scalars in prefixes.into_iter().chain([&zeros[..], &scalars[1..]]) {
        let expected = Vec::from_iter(scalars.iter().map(Scalar::invert));
        assert_eq!(Vec::from_iter(batch::invert(scalars)), expected);
        #[cfg(feature = "rayon")]
        assert_eq!(batch::par_invert(scalars), expected);
    }
}

fn reduction_uses_every_bit<G: TestGroup>() {
    let (r, mut rng) = (G::r(), rng());
    let mut halves = vec![[0; 32], [0xff; 32], le32(&power_of_two(255))];
    halves.extend((1..4u32).flat_map(|n| [&r * n - 1u32, &r * n, &r * n + 1u32]).map(|n| le32(&n)));
    halves.extend((0..10).map(|_| random_bytes::<32>(&mut rng)));
    for low in &halves {
        assert_eq!(value(Scalar::<G>::from_bytes_reduced(low)), integer(low) % &r);
        for high in &halves {
            let wide = [*low, *high].concat().try_into().unwrap();
            assert_eq!(value(Scalar::<G>::from_uniform_bytes(&wide)), integer(&wide) % &r);
        }
    }
    assert_eq!(value(Scalar::<G>::from(u64::MAX)), u64::MAX.into());
    assert_eq!(value(Scalar::<G>::from(u128::MAX - 1)), (u128::MAX - 1).into());
}

fn selection_and_wiping<G: TestGroup>() {
    let (j, mut k) = (Scalar::<G>::ONE, -Scalar::ONE);
    let selected = [0, 1].map(|bit| value(Scalar::conditional_select(&j, &k, Choice::from(bit))));
    assert_eq!(selected, [value(j), value(k)]);
    k.zeroize();
    assert_eq!(k.to_bytes(), [0; 32]);
}
