//! Identity-based signatures, against a model that follows the documented format.

use num_bigint::BigUint;
use oddcurve::Error;
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey, batch};

use crate::support::{blake2s, integer, le32, random_bytes, rng};

/// A group as the model sees it: by its encodings.
trait Encoded: Group {
    const NAME: &str;
    fn n() -> BigUint;
    /// k G, plus m P if given.
    fn combine(k: &BigUint, product: Option<(&BigUint, &[u8; 32])>) -> [u8; 32];
    fn decoding_error(bytes: &[u8; 32]) -> Option<Error>;
}

macro_rules! test_group {
    ($module:ident, $group:ty) => {
        mod $module {
            use oddcurve::$module::{Element, Scalar};

            use super::*;

            impl Encoded for $group {
                const NAME: &str = stringify!($module);

                fn n() -> BigUint {
                    integer(&(-Scalar::ONE).to_bytes()) + 1u32
                }

                fn combine(k: &BigUint, product: Option<(&BigUint, &[u8; 32])>) -> [u8; 32] {
                    let scalar = |k| Scalar::from_bytes(&le32(&(k % Self::n()))).unwrap();
                    let product = product.map(|(m, p)| Element::from_bytes(p).unwrap() * scalar(m));
                    (Element::mul_base(&scalar(k)) + product.unwrap_or_default()).to_bytes()
                }

                fn decoding_error(bytes: &[u8; 32]) -> Option<Error> {
                    Element::from_bytes(bytes).err()
                }
            }

            test_group!(@tests $group: agrees_with_the_model, refuses_bad_master_keys,
                refuses_bad_user_keys, refuses_bad_signatures, accepts_a_neutral_commitment,
                batches_agree_with_single_calls, prints_no_secret);
            #[cfg(feature = "alloc")]
            test_group!(@tests $group: devices_agree_with_their_master_key);
        }
    };
    (@tests $group:ty: $($test:ident),*) => {$(
        #[test]
        fn $test() {
            super::$test::<$group>();
        }
    )*};
}

test_group!(jq255e, oddcurve::double_odd::Jq255e);
test_group!(jq255s, oddcurve::double_odd::Jq255s);
#[cfg(feature = "ristretto255")]
test_group!(ristretto255, oddcurve::ristretto255::Ristretto255);

fn hash<G: Encoded>(purpose: &str, fields: &[&[u8]]) -> BigUint {
    let names = ["oddcurve/vbnn-ibs/v1", G::NAME, purpose].map(str::as_bytes);
    let (last, prefixed) = fields.split_last().unwrap();
    let frame = |field: &&[u8]| [&(field.len() as u64).to_le_bytes(), *field].concat();
    let digest =
        blake2s(&[&names.iter().chain(prefixed).flat_map(frame).collect::<Vec<_>>(), last]);
    integer(&[blake2s(&[&digest, &[0]]), blake2s(&[&digest, &[1]])].concat()) % G::n()
}

/// The model's state after extraction with any x and r, valid or not.
struct Issued {
    p0: [u8; 32],
    identity: Vec<u8>,
    r: [u8; 32],
    s: BigUint,
}

impl Issued {
    fn new<G: Encoded>(x: &BigUint, identity: &[u8], nonce: &BigUint) -> Self {
        let (p0, r) = (G::combine(x, None), G::combine(nonce, None));
        let s = (nonce + hash::<G>("identity", &[&p0, identity, &r]) * x) % G::n();
        Self { p0, identity: identity.into(), r, s }
    }

    fn key(&self) -> Vec<u8> {
        [self.r, le32(&self.s)].concat()
    }

    fn sign<G: Encoded>(&self, y: &BigUint, data: &[u8]) -> Vec<u8> {
        let commitment = G::combine(y, None);
        let h = hash::<G>("challenge", &[&self.p0, &self.identity, &self.r, &commitment, data]);
        [self.r, le32(&h), le32(&((y + &h * &self.s) % G::n()))].concat()
    }
}

/// The verdict, on which every way to verify must agree.
fn verify<G: Group>(key: &[u8], identity: &[u8], data: &[u8], bytes: &[u8]) -> Result<(), Error> {
    let key = MasterPublicKey::<G>::from_bytes(key)?;
    let signature = Signature::from_bytes(bytes);
    let verdict = signature.and_then(|signature| key.verify(identity, data, &signature));
    assert!(batch::verify_bytes(&key, [(identity, data, bytes); 6]).eq([verdict; 6]));
    let signature = signature?;
    assert_eq!(signature.to_bytes(), bytes);
    let mut verifier = key.verifier(identity, &signature);
    data.chunks(7).for_each(|piece| verifier.update(piece));
    assert_eq!(verifier.finish(), verdict);
    #[cfg(feature = "alloc")]
    {
        assert_eq!(key.prepare().verify(identity, data, &signature), verdict);
        let device = key.prepare_device(identity, &signature);
        assert_eq!(device.verify(data, bytes), verdict);
        assert!(batch::verify_prepared_each([(&device, data, bytes); 6]).eq([verdict; 6]));
    }
    verdict
}

/// Encodings that no public element has, and why.
fn bad_elements<G: Encoded>(good: &[u8; 32]) -> [([u8; 32], Error); 3] {
    let off_curve = |bytes: &_| G::decoding_error(bytes) == Some(Error::NotOnCurve);
    let mut high = *good;
    high[31] |= 0x80;
    [
        ([0; 32], Error::Identity),
        (high, Error::ElementOutOfRange),
        ((1..100).map(|byte| [byte; 32]).find(off_curve).unwrap(), Error::NotOnCurve),
    ]
}

fn sample<G: Encoded>() -> Issued {
    Issued::new::<G>(&hash::<G>("x", &[b""]), b"alice", &hash::<G>("r", &[b""]))
}

/// `bytes` with `n` added to its 32-byte part number `part`.
fn plus(bytes: &[u8], part: usize, n: &BigUint) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let part = &mut bytes[32 * part..][..32];
    part.copy_from_slice(&le32(&(integer(part) + n)));
    bytes
}

fn agrees_with_the_model<G: Encoded>() {
    let mut rng = rng();
    for round in 0..12 {
        let random = random_bytes(&mut rng);
        let [identity, data, seed] = [9, 20, 5 * (round % 2)]
            .map(|step| Vec::from_iter((0..step * round).map(|_| rng.u8(..))));

        let x = hash::<G>("master", &[&random]);
        let p0 = G::combine(&x, None);
        let master = MasterKey::<G>::from_random_bytes(&random).unwrap();
        assert_eq!((master.to_bytes(), master.public_key().to_bytes()), (le32(&x), p0));
        assert_eq!(MasterKey::from_bytes(&le32(&x)).unwrap().public_key(), master.public_key());

        let r = hash::<G>("extract-nonce", &[&le32(&x), &seed, &p0, &identity]);
        let model = Issued::new::<G>(&x, &identity, &r);
        assert_eq!(master.extract_with_seed(&identity, &seed).to_bytes()[..], model.key());

        let key = UserKey::from_bytes(&master.public_key(), &identity, &model.key()).unwrap();
        assert_eq!((*key.identity(), key.master_public_key()), (&identity, master.public_key()));
        let y = hash::<G>("sign-nonce", &[&le32(&model.s), &seed, &p0, &identity, &model.r, &data]);
        let signature = model.sign::<G>(&y, &data);
        assert_eq!(key.sign_with_seed(&data, &seed).to_bytes()[..], signature);
        assert_eq!(
            master.extract(&identity).sign(&data).to_bytes()[..] == signature,
            seed.is_empty()
        );
        assert_eq!(verify::<G>(&p0, &identity, &data, &signature), Ok(()));
    }
}

fn refuses_bad_master_keys<G: Encoded>() {
    let secret = |bytes: &[u8]| MasterKey::<G>::from_bytes(bytes).err();
    assert_eq!(secret(&[0; 32]), Some(Error::ZeroKey));
    assert_eq!(secret(&le32(&G::n())), Some(Error::ScalarOutOfRange));
    assert_eq!(secret(&le32(&(G::n() - 1u32))), None);
    assert_eq!(secret(&[1; 31]), Some(Error::Length { expected: 32, actual: 31 }));

    let public = |bytes: &[u8]| MasterPublicKey::<G>::from_bytes(bytes).err();
    for (bytes, error) in bad_elements::<G>(&sample::<G>().p0) {
        assert_eq!(public(&bytes), Some(error));
    }
    assert_eq!(public(&[1; 33]), Some(Error::Length { expected: 32, actual: 33 }));
}

fn refuses_bad_user_keys<G: Encoded>() {
    let model = sample::<G>();
    let import = |p0: &[u8], identity: &str, bytes: &[u8]| {
        UserKey::from_bytes(&MasterPublicKey::<G>::from_bytes(p0).unwrap(), identity, bytes).err()
    };
    let (p0, key, one) = (&model.p0, &model.key(), &BigUint::from(1u32));
    assert_eq!(import(p0, "alice", key), None);
    assert_eq!(import(p0, "Alice", key), Some(Error::KeyMismatch));
    assert_eq!(import(&model.r, "alice", key), Some(Error::KeyMismatch));
    assert_eq!(import(p0, "alice", &plus(key, 1, one)), Some(Error::KeyMismatch));
    assert_eq!(import(p0, "alice", &plus(key, 1, &G::n())), Some(Error::ScalarOutOfRange));
    assert_eq!(import(p0, "alice", &key[1..]), Some(Error::Length { expected: 64, actual: 63 }));
    for (r, error) in bad_elements::<G>(&model.r) {
        assert_eq!(import(p0, "alice", &[&r, &key[32..]].concat()), Some(error));
    }
    let neutral = Issued::new::<G>(one, b"alice", &BigUint::ZERO);
    assert_eq!(import(&neutral.p0, "alice", &neutral.key()), Some(Error::Identity));
}

fn refuses_bad_signatures<G: Encoded>() {
    let (model, y, one) = (sample::<G>(), &hash::<G>("y", &[b""]), &BigUint::from(1u32));
    let (p0, good) = (&model.p0, &model.sign::<G>(y, b"hello"));
    let bad = Err(Error::BadSignature);
    assert_eq!(verify::<G>(p0, b"alice", b"hello", good), Ok(()));
    assert_eq!(verify::<G>(p0, b"alice", b"hellO", good), bad);
    assert_eq!(verify::<G>(p0, b"alicE", b"hello", good), bad);
    assert_eq!(verify::<G>(p0, b"aliceh", b"ello", good), bad);
    assert_eq!(verify::<G>(&model.r, b"alice", b"hello", good), bad);

    // Under P0 + G, z + h c would satisfy the equation if P0 were not hashed.
    let hc = integer(&good[32..64]) * hash::<G>("identity", &[p0, b"alice", &model.r]);
    let shifted = [&good[..64], &le32(&((integer(&good[64..]) + hc) % G::n()))].concat();
    assert_eq!(verify::<G>(&G::combine(one, Some((one, p0))), b"alice", b"hello", &shifted), bad);

    let check = |bytes: &[u8]| verify::<G>(p0, b"alice", b"hello", bytes);
    for part in [1, 2] {
        assert_eq!(check(&plus(good, part, one)), bad);
        assert_eq!(check(&plus(good, part, &G::n())), Err(Error::ScalarOutOfRange));
    }
    assert_eq!(check(&[p0, &good[32..]].concat()), bad);
    assert_eq!(check(&[&good[..32], &[0; 64]].concat()), bad);
    assert_eq!(check(&[&good[..32], &good[64..], &good[32..64]].concat()), bad);
    for (r, error) in bad_elements::<G>(&model.r) {
        assert_eq!(check(&[&r, &good[32..]].concat()), Err(error));
    }
    for actual in [0, 95, 97] {
        assert_eq!(check(&good.repeat(2)[..actual]), Err(Error::Length { expected: 96, actual }));
    }

    // The equation holds for these two.
    for (x, r) in [(one, &BigUint::ZERO), (&BigUint::ZERO, one)] {
        let neutral = Issued::new::<G>(x, b"alice", r);
        let signature = neutral.sign::<G>(y, b"hello");
        assert_eq!(verify::<G>(&neutral.p0, b"alice", b"hello", &signature), Err(Error::Identity));
    }
}

fn accepts_a_neutral_commitment<G: Encoded>() {
    let model = sample::<G>();
    let signature = model.sign::<G>(&BigUint::ZERO, b"hello");
    assert_eq!(verify::<G>(&model.p0, b"alice", b"hello", &signature), Ok(()));
}

fn batches_agree_with_single_calls<G: Encoded>() {
    let masters = [1, 2].map(|byte| MasterKey::<G>::from_random_bytes(&[byte; 32]).unwrap());
    let [public, other] = &masters.each_ref().map(MasterKey::public_key);
    // More than a chunk, with lengths that differ within each group of lanes.
    let names = Vec::from_iter((0..43).map(|i| vec![i; 3 * usize::from(i)]));
    let key = masters[0].extract("alice");
    let expected = Vec::from_iter(names.iter().map(|data| key.sign(data)));
    assert_eq!(Vec::from_iter(batch::sign(&key, &names)), expected);
    assert_ne!(expected[0], expected[1]);

    // Some are by the wrong key centre.
    let sign = |(i, name)| masters[usize::from(i % 5 == 3)].extract(name).sign(b"data");
    let signatures = Vec::from_iter(names.iter().enumerate().map(sign));
    let items =
        Vec::from_iter(names.iter().zip(&signatures).map(|(n, s)| (&n[..], &b"data"[..], s)));
    let claims =
        |key| Vec::from_iter(items.iter().map(|&(name, data, sig)| (key, name, data, sig)));
    let verdicts =
        Vec::from_iter(items.iter().map(|(name, data, sig)| public.verify(name, data, sig)));
    assert!(verdicts.iter().enumerate().all(|(i, verdict)| verdict.is_err() == (i % 5 == 3)));
    assert_eq!(Vec::from_iter(batch::verify(claims(public))), verdicts);
    assert_eq!(batch::verify_all(claims(public)).unwrap_err().index, 3);
    assert_eq!(batch::verify_all([claims(public)[2], claims(other)[3], claims(public)[4]]), Ok(()));
    #[cfg(feature = "alloc")]
    assert_eq!(Vec::from_iter(batch::verify_prepared(&public.prepare(), items.clone())), verdicts);

    let mut wire = Vec::from_iter(items.iter().map(|&(n, d, sig)| (n, d, sig.to_bytes().to_vec())));
    let mut on_wire = verdicts.clone();
    for (i, (r, error)) in [0, 9, 42].into_iter().zip(bad_elements::<G>(&public.to_bytes())) {
        wire[i].2[..32].copy_from_slice(&r);
        on_wire[i] = Err(error);
    }
    wire[1].2.clear();
    on_wire[1] = Err(Error::Length { expected: 96, actual: 0 });
    assert_eq!(Vec::from_iter(batch::verify_bytes(public, wire.clone())), on_wire);

    #[cfg(feature = "rayon")]
    {
        assert_eq!(batch::par_sign(&key, &names), expected);
        assert_eq!(batch::par_verify(&claims(public)), verdicts);
        assert_eq!(batch::par_verify_all(&claims(public)).unwrap_err().index, 3);
        assert_eq!(batch::par_verify_prepared(&public.prepare(), &items), verdicts);
        assert_eq!(batch::par_verify_bytes(public, &wire), on_wire);
    }
}

#[cfg(feature = "alloc")]
fn devices_agree_with_their_master_key<G: Encoded>() {
    use oddcurve::Table;

    let (master, mut rng) = (MasterKey::<G>::from_random_bytes(&[1; 32]).unwrap(), rng());
    let (public, names) = (master.public_key(), ["a", "b", "c"]);
    let devices =
        Vec::from_iter(names.iter().zip([Table::Small, Table::Medium, Table::Large]).map(
            |(name, size)| public.prepare_device_with(size, name, &master.extract(name).sign(b"")),
        ));
    let frames = Vec::from_iter((0..270).map(|_| {
        let (i, data) = (rng.usize(..3), random_bytes::<8>(&mut rng));
        let sign = |name, seed: &[u8]| master.extract_with_seed(name, seed).sign(&data).to_bytes();
        let mut signature = sign(names[i], b"").to_vec();
        let (kind, other) = (rng.u8(..12), names[(i + 1) % 3]);
        match kind {
            0 => signature = sign(other, b"").into(),
            1 => signature[rng.usize(..96)] ^= 1,
            2 => signature[95] = 0xff,
            3 => signature.truncate(95),
            // A key that was issued again has another R, and is as good.
            4 => signature = sign(names[i], b"again").into(),
            _ => {}
        }
        let verdict =
            Signature::from_bytes(&signature).and_then(|s| public.verify(names[i], &data, &s));
        assert_eq!(verdict.is_ok(), kind >= 4);
        assert_eq!(devices[i].verify(&data, &signature), verdict);
        (&devices[i], data, signature, verdict)
    }));
    let items = Vec::from_iter(frames.iter().map(|frame| (frame.0, &frame.1[..], &frame.2[..])));
    let verdicts = Vec::from_iter(frames.iter().map(|frame| frame.3));
    assert_eq!(Vec::from_iter(batch::verify_prepared_each(items.clone())), verdicts);
    #[cfg(feature = "rayon")]
    assert_eq!(batch::par_verify_prepared_each(&items), verdicts);
}

fn prints_no_secret<G: Encoded>() {
    let master = MasterKey::<G>::from_random_bytes(&[1; 32]).unwrap();
    assert_eq!(format!("{master:?}"), "MasterKey(<redacted>)");
    assert_eq!(format!("{:?}", master.extract("alice")), "UserKey(<redacted>)");
    let public = master.public_key();
    assert_eq!(
        format!("{public:?}"),
        format!("MasterPublicKey({})", hex::encode(public.to_bytes()))
    );
}

#[cfg(feature = "ristretto255")]
#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn conformance() {
    use oddcurve::ristretto255::Ristretto255 as G;

    use crate::vectors::{bytes, items, vectors};

    let file = vectors("vbnn-ristretto255.json");
    let hashed = &file["hash_to_scalar"];
    let scalar = hash::<G>(hashed["purpose"].as_str().unwrap(), &[&bytes(&hashed["fields"][0])]);
    assert_eq!(le32(&scalar)[..], bytes(&hashed["scalar"]));

    for vector in items(&file["sign"], 9) {
        let field = |name| bytes(&vector[name]);
        let master = MasterKey::<G>::from_random_bytes(&field("master_seed").try_into().unwrap());
        let master = master.unwrap();
        assert_eq!(master.to_bytes()[..], field("master_secret"));
        assert_eq!(master.public_key().to_bytes()[..], field("master_public"));
        let key = master.extract_with_seed(field("identity"), &field("extract_extra"));
        assert_eq!(key.to_bytes()[..], field("user_key"));
        let signature = key.sign_with_seed(&field("message"), &field("sign_extra"));
        assert_eq!(signature.to_bytes()[..], field("signature"));
    }
    for vector in items(&file["verify"], 23) {
        let [key, identity, data, signature] =
            ["master_public", "identity", "message", "signature"].map(|name| bytes(&vector[name]));
        let verdict = verify::<G>(&key, &identity, &data, &signature);
        assert_eq!(verdict.is_ok(), vector["valid"], "{}", vector["comment"]);
    }
    for vector in items(&file["check_key"], 12) {
        let [master, identity, key] =
            ["master_public", "identity", "user_key"].map(|name| bytes(&vector[name]));
        let key = MasterPublicKey::<G>::from_bytes(&master)
            .and_then(|master| UserKey::from_bytes(&master, identity, &key));
        assert_eq!(key.is_ok(), vector["valid"], "{}", vector["comment"]);
    }
    for secret in items(&file["invalid_master_secrets"], 3) {
        assert!(MasterKey::<G>::from_bytes(&bytes(secret)).is_err());
    }
}
