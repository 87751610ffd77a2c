//! Stored keys and signatures, which every later version must read and reproduce.

use oddcurve::double_odd::{
    Element, ExchangeKey, Jq255e, Jq255s, Message, Signature, SigningKey, VerifyingKey,
};

use crate::support::JqGroup;

const DATA: &[u8] = b"sample";

/// Values in hex, computed with crrl 0.9.
struct Sample {
    generator: &'static str,
    private_key: &'static str,
    public_key: &'static str,
    signature: &'static str,
    raw_signature: &'static str,
    /// With the generator as the peer's key.
    shared_secret: &'static str,
}

impl Sample {
    fn check<G: JqGroup>(&self) {
        let bytes = |text| hex::decode(text).unwrap();
        assert_eq!(hex::encode(Element::<G>::GENERATOR.to_bytes()), self.generator);

        let key = SigningKey::<G>::from_bytes(&bytes(self.private_key)).unwrap();
        assert_eq!(hex::encode(key.to_bytes()), self.private_key);
        assert_eq!(hex::encode(key.verifying_key().to_bytes()), self.public_key);

        let public = VerifyingKey::<G>::from_bytes(&bytes(self.public_key)).unwrap();
        for (message, stored) in
            [(Message::new(DATA), self.signature), (Message::raw(DATA), self.raw_signature)]
        {
            assert_eq!(hex::encode(key.sign_message(message, &[]).to_bytes()), stored);
            let signature = Signature::from_bytes(&bytes(stored)).unwrap();
            assert_eq!(public.verify_message(message, &signature), Ok(()));
        }

        let key = ExchangeKey::<G>::from_bytes(&bytes(self.private_key)).unwrap();
        let shared = key.exchange(&bytes(self.generator)).unwrap();
        assert_eq!(hex::encode(shared.as_bytes()), self.shared_secret);
    }
}

#[test]
fn jq255e() {
    let sample = Sample {
        generator: "24b7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        private_key: "0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20",
        public_key: "0b66935a3a13a8f82cd4c8fdfbaeddd1c60ec2aa34e234180f91f7e1a42e0e78",
        signature: "7fda280d24ceb7697f908527bd01a406\
            bbc156317e8cd9d62ab6a58f3dc7d2beb394ccd41752125f8f5981e0b9318620",
        raw_signature: "2a82b336bc201096ab5c15783d34d7c5\
            06532f1dd1636ac61c3e30ba4961feb1a395988a11ed6545eae8eb6dd32c6a11",
        shared_secret: "799cdd1df7dd07895776a972e319cf430c170e63c84cc5af5af72ced130a13d9",
    };
    sample.check::<Jq255e>();
}

#[test]
fn jq255s() {
    let sample = Sample {
        generator: "0300000000000000000000000000000000000000000000000000000000000000",
        private_key: "0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20",
        public_key: "4a609dd294b28b24883e51e707982355aed7293d6460257dcd150fb8a19d6b68",
        signature: "f74de3eda99000de5bc56de735fb49a7\
            f62e208786f12e853a68301f4df0194699cfbda4bc62ea4d5bf29657b9fb8d05",
        raw_signature: "cfb46adbc5f96dd19cd2f8d413295611\
            32534a0ddf5a39279b70902aacddc1f3372a85843e30f6933b3b0e876475930a",
        shared_secret: "3aa27fa7be1c284f6a7fd59b4ab1fa847297495f238c85f1486cefe2a1cf79f7",
    };
    sample.check::<Jq255s>();
}
