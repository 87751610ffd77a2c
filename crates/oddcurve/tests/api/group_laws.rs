//! Elements form a group of order r, with no exceptional case.

use oddcurve::double_odd::{Element, Scalar};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use crate::support::{TestGroup, random_element, random_scalar, rng};

test_each_group!(
    addition_is_an_abelian_group,
    equality_agrees_with_encoding,
    doubling_is_adding_to_itself,
    multiplication_is_repeated_addition,
    multiplication_is_linear,
    challenges_near_a_power_of_two_do_not_wrap,
    other_forms_agree_with_the_operators,
);

/// Equal, opposite and neutral elements, in the representations that different calls leave.
fn elements<G: TestGroup>() -> [Element<G>; 10] {
    let mut rng = rng();
    let (p, q) = (random_element::<G>(&mut rng), random_element(&mut rng));
    let decode = |p: Element<G>| Element::from_bytes(&p.to_bytes()).unwrap();
    let identity = Element::IDENTITY;
    [
        identity,
        identity.double(),
        p + -p,
        Element::GENERATOR,
        p,
        -p,
        decode(p),
        p + identity.double(),
        p.double(),
        q,
    ]
}

fn addition_is_an_abelian_group<G: TestGroup>() {
    let elements = elements::<G>();
    for p in elements {
        assert_eq!(p + Element::IDENTITY, p);
        assert_eq!((p + -p).to_bytes(), [0; 32]);
        for q in elements {
            assert_eq!(p + q, q + p);
            assert_eq!((p + q - q).to_bytes(), p.to_bytes());
            for r in elements {
                assert_eq!((p + q) + r, p + (q + r));
            }
        }
    }
}

fn equality_agrees_with_encoding<G: TestGroup>() {
    for p in elements::<G>() {
        assert_eq!(bool::from(p.is_identity()), p.to_bytes() == [0; 32]);
        for q in elements() {
            let same = p.to_bytes() == q.to_bytes();
            assert_eq!((p == q, bool::from(p.ct_eq(&q))), (same, same));
        }
    }
}

fn doubling_is_adding_to_itself<G: TestGroup>() {
    for p in elements::<G>() {
        assert_eq!(p.double(), p + p);
        let mut expected = p;
        for n in 0..260 {
            assert_eq!(p.double_times(n), expected);
            expected = expected + expected;
        }
    }
}

fn multiplication_is_repeated_addition<G: TestGroup>() {
    for p in elements::<G>() {
        let mut expected = Element::IDENTITY;
        for n in 0..20u64 {
            assert_eq!((p * Scalar::from(n)).to_bytes(), expected.to_bytes());
            assert_eq!((p * -Scalar::from(n)).to_bytes(), (-expected).to_bytes());
            expected += p;
        }
    }
}

fn multiplication_is_linear<G: TestGroup>() {
    let mut rng = rng();
    for p in elements::<G>() {
        let (j, k, q) =
            (random_scalar(&mut rng), random_scalar(&mut rng), random_element(&mut rng));
        assert_eq!(p * (j + k), p * j + p * k);
        assert_eq!(p * (j * k), (p * j) * k);
        assert_eq!((p + q) * k, p * k + q * k);
        assert_eq!(Element::mul_base(&k), Element::GENERATOR * k);
        assert_eq!(p.mul_add_base_vartime(&j, &k), p * j + Element::mul_base(&k));
        assert_eq!(Element::mul_base(&k).mul_add_base_vartime(&j, &-(j * k)).to_bytes(), [0; 32]);
    }
}

/// The signed digits of an integer just below 2^128 need a 129th place.
fn challenges_near_a_power_of_two_do_not_wrap<G: TestGroup>() {
    let mut rng = rng();
    let p = random_element::<G>(&mut rng);
    for distance in 0..70 {
        for c in
            [u128::MAX - distance, (1 << 127) - distance, (1 << 127) + distance].map(Scalar::from)
        {
            for s in [c, random_scalar(&mut rng)] {
                let expected = p * c + Element::mul_base(&s);
                assert_eq!(p.mul_add_base_vartime(&c, &s).to_bytes(), expected.to_bytes());
                assert_eq!((-p).mul_add_base_vartime(&-c, &s).to_bytes(), expected.to_bytes());
            }
        }
    }
}

fn other_forms_agree_with_the_operators<G: TestGroup>() {
    let mut rng = rng();
    let (p, q, k) =
        (random_element::<G>(&mut rng), random_element(&mut rng), random_scalar(&mut rng));
    let mut x = p;
    x += q;
    x *= k;
    x -= p;
    assert_eq!(x, (p + q) * k - p);
    assert_eq!([p, q, x].into_iter().sum::<Element<G>>(), p + q + x);
    assert_eq!(std::iter::empty::<Element<G>>().sum::<Element<G>>(), Element::IDENTITY);
    assert_eq!([0, 1].map(|bit| Element::conditional_select(&p, &q, Choice::from(bit))), [p, q]);
}
