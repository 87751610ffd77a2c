//! Every public operation that touches a secret. Add each new one here.
//!
//! Left out, because they take only public data: verification, `VerifyingKey`, decoding an
//! `Element` or a `Signature`, and the calls named `_vartime`.

use oddcurve::double_odd::{
    Do255e, Do255s, Element, ExchangeKey, Group, HashName, Jq255e, Jq255s, Message, Scalar,
    SigningKey, batch,
};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

use super::Operation;

pub fn all() -> Vec<Operation> {
    [double_odd::<Jq255e>(), double_odd::<Jq255s>(), do255::<Do255e>(), do255::<Do255s>()]
        .into_iter()
        .flatten()
        .chain(super::curve25519::all())
        .chain(super::x25519::all())
        .collect()
}

/// Makes a list of operations from lines of the form `"name": operands = derivation => call;`.
///
/// A derivation reads the secret under the name given at the top. The trace covers only the call,
/// and dropping what the call owns or returns.
macro_rules! operations {
    ($prefix:expr, $secret:ident; $($name:literal: $operands:pat = $derivation:expr => $call:expr;)*) => {
        vec![$(Operation {
            name: format!("{} {}", $prefix, $name),
            run: |$secret, probe| {
                let operands = $derivation;
                probe.watch(move || {
                    let $operands = operands;
                    $call
                });
            },
        }),*]
    };
}
pub(super) use operations;

fn double_odd<G: Group>() -> Vec<Operation> {
    operations! { G::NAME, s;
        "SigningKey::generate": _any = s => SigningKey::<G>::generate();
        "SigningKey::from_random_bytes": bytes = s.key_randomness() => SigningKey::<G>::from_random_bytes(&bytes);
        "SigningKey::from_bytes": bytes = s.key_scalar::<G>().to_bytes() => SigningKey::<G>::from_bytes(&bytes);
        "SigningKey::from_scalar": k = s.key_scalar::<G>() => SigningKey::from_scalar(&k);
        "SigningKey accessors": key = s.signing_key::<G>() => (key.to_bytes(), key.to_scalar(), key.verifying_key(), key.clone());
        // Messages and seeds are secret here too, but for their lengths.
        "SigningKey::sign": key = s.signing_key::<G>() => key.sign(&s.0).to_bytes();
        "SigningKey::sign_message, raw": key = s.signing_key::<G>() => key.sign_message(Message::raw(&s.0), &[]);
        "SigningKey::sign_message, pre-hashed and seeded": key = s.signing_key::<G>() =>
            key.sign_message(Message::prehashed(HashName::SHA256, s.a()), s.b());
        "Signer::finish": key = s.signing_key::<G>() => {
            let mut signer = key.signer();
            signer.update(&s.0);
            signer.finish()
        };
        "Signer::finish_with_seed": key = s.signing_key::<G>() => key.signer().finish_with_seed(s.b());

        "ExchangeKey::generate": _any = s => ExchangeKey::<G>::generate();
        "ExchangeKey::from_random_bytes": bytes = s.key_randomness() => ExchangeKey::<G>::from_random_bytes(&bytes);
        "ExchangeKey::from_bytes": bytes = s.key_scalar::<G>().to_bytes() => ExchangeKey::<G>::from_bytes(&bytes);
        "ExchangeKey::from_scalar": k = s.key_scalar::<G>() => ExchangeKey::from_scalar(&k);
        "ExchangeKey accessors": key = s.exchange_key::<G>() => (key.to_bytes(), key.to_scalar(), key.public_key(), key.clone());
        "ExchangeKey::exchange": (key, peer) = (s.exchange_key::<G>(), public_peer::<G>()) => key.exchange(&peer);
        "ExchangeKey::exchange_by_ladder": (key, peer) = (s.exchange_key::<G>(), public_peer::<G>()) =>
            key.exchange_by_ladder(&peer);
        // This form also hides whether the peer's key is valid.
        "ExchangeKey::exchange_or_unguessable": (key, peer) = (s.exchange_key::<G>(), s.doubtful_peer::<G>()) =>
            key.exchange_or_unguessable(&peer);
        "ExchangeKey::exchange_or_unguessable, short peer": key = s.exchange_key::<G>() =>
            key.exchange_or_unguessable(&[1; 31]);
        "SharedSecret::ct_eq": [x, y] = [public_peer::<G>(), s.doubtful_peer::<G>()]
            .map(|peer| s.exchange_key::<G>().exchange_or_unguessable(&peer).0) => (x.ct_eq(&y), *x.as_bytes());

        "Element::mul_base": k = s.scalar::<G>() => Element::mul_base(&k);
        "Element * Scalar": (p, k) = (s.elements::<G>().1, s.scalar::<G>()) => p * k;
        "Element::to_bytes": p = s.element::<G>() => p.to_bytes();
        "Element + - neg sum": (p, q) = s.elements::<G>() => (p + q, p - q, -p, [p, q, p].into_iter().sum::<Element<G>>());
        "Element::double": p = s.element::<G>() => (p.double(), p.double_times(5));
        "Element comparisons": (p, q) = s.elements::<G>() => (p.ct_eq(&q), p == q, p.is_identity());
        "Element::conditional_select": (p, q) = s.elements::<G>() => Element::conditional_select(&p, &q, Choice::from(s.0[0] & 1));
        "Element::zeroize": mut p = s.element::<G>() => p.zeroize();
        "Element::map": bytes = s.a() => Element::<G>::map(bytes);
        "Element::hash": bytes = s.a() => Element::<G>::hash(Message::new(bytes));
        "Element::hash_with_domain": bytes = s.a() => Element::<G>::hash_with_domain(b"domain", bytes);

        "Element::multiscalar_mul": ((p, q), (j, k)) = (s.elements::<G>(), s.scalars::<G>()) =>
            Element::multiscalar_mul([(&p, &k), (&q, &j)]);

        // The `par_` calls run the same code on each chunk.
        "batch::signing_keys": bytes = [s.key_randomness(), [1; 32]] => take_all(batch::signing_keys::<G>(&bytes));
        "batch::exchange_keys": bytes = [[1; 32], s.key_randomness()] => take_all(batch::exchange_keys::<G>(&bytes));
        "batch::sign": key = s.signing_key::<G>() => take_all(batch::sign(&key, [Message::new(&s.0), Message::raw(s.a())]));
        "batch::exchange": (key, peer) = (s.exchange_key::<G>(), public_peer::<G>()) =>
            take_all(batch::exchange(&key, [[0; 32], peer]));
        "batch::encode": (p, q) = s.elements::<G>() => take_all(batch::encode::<G>([p, q, p, q, p, q, p, q, p]));
        "batch::hash": bytes = s.a() => take_all(batch::hash::<G>([Message::new(bytes)]));
        "batch::hash_with_domain": bytes = s.a() => take_all(batch::hash_with_domain::<G>(b"domain", [bytes]));
        "batch::mul": (p, k) = (s.element::<G>(), s.scalar::<G>()) => take_all(batch::mul(&k, [p]));
        "batch::mul_each": ((p, q), (j, k)) = (s.elements::<G>(), s.scalars::<G>()) =>
            take_all(batch::mul_each([(p, &k), (q, &j)]));
        "batch::mul_base": (j, k) = s.scalars::<G>() => take_all(batch::mul_base([&j, &k]));

        "Scalar::from_bytes": bytes = s.scalar::<G>().to_bytes() => Scalar::<G>::from_bytes(&bytes);
        "Scalar::from_bytes_reduced": bytes = s.a() => Scalar::<G>::from_bytes_reduced(bytes);
        "Scalar::from_uniform_bytes": bytes = &s.0 => Scalar::<G>::from_uniform_bytes(bytes);
        "Scalar::from": n = u128::from_le_bytes(std::array::from_fn(|i| s.0[i])) => (Scalar::<G>::from(n), Scalar::<G>::from(n as u64));
        "Scalar::hash_with_domain": bytes = s.a() => Scalar::<G>::hash_with_domain(b"domain", bytes);
        "Scalar::to_bytes": k = s.scalar::<G>() => k.to_bytes();
        "Scalar + - * neg": (j, k) = s.scalars::<G>() => (j + k, j - k, j * k, -j);
        "Scalar::invert": k = s.scalar::<G>() => k.invert();
        "Scalar comparisons": (j, k) = s.scalars::<G>() => (j.ct_eq(&k), j == k, j.is_zero());
        "Scalar::conditional_select": (j, k) = s.scalars::<G>() => Scalar::conditional_select(&j, &k, Choice::from(s.0[0] & 1));
        "Scalar::zeroize": mut k = s.scalar::<G>() => k.zeroize();
    }
}

/// The operations in which the suite matters. The rest are those of the same curve's jq255 group.
fn do255<G: Group>() -> Vec<Operation> {
    let parts = [
        "from_scalar",
        "::sign",
        "Signer::finish",
        "::exchange",
        "Element::to_bytes",
        "encode",
        "hash",
    ];
    let mut operations = double_odd::<G>();
    operations.retain(|operation| parts.iter().any(|part| operation.name.contains(part)));
    operations
}

pub fn take_all(results: impl Iterator) {
    results.for_each(|result| drop(std::hint::black_box(result)));
}

/// A valid key that sorts before some of the samples' public keys and after others.
fn public_peer<G: Group>() -> [u8; 32] {
    Element::<G>::mul_base(&Scalar::from(255u64)).to_bytes()
}
