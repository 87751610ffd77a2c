//! The operations on public data. They may take any time, but running them here puts their release
//! code in this program, where `.ci/trace` looks for vector instructions that were not inlined.

use anyhow::{Result, ensure};
use oddcurve::double_odd::{Element, Group, Jq255e, Jq255s, Message, Scalar, batch};

use super::Secret;

pub fn check() -> Result<()> {
    double_odd::<Jq255e>()?;
    double_odd::<Jq255s>()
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
            batch::verify_all([(&key, Message::new(data), &signature)]).is_ok(),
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
