//! The X25519 suite against the `hpke` crate, in both directions and both modes.

use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::kem::X25519HkdfSha256 as Kem;
use hpke::{Deserializable, OpModeR, OpModeS, Serializable};
use oddcurve::seal::Options;
use oddcurve::x25519::{self, ExchangeKey};

use super::{TestKey, opened, sealed};

/// Around each block of the cipher, and the end of those that are made together.
const LENGTHS: [usize; 11] = [0, 1, 15, 16, 17, 64, 191, 192, 193, 257, 1000];

fn theirs<T: Deserializable>(bytes: &[u8]) -> T {
    T::from_bytes(bytes).unwrap()
}

fn text(length: usize) -> Vec<u8> {
    (0..length).map(|i| i as u8).collect()
}

#[test]
fn they_open_what_we_seal() {
    let [key, sender] = [1, 2].map(ExchangeKey::new);
    for sender in [None, Some(&sender)] {
        let mode = sender.map_or(OpModeR::Base, |s| OpModeR::<Kem>::Auth(theirs(&s.public_key())));
        let receiver = |enc: &[u8]| {
            let key = theirs(&key.to_bytes());
            hpke::setup_receiver::<ChaCha20Poly1305, HkdfSha256, _>(&mode, &key, &theirs(enc), b"i")
                .unwrap()
        };
        let message = sealed(9, &key, b"text", Options { info: b"i", aad: b"a", sender });
        assert_eq!(receiver(&message[..32]).open(&message[32..], b"a").unwrap(), b"text");

        let mut ours =
            x25519::sealer_with_random_bytes(&[8; 32], &key.public_key(), b"i", sender).unwrap();
        let (mut theirs, buffer) = (receiver(&ours.enc()), &mut [0; 1024]);
        // Enough frames for a number of two bytes.
        for length in LENGTHS.into_iter().cycle().take(260) {
            let (text, aad) = (text(length), text(length / 2));
            assert_eq!(theirs.open(ours.seal(&text, &aad, buffer).unwrap(), &aad).unwrap(), text);
        }
        for length in LENGTHS {
            let (mut expected, found) = (vec![0; length], &mut buffer[..length]);
            theirs.export(&text(length), &mut expected).unwrap();
            ours.export(&text(length), found).unwrap();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn we_open_what_they_seal() {
    let [key, sender] = [1, 2].map(ExchangeKey::new);
    let public = sender.public_key();
    let auth = OpModeS::<Kem>::Auth((theirs(&sender.to_bytes()), theirs(&public)));
    for (mode, sender) in [(OpModeS::Base, None), (auth, Some(&public[..]))] {
        let to = theirs(&key.public_key());
        let (enc, mut theirs) =
            hpke::setup_sender::<ChaCha20Poly1305, HkdfSha256, _>(&mode, &to, b"i").unwrap();
        let frames = LENGTHS.map(|length| theirs.seal(&text(length), b"a").unwrap());

        let message = [&enc.to_bytes()[..], &frames[0]].concat();
        assert_eq!(opened(&key, &message, Options { info: b"i", aad: b"a", sender }), Ok(vec![]));
        let mut ours = key.opener(&enc.to_bytes(), b"i", sender).unwrap();
        for (frame, length) in frames.iter().zip(LENGTHS) {
            assert_eq!(ours.open(frame, b"a", &mut [0; 1024]), Ok(&text(length)[..]));
        }
    }
}
