//! For each batch call, the length at which it compares worst with its single calls.

use std::hint::black_box;
use std::time::{Duration, Instant};

use oddcurve::ed25519::{self, Rules};
use oddcurve::jq255e::{self, Element, Message, Scalar, batch, ibs};
use oddcurve::x25519;
use workers::{Inputs, each};

const LENGTHS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 33, 37, 130];

/// Prints the highest ratio of the time of `batch` on the first items to that of `single` on each.
fn compare<'a, I, O, R: Iterator>(
    name: &str,
    items: &'a [I],
    single: impl Fn(&'a I) -> O,
    batch: impl Fn(std::slice::Iter<'a, I>) -> R,
) {
    let time = |run: &dyn Fn()| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    let ratios = LENGTHS.map(|length| {
        let items = black_box(&items[..length]);
        let runs: [&dyn Fn(); 2] =
            [&|| items.iter().for_each(|item| _ = black_box(&single(item))), &|| {
                batch(items.iter()).for_each(|result| _ = black_box(&result))
            }];
        let mut least = [Duration::MAX; 2];
        for _ in 0..2000 / length + 10 {
            least = [0, 1].map(|i| least[i].min(time(runs[i])));
        }
        (least[1].div_duration_f64(least[0]), length)
    });
    let (ratio, length) = ratios.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("| {name} | {ratio:.2} | {length} |");
}

/// Short messages, and the same with a long one among each eight.
fn mixes() -> [(&'static str, &'static [&'static [u8]]); 2] {
    static LONG: [u8; 1 << 14] = [7; 1 << 14];
    let messages = Inputs::default().messages;
    let mixed = each(|i| if i % 8 == 0 { &LONG[..] } else { &messages[i] });
    [("", each(|i| &messages[i][..])), (", 16 KiB among eight", mixed)]
}

fn jq255e() {
    let secrets = Inputs::default().secrets;
    let key = jq255e::SigningKey::from_random_bytes(&secrets[0]).unwrap();
    let (public, prepared) = (key.verifying_key(), key.verifying_key().prepare());
    compare("jq255e keygen", secrets, jq255e::SigningKey::from_random_bytes, batch::signing_keys);
    for (mix, data) in mixes() {
        let name = |call| format!("jq255e {call}{mix}");
        let signed = each(|i| (Message::new(data[i]), key.sign(data[i])));
        compare(
            &name("sign"),
            signed,
            |(m, _)| key.sign_message(*m, &[]),
            |all| batch::sign(&key, all.map(|item| item.0)),
        );
        compare(
            &name("sign, raw"),
            data,
            |m| key.sign_message(Message::raw(m), &[]),
            |all| batch::sign(&key, all.map(|m| Message::raw(m))),
        );
        compare(
            &name("verify"),
            signed,
            |(m, s)| public.verify_message(*m, s),
            |all| batch::verify(all.map(|(m, s)| (&public, *m, s))),
        );
        compare(
            &name("prepared verify"),
            signed,
            |(m, s)| prepared.verify_message(*m, s),
            |all| batch::verify_prepared(&prepared, all.map(|(m, s)| (*m, s))),
        );
    }
    let scalars = each(|i| Scalar::from_bytes_reduced(&secrets[i]));
    let elements = each(|i| Element::mul_base(&scalars[i]));
    let encodings = each(|i| elements[i].to_bytes());
    let key = jq255e::ExchangeKey::from_random_bytes(&secrets[0]).unwrap();
    compare(
        "jq255e exchange",
        encodings,
        |peer| key.exchange(peer),
        |all| batch::exchange(&key, all),
    );
    compare("jq255e mul_base", scalars, Element::mul_base, batch::mul_base);
    compare("jq255e mul", elements, |p| p * scalars[0], |all| batch::mul(&scalars[0], all));
    compare("jq255e encode", elements, Element::to_bytes, batch::encode);
    compare("jq255e decode", encodings, |bytes| Element::from_bytes(bytes), batch::decode);
    compare(
        "jq255e hash",
        encodings,
        |data| Element::hash_with_domain(b"", data),
        |all| batch::hash_with_domain(b"", all),
    );
}

fn identities() {
    let master = ibs::MasterKey::from_random_bytes(&[1; 32]).unwrap();
    let (key, public) = (master.extract("meter"), master.public_key());
    let device = public.prepare_device("meter", &key.sign(b""));
    let data = mixes()[0].1;
    let signed = each(|i| (data[i], key.sign(data[i]), key.sign(data[i]).to_bytes()));
    compare("jq255e ibs sign", data, |m| key.sign(m), |all| ibs::batch::sign(&key, all));
    compare(
        "jq255e ibs verify",
        signed,
        |(m, s, _)| public.verify("meter", m, s),
        |all| ibs::batch::verify(all.map(|(m, s, _)| (&public, &b"meter"[..], *m, s))),
    );
    compare(
        "jq255e ibs, prepared devices",
        signed,
        |(m, _, s)| device.verify(m, s),
        |all| ibs::batch::verify_prepared_each(all.map(|(m, _, s)| (&device, *m, &s[..]))),
    );
}

fn curve25519() {
    use ed25519::batch;

    let secrets = Inputs::default().secrets;
    let key = ed25519::SigningKey::from_bytes(&secrets[0]).unwrap();
    let (public, prepared) = (key.verifying_key(), key.verifying_key().prepare());
    for (mix, data) in mixes() {
        let name = |call: &str| format!("ed25519 {call}{mix}");
        let signed = each(|i| (data[i], key.sign(data[i])));
        compare(&name("sign"), data, |m| key.sign(m), |all| batch::sign(&key, all));
        for rules in [Rules::Strict, Rules::Zip215] {
            compare(
                &name(&format!("verify, {rules:?}")),
                signed,
                |(m, s)| public.verify_with(rules, m, s),
                |all| batch::verify_with(rules, all.map(|(m, s)| (&public, *m, s))),
            );
        }
        compare(
            &name("prepared verify"),
            signed,
            |(m, s)| prepared.verify(m, s),
            |all| batch::verify_prepared(&prepared, all.map(|(m, s)| (*m, s))),
        );
    }
    let key = x25519::ExchangeKey::from_bytes(&secrets[0]).unwrap();
    compare(
        "x25519 keygen",
        secrets,
        x25519::ExchangeKey::from_random_bytes,
        x25519::batch::exchange_keys,
    );
    compare(
        "x25519 exchange",
        secrets,
        |peer| key.exchange(peer),
        |all| x25519::batch::exchange(&key, all),
    );
}

fn main() {
    println!(
        "| Batch on {} | Time over single calls, at worst | Items |",
        oddcurve::backend_name()
    );
    println!("| --- | --: | --: |");
    jq255e();
    identities();
    curve25519();
}
