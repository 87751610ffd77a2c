//! ristretto255, against RFC 9496 and curve25519-dalek.

use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoPoint};
use oddcurve::Error;
use oddcurve::ristretto255::{Element, Scalar, batch};
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroize;

use crate::support::{random_bytes, rng};
use crate::vectors::{bytes, items, vectors};

fn uniform(count: usize) -> Vec<[u8; 64]> {
    let mut rng = rng();
    let edges = [[0; 64], [0xff; 64]].into_iter();
    edges.chain(std::iter::repeat_with(|| random_bytes(&mut rng))).take(count).collect()
}

/// Small scalars, those around 2^128 and 2^252, their opposites, and then random ones.
fn scalars(count: usize) -> Vec<Scalar> {
    let two_to_126 = Scalar::from(1u128 << 126);
    let edges =
        [1, 16, 17, u128::MAX].map(Scalar::from).into_iter().chain([two_to_126 * two_to_126]);
    let edges = edges.flat_map(|k| [k, k - Scalar::ONE, -k]);
    edges.chain(uniform(count).iter().map(Scalar::from_uniform_bytes)).take(count).collect()
}

fn theirs(k: &Scalar) -> curve25519_dalek::Scalar {
    curve25519_dalek::Scalar::from_canonical_bytes(k.to_bytes()).unwrap()
}

#[track_caller]
fn assert_same(ours: Element, theirs: RistrettoPoint) {
    assert_eq!(ours.to_bytes(), theirs.compress().0);
    assert_eq!(Element::from_bytes(&theirs.compress().0), Ok(ours));
}

#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn rfc_9496() {
    let file = vectors("rfc9496-ristretto255.json");
    let mut multiple = Element::IDENTITY;
    for (k, encoding) in (0u64..).zip(items(&file["generator_multiples"], 16)) {
        assert_eq!(multiple.to_bytes()[..], bytes(encoding));
        assert_eq!(Element::from_bytes(&bytes(encoding)), Ok(multiple));
        assert_eq!(Element::mul_base(&k.into()), multiple);
        multiple += Element::GENERATOR;
    }
    let invalid = items(&file["invalid_encodings"], 29).iter().map(|v| bytes(&v["encoding"]));
    assert!(invalid.clone().all(|encoding| Element::from_bytes(&encoding).is_err()));
    assert!(batch::decode(invalid.clone()).eq(invalid.map(|bytes| Element::from_bytes(&bytes))));
    for vector in items(&file["from_uniform_bytes"], 11) {
        let input = bytes(&vector["input"]).try_into().unwrap();
        assert_eq!(Element::from_uniform_bytes(&input).to_bytes()[..], bytes(&vector["output"]));
        assert!(
            batch::from_uniform_bytes([&input; 6]).eq([Element::from_uniform_bytes(&input); 6])
        );
    }
}

#[test]
fn arithmetic_agrees_with_dalek() {
    let (mut q, mut their_q, mut j) = (Element::IDENTITY, RistrettoPoint::default(), Scalar::ZERO);
    for (input, k) in uniform(60).iter().zip(scalars(60)) {
        let (p, their_p) =
            (Element::from_uniform_bytes(input), RistrettoPoint::from_uniform_bytes(input));
        let (their_j, their_k) = (theirs(&j), theirs(&k));
        assert_same(p, their_p);
        assert_same(p + q, their_p + their_q);
        assert_same(p - q, their_p - their_q);
        assert_same(p.double(), their_p + their_p);
        assert_same(p.double_times(5), their_p * theirs(&32u64.into()));
        assert_same(p * k, their_p * their_k);
        assert_same(Element::mul_base(&k), RistrettoPoint::mul_base(&their_k));
        let sum = their_p * their_k + RistrettoPoint::mul_base(&their_j);
        assert_same(p.mul_add_base_vartime(&k, &j), sum);

        let wide = curve25519_dalek::Scalar::from_bytes_mod_order_wide(input);
        assert_eq!(theirs(&Scalar::from_uniform_bytes(input)), wide);
        assert_eq!(theirs(&(j * k - j + k)), their_j * their_k - their_j + their_k);
        assert_eq!(theirs(&k.invert()), their_k.invert());
        (q, their_q, j) = (p, their_p, k);
    }
}

#[test]
fn decoding_agrees_with_dalek() {
    let mut rng = rng();
    for _ in 0..300 {
        let mut bytes: [u8; 32] = random_bytes(&mut rng);
        bytes[31] &= 0x7f;
        let expected = CompressedRistretto(bytes).decompress().and(Some(bytes));
        assert_eq!(
            Element::from_bytes(&bytes).map(|p| p.to_bytes()),
            expected.ok_or(Error::NotOnCurve)
        );
    }
    assert_eq!(Element::from_bytes(&[0xfe; 32]), Err(Error::ElementOutOfRange));
    assert_eq!(Element::from_bytes(&[0; 33]), Err(Error::Length { expected: 32, actual: 33 }));
    assert_eq!(Element::from_bytes_non_identity(&[0; 32]), Err(Error::Identity));
}

#[test]
fn comparisons_see_elements_and_not_points() {
    for p in uniform(20)[2..].iter().map(Element::from_uniform_bytes) {
        // Decoding may give another of the element's four points.
        let difference = Element::from_bytes_non_identity(&p.to_bytes()).unwrap() - p;
        assert!(bool::from(difference.is_identity() & !p.is_identity()));
        assert_eq!((difference, difference.to_bytes()), (Element::IDENTITY, [0; 32]));
        assert_ne!(p, -p);
        let mut chosen = [0, 1].map(|bit| Element::conditional_select(&p, &-p, Choice::from(bit)));
        assert_eq!(chosen, [p, -p]);
        chosen.zeroize();
        assert_eq!(chosen, [Element::IDENTITY; 2]);
    }
}

#[test]
fn multiscalar_agrees_with_dalek() {
    for count in [0, 1, 2, 17, 41, 260] {
        let (inputs, k) = (uniform(count), scalars(count));
        let p = Vec::from_iter(inputs.iter().map(Element::from_uniform_bytes));
        let products = inputs.iter().zip(&k);
        let sum = products.map(|(p, k)| RistrettoPoint::from_uniform_bytes(p) * theirs(k)).sum();
        assert_same(Element::multiscalar_mul(p.iter().zip(&k)), sum);
        assert_same(Element::multiscalar_mul_vartime(p.iter().zip(&k)), sum);
    }
}

#[test]
fn batches_give_the_single_results() {
    for count in [0, 1, 8, 9, 35] {
        let (inputs, k, j) = (uniform(count), scalars(count), -Scalar::from(77u64));
        let p = Vec::from_iter(inputs.iter().map(Element::from_uniform_bytes));
        let products = Vec::from_iter(p.iter().copied().zip(&k));
        let mut encodings = Vec::from_iter(p.iter().map(|p| p.to_bytes().to_vec()));
        assert_eq!(Vec::from_iter(batch::encode(&p).map(Vec::from)), encodings);
        encodings.iter_mut().step_by(3).for_each(|bytes| bytes[5] ^= 1);
        encodings.iter_mut().step_by(7).for_each(|bytes| bytes.push(0));

        assert!(batch::from_uniform_bytes(&inputs).eq(p.clone()));
        assert!(batch::decode(&encodings).eq(encodings.iter().map(|e| Element::from_bytes(e))));
        assert!(batch::mul(&j, &p).eq(p.iter().map(|p| p * j)));
        assert!(batch::mul_each(products.clone()).eq(products.iter().map(|(p, k)| p * *k)));
        assert!(batch::mul_base(&k).eq(k.iter().map(Element::mul_base)));
        #[cfg(feature = "rayon")]
        {
            assert_eq!(batch::par_from_uniform_bytes(&inputs), p);
            assert!(batch::encode(&p).eq(batch::par_encode(&p)));
            assert!(batch::decode(&encodings).eq(batch::par_decode(&encodings)));
            assert!(batch::mul(&j, &p).eq(batch::par_mul(&j, &p)));
            assert!(batch::mul_each(products.clone()).eq(batch::par_mul_each(&products)));
            assert!(batch::mul_base(&k).eq(batch::par_mul_base(&k)));
        }
    }
}

#[test]
fn stored_sample() {
    let generator = "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76";
    let minus_one = "ecd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010";
    assert_eq!(hex::encode(Element::GENERATOR.to_bytes()), generator);
    assert_eq!(Scalar::from_bytes(&hex::decode(minus_one).unwrap()), Ok(-Scalar::ONE));
}
