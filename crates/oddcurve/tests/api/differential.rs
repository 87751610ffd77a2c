//! The same bytes as crrl, the designer's implementation.

/// crrl's groups share no trait, so these tests are a macro.
macro_rules! against_crrl {
    ($group:ident, $marker:ident) => {
        mod $group {
            use crrl::$group as peer;
            use oddcurve::double_odd::$marker as G;
            use oddcurve::$group::{Element, ExchangeKey, Scalar, Signature, SigningKey};

            use crate::support::{edge_scalars, message, random_bytes, random_element, rng};

            fn peer_scalar(k: &Scalar) -> peer::Scalar {
                peer::Scalar::decode(&k.to_bytes()).unwrap()
            }

            fn peer_point(p: &Element) -> peer::Point {
                peer::Point::decode(&p.to_bytes()).unwrap()
            }

            #[test]
            fn decoding() {
                let mut rng = rng();
                for _ in 0..1000 {
                    let bytes: [u8; 32] = random_bytes(&mut rng);
                    // Doubling shows whether the right root was taken.
                    let ours = Element::from_bytes(&bytes).ok().map(|p| p.double().to_bytes());
                    assert_eq!(ours, peer::Point::decode(&bytes).map(|p| p.double().encode()));
                }
            }

            #[test]
            fn addition_and_doubling() {
                let mut rng = rng();
                for n in 0..100 {
                    let (p, q) = (random_element(&mut rng), random_element(&mut rng));
                    let (peer_p, peer_q) = (peer_point(&p), peer_point(&q));
                    assert_eq!((p + q).to_bytes(), (peer_p + peer_q).encode());
                    assert_eq!((p - q).to_bytes(), (peer_p - peer_q).encode());
                    assert_eq!(p.double_times(n).to_bytes(), peer_p.xdouble(n).encode());
                }
            }

            #[test]
            fn multiplication() {
                let mut rng = rng();
                let scalars = edge_scalars::<G>();
                for (k, s) in scalars.iter().zip(scalars.iter().rev()) {
                    let p = random_element(&mut rng);
                    let product = peer_point(&p) * peer_scalar(k);
                    let base_product = peer::Point::mulgen(&peer_scalar(s));
                    assert_eq!((p * *k).to_bytes(), product.encode());
                    assert_eq!(Element::mul_base(s).to_bytes(), base_product.encode());
                    let sum = p.mul_add_base_vartime(k, s);
                    assert_eq!(sum.to_bytes(), (product + base_product).encode());
                }
            }

            #[test]
            fn hashing_to_the_group() {
                let data: [u8; 140] = random_bytes(&mut rng());
                for length in 0..data.len() {
                    let (name, data) = (["", "sha256", "x"][length % 3], &data[..length]);
                    let expected = peer::Point::hash_to_curve(name, data).encode();
                    assert_eq!(Element::hash(message(name, data)).to_bytes(), expected);
                }
            }

            #[test]
            fn signatures() {
                let mut rng = rng();
                let keys = edge_scalars::<G>().into_iter().filter(|d| *d != Scalar::ZERO);
                for (i, d) in keys.enumerate() {
                    let key = SigningKey::from_scalar(&d).unwrap();
                    let peer_key = peer::PrivateKey::decode(&key.to_bytes()).unwrap();
                    assert_eq!(key.verifying_key().to_bytes(), peer_key.public_key.encode());

                    // The lengths put the ends of hash blocks at every place.
                    let bytes: [u8; 200] = random_bytes(&mut rng);
                    let (data, seed) = (&bytes[..i % 200], &bytes[200 - i % 67..]);
                    let name = ["", "blake2s", "Any Name"][i % 3];
                    let expected = peer_key.sign_seeded(seed, name, data);
                    assert_eq!(key.sign_message(message(name, data), seed).to_bytes(), expected);
                    let signature = Signature::from_bytes(&expected).unwrap();
                    let verdict =
                        key.verifying_key().verify_message(message(name, data), &signature);
                    assert_eq!(verdict, Ok(()));
                }
            }

            #[test]
            fn key_exchange() {
                let mut rng = rng();
                for d in edge_scalars::<G>().into_iter().filter(|d| *d != Scalar::ZERO) {
                    let key = ExchangeKey::from_scalar(&d).unwrap();
                    let peer_key = peer::PrivateKey::decode(&key.to_bytes()).unwrap();
                    let valid = random_element::<G>(&mut rng).to_bytes();
                    let random: [u8; 40] = random_bytes(&mut rng);
                    let other =
                        [&valid[..], &random[..32], &random[..rng.usize(..40)]][rng.usize(..3)];
                    let (shared, ok) = key.exchange_or_unguessable(other);
                    let (expected, status) = peer_key.ECDH(other);
                    assert_eq!((*shared.as_bytes(), bool::from(ok)), (expected, status != 0));
                }
            }
        }
    };
}

against_crrl!(jq255e, Jq255e);
against_crrl!(jq255s, Jq255s);
