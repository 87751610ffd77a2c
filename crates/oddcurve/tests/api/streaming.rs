//! A message in pieces is the same as the message whole.

use oddcurve::Error;
use oddcurve::double_odd::{Message, Signer, Verifier};

use crate::support::{JqGroup, random_bytes, random_key, rng};

test_each_group!(equals_one_shot);

fn equals_one_shot<G: JqGroup>() {
    let mut rng = rng();
    let key = random_key::<G>(&mut rng);
    let public = key.verifying_key();
    let bytes: [u8; 1000] = random_bytes(&mut rng);

    for data in [0, 1, 62, 63, 64, 65, 127, 128, 129, 1000].map(|length| &bytes[..length]) {
        let default = key.sign(data);
        let seeded = key.sign_message(Message::new(data), b"seed");
        let raw = key.sign_message(Message::raw(data), &[]);

        for size in [1, 7, 63, 64, 65, 1000] {
            let pieces = || data.chunks(size).flat_map(|piece| [piece, &[]]);
            let signer = || -> Signer<'_, G> {
                let mut signer = key.signer();
                pieces().for_each(|piece| signer.update(piece));
                signer
            };
            assert_eq!(signer().finish(), default);
            assert_eq!(signer().finish_with_seed(b"seed"), seeded);

            let verdict = |mut verifier: Verifier<G>, extra: &[u8]| {
                pieces().for_each(|piece| verifier.update(piece));
                verifier.update(extra);
                verifier.finish()
            };
            let refused = Err(Error::BadSignature);
            assert_eq!(verdict(public.verifier(&default), b""), Ok(()));
            assert_eq!(verdict(public.verifier(&default), b"\0"), refused);
            assert_eq!(verdict(public.verifier(&raw), b""), refused);
            assert_eq!(verdict(public.raw_verifier(&raw), b""), Ok(()));
            assert_eq!(verdict(public.raw_verifier(&raw), b"\0"), refused);
            assert_eq!(verdict(public.raw_verifier(&default), b""), refused);
        }
    }
}

#[cfg(all(feature = "std", feature = "ed25519", feature = "ibs"))]
#[test]
fn streams_are_writers() {
    use oddcurve::{ed25519, jq255e};

    const DATA: &[u8] = &[7; 20_000];
    fn fed<W: std::io::Write>(mut stream: W) -> W {
        assert_eq!(std::io::copy(&mut &*DATA, &mut stream).unwrap(), 20_000);
        stream.flush().unwrap();
        stream
    }

    let key = jq255e::SigningKey::from_bytes(&[1; 32]).unwrap();
    assert_eq!(fed(key.signer()).finish(), key.sign(DATA));
    assert_eq!(fed(key.verifying_key().verifier(&key.sign(DATA))).finish(), Ok(()));

    let key = ed25519::SigningKey::from_bytes(&[1; 32]).unwrap();
    let expected = key.sign_as(ed25519::Variant::ph(b"").unwrap(), DATA);
    assert_eq!(fed(key.ph_signer(b"").unwrap()).finish(), expected);
    assert_eq!(fed(key.verifying_key().verifier(&key.sign(DATA))).finish(), Ok(()));

    let master = jq255e::ibs::MasterKey::from_bytes(&[1; 32]).unwrap();
    let signature = master.extract("alice").sign(DATA);
    assert_eq!(fed(master.public_key().verifier("alice", &signature)).finish(), Ok(()));
}
