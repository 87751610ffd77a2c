//! From Ed25519 keys to X25519 keys, against dalek. The Python tests compare with libsodium.

use curve25519_dalek::constants::EIGHT_TORSION;
use curve25519_dalek::scalar::clamp_integer;
use oddcurve::Error;
use oddcurve::ed25519::{Rules, SigningKey, VerifyingKey};
use oddcurve::x25519::ExchangeKey;

use crate::support::{random_bytes, rng};

#[test]
fn both_halves_convert_to_one_key_pair() {
    let mut rng = rng();
    for _ in 0..32 {
        let seed = random_bytes(&mut rng);
        let (key, theirs) =
            (SigningKey::from_bytes(&seed).unwrap(), ed25519_dalek::SigningKey::from(seed));
        let (converted, public) = (key.to_x25519(), theirs.verifying_key().to_montgomery().0);
        assert_eq!(converted.to_bytes(), clamp_integer(theirs.to_scalar_bytes()));
        assert_eq!(converted.public_key(), public);
        assert_eq!(key.verifying_key().to_x25519(), Ok(public));
        assert_eq!(ExchangeKey::from_bytes(converted.as_bytes()).unwrap().public_key(), public);
    }
}

#[test]
fn only_points_of_prime_order_convert() {
    let convert =
        |bytes: [u8; 32]| VerifyingKey::from_bytes_with(Rules::Zip215, &bytes)?.to_x25519();
    let honest = ed25519_dalek::SigningKey::from([1; 32]).verifying_key().to_edwards();
    for (i, torsion) in EIGHT_TORSION.iter().enumerate() {
        assert_eq!(convert(torsion.compress().0), Err(Error::SmallOrder));
        let expected = if i == 0 { Ok(honest.to_montgomery().0) } else { Err(Error::MixedOrder) };
        assert_eq!(convert((honest + torsion).compress().0), expected);
    }
    // Each y from p on, which only lax rules decode.
    for low in 0xed..=0xff {
        let mut bytes = [0xff; 32];
        (bytes[0], bytes[31]) = (low, 0x7f);
        let point = curve25519_dalek::edwards::CompressedEdwardsY(bytes).decompress();
        let good = point.filter(|point| point.is_torsion_free() && !point.is_small_order());
        assert_eq!(convert(bytes).ok(), good.map(|point| point.to_montgomery().0));
    }
}
