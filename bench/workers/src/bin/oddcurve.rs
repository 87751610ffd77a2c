//! Our rows. Their order here is their order in the report.

use std::cell::{Cell, LazyCell};

use oddcurve::double_odd::{
    Do255e, Do255s, Element, ExchangeKey, Group, Jq255e, Jq255s, Message, Scalar, Signature,
    SigningKey, VerifyingKey, batch,
};
use oddcurve::ed25519::Rules;
use oddcurve::{Table, ed25519, ibs, p224, ristretto255, seal, x25519};
use workers::{
    COUNT, Inputs, PLAINTEXT_BYTES, PREPARED_BATCHES, PRODUCTS, Rows, each, frame, p224_secret,
    plaintext, wide_inputs,
};

/// One group's keys and what is made with them, one of each for each input.
struct Cases<G: Group> {
    keys: &'static [SigningKey<G>],
    public: &'static [VerifyingKey<G>],
    signatures: &'static [Signature<G>],
    exchange_keys: &'static [ExchangeKey<G>],
    elements: &'static [Element<G>],
    encodings: &'static [[u8; 32]],
}

/// Adds the single calls of signing and key exchange.
fn add_protocols<G: Group>(rows: &mut Rows) -> Cases<G> {
    let name = |operation| format!("{} {operation}", G::NAME);
    let Inputs { secrets, other_secrets, messages } = Inputs::default();

    let keygen = |secret| SigningKey::<G>::from_random_bytes(secret).unwrap();
    let keys = each(|i| keygen(&secrets[i]));
    let sign = move |i: usize| keys[i].sign_message(Message::raw(&messages[i]), &[]);
    let signatures = each(sign);
    let public =
        each(|i| VerifyingKey::<G>::from_bytes(&keys[i].verifying_key().to_bytes()).unwrap());
    let exchange_keys = each(|i| ExchangeKey::<G>::from_random_bytes(&secrets[i]).unwrap());
    let elements = each(|i| Element::<G>::mul_base(&Scalar::from_bytes_reduced(&other_secrets[i])));
    let encodings = each(|i| elements[i].to_bytes());

    rows.single(name("keygen"), move |i| keygen(&secrets[i]).verifying_key().to_bytes(), |key| key);
    rows.single(name("sign"), move |i| sign(i).to_bytes(), |bytes| bytes.as_ref().to_vec());
    rows.single(
        name("verify"),
        move |i| public[i].verify_message(Message::raw(&messages[i]), &signatures[i]),
        |verdict| verdict.unwrap(),
    );
    rows.single(
        name("exchange"),
        move |i| exchange_keys[i].exchange(&encodings[i]),
        |shared| *shared.unwrap().as_bytes(),
    );
    Cases { keys, public, signatures, exchange_keys, elements, encodings }
}

/// Adds those, and everything else that a double-odd group has.
fn add_group<G: Group>(rows: &mut Rows) {
    let name = |operation| format!("{} {operation}", G::NAME);
    let Inputs { secrets, messages, .. } = Inputs::default();
    let Cases::<G> { keys, public, signatures, exchange_keys, elements, encodings } =
        add_protocols(rows);
    let sign = move |i: usize| keys[i].sign_message(Message::raw(&messages[i]), &[]);
    let scalars = each(|i| Scalar::<G>::from_bytes_reduced(&secrets[i]));
    let encode = |element: Element<G>| element.to_bytes();

    rows.single(name("decode"), move |i| Element::from_bytes(&encodings[i]).unwrap(), encode);
    rows.single(name("encode"), move |i| elements[i].to_bytes(), |bytes| bytes);
    rows.single(name("mul"), move |i| elements[i] * scalars[i], encode);
    rows.single(name("mul_base"), move |i| Element::mul_base(&scalars[i]), encode);

    rows.cold(name("cold sign"), sign);
    rows.cold(name("cold verify"), move |i| {
        public[i].verify_message(Message::raw(&messages[i]), &signatures[i])
    });

    let raw = each(|i| Message::raw(&messages[i]));
    let by_one = each(|i| keys[0].sign_message(raw[i], &[]));
    let prepared: &_ = Box::leak(Box::new(public[0].prepare()));
    let verify_prepared = move |i: usize| prepared.verify_message(raw[i], &by_one[i]);
    rows.single(name("prepared verify"), verify_prepared, Result::unwrap);
    rows.cold(name("cold prepared verify"), verify_prepared);
    rows.single(name("prepare"), move |i| public[i].prepare(), drop);

    let claims = each(|i| (&public[i], raw[i], &signatures[i]));
    let wire = each(|i| (public[i].to_bytes(), keys[i].sign(&messages[i]).to_bytes()));
    let wire = each(|i| (&wire[i].0, Message::new(&messages[i]), wire[i].1.as_ref()));
    let mut batch = Batches { rows, group: G::NAME };
    batch.add(
        "keygen",
        move || {
            batch::signing_keys::<G>(secrets).map(|key| key.unwrap().verifying_key().to_bytes())
        },
        |key| key,
    );
    batch.add(
        "sign",
        move || batch::sign(&keys[0], raw.iter().copied()).map(|signature| signature.to_bytes()),
        |bytes| bytes.as_ref().to_vec(),
    );
    batch.add("verify", move || batch::verify(claims.iter().copied()), Result::unwrap);
    batch.add(
        "verify_bytes",
        move || batch::verify_bytes::<G>(wire.iter().copied()),
        Result::unwrap,
    );
    let [medium, small, large, thousand, hundred_thousand] = PREPARED_BATCHES.map(name);
    for (row, size) in [(medium, Table::Medium), (small, Table::Small), (large, Table::Large)] {
        let key: &_ = Box::leak(Box::new(public[0].prepare_with(size)));
        let verify = move || batch::verify_prepared(key, raw.iter().copied().zip(by_one));
        batch.rows.batch(row, COUNT, verify, Result::unwrap);
    }
    add_fleet::<G>(batch.rows, thousand, 1_000);
    add_fleet::<G>(batch.rows, hundred_thousand, 100_000);
    batch.add(
        "exchange",
        move || batch::exchange(&exchange_keys[0], encodings),
        |shared| *shared.unwrap().as_bytes(),
    );
    batch.add("decode", move || batch::decode(encodings).map(Result::unwrap), encode);
    batch.add("encode", move || batch::encode::<G>(elements), |bytes| bytes);
    batch.add("hash", move || batch::hash(raw.iter().copied()), encode);
    batch.add("mul", move || batch::mul(&scalars[0], elements), encode);

    let many: Vec<_> = claims.iter().copied().cycle().take(4 * COUNT).collect();
    // This starts the threads before the worker is pinned to one core.
    assert_eq!(batch::par_verify_all(&many), Ok(()));
    let threads = name("batch verify, all cores");
    rows.batch(threads, many.len(), move || batch::par_verify(&many), Result::unwrap);

    let points: Vec<_> =
        wide_inputs(1).map(|bytes| Element::<G>::hash(Message::raw(&bytes))).collect();
    let factors: Vec<_> = wide_inputs(2).map(|bytes| Scalar::from_uniform_bytes(&bytes)).collect();
    let sum = move || [Element::multiscalar_mul_vartime(points.iter().zip(&factors))];
    rows.batch(name("multiscalar, per point"), PRODUCTS, sum, encode);
}

/// Frames from prepared keys in random order. Each call takes new ones, so the caches hold no more
/// of the keys than they would in a gateway.
fn add_fleet<G: Group>(rows: &mut Rows, row: String, devices: usize) {
    const FRAMES: usize = 1 << 17;
    let message = Message::raw(&Inputs::default().messages[0]);
    let fleet: &_ = Box::leak(Box::new(LazyCell::new(move || {
        let mut rng = fastrand::Rng::with_seed(devices as u64);
        let mut draw = || SigningKey::<G>::from_random_bytes(&std::array::from_fn(|_| rng.u8(..)));
        let keys = Vec::from_iter((0..devices).map(|_| draw().unwrap()));
        let prepared = Vec::from_iter(keys.iter().map(|key| key.verifying_key().prepare()));
        let signed = |i: usize| (i, keys[i].sign_message(message, &rng.u64(..).to_le_bytes()));
        let mut order = fastrand::Rng::with_seed(1);
        (prepared, Vec::from_iter((0..FRAMES).map(|_| order.usize(..devices)).map(signed)))
    })));
    let next = Cell::new(0);
    let verify = move || {
        let ((keys, frames), start) = (&**fleet, next.replace((next.get() + COUNT) % FRAMES));
        let frames = frames[start..][..COUNT].iter();
        batch::verify_prepared_each(
            frames.map(move |(i, signature)| (&keys[*i], message, signature)),
        )
    };
    rows.batch(row, COUNT, verify, Result::unwrap);
}

/// Verification starts from the signature's bytes, since decoding them takes a square root.
fn add_ibs<G: ibs::Group>(rows: &mut Rows, group: &str) {
    let name = |operation| format!("{group} ibs {operation}");
    let Inputs { secrets, messages, .. } = Inputs::default();
    let master: &_ = Box::leak(Box::new(ibs::MasterKey::<G>::from_bytes(&[1; 32]).unwrap()));
    let public: &_ = Box::leak(Box::new(master.public_key()));
    let prepared: &_ = Box::leak(Box::new(public.prepare()));
    let identities = each(|i| &secrets[i][..16]);
    let extract = move |i: usize| master.extract(identities[i]);
    let keys = each(extract);
    let sign = move |i: usize| keys[i].sign(&messages[i]).to_bytes();
    let wire = each(|i| (identities[i], &messages[i], sign(i)));
    let decode = move |i: usize| ibs::Signature::from_bytes(&wire[i].2).unwrap();

    rows.single(name("extract"), extract, |key| key.to_bytes());
    rows.single(name("sign"), sign, |bytes| bytes);
    let verify = move |i: usize| public.verify(identities[i], &messages[i], &decode(i));
    rows.single(name("verify"), verify, Result::unwrap);
    let verify = move |i: usize| prepared.verify(identities[i], &messages[i], &decode(i));
    rows.single(name("prepared verify"), verify, Result::unwrap);
    let verify = move || ibs::batch::verify_bytes(public, wire.iter().copied());
    rows.batch(name("batch verify_bytes"), COUNT, verify, Result::unwrap);
    let devices = each(|i| public.prepare_device(identities[i], &decode(i)));
    let frames = each(|i| (&devices[i], &messages[i][..], &wire[i].2[..]));
    let verify = move || ibs::batch::verify_prepared_each(frames.iter().copied());
    rows.batch(name("batch, prepared devices"), COUNT, verify, Result::unwrap);
}

fn add_ed25519(rows: &mut Rows) {
    let Inputs { secrets, messages, .. } = Inputs::default();
    let keygen = move |i: usize| ed25519::SigningKey::from_random_bytes(&secrets[i]).unwrap();
    let keys = each(keygen);
    let public = each(|i| keys[i].verifying_key().to_bytes());
    let public = each(|i| ed25519::VerifyingKey::from_bytes(&public[i]).unwrap());
    let sign = move |i: usize| keys[i].sign(&messages[i]).to_bytes();
    let signatures = each(|i| ed25519::Signature::from_bytes(&sign(i)).unwrap());
    let verify = move |i: usize| public[i].verify(&messages[i], &signatures[i]);
    rows.single("ed25519 keygen".into(), move |i| keygen(i).verifying_key().to_bytes(), |key| key);
    rows.single("ed25519 sign".into(), sign, |signature| signature);
    rows.single("ed25519 verify".into(), verify, Result::unwrap);

    let claims = each(|i| (&public[i], messages[i].as_slice(), &signatures[i]));
    let verify = move || ed25519::batch::verify(claims.iter().copied());
    rows.batch("ed25519 batch verify".into(), COUNT, verify, Result::unwrap);
    let verify = move || ed25519::batch::verify_with(Rules::Zip215, claims.iter().copied());
    rows.batch("ed25519 batch verify, Zip215".into(), COUNT, verify, Result::unwrap);
    let forged = each(|i| (claims[i].0, claims[i.max(1)].1, claims[i].2));
    let verify = move || ed25519::batch::verify_with(Rules::Zip215, forged.iter().copied());
    rows.batch("ed25519 batch with a forgery, Zip215".into(), COUNT, verify, |v| v.is_ok());

    let frames = each(|i| frame(&messages[i]));
    let wire = each(|i| (public[i].to_bytes(), &frames[i], keys[i].sign(&frames[i]).to_bytes()));
    for rules in [Rules::Strict, Rules::Zip215] {
        let verify = move || ed25519::batch::verify_bytes_with(rules, wire.iter().copied());
        rows.batch(format!("ed25519 wire batch, {rules:?}"), COUNT, verify, Result::unwrap);
    }
}

fn add_x25519(rows: &mut Rows) {
    let Inputs { secrets, other_secrets, .. } = Inputs::default();
    let keygen = |secret| x25519::ExchangeKey::from_random_bytes(secret).unwrap();
    let keys = each(|i| keygen(&secrets[i]));
    let peers = each(|i| keygen(&other_secrets[i]).public_key());
    let bytes = |shared: Result<x25519::SharedSecret, _>| *shared.unwrap().as_bytes();
    rows.single("x25519 keygen".into(), move |i| keygen(&secrets[i]).public_key(), |key| key);
    rows.single("x25519 exchange".into(), move |i| keys[i].exchange(&peers[i]), bytes);

    let mut batch = Batches { rows, group: "x25519" };
    batch.add(
        "keygen",
        move || x25519::batch::exchange_keys(secrets),
        |key| key.unwrap().public_key(),
    );
    batch.add("exchange", move || x25519::batch::exchange(&keys[0], peers), bytes);
}

/// Sealed messages for one recipient, which has the first input as its key.
fn add_sealing<K: seal::Key + 'static>(rows: &mut Rows, group: &str, key: K, public: [u8; 32]) {
    let name = |operation| format!("{group} {operation}");
    let (key, messages) = (&*Box::leak(Box::new(key)), Inputs::default().messages);
    let seal = move |i: usize| {
        let mut sealed = [0; PLAINTEXT_BYTES + seal::OVERHEAD];
        seal::seal::<K>(&public, &plaintext(&messages[i]), Default::default(), &mut sealed)
            .unwrap();
        sealed
    };
    let open = move |sealed: &[u8]| {
        let mut text = [0; PLAINTEXT_BYTES];
        seal::open(key, sealed, Default::default(), &mut text).unwrap();
        text
    };
    let sealed = each(seal);
    rows.single(name("seal"), seal, move |sealed| open(&sealed));
    rows.single(name("open"), move |i| open(&sealed[i]), |text| text);
    let open_all = move || {
        let mut texts = vec![[0; PLAINTEXT_BYTES]; COUNT];
        let items = sealed.iter().zip(&mut texts);
        let items = items.map(|(sealed, text)| (&sealed[..], Default::default(), &mut text[..]));
        assert!(seal::batch::open(key, items).all(|opened| opened.is_ok()));
        texts
    };
    rows.batch(name("batch open"), COUNT, open_all, |text| text);
}

fn add_ristretto255(rows: &mut Rows) {
    use ristretto255::{Element, Scalar};

    let Inputs { secrets, other_secrets, .. } = Inputs::default();
    let scalars = each(|i| Scalar::from_bytes_reduced(&secrets[i]));
    let elements = each(|i| Element::mul_base(&Scalar::from_bytes_reduced(&other_secrets[i])));
    let encode = |element: Element| element.to_bytes();
    rows.single("ristretto255 mul".into(), move |i| elements[i] * scalars[i], encode);
    rows.single("ristretto255 mul_base".into(), move |i| Element::mul_base(&scalars[i]), encode);

    let points: Vec<_> = wide_inputs(1).map(|bytes| Element::from_uniform_bytes(&bytes)).collect();
    let factors: Vec<_> = wide_inputs(2).map(|bytes| Scalar::from_uniform_bytes(&bytes)).collect();
    let sum = move || [Element::multiscalar_mul_vartime(points.iter().zip(&factors))];
    rows.batch("ristretto255 multiscalar, per point".into(), PRODUCTS, sum, encode);
}

/// The nistp224 exponent that stands for `secret`, which is at least 0x77...78.
fn p224_exponent(mut secret: [u8; 28]) -> [u8; 28] {
    let mut borrow = true;
    for byte in secret.iter_mut().rev() {
        (*byte, borrow) = byte.overflowing_sub(0x77 + u8::from(borrow));
    }
    secret
}

fn add_p224(rows: &mut Rows) {
    let Inputs { secrets, other_secrets, .. } = Inputs::default();
    let keygen = |input| p224::ExchangeKey::from_bytes(&p224_secret(input)).unwrap();
    let keys = each(|i| keygen(&secrets[i]));
    let peers = each(|i| keygen(&other_secrets[i]).public_key());
    let compressed = each(|i| p224::compress(&peers[i]).unwrap());
    let reversed = |bytes: &[u8]| -> [u8; 28] { std::array::from_fn(|i| bytes[27 - i]) };
    let short = each(|i| (reversed(&compressed[i][1..]), p224_exponent(keys[i].to_bytes())));

    rows.single("p224 keygen".into(), move |i| keygen(&secrets[i]).public_key(), Vec::from);
    rows.single(
        "p224 exchange".into(),
        move |i| keys[i].exchange(&peers[i]),
        |shared| shared.unwrap().as_bytes().to_vec(),
    );
    rows.single(
        "p224 exchange, 28-byte keys".into(),
        move |i| p224::nistp224(&short[i].0, &short[i].1),
        move |shared| reversed(&shared.unwrap()).to_vec(),
    );
    rows.single(
        "p224 decompress".into(),
        move |i| p224::decompress(&compressed[i]).unwrap(),
        Vec::from,
    );
}

/// Adds the rows of one group's batch calls.
struct Batches<'a> {
    rows: &'a mut Rows,
    group: &'static str,
}

impl Batches<'_> {
    fn add<I: IntoIterator, E: std::hash::Hash>(
        &mut self,
        name: &str,
        operation: impl Fn() -> I + 'static,
        encode: impl Fn(I::Item) -> E + 'static,
    ) {
        self.rows.batch(format!("{} batch {name}", self.group), COUNT, operation, encode);
    }
}

fn main() {
    let mut rows = Rows::default();
    add_group::<Jq255e>(&mut rows);
    let secret = &Inputs::default().secrets[0];
    let key = ExchangeKey::<Jq255e>::from_random_bytes(secret).unwrap();
    add_sealing(&mut rows, "jq255e", key.clone(), key.public_key());
    add_group::<Jq255s>(&mut rows);
    add_protocols::<Do255e>(&mut rows);
    add_protocols::<Do255s>(&mut rows);
    add_ed25519(&mut rows);
    add_x25519(&mut rows);
    let key = x25519::ExchangeKey::from_random_bytes(secret).unwrap();
    add_sealing(&mut rows, "x25519", key.clone(), key.public_key());
    add_ristretto255(&mut rows);
    add_p224(&mut rows);
    add_ibs::<Jq255e>(&mut rows, "jq255e");
    add_ibs::<Jq255s>(&mut rows, "jq255s");
    add_ibs::<ristretto255::Ristretto255>(&mut rows, "ristretto255");
    rows.serve(oddcurve::backend_name());
}
