//! Every public operation that touches a secret, as entry points whose names start with `secret_`.
//! Those that start with `leak_` are wrong on purpose, to prove the checks.

use core::hint::black_box;
use core::mem::MaybeUninit;

#[cfg(any(feature = "exchange", feature = "group"))]
use subtle::ConstantTimeEq;
#[cfg(feature = "group")]
use subtle::{Choice, ConditionallySelectable};
#[cfg(feature = "group")]
use zeroize::Zeroize;

use crate::Bytes;
use crate::scheme::*;

/// What the operations work on, all derived from two secret integers a and b.
struct Operands {
    both: [u8; 64],
    a: Bytes,
    b: Bytes,
    /// Bytes that do not reduce to zero.
    random: Bytes,
    /// A valid private key.
    private: Bytes,
    #[cfg(feature = "signatures")]
    signing_key: SigningKey,
    #[cfg(feature = "exchange")]
    exchange_key: ExchangeKey,
    /// A valid public key, the same for all secrets.
    #[cfg(feature = "exchange")]
    peer: Bytes,
    /// a - b and a, which are equal for some secrets.
    #[cfg(feature = "group")]
    scalars: [Scalar; 2],
    #[cfg(feature = "group")]
    elements: [Element; 2],
    /// A peer's key that is valid, the identity or malformed, depending on the secret.
    #[cfg(feature = "double-odd")]
    doubtful_peer: Bytes,
}

entries! {
    fn load_operands(operands: &mut MaybeUninit<Operands>, a: &Bytes, b: &Bytes) {
        let mut random = *a;
        random[0] |= 1;
        #[cfg(feature = "group")]
        let scalars = [Scalar::from_bytes_reduced(a) - Scalar::from_bytes_reduced(b), Scalar::from_bytes_reduced(a)];
        #[cfg(feature = "group")]
        let private = if scalars[0] == Scalar::ZERO { Scalar::ONE } else { scalars[0] }.to_bytes();
        #[cfg(not(feature = "group"))]
        let private = *a;
        operands.write(Operands {
            both: core::array::from_fn(|i| [a, b][i / 32][i % 32]),
            a: *a,
            b: *b,
            random,
            private,
            #[cfg(feature = "signatures")]
            signing_key: SigningKey::from_bytes(&private).unwrap(),
            #[cfg(feature = "exchange")]
            exchange_key: ExchangeKey::from_bytes(&private).unwrap(),
            #[cfg(feature = "exchange")]
            peer: ExchangeKey::from_bytes(&[7; 32]).unwrap().public_key(),
            #[cfg(feature = "group")]
            scalars,
            #[cfg(feature = "group")]
            elements: scalars.each_ref().map(Element::mul_base),
            #[cfg(feature = "double-odd")]
            doubtful_peer: {
                let mut bytes = Element::mul_base(&scalars[0]).to_bytes();
                bytes[31] ^= b[31];
                bytes
            },
        });
    }
}

/// Makes an entry point of each `name => expression;`. Dropping the result is part of it.
macro_rules! operations {
    ($o:ident; $($name:ident => $call:expr;)*) => {
        entries! {$(fn $name($o: &Operands) { black_box(&{ $call }); })*}
    };
}

fn take_all(results: impl Iterator) {
    results.for_each(|result| drop(black_box(result)));
}

operations! { o;
    leak_branch => (0..o.random[1] & 3).for_each(|i| _ = black_box(i));
    leak_address => black_box(&[0u8; 256])[usize::from(o.both[1])];
    leak_long_multiply => u64::from(black_box(u32::from(o.a[0]))) * u64::from(black_box(!0u32));
    leak_division => black_box(!0u32) / (u32::from(o.b[0] ^ o.private[0]) + 1);
}

// Messages and seeds are secret here too, but for their lengths.
#[cfg(feature = "signatures")]
operations! { o;
    secret_signing_key_from_random_bytes => SigningKey::from_random_bytes(&o.random);
    secret_signing_key_from_bytes => SigningKey::from_bytes(&o.private);
    secret_signing_key_accessors => (o.signing_key.to_bytes(), o.signing_key.verifying_key(), o.signing_key.clone());
    secret_batch_signing_keys => take_all(batch::signing_keys([&o.random]));
    secret_sign => o.signing_key.sign(&o.both).to_bytes();
}

#[cfg(feature = "exchange")]
operations! { o;
    secret_exchange_key_from_random_bytes => ExchangeKey::from_random_bytes(&o.random);
    secret_exchange_key_from_bytes => ExchangeKey::from_bytes(&o.private);
    secret_exchange_key_accessors => (o.exchange_key.to_bytes(), o.exchange_key.public_key(), o.exchange_key.clone());
    secret_exchange => o.exchange_key.exchange(&o.peer).map(|shared| shared.ct_eq(black_box(&shared)));
    secret_batch_exchange_keys => take_all(batch::exchange_keys([&o.random]));
    secret_batch_exchange => take_all(batch::exchange(&o.exchange_key, [&o.peer]));
}

#[cfg(feature = "group")]
operations! { o;
    secret_mul_base => Element::mul_base(&o.scalars[0]);
    secret_mul => o.elements[1] * o.scalars[0];
    secret_element_to_bytes => o.elements[0].to_bytes();
    secret_element_arithmetic => {
        let [p, q] = o.elements;
        (p + q, p - q, -p, p.double(), [p, q, p].into_iter().sum::<Element>())
    };
    secret_element_comparisons => {
        let [p, q] = o.elements;
        (p.ct_eq(&q), p == q, p.is_identity(), Element::conditional_select(&p, &q, Choice::from(o.a[0] & 1)))
    };
    secret_double_times => o.elements[0].double_times(5);
    secret_multiscalar_mul => Element::multiscalar_mul(o.elements.iter().zip(&o.scalars));
    secret_batch_encode => take_all(batch::encode(o.elements));
    secret_batch_mul => take_all(batch::mul(&o.scalars[0], [o.elements[1]]));
    secret_batch_mul_each => take_all(batch::mul_each([(o.elements[1], &o.scalars[0])]));
    secret_batch_mul_base => take_all(batch::mul_base([&o.scalars[0]]));
    secret_zeroize => black_box(&mut (o.elements[0], o.scalars[0])).zeroize();
    secret_scalar_from_bytes => Scalar::from_bytes(&o.private);
    secret_scalar_reduction => (Scalar::from_bytes_reduced(&o.a), Scalar::from_uniform_bytes(&o.both));
    secret_scalar_from_integers => {
        let n = u128::from_le_bytes(core::array::from_fn(|i| o.a[i]));
        (Scalar::from(n), Scalar::from(n as u64))
    };
    secret_scalar_arithmetic => {
        let [j, k] = o.scalars;
        (j + k, j - k, j * k, -j, j.to_bytes())
    };
    secret_scalar_invert => o.scalars[0].invert();
    secret_scalar_comparisons => {
        let [j, k] = o.scalars;
        (j.ct_eq(&k), j == k, j.is_zero(), Scalar::conditional_select(&j, &k, Choice::from(o.a[0] & 1)))
    };
}

#[cfg(feature = "double-odd")]
operations! { o;
    secret_keys_from_scalars => (
        SigningKey::from_scalar(&o.exchange_key.to_scalar()),
        ExchangeKey::from_scalar(&o.signing_key.to_scalar()),
    );
    secret_sign_raw => o.signing_key.sign_message(Message::raw(&o.both), &[]);
    secret_sign_prehashed => o.signing_key.sign_message(Message::prehashed(HashName::SHA256, &o.a), &o.b);
    secret_signer => {
        let mut signer = o.signing_key.signer();
        signer.update(&o.both);
        signer.finish()
    };
    secret_signer_with_seed => o.signing_key.signer().finish_with_seed(&o.b);
    secret_exchange_by_ladder => o.exchange_key.exchange_by_ladder(&o.peer);
    // This form also hides whether the peer's key is valid.
    secret_exchange_or_unguessable => o.exchange_key.exchange_or_unguessable(&o.doubtful_peer);
    // Here the order of the two public keys may show, so the peer's is one that always sorts first.
    secret_exchange_with_short_peer => o.exchange_key.exchange_or_unguessable(&[0; 31]);
    secret_map => Element::map(&o.a);
    secret_hash => Element::hash(Message::new(&o.a));
    secret_hash_with_domain => (Element::hash_with_domain(b"domain", &o.a), Scalar::hash_with_domain(b"domain", &o.a));
    secret_batch_sign => take_all(batch::sign(&o.signing_key, [Message::new(&o.both)]));
    secret_batch_hash => (take_all(batch::hash([Message::new(&o.a)])), take_all(batch::hash_with_domain(b"domain", [&o.a])));
}

#[cfg(feature = "ed25519")]
operations! { o;
    secret_sign_with_context => o.signing_key.sign_as(Variant::ctx(b"context").unwrap(), &o.both);
    secret_signer => {
        let mut signer = o.signing_key.ph_signer(b"context").unwrap();
        signer.update(&o.both);
        signer.finish()
    };
    secret_batch_sign => take_all(batch::sign(&o.signing_key, [&o.both]));
}

#[cfg(feature = "x25519")]
operations! { o;
    secret_x25519 => x25519(&o.a, &o.b);
}

#[cfg(feature = "ristretto255")]
operations! { o;
    secret_from_uniform_bytes => Element::from_uniform_bytes(&o.both);
    secret_batch_from_uniform_bytes => take_all(batch::from_uniform_bytes([&o.both]));
}
