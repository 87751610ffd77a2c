//! The groups' parameters, and inputs that the topics share.

use blake2::{Blake2s256, Digest};
use fastrand::Rng;
use num_bigint::BigUint;
use oddcurve::double_odd::{
    Element, Group, HashName, Jq255, Jq255e, Jq255s, Message, Scalar, Signature, SigningKey, Suite,
};

/// A group with its parameters, written out apart from the library's.
pub trait TestGroup: Group {
    /// The field's modulus.
    fn q() -> BigUint;
    /// The group's order.
    fn r() -> BigUint;
    /// a' and b' of the quartic e^2 = b' u^4 + a' u^2 + 1.
    fn quartic() -> (BigUint, BigUint);
}

impl TestGroup for Jq255e {
    fn q() -> BigUint {
        power_of_two(255) - 18651u32
    }

    fn r() -> BigUint {
        power_of_two(254) - 131528281291764213006042413802501683931u128
    }

    fn quartic() -> (BigUint, BigUint) {
        (0u32.into(), 8u32.into())
    }
}

impl TestGroup for Jq255s {
    fn q() -> BigUint {
        power_of_two(255) - 3957u32
    }

    fn r() -> BigUint {
        power_of_two(254) + 56904135270672826811114353017034461895u128
    }

    fn quartic() -> (BigUint, BigUint) {
        (2u32.into(), Self::q() - 1u32)
    }
}

#[cfg(feature = "do255")]
macro_rules! same_parameters {
    ($group:ident, $twin:ident) => {
        impl TestGroup for oddcurve::double_odd::$group {
            fn q() -> BigUint {
                $twin::q()
            }

            fn r() -> BigUint {
                $twin::r()
            }

            fn quartic() -> (BigUint, BigUint) {
                $twin::quartic()
            }
        }
    };
}
#[cfg(feature = "do255")]
same_parameters!(Do255e, Jq255e);
#[cfg(feature = "do255")]
same_parameters!(Do255s, Jq255s);

pub trait JqGroup: TestGroup<Suite = Jq255> {}
impl JqGroup for Jq255e {}
impl JqGroup for Jq255s {}

/// Bytes that the group's own decoder finds to be off the curve.
pub fn undecodable<G: Group>() -> [u8; 32] {
    let off_curve =
        |bytes: &[u8; 32]| Element::<G>::from_bytes(bytes) == Err(oddcurve::Error::NotOnCurve);
    (1..100).map(|byte| [byte; 32]).find(off_curve).unwrap()
}

pub fn power_of_two(n: u32) -> BigUint {
    BigUint::from(1u32) << n
}

pub fn integer(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_le(bytes)
}

/// An integer below 2^256, in little-endian order.
pub fn le32(n: &BigUint) -> [u8; 32] {
    let mut bytes = n.to_bytes_le();
    bytes.resize(bytes.len().max(32), 0);
    bytes.try_into().unwrap()
}

pub fn scalar<G: TestGroup>(n: &BigUint) -> Scalar<G> {
    Scalar::from_bytes(&le32(&(n % G::r()))).unwrap()
}

pub fn rng() -> Rng {
    Rng::with_seed(255)
}

pub fn random_bytes<const N: usize>(rng: &mut Rng) -> [u8; N] {
    std::array::from_fn(|_| rng.u8(..))
}

pub fn random_scalar<G: Group>(rng: &mut Rng) -> Scalar<G> {
    Scalar::from_bytes_reduced(&random_bytes(rng))
}

pub fn random_element<G: Group>(rng: &mut Rng) -> Element<G> {
    Element::mul_base(&random_scalar(rng))
}

pub fn random_key<G: Group>(rng: &mut Rng) -> SigningKey<G> {
    SigningKey::from_random_bytes(&random_bytes(rng)).unwrap()
}

/// Scalars that stress recoding, splitting and reduction, and some random ones.
pub fn edge_scalars<G: TestGroup>() -> Vec<Scalar<G>> {
    let mut values: Vec<BigUint> = (0..34u32).map(BigUint::from).collect();
    values.extend([31, 32, 63, 64, 126, 127, 128, 129, 191, 192, 252, 253, 254].map(power_of_two));
    values.push(G::r() / 2u32);
    // For each window width: every digit at the threshold of a carry, and just below it.
    for width in 2..=8 {
        let ones: BigUint = (0..253 / width).map(|i| power_of_two(i * width)).sum();
        values.extend([&ones << (width - 1), (&ones << (width - 1)) - &ones]);
    }
    // For jq255e's endomorphism: its eigenvalue, and where the split's two quotients round.
    let mu: BigUint =
        "23076176648693837106500022901799924463072024427516564762134831823525232195341"
            .parse()
            .unwrap();
    let [v1, v2] = [0x1A509F7A53C2C6E62ACCF9DEC93F6111u128, 0x7D440C6AFFBB3A930B7A31305466F77E];
    values.extend([G::r() / v1 / 2u32, G::r() / v2 / 2u32]);
    // The largest halves.
    values.extend([
        &mu * ((v2 - v1) / 2) + (v1 + v2) / 2,
        &mu * ((v1 + v2) / 2) + G::r() - (v2 - v1) / 2,
        mu,
    ]);

    let near = values.iter().map(scalar::<G>).flat_map(|k| [k - Scalar::ONE, k, k + Scalar::ONE]);
    let mut scalars: Vec<_> = near.flat_map(|k| [k, -k]).collect();
    scalars.sort_by_key(|k| k.to_bytes());
    scalars.dedup();
    let mut rng = rng();
    scalars.extend((0..50).map(|_| random_scalar::<G>(&mut rng)));
    scalars
}

/// Whether u is an element's encoding, by Euler's criterion.
pub fn is_on_curve<G: TestGroup>(u: &BigUint) -> bool {
    let (a, b) = G::quartic();
    let z = b * u.pow(4) + a * u.pow(2) + 1u32;
    z.modpow(&(G::q() / 2u32), &G::q()) != G::q() - 1u32
}

/// Bytes in range that encode no element.
pub fn off_curve<G: TestGroup>() -> [u8; 32] {
    le32(&(1u32..).map(BigUint::from).find(|u| !is_on_curve::<G>(u)).unwrap())
}

/// BLAKE2s of the parts, one after another.
pub fn blake2s(parts: &[&[u8]]) -> [u8; 32] {
    Blake2s256::digest(parts.concat()).into()
}

/// The specification's pair of a hash name, empty for a raw message, and data.
pub fn message<'a, S: Suite>(hash_name: &'a str, data: &'a [u8]) -> Message<'a, S> {
    match hash_name {
        "" => Message::raw(data),
        name => Message::prehashed(HashName::custom(name).unwrap(), data),
    }
}

pub fn signature_bytes<G: JqGroup>(signature: &Signature<G>) -> [u8; 48] {
    signature.to_bytes()
}
