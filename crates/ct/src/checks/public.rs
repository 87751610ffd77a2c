//! The operations on public data. They may take any time, but running them here puts their release
//! code in this program, where `.ci/trace` looks for vector instructions that were not inlined.

use anyhow::{Result, ensure};
use oddcurve::double_odd::{
    Do255e, Do255s, Element, Group, Jq255e, Jq255s, Message, Scalar, batch,
};
use oddcurve::{ed25519, ristretto255};

use super::Secret;

pub fn check() -> Result<()> {
    double_odd::<Jq255e>()?;
    double_odd::<Jq255s>()?;
    double_odd::<Do255e>()?;
    double_odd::<Do255s>()?;
    curve25519()
}

fn curve25519() -> Result<()> {
    let signer = ed25519::SigningKey::from_bytes(&[1; 32])?;
    let (key, signature) = (signer.verifying_key(), signer.sign(b"signed"));
    let prepared = key.prepare();
    for data in [&b"signed"[..], b"forged"] {
        let wire = (key.to_bytes(), data, signature.to_bytes());
        let verdicts = [
            key.verify(data, &signature).is_ok(),
            prepared.verify(data, &signature).is_ok(),
            ed25519::batch::verify_bytes([wire]).all(|verdict| verdict.is_ok()),
            ed25519::batch::verify_prepared(&prepared, [(data, &signature)])
                .all(|verdict| verdict.is_ok()),
        ];
        ensure!(verdicts == [data == b"signed"; 4], "Ed25519: wrong verdicts, {verdicts:?}");
    }

    let (p, k) =
        (ristretto255::Element::GENERATOR, ristretto255::Scalar::from_uniform_bytes(&[1; 64]));
    for count in [2, 256] {
        let sum =
            ristretto255::Element::multiscalar_mul_vartime(std::iter::repeat_n((&p, &k), count));
        ensure!(
            sum == p * (k * ristretto255::Scalar::from(count as u64)),
            "ristretto255: wrong sum"
        );
    }
    Ok(())
}

fn double_odd<G: Group>() -> Result<()> {
    let secret = Secret::random(1);
    let signer = secret.signing_key::<G>();
    let (key, signature) = (signer.verifying_key(), signer.sign(b"signed"));
    let prepared = key.prepare();
    for data in [b"signed", b"forged"] {
        let verdicts = [
            key.verify(data, &signature).is_ok(),
            prepared.verify(data, &signature).is_ok(),
            batch::verify_bytes::<G>([(key.to_bytes(), Message::new(data), signature.to_bytes())])
                .all(|verdict| verdict.is_ok()),
            batch::verify_prepared(&prepared, [(Message::new(data), &signature)])
                .all(|verdict| verdict.is_ok()),
        ];
        ensure!(verdicts == [data == b"signed"; 4], "{}: wrong verdicts, {verdicts:?}", G::NAME);
    }

    // The method depends on the number of products.
    let (p, k) = (secret.element::<G>(), secret.scalar::<G>());
    for count in [2, 256] {
        let sum = Element::multiscalar_mul_vartime(std::iter::repeat_n((&p, &k), count));
        ensure!(sum == p * (k * Scalar::from(count as u64)), "{}: wrong sum of {count}", G::NAME);
    }
    Ok(())
}
