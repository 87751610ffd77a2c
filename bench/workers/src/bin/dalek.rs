//! The rows of curve25519-dalek. It has other groups, so ristretto255 stands in for each of ours.

use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{RistrettoPoint, Scalar};
use workers::{PRODUCTS, Rows, wide_inputs};

fn main() {
    let points: Vec<_> =
        wide_inputs(1).map(|bytes| RistrettoPoint::from_uniform_bytes(&bytes)).collect();
    let factors: Vec<_> =
        wide_inputs(2).map(|bytes| Scalar::from_bytes_mod_order_wide(&bytes)).collect();
    let sum = move || [RistrettoPoint::vartime_multiscalar_mul(&factors, &points)];

    let mut rows = Rows::default();
    let row = "jq255e multiscalar, per point";
    rows.batch(row.into(), PRODUCTS, sum, |sum| sum.compress().to_bytes());
    rows.repeat(row, "jq255s multiscalar, per point".into());
    rows.serve("default");
}
