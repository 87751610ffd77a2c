//! Sealed messages, in each group that has them.

use oddcurve::Error;
use oddcurve::seal::{self, LONGEST_EXPORT, OVERHEAD, Options, TAG_SIZE};

use crate::support::rng;

#[cfg(feature = "x25519")]
mod interop;
mod model;

trait TestKey: seal::Key {
    fn new(seed: u8) -> Self;
    fn bytes(&self) -> [u8; 32];
}

macro_rules! test_each_key {
    ($tests:tt; $($(#[$condition:meta])* $name:ident $module:path),*) => {$(
        $(#[$condition])*
        mod $name {
            use $module as group;

            impl super::TestKey for group::ExchangeKey {
                fn new(seed: u8) -> Self {
                    Self::from_random_bytes(&[seed; 32]).unwrap()
                }

                fn bytes(&self) -> [u8; 32] {
                    self.public_key()
                }
            }

            test_each_key!(@tests $tests);
        }
    )*};
    (@tests [$($test:ident),* $(,)?]) => {$(
        #[test]
        fn $test() {
            super::$test::<group::ExchangeKey>();
        }
    )*};
}

test_each_key!([
    any_change_gives_the_one_error_and_no_plaintext,
    only_the_same_key_and_options_open_a_message,
    misuse_is_named,
    frames_open_in_order_or_by_number,
    exports_agree_and_differ_by_context,
    a_batch_gives_the_results_of_single_calls,
]; jq255e oddcurve::jq255e, jq255s oddcurve::jq255s, #[cfg(feature = "x25519")] x25519 oddcurve::x25519);

const SECRET: &[u8] = b"the plaintext";

fn sealed<K: TestKey>(seed: u8, to: &K, plaintext: &[u8], options: Options<'_, K>) -> Vec<u8> {
    let mut buffer = vec![0; plaintext.len() + OVERHEAD + 1];
    let random = [seed; 32];
    seal::seal_with_random_bytes(&random, &to.bytes(), plaintext, options, &mut buffer)
        .unwrap()
        .into()
}

fn opened<K: TestKey>(key: &K, sealed: &[u8], options: Options<'_>) -> Result<Vec<u8>, Error> {
    let mut buffer = vec![0; sealed.len()];
    let result = seal::open(key, sealed, options, &mut buffer).map(Vec::from);
    assert!(result.is_ok() || !buffer.windows(4).any(|part| SECRET.starts_with(part)));
    result
}

fn any_change_gives_the_one_error_and_no_plaintext<K: TestKey>() {
    let (key, options) = (K::new(1), Options::default());
    let good = sealed(9, &key, SECRET, Options::default());
    assert_eq!((good.len(), opened(&key, &good, options)), (61, Ok(SECRET.into())));

    let flipped = (0..good.len()).map(|place| {
        let mut bad = good.clone();
        // This includes the bit of `enc` that X25519 ignores.
        bad[place] ^= 1 << (place % 8);
        bad
    });
    let cut = [0, 1, 31, 32, 47, 48, 60].map(|length| good[..length].to_vec());
    let others = [[&good[..], &[0]].concat(), [&[0; 32], &good[32..]].concat(), vec![0xff; 61]];
    for bad in flipped.chain(cut).chain(others) {
        assert_eq!(opened(&key, &bad, options), Err(Error::CannotOpen));
    }
}

fn only_the_same_key_and_options_open_a_message<K: TestKey>() {
    let [key, sender, other] = [1, 2, 3].map(K::new);
    let (from, from_other) = (&sender.bytes()[..], &other.bytes()[..]);
    let good = sealed(9, &key, SECRET, Options { info: b"i", aad: b"a", sender: Some(&sender) });
    let right = Clone::clone(&Options { info: b"i", aad: b"a", sender: Some(from) });
    assert_eq!(opened(&key, &good, right), Ok(SECRET.into()));
    assert_eq!(opened(&other, &good, right), Err(Error::CannotOpen));
    for wrong in [
        Options { info: b"", ..right },
        Options { aad: b"", ..right },
        Options { info: b"a", aad: b"i", ..right },
        Options { sender: None, ..right },
        Options { sender: Some(from_other), ..right },
        Options { sender: Some(&[0; 32]), ..right },
    ] {
        assert_eq!(opened(&key, &good, wrong), Err(Error::CannotOpen));
    }
    let anonymous = sealed(9, &key, SECRET, Options { info: b"i", aad: b"a", sender: None });
    assert_eq!(opened(&key, &anonymous, right), Err(Error::CannotOpen));
}

fn misuse_is_named<K: TestKey>() {
    let key = K::new(1);
    let seal = |random, to: &[u8], size| {
        let buffer = &mut vec![0; size];
        seal::seal_with_random_bytes::<K>(&[random; 32], to, SECRET, Options::default(), buffer)
            .err()
    };
    assert_eq!(seal(0, &key.bytes(), 61), Some(Error::NoRandomness));
    assert_eq!(seal(9, &key.bytes(), 60), Some(Error::Length { expected: 61, actual: 60 }));
    assert_eq!(seal(9, &key.bytes()[1..], 61), Some(Error::Length { expected: 32, actual: 31 }));
    assert!(matches!(seal(9, &[0; 32], 61), Some(Error::Identity | Error::SmallOrder)));

    let good = sealed(9, &key, SECRET, Options::default());
    let short = Err(Error::Length { expected: 13, actual: 12 });
    assert_eq!(seal::open(&key, &good, Options::default(), &mut [0; 12]), short);
    let no_sender = Options { sender: Some(&[][..]), ..Options::default() };
    assert_eq!(opened(&key, &good, no_sender), Err(Error::Length { expected: 32, actual: 0 }));
    for enc in [&good[..31], &good[..33], &[0; 32]] {
        assert_eq!(seal::opener(&key, enc, b"", None).err(), Some(Error::CannotOpen));
    }
}

fn contexts<K: TestKey>() -> (seal::Sealer, seal::Opener) {
    let [key, sender] = [1, 2].map(K::new);
    let sealer =
        seal::sealer_with_random_bytes(&[9; 32], &key.bytes(), b"i", Some(&sender)).unwrap();
    let opener = seal::opener(&key, &sealer.enc(), b"i", Some(&sender.bytes())).unwrap();
    (sealer, opener)
}

fn frames_open_in_order_or_by_number<K: TestKey>() {
    let ((mut sealer, mut opener), buffer) = (contexts::<K>(), &mut [0; 64]);
    assert_eq!(format!("{sealer:?} {opener:?}"), "Sealer(<redacted>) Opener(<redacted>)");
    assert!(sealer.seal(SECRET, b"", &mut [0; TAG_SIZE]).is_err());
    let frames = [0, 1, 2].map(|number| {
        assert_eq!(sealer.next_number(), number);
        sealer.seal(SECRET, b"a", buffer).unwrap().to_vec()
    });

    assert_eq!(opener.open(&frames[1], b"a", buffer), Err(Error::CannotOpen));
    assert_eq!(opener.open(&frames[0], b"a", buffer), Ok(SECRET));
    assert_eq!(opener.open(&frames[0], b"a", buffer), Err(Error::CannotOpen));
    assert_eq!(opener.open_numbered(2, &frames[2], b"a", buffer), Ok(SECRET));
    assert_eq!(
        opener.open_numbered(2 + (1 << 32), &frames[2], b"a", buffer),
        Err(Error::CannotOpen)
    );
    assert_eq!(opener.next_number(), 1);
    assert_eq!(opener.open(&frames[1], b"a", buffer), Ok(SECRET));
    assert_eq!(opener.next_number(), 2);
}

fn exports_agree_and_differ_by_context<K: TestKey>() {
    let (sealer, opener) = contexts::<K>();
    let [mut ours, mut theirs] = [(); 2].map(|()| vec![0; LONGEST_EXPORT]);
    sealer.export(b"c", &mut ours).unwrap();
    opener.export(b"c", &mut theirs).unwrap();
    assert_eq!(ours, theirs);
    opener.export(b"d", &mut theirs).unwrap();
    assert_ne!(ours[..32], theirs[..32]);
    for length in [LONGEST_EXPORT + 1, 1 << 16] {
        assert_eq!(sealer.export(b"", &mut vec![0; length]), Err(Error::TooLong));
    }
}

/// Senders, `info` and faults are mixed, over more than a chunk.
fn a_batch_gives_the_results_of_single_calls<K: TestKey>() {
    let ([key, sender], mut rng) = ([1, 2].map(K::new), rng());
    let public = sender.bytes();
    let items = Vec::from_iter((1..=45).map(|i| {
        let (info, sender) =
            ([&b""[..], b"i", b"j"][rng.usize(..3)], rng.bool().then_some(&sender));
        let mut sealed =
            sealed(i, &key, &vec![i; rng.usize(..300)], Options { info, aad: b"a", sender });
        let mut options = Options { info, aad: b"a", sender: sender.map(|_| &public[..]) };
        let mut room = sealed.len() - OVERHEAD;
        match i % 12 {
            1 => sealed[..32].fill(0),
            3 => sealed[40] ^= 1,
            5 => sealed.truncate(20),
            7 => options.sender = Some(&[0; 32]),
            8 => options.sender = Some(&[0; 31]),
            10 => room /= 2,
            _ => {}
        }
        (sealed, options, room)
    }));
    let buffers = || Vec::from_iter(items.iter().map(|item| vec![0; item.2]));
    fn lend<'a, 'b>(
        items: &'a [(Vec<u8>, Options<'a>, usize)],
        buffers: &'b mut [Vec<u8>],
    ) -> impl Iterator<Item = seal::batch::Item<'a, 'b>> {
        items.iter().zip(buffers).map(|(item, buffer)| (&item.0[..], item.1, &mut buffer[..]))
    }

    let singly = &mut buffers();
    let expected = Vec::from_iter(lend(&items, singly).map(|(s, o, b)| seal::open(&key, s, o, b)));
    assert_eq!(expected.iter().flatten().count(), 22);
    for length in [0, 1, 5, 45] {
        let buffers = &mut buffers();
        let found = Vec::from_iter(seal::batch::open(&key, lend(&items[..length], buffers)));
        assert_eq!(found, expected[..length]);
    }
    #[cfg(feature = "rayon")]
    assert_eq!(seal::batch::par_open(&key, lend(&items, &mut buffers())), expected);
}

#[test]
#[cfg(feature = "getrandom")]
fn each_message_and_sealer_is_new_and_bound_to_its_group() {
    let key = oddcurve::jq255e::ExchangeKey::new(1);
    let [mut first, mut second] = [[0; OVERHEAD]; 2];
    for buffer in [&mut first, &mut second] {
        oddcurve::jq255e::seal(&key.public_key(), b"", Options::default(), buffer).unwrap();
        assert_eq!(key.open(buffer, Options::default(), &mut []), Ok(&[][..]));
    }
    assert_ne!(first[..32], second[..32]);
    let enc = || oddcurve::jq255e::sealer(&key.public_key(), b"", None).unwrap().enc();
    assert_ne!(enc(), enc());
    let other_group = oddcurve::jq255s::ExchangeKey::new(1);
    assert_eq!(other_group.open(&first, Options::default(), &mut []), Err(Error::CannotOpen));
}
