//! Secrets are wiped on drop, and show neither in `Debug` output nor in errors.

use std::any::type_name;
use std::fmt::Debug;
use std::mem::MaybeUninit;

use oddcurve::Error;
use oddcurve::double_odd::{Element, ExchangeKey, Group, Message, Scalar, SigningKey};
use zeroize::Zeroizing;

use crate::support::{random_bytes, rng};

test_each_suite!(double_odd);

/// Two unrelated secrets, each of which is a valid key in every scheme and byte order.
fn secrets() -> [[u8; 32]; 2] {
    let mut rng = rng();
    [(); 2].map(|()| {
        let mut bytes = random_bytes(&mut rng);
        bytes[0] &= 0x7f;
        bytes[31] &= 0x0f;
        bytes
    })
}

/// The memory that holds `value`, before and after it is dropped there.
#[allow(unsafe_code)]
fn memory_around_drop<T>(value: T) -> [Vec<u8>; 2] {
    let mut place = MaybeUninit::new(value);
    let start = std::hint::black_box(place.as_mut_ptr());
    // SAFETY: reads within `place`. The reads are volatile, and the compiler has lost sight of the
    // pointer, so padding gives whatever bytes are there.
    let read = || (0..size_of::<T>()).map(|i| unsafe { start.cast::<u8>().add(i).read_volatile() });
    let before = read().collect();
    // SAFETY: the value is valid, and is not used again.
    unsafe { start.drop_in_place() };
    [before, read().collect()]
}

/// How often each of the secret's four-byte pieces is in `memory`, in either byte order.
fn pieces_in(memory: &[u8], secret: &[u8]) -> Vec<usize> {
    let count = |piece: &[u8]| {
        let is_piece = |bytes: &&[u8]| *bytes == piece || bytes.iter().eq(piece.iter().rev());
        memory.windows(4).filter(is_piece).count()
    };
    secret.chunks_exact(4).map(count).collect()
}

/// Dropping the value erases every piece of each secret, and leaves no second copy. A stray piece
/// may stay in padding, which holds whatever the stack did.
#[track_caller]
fn assert_wiped<T>(value: T, secrets: &[&[u8]]) {
    let memory = memory_around_drop(value);
    for secret in secrets {
        let [before, after] = memory.each_ref().map(|memory| pieces_in(memory, secret));
        let erased = before.iter().zip(&after).all(|(before, after)| after < before);
        assert!(erased && after.contains(&0), "{} is not wiped", type_name::<T>());
    }
}

/// Output that is the same for two secrets shows neither, in any base or limb size.
#[track_caller]
fn assert_redacted<T: Debug>(values: &[T; 2]) {
    let [first, second] = values.each_ref().map(|value| format!("{value:?} {value:#x?}"));
    assert_eq!(first, second, "{} shows a secret", type_name::<T>());
}

/// Checks the values that `make` gives, which must hold what `held` finds in them.
#[track_caller]
fn assert_guarded<T: Debug + Clone, const N: usize>(
    make: impl Fn(&[u8; 32]) -> Result<T, Error>,
    held: impl Fn(&T) -> [u8; N],
) {
    let values = secrets().map(|secret| make(&secret).unwrap());
    assert_redacted(&values);
    for value in values {
        let secret = held(&value);
        assert_wiped(value.clone(), &[&secret]);
        assert_wiped(value, &[&secret]);
    }
}

/// `decode` refuses keys of the wrong length, and perhaps keys out of range, in words that do not
/// depend on the key.
#[track_caller]
fn assert_discreet_errors<T>(length: usize, decode: impl Fn(&[u8]) -> Result<T, Error>) {
    let [first, second] = secrets().map(|secret| {
        let long = secret.repeat(3);
        let mut large = long[..length].to_vec();
        large[..15].fill(0xff);
        large[length - 1] = 0xff;
        [&long[..length - 1], &long[..length + 1], &large]
            .map(|bytes| decode(bytes).err().map(|error| format!("{error} {error:?}")))
    });
    assert!(first[0].is_some() && first[1].is_some());
    assert_eq!(first, second);
}

#[test]
#[should_panic(expected = "is not wiped")]
fn a_secret_that_stays_is_found() {
    assert_wiped(secrets()[0], &[&secrets()[0]]);
}

#[test]
#[should_panic(expected = "shows a secret")]
fn a_secret_that_prints_is_found() {
    assert_redacted(&secrets());
}

fn double_odd<G: Group>() {
    assert_guarded(|bytes| SigningKey::<G>::from_bytes(bytes), SigningKey::to_bytes);
    assert_guarded(|bytes| ExchangeKey::<G>::from_bytes(bytes), ExchangeKey::to_bytes);
    let peer = Element::<G>::GENERATOR.to_bytes();
    let exchange = |bytes: &[u8; 32]| ExchangeKey::<G>::from_bytes(bytes)?.exchange(&peer);
    assert_guarded(exchange, |shared| *shared.as_bytes());
    assert_discreet_errors(32, SigningKey::<G>::from_bytes);
    assert_discreet_errors(32, ExchangeKey::<G>::from_bytes);
    assert_discreet_errors(32, Scalar::<G>::from_bytes);

    // A scalar is `Copy`, so only a wrapper can wipe it.
    let scalar = |bytes: &[u8; 32]| Scalar::<G>::from_bytes(bytes).map(Zeroizing::new);
    assert_guarded(scalar, |k| k.to_bytes());
    let secrets = secrets();
    assert_redacted(&secrets.map(|bytes| Scalar::<G>::from_bytes_reduced(&bytes)));

    // Messages may be secret too.
    assert_redacted(&secrets.each_ref().map(|bytes| Message::<G::Suite>::new(bytes)));
    let keys = secrets.map(|bytes| SigningKey::<G>::from_bytes(&bytes).unwrap());
    let mut signers = keys.each_ref().map(SigningKey::signer);
    signers.iter_mut().zip(&secrets).for_each(|(signer, data)| signer.update(data));
    assert_redacted(&signers);
    assert_wiped(signers, &[&secrets[0], &secrets[1]]);
}

#[cfg(feature = "ed25519")]
#[test]
fn ed25519() {
    use oddcurve::ed25519::SigningKey;
    use sha2::{Digest, Sha512};

    assert_guarded(|bytes| SigningKey::from_bytes(bytes), SigningKey::to_bytes);
    assert_discreet_errors(32, SigningKey::from_bytes);

    // The key also holds what its bytes hash to.
    let secrets = secrets();
    let keys = secrets.map(|bytes| SigningKey::from_bytes(&bytes).unwrap());
    let hash = Sha512::digest(secrets[0]);
    let clamped = curve25519_dalek::scalar::clamp_integer(hash[..32].try_into().unwrap());
    let s = curve25519_dalek::Scalar::from_bytes_mod_order(clamped);
    assert_wiped(keys[0].clone(), &[s.as_bytes(), &hash[32..]]);

    let mut signers = keys.each_ref().map(|key| key.ph_signer(&[]).unwrap());
    signers.iter_mut().zip(&secrets).for_each(|(signer, data)| signer.update(data));
    assert_redacted(&signers);
    assert_wiped(signers, &[&secrets[0], &secrets[1]]);
}

#[cfg(feature = "x25519")]
#[test]
fn x25519() {
    use oddcurve::x25519::ExchangeKey;

    assert_guarded(|bytes| ExchangeKey::from_bytes(bytes), ExchangeKey::to_bytes);
    let exchange = |bytes: &[u8; 32]| ExchangeKey::from_bytes(bytes)?.exchange(&[9; 32]);
    assert_guarded(exchange, |shared| *shared.as_bytes());
    assert_discreet_errors(32, ExchangeKey::from_bytes);
}

#[cfg(feature = "ristretto255")]
#[test]
fn ristretto255() {
    use oddcurve::ristretto255::Scalar;

    assert_guarded(|bytes| Scalar::from_bytes(bytes).map(Zeroizing::new), |k| k.to_bytes());
    assert_redacted(&secrets().map(|bytes| Scalar::from_bytes_reduced(&bytes)));
    assert_discreet_errors(32, Scalar::from_bytes);
}

#[cfg(feature = "p224")]
#[test]
fn p224() {
    use oddcurve::p224::ExchangeKey;

    let key = |bytes: &[u8; 32]| ExchangeKey::from_bytes(&bytes[..28]);
    assert_guarded(key, ExchangeKey::to_bytes);
    let peer = key(&[1; 32]).unwrap().public_key();
    assert_guarded(|bytes| key(bytes)?.exchange(&peer), |shared| *shared.as_bytes());
    assert_discreet_errors(28, ExchangeKey::from_bytes);
}

/// No call shows the keys of a context, so this counts the bytes that are not zero.
#[cfg(feature = "seal")]
#[test]
fn seal() {
    use oddcurve::jq255e::ExchangeKey;
    use oddcurve::seal::{opener, sealer_with_random_bytes};

    fn left<T>(context: T) -> [usize; 2] {
        memory_around_drop(context).map(|memory| memory.iter().filter(|&&byte| byte != 0).count())
    }

    // The group's number and two bytes of padding may stay, and a sealer's `enc`.
    let [secret, random] = secrets();
    let key = ExchangeKey::from_bytes(&secret).unwrap();
    let sealer = sealer_with_random_bytes::<ExchangeKey>(&random, &key.public_key(), b"", None);
    let sealer = sealer.unwrap();
    assert!(matches!(left(opener(&key, &sealer.enc(), b"", None).unwrap()), [70..=88, 0..=4]));
    assert!(matches!(left(sealer), [100..=120, 0..=36]));
}

#[cfg(feature = "ibs")]
mod ibs {
    use oddcurve::ibs::{Group, MasterKey, UserKey};

    use super::*;

    test_each_group!(keys);

    #[cfg(feature = "ristretto255")]
    #[test]
    fn ristretto255() {
        keys::<oddcurve::ristretto255::Ristretto255>();
    }

    fn keys<G: Group>() {
        assert_guarded(|bytes| MasterKey::<G>::from_bytes(bytes), MasterKey::to_bytes);
        assert_guarded(
            |bytes| Ok(MasterKey::<G>::from_bytes(bytes)?.extract("device")),
            |key| *key.to_bytes().last_chunk::<32>().unwrap(),
        );
        assert_discreet_errors(32, MasterKey::<G>::from_bytes);

        let master = MasterKey::<G>::from_bytes(&[1; 32]).unwrap();
        let r = &master.extract("device").to_bytes()[..32];
        let import =
            |s: &[u8]| UserKey::from_bytes(&master.public_key(), "device", &[r, s].concat());
        assert_discreet_errors(32, import);
        assert_eq!(secrets().map(|s| import(&s).err()), [Some(Error::KeyMismatch); 2]);
    }
}
