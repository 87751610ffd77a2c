//! Results that every backend must share. Under an emulator, comparing them with the host's takes far
//! less time than building the library's tests.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use oddcurve::double_odd::{self, Element, Jq255e, Jq255s, Message, batch};
use oddcurve::{Error, ed25519, p224, x25519};
use oddcurve_operations::Secret;

fn show(name: &str, results: impl Hash) {
    let mut hasher = DefaultHasher::new();
    results.hash(&mut hasher);
    println!("answer  {name}: {:016x}", hasher.finish());
}

/// Prints a hash of each kind of result, for the sample secrets.
pub fn print() -> Result<()> {
    let inputs = Secret::SAMPLES.map(|secret| secret.halves().map(|half| *half));
    let inputs = inputs.as_flattened();

    macro_rules! jq255 {
        ($($group:ident)*) => {$(
            let points = inputs.iter().map(|data| Element::<$group>::hash(Message::new(data)).to_bytes());
            let points: Vec<_> = points.collect();
            let signer = double_odd::SigningKey::<$group>::from_random_bytes(&inputs[0])?;
            let key = double_odd::ExchangeKey::<$group>::from_random_bytes(&inputs[1])?;
            let decoded = batch::decode::<$group>(&points).map(|point| Ok(point?.to_bytes()));
            show(concat!(stringify!($group), " decode"), decoded.collect::<Result<Vec<_>, Error>>()?);
            let single = |peer: &[u8; 32]| Ok((signer.sign(peer).to_bytes(), *key.exchange(peer)?.as_bytes()));
            show(stringify!($group), points.iter().map(single).collect::<Result<Vec<_>, Error>>()?);
        )*};
    }
    jq255!(Jq255e Jq255s);

    let signer = ed25519::SigningKey::from_bytes(&inputs[0])?;
    show("Ed25519", inputs.iter().map(|data| signer.sign(data).to_bytes()).collect::<Vec<_>>());

    show("X25519", inputs.iter().map(|u| x25519::x25519(&inputs[0], u)).collect::<Vec<_>>());
    let key = x25519::ExchangeKey::from_bytes(&inputs[0])?;
    let shared =
        x25519::batch::exchange(&key, inputs).map(|shared| shared.ok().map(|s| *s.as_bytes()));
    show("X25519 batch", shared.collect::<Vec<_>>());

    let product =
        |k: &[u8; 32]| p224::nistp224(&p224::NISTP224_BASE, &std::array::from_fn(|i| k[i]));
    show("P-224", inputs.iter().map(product).collect::<Result<Vec<_>, _>>()?);
    Ok(())
}
