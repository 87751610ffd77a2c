//! Ed25519 keys, signatures and variants.

use ed25519_dalek::Signer;
use oddcurve::Error;
use oddcurve::ed25519::{Rules, Signature, SigningKey, Variant, VerifyingKey};
use sha2::{Digest, Sha512};

use crate::support::{random_bytes, rng};
use crate::vectors::{bytes, items, vectors};

/// The verdict, on which all the ways to verify a variant must agree.
fn verdict(
    key: &VerifyingKey,
    variant: Variant,
    data: &[u8],
    sig: &Signature,
) -> Result<(), Error> {
    let verdict = key.verify_as(variant, Rules::Strict, data, sig);
    let mut verifier = key.verifier_as(variant, Rules::Strict, sig);
    data.chunks(7).for_each(|piece| verifier.update(piece));
    assert_eq!(verifier.finish(), verdict);
    #[cfg(feature = "alloc")]
    assert_eq!(key.prepare().verify_as(variant, Rules::Strict, data, sig), verdict);
    verdict
}

#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn rfc_8032() {
    let file = vectors("rfc8032-ed25519.json");
    for vector in items(&file["vectors"], 10) {
        let [secret, public, data, context, expected] =
            ["secret_key", "public_key", "message", "context", "signature"]
                .map(|f| bytes(&vector[f]));
        let variant = match vector["algorithm"].as_str().unwrap() {
            "Ed25519ctx" => Variant::ctx(&context).unwrap(),
            "Ed25519ph" => Variant::ph(&context).unwrap(),
            _ => Variant::PLAIN,
        };
        let key = SigningKey::from_bytes(&secret).unwrap();
        assert_eq!(key.verifying_key().to_bytes()[..], public, "{vector}");
        assert_eq!(key.sign_as(variant, &data).to_bytes()[..], expected, "{vector}");
        let public = VerifyingKey::from_bytes(&public).unwrap();
        let signature = Signature::from_bytes(&expected).unwrap();
        assert_eq!(verdict(&public, variant, &data, &signature), Ok(()), "{vector}");
    }
}

#[test]
fn agrees_with_dalek() {
    let mut rng = rng();
    for length in (0..260).step_by(4) {
        let (secret, data) = (random_bytes(&mut rng), &random_bytes::<260>(&mut rng)[..length]);
        let ours = SigningKey::from_random_bytes(&secret).unwrap();
        let theirs = ed25519_dalek::SigningKey::from_bytes(&secret);
        assert_eq!(ours.to_bytes(), secret);
        assert_eq!(ours.verifying_key().to_bytes(), theirs.verifying_key().to_bytes());
        let signature = ours.sign(data);
        assert_eq!(signature.to_bytes(), theirs.sign(data).to_bytes());
        let public = VerifyingKey::from_bytes(theirs.verifying_key().as_bytes()).unwrap();
        assert_eq!(public.verify(data, &signature), Ok(()));

        let context = &data[..length.min(255)];
        let mut signer = ours.ph_signer(context).unwrap();
        data.chunks(50).for_each(|piece| signer.update(piece));
        let expected = theirs.sign_prehashed(Sha512::new_with_prefix(data), Some(context));
        let signature = signer.finish();
        assert_eq!(signature.to_bytes(), expected.unwrap().to_bytes());

        let digest = &Sha512::digest(data).into();
        assert_eq!(ours.sign_ph_digest(context, digest), Ok(signature));
        for (context, verdict) in [(context, Ok(())), (b"other", Err(Error::BadSignature))] {
            assert_eq!(
                public.verify_ph_digest(context, Rules::Strict, digest, &signature),
                verdict
            );
            #[cfg(feature = "alloc")]
            assert_eq!(
                public.prepare().verify_ph_digest(context, Rules::Strict, digest, &signature),
                verdict
            );
        }
    }
}

#[test]
fn a_digest_is_verified_under_the_rules_of_the_call() {
    // With the identity as key and commitment, S = 0 signs anything, unless the rules are strict.
    let mut bytes = [0; 64];
    bytes[0] = 1;
    let key = VerifyingKey::from_bytes_with(Rules::OpenSsl, &bytes[..32]).unwrap();
    let signature = Signature::from_bytes(&bytes).unwrap();
    let under = |rules| key.verify_ph_digest(b"", rules, &[7; 64], &signature);
    assert_eq!((under(Rules::OpenSsl), under(Rules::Strict)), (Ok(()), Err(Error::SmallOrder)));
}

#[test]
fn decodes_the_keys_that_dalek_does() {
    let mut rng = rng();
    for _ in 0..200 {
        let bytes = random_bytes(&mut rng);
        let expected = ed25519_dalek::VerifyingKey::from_bytes(&bytes).or(Err(Error::NotOnCurve));
        let decoded = VerifyingKey::from_bytes(&bytes);
        assert_eq!(decoded.map(|key| key.to_bytes()), expected.map(|key| key.to_bytes()));
    }
}

#[test]
fn a_signature_holds_only_in_its_variant_and_context() {
    let key = SigningKey::from_bytes(&[1; 32]).unwrap();
    let variants = [Ok(Variant::PLAIN), Variant::ctx(b"a"), Variant::ph(b"a"), Variant::ph(b"")]
        .map(Result::unwrap);
    for made in variants {
        let signature = key.sign_as(made, b"data");
        for checked in variants {
            let expected = if made == checked { Ok(()) } else { Err(Error::BadSignature) };
            assert_eq!(verdict(&key.verifying_key(), checked, b"data", &signature), expected);
        }
        let other_data = verdict(&key.verifying_key(), made, b"date", &signature);
        assert_eq!(other_data, Err(Error::BadSignature));
    }
}

#[test]
fn errors_name_their_cause() {
    let length = |expected, actual| Some(Error::Length { expected, actual });
    assert_eq!(SigningKey::from_bytes(&[1; 64]).err(), length(32, 64));
    assert_eq!(VerifyingKey::from_bytes(&[]).err(), length(32, 0));
    assert_eq!(Signature::from_bytes(&[0; 48]).err(), length(64, 48));
    assert_eq!(Signature::from_bytes(&[0xff; 64]), Err(Error::ScalarOutOfRange));
    assert!(Variant::ctx(&[0; 255]).is_ok());
    for refused in [Variant::ctx(&[]), Variant::ctx(&[0; 256]), Variant::ph(&[0; 256])] {
        assert_eq!(refused, Err(Error::InvalidContext));
    }
}

#[test]
fn secrets_print_as_redacted() {
    let key = SigningKey::from_bytes(&[1; 32]).unwrap();
    let text = format!("{key:?} {:?}", key.ph_signer(b"").unwrap());
    assert_eq!(text, "SigningKey(<redacted>) Signer(<redacted>)");
}

#[test]
#[cfg(feature = "getrandom")]
fn generated_keys_differ() {
    let [a, b] = [(); 2].map(|()| SigningKey::generate().unwrap());
    assert_ne!(a.verifying_key(), b.verifying_key());
}

#[test]
fn stored_sample() {
    let key = SigningKey::from_bytes(&[7; 32]).unwrap();
    let public = "ea4a6c63e29c520abef5507b132ec5f9954776aebebe7b92421eea691446d22c";
    let signature = "1cb00af48cc438864422605198a3d8fb60e982058ca2ee7631e382501bf9b349\
                     ee3b0b24dd8126174b799127021587e1a7221823bff05848d1fb809fccc47106";
    assert_eq!(hex::encode(key.verifying_key().to_bytes()), public);
    assert_eq!(hex::encode(key.sign(b"firmware").to_bytes()), signature);
}

#[test]
fn a_keypair_is_the_seed_and_its_own_public_key() {
    let mut pair = ed25519_dalek::SigningKey::from_bytes(&[7; 32]).to_keypair_bytes();
    assert_eq!(SigningKey::from_keypair_bytes(&pair).unwrap().to_bytes(), [7; 32]);
    let short = SigningKey::from_keypair_bytes(&pair[..32]);
    assert_eq!(short.unwrap_err(), Error::Length { expected: 64, actual: 32 });
    pair[63] ^= 1;
    assert_eq!(SigningKey::from_keypair_bytes(&pair).unwrap_err(), Error::KeyMismatch);
}
