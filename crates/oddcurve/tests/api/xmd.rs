//! RFC 9380's hashing to ristretto255. `ecosystem` also runs it under the `voprf` crate.

use curve25519_dalek::RistrettoPoint;
use oddcurve::Error;
use oddcurve::ristretto255::{Element, Scalar, batch};
use sha2::{Digest, Sha512};

/// Sections 5.3.1 and 5.3.3, for one block.
fn uniform_bytes(dst: &[u8], msg: &[u8]) -> [u8; 64] {
    let Ok(length) = u8::try_from(dst.len()) else {
        return uniform_bytes(&Sha512::digest([b"H2C-OVERSIZE-DST-", dst].concat()), msg);
    };
    let b_0 = Sha512::digest([&[0; 128], msg, &[0, 64, 0], dst, &[length]].concat());
    Sha512::digest([&b_0[..], &[1], dst, &[length]].concat()).into()
}

#[test]
fn tags_and_data_of_any_length() {
    let data = [0, 1, 63, 64, 127, 128, 129, 1000].map(|length| vec![length as u8; length]);
    for dst in [1, 16, 254, 255, 256, 257, 5000].map(|length| vec![b'T'; length]) {
        for (data, in_batch) in data.iter().zip(Vec::from_iter(batch::hash_to_group(&dst, &data))) {
            let uniform = uniform_bytes(&dst, data);
            let element = Element::hash_to_group(&dst, data).unwrap();
            assert_eq!(
                element.to_bytes(),
                RistrettoPoint::from_uniform_bytes(&uniform).compress().0
            );
            assert_eq!(in_batch, Ok(element));
            let scalar = curve25519_dalek::Scalar::from_bytes_mod_order_wide(&uniform);
            assert_eq!(Scalar::hash_to_scalar(&dst, data).unwrap().to_bytes(), scalar.to_bytes());
        }
    }
}

#[test]
fn an_empty_tag_is_refused() {
    assert_eq!(Element::hash_to_group(b"", b"data"), Err(Error::EmptyDomain));
    assert_eq!(Scalar::hash_to_scalar(b"", b"data"), Err(Error::EmptyDomain));
    assert!(batch::hash_to_group(b"", [b"data"; 9]).eq([Err(Error::EmptyDomain); 9]));
}
