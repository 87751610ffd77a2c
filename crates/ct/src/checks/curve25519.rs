//! The operations of Ed25519 and ristretto255.

use oddcurve::ed25519::{self, SigningKey, Variant};
use oddcurve::ristretto255::{Element, Scalar, batch};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

use super::Operation;
use super::operations::{operations, take_all};
use super::secret::Secret;

pub fn all() -> Vec<Operation> {
    ed25519().into_iter().chain(ristretto255()).collect()
}

fn ed25519() -> Vec<Operation> {
    operations! { "ed25519", s;
        "SigningKey::generate": _any = s => SigningKey::generate();
        "SigningKey::from_random_bytes": bytes = s.a() => SigningKey::from_random_bytes(bytes);
        "SigningKey::from_bytes": bytes = s.a() => SigningKey::from_bytes(bytes);
        "SigningKey accessors": key = key(s) => (key.to_bytes(), key.verifying_key(), key.clone());
        // Messages and contexts are secret here too, but for their lengths.
        "SigningKey::sign": key = key(s) => key.sign(&s.0).to_bytes();
        "SigningKey::sign_as, ctx": key = key(s) => Variant::ctx(s.b()).map(|variant| key.sign_as(variant, &s.0));
        "SigningKey::sign_as, ph": key = key(s) => Variant::ph(s.b()).map(|variant| key.sign_as(variant, &s.0));
        "Signer::finish": key = key(s) => key.ph_signer(&[]).map(|mut signer| {
            signer.update(&s.0);
            signer.finish()
        });
        "batch::signing_keys": bytes = [s.a(), s.b()] => take_all(ed25519::batch::signing_keys(bytes));
        "batch::sign": key = key(s) => take_all(ed25519::batch::sign(&key, [s.a(), s.b()]));
    }
}

fn ristretto255() -> Vec<Operation> {
    operations! { "ristretto255", s;
        "Element::mul_base": [k, _] = scalars(s) => Element::mul_base(&k);
        "Element * Scalar": ([_, p], [k, _]) = (elements(s), scalars(s)) => p * k;
        "Element::to_bytes": [p, _] = elements(s) => p.to_bytes();
        "Element::from_bytes": bytes = elements(s)[0].to_bytes() => Element::from_bytes(&bytes);
        "Element::from_uniform_bytes": bytes = &s.0 => Element::from_uniform_bytes(bytes);
        "Element + - neg sum": [p, q] = elements(s) => (p + q, p - q, -p, [p, q, p].into_iter().sum::<Element>());
        "Element::double": [p, _] = elements(s) => (p.double(), p.double_times(5));
        "Element comparisons": [p, q] = elements(s) => (p.ct_eq(&q), p == q, p.is_identity());
        "Element::conditional_select": [p, q] = elements(s) => Element::conditional_select(&p, &q, Choice::from(s.0[0] & 1));
        "Element::zeroize": [mut p, _] = elements(s) => p.zeroize();
        "Element::multiscalar_mul": ([p, q], [j, k]) = (elements(s), scalars(s)) =>
            Element::multiscalar_mul([(&p, &k), (&q, &j)]);

        // The `par_` calls run the same code on each chunk.
        "batch::decode": bytes = elements(s).map(|p| p.to_bytes()) => take_all(batch::decode(bytes));
        "batch::encode": elements = elements(s) => take_all(batch::encode(elements));
        "batch::from_uniform_bytes": bytes = &s.0 => take_all(batch::from_uniform_bytes([bytes]));
        "batch::mul": ([_, p], [k, _]) = (elements(s), scalars(s)) => take_all(batch::mul(&k, [p]));
        "batch::mul_each": ([p, q], [j, k]) = (elements(s), scalars(s)) => take_all(batch::mul_each([(p, &k), (q, &j)]));
        "batch::mul_base": scalars = scalars(s) => take_all(batch::mul_base(&scalars));

        "Scalar::from_bytes": bytes = scalars(s)[0].to_bytes() => Scalar::from_bytes(&bytes);
        "Scalar::from_bytes_reduced": bytes = s.a() => Scalar::from_bytes_reduced(bytes);
        "Scalar::from_uniform_bytes": bytes = &s.0 => Scalar::from_uniform_bytes(bytes);
        "Scalar::from": n = u128::from_le_bytes(std::array::from_fn(|i| s.0[i])) => (Scalar::from(n), Scalar::from(n as u64));
        "Scalar::to_bytes": [k, _] = scalars(s) => k.to_bytes();
        "Scalar + - * neg": [j, k] = scalars(s) => (j + k, j - k, j * k, -j);
        "Scalar::invert": [k, _] = scalars(s) => k.invert();
        "Scalar comparisons": [j, k] = scalars(s) => (j.ct_eq(&k), j == k, j.is_zero());
        "Scalar::conditional_select": [j, k] = scalars(s) => Scalar::conditional_select(&j, &k, Choice::from(s.0[0] & 1));
        "Scalar::zeroize": [mut k, _] = scalars(s) => k.zeroize();
    }
}

fn key(secret: &Secret) -> SigningKey {
    SigningKey::from_random_bytes(secret.a()).expect("any bytes are a key")
}

/// a - b and a, which are equal for some samples.
fn scalars(secret: &Secret) -> [Scalar; 2] {
    let [a, b] = [secret.a(), secret.b()].map(Scalar::from_bytes_reduced);
    [a - b, a]
}

fn elements(secret: &Secret) -> [Element; 2] {
    scalars(secret).map(|k| Element::mul_base(&k))
}
