//! The secrets, and the operands that operations derive from them.

use oddcurve::double_odd::{Element, ExchangeKey, Group, Scalar, SigningKey};
use subtle::ConditionallySelectable;

/// Two little-endian integers, a and b. Their difference reaches both ends of any group's scalars.
///
/// Valgrind watches the derivations below too, so they take constant time.
#[derive(Clone, Copy)]
pub struct Secret(pub [u8; 64]);

impl Secret {
    /// The secrets that the trace compares.
    pub fn samples() -> [Self; 6] {
        let pair = |a: [u8; 32], b: [u8; 32]| Self(std::array::from_fn(|i| [a, b][i / 32][i % 32]));
        let bit = |n: usize| std::array::from_fn(|i| u8::from(i == n / 8) << (n % 8));
        [
            Self::random(1),
            Self::random(2),
            // The scalar 0, the key 1 and the identity.
            pair([0; 32], [0; 32]),
            // The scalar and key r - 1.
            pair([0; 32], bit(0)),
            // A scalar with an empty lower half.
            pair(bit(128), [0; 32]),
            // Bytes that exceed every modulus.
            pair([0xff; 32], bit(255)),
        ]
    }

    pub fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self(std::array::from_fn(|_| rng.u8(..)))
    }

    pub fn a(&self) -> &[u8; 32] {
        self.0.first_chunk().expect("64 bytes")
    }

    pub fn b(&self) -> &[u8; 32] {
        self.0.last_chunk().expect("64 bytes")
    }

    /// a - b.
    pub fn scalar<G: Group>(&self) -> Scalar<G> {
        Scalar::from_bytes_reduced(self.a()) - Scalar::from_bytes_reduced(self.b())
    }

    /// Two scalars, which are equal for some samples.
    pub fn scalars<G: Group>(&self) -> (Scalar<G>, Scalar<G>) {
        (self.scalar(), Scalar::from_bytes_reduced(self.a()))
    }

    /// a - b, or 1 in place of 0.
    pub fn key_scalar<G: Group>(&self) -> Scalar<G> {
        let scalar = self.scalar();
        Scalar::conditional_select(&scalar, &Scalar::ONE, scalar.is_zero())
    }

    /// Bytes that do not reduce to zero.
    pub fn key_randomness(&self) -> [u8; 32] {
        let mut bytes = *self.a();
        bytes[0] |= 1;
        bytes
    }

    pub fn signing_key<G: Group>(&self) -> SigningKey<G> {
        SigningKey::from_scalar(&self.key_scalar()).expect("not zero")
    }

    pub fn exchange_key<G: Group>(&self) -> ExchangeKey<G> {
        ExchangeKey::from_scalar(&self.key_scalar()).expect("not zero")
    }

    pub fn element<G: Group>(&self) -> Element<G> {
        Element::mul_base(&self.scalar())
    }

    /// Two elements, which are equal for some samples.
    pub fn elements<G: Group>(&self) -> (Element<G>, Element<G>) {
        let (j, k) = self.scalars();
        (Element::mul_base(&j), Element::mul_base(&k))
    }

    /// A peer's key that is valid, the identity or malformed, depending on the sample.
    pub fn doubtful_peer<G: Group>(&self) -> [u8; 32] {
        let mut bytes = self.element::<G>().to_bytes();
        bytes[31] ^= self.b()[31];
        bytes
    }
}
