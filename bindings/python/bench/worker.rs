//! Times the library for `compare.py`. Each line of input names a row, and each answer is the
//! nanoseconds that one pass over that row's inputs took.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use oddcurve::{Error, ed25519, jq255e, x25519};

// These, and `input`, are as in `compare.py`.
const SINGLE: usize = 16;
const BATCH: usize = 2048;
const FLEET: usize = 1000;
const FRAMES: usize = 1_000_000;

fn input(i: usize) -> [u8; 32] {
    std::array::from_fn(|j| ((i + 1) * (2 * j + 1) * 2_654_435_761 % 65_521) as u8)
}

type Rows = HashMap<String, Box<dyn Fn()>>;

fn each<T>(make: impl Fn(usize) -> Result<T, Error>) -> Result<&'static [T], Error> {
    Ok((0..BATCH).map(make).collect::<Result<Vec<_>, _>>()?.leak())
}

fn single<T>(call: impl Fn(usize) -> T + 'static) -> Box<dyn Fn()> {
    Box::new(move || (0..SINGLE).for_each(|i| drop(black_box(call(i)))))
}

fn batch<T>(call: impl Fn() -> T + 'static) -> Box<dyn Fn()> {
    Box::new(move || drop(black_box(call())))
}

macro_rules! signatures {
    ($rows:ident, $scheme:ident, $message:expr) => {{
        let data = each(|i| Ok(input(i)))?;
        let keys = each(|i| $scheme::SigningKey::from_random_bytes(&input(i)))?;
        let publics = each(|i| Ok(keys[i].verifying_key()))?;
        let signatures = each(|i| Ok(keys[i].sign(&data[i]).to_bytes()))?;
        let messages = each(|i| Ok($message(&data[i][..])))?;
        let items = each(|i| Ok((publics[i].to_bytes(), messages[i], signatures[i])))?;
        assert!($scheme::batch::par_verify_bytes(items).iter().all(Result::is_ok));

        let verify = move |i: usize| {
            publics[i].verify(&data[i], &$scheme::Signature::from_bytes(&signatures[i])?)
        };
        let mut add = |name, row| $rows.insert(format!("{} {name}", stringify!($scheme)), row);
        add("sign", single(move |i| keys[i].sign(&data[i]).to_bytes()));
        add("verify", single(verify));
        add("batch sign", batch(move || $scheme::batch::par_sign(&keys[0], messages)));
        add("batch verify", batch(move || $scheme::batch::par_verify_bytes(items)));
    }};
}

macro_rules! exchange {
    ($rows:ident, $scheme:ident) => {{
        let keys = each(|i| $scheme::ExchangeKey::from_random_bytes(&input(i)))?;
        let peers = each(|i| Ok(keys[BATCH - 1 - i].public_key()))?;
        let mut add = |name, row| $rows.insert(format!("{} {name}", stringify!($scheme)), row);
        add("exchange", single(move |i| keys[i].exchange(&peers[i])));
        add("batch exchange", batch(move || $scheme::batch::par_exchange(&keys[0], peers)));
    }};
}

/// A million frames from a fleet of prepared keys, in no order.
fn fleet() -> Result<Box<dyn Fn()>, Error> {
    let keys = each(|i| jq255e::SigningKey::from_random_bytes(&input(i)))?;
    let prepared =
        &*Vec::from_iter(keys[..FLEET].iter().map(|key| key.verifying_key().prepare())).leak();
    let frames = (0..FRAMES).map(|i| {
        let (owner, data) = (i * 2_654_435_761 % 1_000_003 % FLEET, (i as u64).to_le_bytes());
        (&prepared[owner], data, keys[owner].sign(&data))
    });
    let frames = &*Vec::from_iter(frames).leak();
    let items =
        Vec::from_iter(frames.iter().map(|(key, data, s)| (*key, jq255e::Message::new(data), s)));
    assert!(jq255e::batch::par_verify_prepared_each(&items).iter().all(Result::is_ok));
    Ok(batch(move || jq255e::batch::par_verify_prepared_each(&items)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = Rows::new();
    signatures!(rows, jq255e, jq255e::Message::new);
    signatures!(rows, ed25519, std::convert::identity);
    exchange!(rows, jq255e);
    exchange!(rows, x25519);
    rows.insert("jq255e fleet".into(), fleet()?);

    for line in std::io::stdin().lines() {
        let row = rows.get(&line?).ok_or("no such row")?;
        let start = Instant::now();
        row();
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}
