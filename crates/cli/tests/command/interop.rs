//! Keys, signatures and secrets are the standard ones: crrl computes the same.

use blake2::Digest;

use crate::support::Folder;

/// Each mode, with the hash name and the data that the specification gives it.
fn modes(message: &[u8]) -> [(&'static str, Vec<u8>); 14] {
    [
        ("", message.to_vec()),
        ("blake2s", blake2::Blake2s256::digest(message).to_vec()),
        ("blake2b", blake2::Blake2b512::digest(message).to_vec()),
        ("blake3", blake3::hash(message).as_bytes().to_vec()),
        ("sha224", sha2::Sha224::digest(message).to_vec()),
        ("sha256", sha2::Sha256::digest(message).to_vec()),
        ("sha384", sha2::Sha384::digest(message).to_vec()),
        ("sha512", sha2::Sha512::digest(message).to_vec()),
        ("sha512224", sha2::Sha512_224::digest(message).to_vec()),
        ("sha512256", sha2::Sha512_256::digest(message).to_vec()),
        ("sha3224", sha3::Sha3_224::digest(message).to_vec()),
        ("sha3256", sha3::Sha3_256::digest(message).to_vec()),
        ("sha3384", sha3::Sha3_384::digest(message).to_vec()),
        ("sha3512", sha3::Sha3_512::digest(message).to_vec()),
    ]
}

macro_rules! against_crrl {
    ($scheme:ident) => {
        mod $scheme {
            use super::*;
            use crrl::$scheme::PrivateKey;

            const SCHEME: &str = stringify!($scheme);

            fn keygen(folder: &Folder, name: &str, options: &str) -> PrivateKey {
                folder.run(&format!("keygen --scheme {SCHEME} {options} {name}")).ok();
                let key = PrivateKey::decode(&folder.payload(&format!("{name}.key"))).unwrap();
                assert_eq!(folder.payload(&format!("{name}.pub")), key.public_key.encode());
                key
            }

            #[test]
            fn signatures_agree_in_every_mode() {
                let folder = Folder::empty();
                let key = keygen(&folder, "a", "");
                let mut random = fastrand::Rng::with_seed(1);
                // The longer message takes several reads.
                for length in [0, 300_001] {
                    let mut message = vec![0; length];
                    random.fill(&mut message);
                    folder.write("file", &message);
                    for (name, data) in modes(&message) {
                        let mode = match name {
                            "" => "--mode raw".to_owned(),
                            "blake2s" => String::new(),
                            _ => format!("--mode {name}"),
                        };
                        folder.run(&format!("sign -k a.key {mode} file")).ok();
                        assert_eq!(folder.payload("file.sig"), key.sign(name, &data), "{mode}");
                        folder.run("verify -k a.pub file").ok();

                        folder.write("theirs", key.sign_seeded(b"seed", name, &data));
                        let options = format!("{mode} --signature-format raw");
                        folder.run(&format!("verify -k a.pub -s theirs {options} file")).ok();
                    }
                }
            }

            #[test]
            fn exchanged_secrets_agree() {
                let folder = Folder::empty();
                let (a, b) =
                    (keygen(&folder, "a", "--exchange"), keygen(&folder, "b", "--exchange"));
                let expected = hex::encode(a.ECDH(&b.public_key.encode()).0) + "\n";
                assert_eq!(folder.run("exchange --key a.key b.pub").ok(), expected);
                assert_eq!(folder.run("exchange --key b.key a.pub").ok(), expected);
            }
        }
    };
}

against_crrl!(jq255e);
against_crrl!(jq255s);
