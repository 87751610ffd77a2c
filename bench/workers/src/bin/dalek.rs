//! The rows of curve25519-dalek and ed25519-dalek.

use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{RistrettoPoint, Scalar};
use ed25519_dalek::{Signer, SigningKey, Verifier, verify_batch};
use workers::{COUNT, Inputs, PRODUCTS, Rows, each, wide_inputs};

fn add_ed25519(rows: &mut Rows) {
    let Inputs { secrets, messages, .. } = Inputs::default();
    let keygen = move |i: usize| SigningKey::from_bytes(&secrets[i]);
    let keys = each(keygen);
    let public = each(|i| keys[i].verifying_key());
    let sign = move |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    // This is the faster of dalek's two sets of rules.
    let verify = move |i: usize| public[i].verify(&messages[i], &signatures[i]);
    rows.single("ed25519 keygen".into(), keygen, |key| key.verifying_key().to_bytes());
    rows.single("ed25519 sign".into(), sign, |signature| signature.to_bytes());
    rows.single("ed25519 verify".into(), verify, Result::unwrap);

    // It gives one verdict for the whole batch, where we give one for each item.
    let messages = each(|i| messages[i].as_slice());
    let verify = move || [verify_batch(messages, signatures, public).is_ok(); COUNT];
    rows.batch("ed25519 batch verify".into(), COUNT, verify, |valid| assert!(valid));
    rows.repeat("ed25519 batch verify", "ed25519 batch verify, Zip215".into());
}

fn add_ristretto255(rows: &mut Rows) {
    let Inputs { secrets, other_secrets, .. } = Inputs::default();
    let scalars = each(|i| Scalar::from_bytes_mod_order(secrets[i]));
    let elements =
        each(|i| RistrettoPoint::mul_base(&Scalar::from_bytes_mod_order(other_secrets[i])));
    let encode = |element: RistrettoPoint| element.compress().to_bytes();
    let mul_base = move |i: usize| RistrettoPoint::mul_base(&scalars[i]);
    rows.single("ristretto255 mul".into(), move |i| elements[i] * scalars[i], encode);
    rows.single("ristretto255 mul_base".into(), mul_base, encode);

    let points: Vec<_> =
        wide_inputs(1).map(|bytes| RistrettoPoint::from_uniform_bytes(&bytes)).collect();
    let factors: Vec<_> =
        wide_inputs(2).map(|bytes| Scalar::from_bytes_mod_order_wide(&bytes)).collect();
    let sum = move || [RistrettoPoint::vartime_multiscalar_mul(&factors, &points)];
    let row = "ristretto255 multiscalar, per point";
    rows.batch(row.into(), PRODUCTS, sum, encode);
    // No peer has this operation on the double-odd groups, so ristretto255 stands in.
    rows.repeat(row, "jq255e multiscalar, per point".into());
    rows.repeat(row, "jq255s multiscalar, per point".into());
}

fn main() {
    let mut rows = Rows::default();
    add_ed25519(&mut rows);
    add_ristretto255(&mut rows);
    // dalek's build script chooses its IFMA backend by these two features.
    let ifma = cfg!(all(target_feature = "avx512ifma", target_feature = "avx512vl"));
    rows.serve(if ifma { "IFMA" } else { "default" });
}
