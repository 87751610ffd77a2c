//! jq255e, jq255s, do255e and do255s. Messages and seeds are secret too, but for their lengths.

use core::hint::black_box;

use oddcurve::Error;
use oddcurve::double_odd::{
    Element, ExchangeKey, Group, HashName, Message, Scalar, Signature, SigningKey, VerifyingKey,
    batch,
};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::group::{arithmetic, public_sums, scalars};
use crate::{
    Check, SIGNED, Scheme, Secret, any_length, each, enough, only_signed_data_passes, operations,
    reader,
};

pub const fn jq255<G: Group>() -> Scheme {
    Scheme {
        name: G::NAME,
        on_secrets: |secret, check| {
            arithmetic!(secret, check, Scalar<G>, Element<G>);
            protocols::<G>(secret, check)
        },
        on_public_data: Some(|| Ok(public_sums!(Scalar<G>, Element<G>) && verification::<G>()?)),
    }
}

/// Its arithmetic is that of `J`, the jq255 group on the same curve.
pub const fn do255<G: Group, J: Group>() -> Scheme
where
    Scalar<G>: From<Scalar<J>>,
    Element<G>: From<Element<J>>,
    SigningKey<G>: for<'a> From<&'a SigningKey<J>>,
    ExchangeKey<G>: for<'a> From<&'a ExchangeKey<J>>,
{
    Scheme {
        name: G::NAME,
        on_secrets: |secret, check| {
            let d = private_scalar::<J>(secret);
            let (signing, exchange) = (SigningKey::from_scalar(&d)?, ExchangeKey::from_scalar(&d)?);
            let p = Element::mul_base(&d);
            operations! { check;
                "Scalar::from, Element::from (jq255)" => (Scalar::<G>::from(d), Element::<G>::from(p));
                "SigningKey::from (jq255)" => SigningKey::<G>::from(&signing);
                "ExchangeKey::from (jq255)" => ExchangeKey::<G>::from(&exchange);
            }
            protocols::<G>(secret, check)
        },
        on_public_data: Some(verification::<G>),
    }
}

/// a - b, or 1 in place of 0.
fn private_scalar<G: Group>(secret: &Secret) -> Scalar<G> {
    let [scalar, _] = scalars!(secret, Scalar<G>);
    Scalar::conditional_select(&scalar, &Scalar::ONE, scalar.is_zero())
}

fn protocols<G: Group>(secret: &Secret, check: Check) -> Result<(), Error> {
    signing::<G>(secret, check)?;
    exchange::<G>(secret, check)?;
    encoding::<G>(secret, check);
    Ok(())
}

fn signing<G: Group>(secret: &Secret, check: Check) -> Result<(), Error> {
    let (data, seed) = (any_length(&secret.0), any_length(secret.halves()[1]));
    let (d, random) = (private_scalar::<G>(secret), secret.key_randomness());
    let (key, bytes) = (SigningKey::from_scalar(&d)?, d.to_bytes());
    let signature = key.sign(data);
    operations! { check;
        #[cfg(feature = "hosted")]
        "SigningKey::generate" => SigningKey::<G>::generate();
        "SigningKey::from_random_bytes" => SigningKey::<G>::from_random_bytes(&random);
        "SigningKey::from_bytes" => SigningKey::<G>::from_bytes(any_length(&bytes));
        "SigningKey::from_scalar" => SigningKey::from_scalar(&d);
        "SigningKey::to_bytes, to_scalar, verifying_key, clone" =>
            (key.to_bytes(), key.to_scalar(), key.verifying_key(), key.clone());
        "SigningKey::sign" => key.sign(data);
        "Signature::to_bytes (public)" => signature.to_bytes();
        "SigningKey::sign_message, try_sign_message, Message::raw" => key.sign_message(Message::raw(data), &[]);
        "SigningKey::sign_message, Message::from_digest, prehashed (seeded)" =>
            Message::from_digest(HashName::SHA512, data).map(|digest| key.sign_message(digest, seed));
        #[cfg(feature = "hosted")]
        "SigningKey::sign_message (long)" => key.sign_message(Message::raw(secret.long_message().as_flattened()), &[]);
        "SigningKey::sign_raw_in_two_passes" => key.sign_raw_in_two_passes(seed, reader(data));
        "SigningKey::signer, Signer::update, clone, finish" => {
            let mut signer = key.signer();
            signer.update(data);
            black_box(&signer).clone().finish()
        };
        "Signer::finish_with_seed" => key.signer().finish_with_seed(seed);
        "batch::signing_keys" => each(&crate::two_groups([random, [1; 32]]), batch::signing_keys::<G>);
        "batch::sign, try_sign, Message::new" =>
            each(&crate::two_groups([Message::new(data), Message::raw(seed)]), |all| batch::sign(&key, all.iter().copied()));
    }
    Ok(())
}

fn exchange<G: Group>(secret: &Secret, check: Check) -> Result<(), Error> {
    let (d, random) = (private_scalar::<G>(secret), secret.key_randomness());
    let (key, bytes) = (ExchangeKey::from_scalar(&d)?, d.to_bytes());
    // A valid key that sorts before some of the samples' public keys and after others.
    let peer = Element::<G>::mul_base(&Scalar::from(255u64)).to_bytes();
    // Valid, the identity or malformed, depending on the sample.
    let mut doubtful = Element::mul_base(&scalars!(secret, Scalar<G>)[0]).to_bytes();
    doubtful[31] ^= secret.0[63];
    let (x, y) = (key.exchange(&peer)?, key.exchange_or_unguessable(&doubtful).0);
    operations! { check;
        #[cfg(feature = "hosted")]
        "ExchangeKey::generate" => ExchangeKey::<G>::generate();
        "ExchangeKey::from_random_bytes" => ExchangeKey::<G>::from_random_bytes(&random);
        "ExchangeKey::from_bytes" => ExchangeKey::<G>::from_bytes(any_length(&bytes));
        "ExchangeKey::from_scalar" => ExchangeKey::from_scalar(&d);
        "ExchangeKey::to_bytes, to_scalar, public_key, clone" =>
            (key.to_bytes(), key.to_scalar(), key.public_key(), key.clone());
        "ExchangeKey::exchange" => key.exchange(any_length(&peer));
        "ExchangeKey::exchange_by_ladder" => key.exchange_by_ladder(any_length(&peer));
        // This form also hides whether the peer's key is valid.
        "ExchangeKey::exchange_or_unguessable" => key.exchange_or_unguessable(any_length(&doubtful));
        "ExchangeKey::exchange_or_unguessable (short peer)" => key.exchange_or_unguessable(any_length(&[1; 31]));
        "SharedSecret::ct_eq, as_bytes, clone" => (x.ct_eq(&y), *x.as_bytes(), x.clone());
        "batch::exchange_keys" => each(&enough([[1; 32], random]), batch::exchange_keys::<G>);
        "batch::exchange_keys (one)" => each(&[random], batch::exchange_keys::<G>);
        "batch::exchange (one)" => each(&[peer], |peers| batch::exchange(&key, peers));
        "batch::exchange" => each(&enough([[0; 32], peer]), |peers| batch::exchange(&key, peers));
    }
    Ok(())
}

fn encoding<G: Group>(secret: &Secret, check: Check) {
    let [a, _] = secret.halves();
    let (data, domain) = (any_length(a), any_length(b"domain"));
    let [p, q] =
        [scalars!(secret, Scalar<G>)[0], private_scalar(secret)].map(|k| Element::mul_base(&k));
    let [any, not_identity] = [p.to_bytes(), q.to_bytes()];
    operations! { check;
        "Element::to_bytes" => p.to_bytes();
        "Element::from_bytes" => Element::<G>::from_bytes(any_length(&any));
        "Element::from_bytes_non_identity" => Element::<G>::from_bytes_non_identity(any_length(&not_identity));
        "Element::map" => Element::<G>::map(a);
        "Element::hash" => Element::<G>::hash(Message::new(data));
        "Element::hash_with_domain" => Element::<G>::hash_with_domain(domain, data);
        "Scalar::hash_with_domain" => Scalar::<G>::hash_with_domain(domain, data);
        // More than one group of lanes.
        "batch::encode" => each(&[p, q, p, q, p, q, p, q, p], batch::encode::<G>);
        "batch::decode" => each(&enough([any, not_identity]), batch::decode::<G>);
        "batch::hash" => each(&enough([Message::new(data)]), |all| batch::hash::<G>(all.iter().copied()));
        "batch::hash_with_domain" => each(&enough([data]), |all| batch::hash_with_domain::<G>(domain, all));
    }
}

fn verification<G: Group>() -> Result<bool, Error> {
    let signer = SigningKey::<G>::from_bytes(&[1; 32])?;
    let (key_bytes, signature_bytes) =
        (signer.verifying_key().to_bytes(), signer.sign(SIGNED).to_bytes());
    let (key_bytes, signature_bytes) =
        (any_length(&key_bytes), any_length(signature_bytes.as_ref()));
    let (key, signature) =
        (VerifyingKey::<G>::from_bytes(key_bytes)?, Signature::from_bytes(signature_bytes)?);
    #[cfg(feature = "hosted")]
    let prepared = key.prepare();
    Ok(only_signed_data_passes(|data| {
        let (message, mut verifier) = (black_box(Message::new(data)), key.verifier(&signature));
        verifier.update(data);
        [
            key.verify(data, &signature).is_ok(),
            key.verify_message(message, &signature).is_ok(),
            verifier.finish().is_ok(),
            batch::verify_all(enough([(&key, message, &signature)])).is_ok(),
            batch::verify_bytes::<G>(enough([(key_bytes, message, signature_bytes)]))
                .eq(enough([Ok(())])),
            #[cfg(feature = "hosted")]
            prepared.verify(data, &signature).is_ok(),
            #[cfg(feature = "hosted")]
            batch::verify_prepared(&prepared, enough([(message, &signature)])).eq(enough([Ok(())])),
        ]
    }))
}
