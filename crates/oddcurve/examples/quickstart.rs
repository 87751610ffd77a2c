//! Signs a file, verifies it, and exchanges a key.
//!
//! ```text
//! cargo run --release --example quickstart [FILE]
//! ```
//!
//! Without a file, the program signs its own executable.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use oddcurve::jq255e::{ExchangeKey, Signature, SigningKey, VerifyingKey};

fn main() -> Result<(), Box<dyn Error>> {
    println!("backend:    {}", oddcurve::backend_name());

    let path = match env::args_os().nth(1) {
        Some(path) => PathBuf::from(path),
        None => env::current_exe()?,
    };
    let mut data =
        fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    println!("file:       {} ({} bytes)", path.display(), data.len());

    // The signer publishes 32 bytes of key and 48 of signature.
    let key = SigningKey::generate()?;
    let key_bytes = key.verifying_key().to_bytes();
    let signature_bytes = key.sign(&data).to_bytes();
    println!("public key: {}", hex::encode(key_bytes));
    println!("signature:  {}", hex::encode(signature_bytes));

    // Anyone who has them can check the file.
    let public = VerifyingKey::from_bytes(&key_bytes)?;
    let signature = Signature::from_bytes(&signature_bytes)?;
    public.verify(&data, &signature)?;
    println!("original:   verified");

    data.push(b'!');
    match public.verify(&data, &signature) {
        Err(error) => println!("tampered:   rejected ({error})"),
        Ok(()) => return Err("a tampered copy was accepted".into()),
    }

    // Each side sends its public key, and both arrive at one secret.
    let (alice, bob) = (ExchangeKey::generate()?, ExchangeKey::generate()?);
    let alice_secret = alice.exchange(&bob.public_key())?;
    let bob_secret = bob.exchange(&alice.public_key())?;
    assert_eq!(alice_secret.as_bytes(), bob_secret.as_bytes());
    println!("exchange:   both sides hold the same 32-byte secret");
    Ok(())
}
