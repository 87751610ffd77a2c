//! Entry points for the test vectors, from bytes to bytes.

use crate::Bytes;
use crate::scheme::*;

/// A byte string of any length up to 1 KiB.
#[cfg(not(feature = "x25519"))]
#[repr(C)]
struct Text {
    length: usize,
    bytes: [u8; 1024],
}

#[cfg(not(feature = "x25519"))]
impl core::ops::Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

#[cfg(feature = "double-odd")]
fn message<'a>(hash_name: &'a [u8], data: &'a [u8]) -> Message<'a> {
    match str::from_utf8(hash_name).unwrap() {
        "" => Message::raw(data),
        name => Message::prehashed(HashName::custom(name).unwrap(), data),
    }
}

#[cfg(feature = "group")]
entries! {
    fn vector_decode(again: &mut Bytes, bytes: &Text) -> bool {
        Element::from_bytes(bytes).map(|p| *again = p.to_bytes()).is_ok()
    }
}

#[cfg(feature = "double-odd")]
entries! {
    fn vector_map(element: &mut Bytes, input: &Bytes) {
        *element = Element::map(input).to_bytes();
    }

    fn vector_add(sums: &mut [Bytes; 4], p: &Bytes, q: &Bytes) {
        let [p, q] = [p, q].map(|bytes| Element::from_bytes(bytes).unwrap());
        *sums = [p + q, p.double(), p + p + q, (p + q).double()].map(|sum| sum.to_bytes());
    }

    fn vector_mul(products: &mut [Bytes; 2], p: &Bytes, k: &Bytes) {
        let (p, k) = (Element::from_bytes(p).unwrap(), Scalar::from_bytes_reduced(k));
        *products = [p * k, p.mul_add_base_vartime(&k, &Scalar::ZERO)].map(|q| q.to_bytes());
    }

    fn vector_mul_chain(bytes: &mut Bytes, steps: u32) {
        let mut p = Element::from_bytes(bytes).unwrap();
        for _ in 0..steps {
            p *= Scalar::from_bytes_reduced(bytes);
            *bytes = p.to_bytes();
        }
    }

    fn vector_hash(element: &mut Bytes, hash_name: &Text, data: &Text) {
        *element = Element::hash(message(hash_name, data)).to_bytes();
    }

    fn vector_exchange(shared: &mut Bytes, private: &Bytes, peer: &Bytes) -> bool {
        let (secret, valid) = ExchangeKey::from_bytes(private).unwrap().exchange_or_unguessable(peer);
        *shared = *secret.as_bytes();
        valid.into()
    }

    /// Returns whether the signature verifies under `public`.
    fn vector_sign(signature: &mut crate::SignatureBytes, private: &Bytes, public: &Bytes, hash_name: &Text, data: &Text, seed: &Text) -> bool {
        let message = message(hash_name, data);
        *signature = SigningKey::from_bytes(private).unwrap().sign_message(message, seed).to_bytes();
        let public = VerifyingKey::from_bytes(public).unwrap();
        public.verify_message(message, &Signature::from_bytes(signature).unwrap()).is_ok()
    }
}

#[cfg(feature = "ed25519")]
entries! {
    /// Returns whether the signature verifies.
    fn vector_sign(signature: &mut crate::SignatureBytes, private: &Bytes, data: &Text, context: &Text, prehash: bool) -> bool {
        let key = SigningKey::from_bytes(private).unwrap();
        let variant = match (prehash, context.is_empty()) {
            (true, _) => Variant::ph(context).unwrap(),
            (false, false) => Variant::ctx(context).unwrap(),
            (false, true) => Variant::PLAIN,
        };
        let signed = key.sign_as(variant, data);
        *signature = signed.to_bytes();
        key.verifying_key().verify_as(variant, Rules::Strict, data, &signed).is_ok()
    }

    fn vector_verify(public: &Bytes, signature: &crate::SignatureBytes, data: &Text) -> bool {
        let verify = || VerifyingKey::from_bytes(public)?.verify(data, &Signature::from_bytes(signature)?);
        verify().is_ok()
    }
}

#[cfg(feature = "x25519")]
entries! {
    fn vector_x25519(output: &mut Bytes, scalar: &Bytes, u: &Bytes) {
        *output = x25519(scalar, u);
    }
}

#[cfg(feature = "ristretto255")]
entries! {
    fn vector_multiple(element: &mut Bytes, k: u32) {
        *element = Element::mul_base(&u64::from(k).into()).to_bytes();
    }

    fn vector_from_uniform_bytes(element: &mut Bytes, input: &[u8; 64]) {
        *element = Element::from_uniform_bytes(input).to_bytes();
    }
}
