//! The rows of ed25519-simd. It only verifies, and has no rows in a build without AVX-512 IFMA.

use workers::Rows;

#[cfg(target_feature = "avx512ifma")]
fn add_rows(rows: &mut Rows) {
    use std::cell::RefCell;

    use ed25519_dalek::{Signer, SigningKey};
    use ed25519_simd::{DalekVerifier, VerifyInput, Zip215Verifier};
    use workers::{COUNT, Inputs, each, frame};

    let Inputs { secrets, messages, .. } = Inputs::default();
    let frames = each(|i| frame(&messages[i]));
    let inputs = each(|i| {
        let (key, message) = (SigningKey::from_bytes(&secrets[i]), &frames[i][..]);
        let signature = key.sign(message).to_bytes();
        VerifyInput { public_key: key.verifying_key().to_bytes(), signature, message }
    });
    macro_rules! add {
        ($rules:literal, $verifier:ident) => {
            let verifier = RefCell::new($verifier::new());
            let verify = move || {
                let mut verdicts = [false; COUNT];
                verifier.borrow_mut().verify_batch(inputs, &mut verdicts);
                verdicts
            };
            let row = concat!("ed25519 wire batch, ", $rules);
            rows.batch(row.into(), COUNT, verify, |valid| assert!(valid));
        };
    }
    add!("Strict", DalekVerifier);
    add!("Zip215", Zip215Verifier);
}

fn main() {
    #[allow(unused_mut)]
    let mut rows = Rows::default();
    #[cfg(target_feature = "avx512ifma")]
    add_rows(&mut rows);
    rows.serve("default");
}
