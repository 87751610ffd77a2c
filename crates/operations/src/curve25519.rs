//! Ed25519, X25519 and ristretto255.

use core::hint::black_box;

use oddcurve::Error;

use crate::group::{arithmetic, public_sums, scalars};
use crate::{
    Check, SIGNED, Secret, any_length, each, enough, only_signed_data_passes, operations, reader,
};

/// Messages and contexts are secret too, but for their lengths.
#[inline]
pub fn ed25519(secret: &Secret, check: Check) -> Result<(), Error> {
    use oddcurve::ed25519::{SigningKey, Variant, batch};

    let [a, b] = secret.halves();
    let (key, data, context) = (SigningKey::from_bytes(a)?, any_length(&secret.0), any_length(b));
    operations! { check;
        #[cfg(feature = "hosted")]
        "SigningKey::generate" => SigningKey::generate();
        "SigningKey::from_random_bytes" => SigningKey::from_random_bytes(a);
        "SigningKey::from_bytes" => SigningKey::from_bytes(any_length(a));
        #[cfg(feature = "hosted")]
        "SigningKey::from_keypair_bytes" => SigningKey::from_keypair_bytes([*a, key.verifying_key().to_bytes()].as_flattened());
        "SigningKey::to_bytes, verifying_key, clone" => (key.to_bytes(), key.verifying_key(), key.clone());
        "SigningKey::to_x25519" => key.to_x25519();
        "SigningKey::sign" => key.sign(data);
        #[cfg(feature = "hosted")]
        "Signature::to_bytes (public)" => key.sign(data).to_bytes();
        "SigningKey::sign_as, try_sign_as, Variant::ctx" => Variant::ctx(context).map(|variant| key.sign_as(variant, data));
        "SigningKey::sign_as, Variant::ph" => Variant::ph(context).map(|variant| key.sign_as(variant, data));
        #[cfg(feature = "hosted")]
        "SigningKey::sign_ph_digest" => key.sign_ph_digest(context, &secret.0);
        #[cfg(feature = "hosted")]
        "SigningKey::sign (long)" => key.sign(secret.long_message().as_flattened());
        "SigningKey::sign_in_two_passes" => key.sign_in_two_passes(Variant::PLAIN, reader(data));
        #[cfg(feature = "hosted")]
        "SigningKey::sign_in_two_passes (Ed25519ph)" =>
            Variant::ph(context).map(|variant| key.sign_in_two_passes(variant, reader(data)));
        "SigningKey::ph_signer, Signer::update, clone, finish" => key.ph_signer(context).map(|mut signer| {
            signer.update(data);
            black_box(&signer).clone().finish()
        });
        "batch::signing_keys" => each(&enough([*a, *b]), batch::signing_keys);
        "batch::sign, try_sign" => each(&enough([data, context]), |messages| batch::sign(&key, messages));
    }
    Ok(())
}

#[inline]
pub fn ed25519_verification() -> Result<bool, Error> {
    use oddcurve::ed25519::{Rules, Signature, SigningKey, VerifyingKey, batch};

    let signer = SigningKey::from_bytes(&[1; 32])?;
    let (key_bytes, signature_bytes) =
        (signer.verifying_key().to_bytes(), signer.sign(SIGNED).to_bytes());
    let (key_bytes, signature_bytes) = (any_length(&key_bytes), any_length(&signature_bytes));
    let (key, signature) =
        (VerifyingKey::from_bytes(key_bytes)?, Signature::from_bytes(signature_bytes)?);
    let rules = black_box(Rules::Strict);
    #[cfg(feature = "hosted")]
    let prepared = key.prepare();
    Ok(only_signed_data_passes(|data| {
        let mut verifier = key.verifier(&signature);
        verifier.update(data);
        [
            key.verify_with(rules, data, &signature).is_ok(),
            verifier.finish().is_ok(),
            batch::verify_all_with(rules, enough([(&key, data, &signature)])).is_ok(),
            batch::verify_bytes(enough([(key_bytes, data, signature_bytes)])).eq(enough([Ok(())])),
            #[cfg(feature = "hosted")]
            prepared.verify(data, &signature).is_ok(),
            #[cfg(feature = "hosted")]
            batch::verify_prepared(&prepared, enough([(data, &signature)])).eq(enough([Ok(())])),
        ]
    }))
}

/// Peers' keys are public, but the bare function hides both of its inputs.
#[inline]
pub fn x25519(secret: &Secret, check: Check) -> Result<(), Error> {
    use oddcurve::x25519::{ExchangeKey, batch, x25519};

    let [a, b] = secret.halves();
    let key = ExchangeKey::from_bytes(a)?;
    operations! { check;
        "x25519" => x25519(a, b);
        #[cfg(feature = "hosted")]
        "ExchangeKey::generate" => ExchangeKey::generate();
        "ExchangeKey::from_random_bytes" => ExchangeKey::from_random_bytes(a);
        "ExchangeKey::from_bytes" => ExchangeKey::from_bytes(any_length(a));
        "ExchangeKey::to_bytes, public_key, clone" => (key.to_bytes(), key.public_key(), key.clone());
        "ExchangeKey::exchange" => key.exchange(any_length(&[9; 32]));
        "batch::exchange_keys" => each(&enough([*a, *b]), batch::exchange_keys);
        "batch::exchange" => each(&enough([[0; 32], [9; 32]]), |peers| batch::exchange(&key, peers));
    }
    Ok(())
}

#[inline]
pub fn ristretto255(secret: &Secret, check: Check) -> Result<(), Error> {
    use oddcurve::ristretto255::{Element, Scalar, batch};

    arithmetic!(secret, check, Scalar, Element);

    let p = Element::mul_base(&scalars!(secret, Scalar)[0]);
    let q = p.double() + Element::GENERATOR;
    let [any, not_identity] = [p.to_bytes(), q.to_bytes()];
    operations! { check;
        "Element::to_bytes" => p.to_bytes();
        "Element::from_bytes" => Element::from_bytes(any_length(&any));
        "Element::from_bytes_non_identity" => Element::from_bytes_non_identity(any_length(&not_identity));
        "Element::from_uniform_bytes" => Element::from_uniform_bytes(&secret.0);
        "Element::hash_to_group" => Element::hash_to_group(any_length(&any), any_length(&secret.0));
        "Scalar::hash_to_scalar" => Scalar::hash_to_scalar(any_length(&any), any_length(&secret.0));
        "batch::hash_to_group" => each(&enough([secret.0]), |items| batch::hash_to_group(&any, items));
        "batch::encode" => each(&enough([p, q]), batch::encode);
        "batch::decode" => each(&enough([any, not_identity]), batch::decode);
        "batch::from_uniform_bytes" => each(&enough([secret.0]), batch::from_uniform_bytes);
    }
    Ok(())
}

#[inline]
pub fn ristretto255_sums() -> Result<bool, Error> {
    use oddcurve::ristretto255::{Element, Scalar};

    Ok(public_sums!(Scalar, Element))
}
