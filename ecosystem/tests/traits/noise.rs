//! Noise handshakes through `snow`, between our X25519 and its default backend.

use oddcurve::ed25519::SigningKey;
use oddcurve::x25519::ExchangeKey;
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, Error, HandshakeState};

/// `snow` gives it a key before it uses it.
#[derive(Default)]
struct X25519 {
    key: Option<ExchangeKey>,
    public: [u8; 32],
}

impl Dh for X25519 {
    fn name(&self) -> &'static str {
        "25519"
    }

    fn pub_len(&self) -> usize {
        32
    }

    fn priv_len(&self) -> usize {
        32
    }

    fn set(&mut self, private: &[u8]) {
        let key = ExchangeKey::try_from(private).unwrap();
        *self = Self { public: key.public_key(), key: Some(key) };
    }

    fn generate(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        let mut bytes = [0; 32];
        rng.try_fill_bytes(&mut bytes)?;
        self.set(&bytes);
        Ok(())
    }

    fn pubkey(&self) -> &[u8] {
        &self.public
    }

    fn privkey(&self) -> &[u8] {
        self.key.as_ref().unwrap().as_ref()
    }

    /// `snow`'s buffers may be longer than a key.
    fn dh(&self, peer: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        let shared = self.key.as_ref().unwrap().exchange(&peer[..32]).or(Err(Error::Dh))?;
        secret[..32].copy_from_slice(shared.as_ref());
        Ok(())
    }
}

/// Our X25519, with `snow`'s own ciphers and hashes.
struct Ours;

impl CryptoResolver for Ours {
    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        (*choice == DHChoice::Curve25519).then(|| Box::<X25519>::default() as _)
    }

    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        DefaultResolver.resolve_rng()
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

/// Our party and theirs.
fn builders<'a>(pattern: &str) -> [Builder<'a>; 2] {
    let name = format!("Noise_{pattern}_25519_ChaChaPoly_SHA256");
    let parameters = || name.parse().unwrap();
    [Builder::with_resolver(parameters(), Box::new(Ours)), Builder::new(parameters())]
}

/// Runs a handshake, and then a message each way. Gives the static keys that each has learnt.
fn converse(mut parties: [HandshakeState; 2]) -> Result<[Vec<u8>; 2], Error> {
    let (mut wire, mut text) = ([0; 256], [0; 256]);
    while !parties[0].is_handshake_finished() {
        let from = usize::from(parties[1].is_my_turn());
        let length = parties[from].write_message(b"", &mut wire)?;
        parties[1 - from].read_message(&wire[..length], &mut text)?;
    }
    assert_eq!(parties[0].get_handshake_hash(), parties[1].get_handshake_hash());
    let mut parties = parties.map(|party| party.into_transport_mode().unwrap());
    for from in 0..2 {
        let length = parties[from].write_message(b"hello", &mut wire)?;
        let length = parties[1 - from].read_message(&wire[..length], &mut text)?;
        assert_eq!(&text[..length], b"hello");
    }
    Ok(parties.map(|party| party.get_remote_static().unwrap().to_vec()))
}

#[test]
fn either_side_starts_a_handshake() -> Result<(), Error> {
    for we_start in [true, false] {
        let [ours, theirs] = builders("XX");
        let keys = [ours.generate_keypair()?, theirs.generate_keypair()?];
        let ours = ours.local_private_key(&keys[0].private)?;
        let theirs = theirs.local_private_key(&keys[1].private)?;
        let learnt = converse(match we_start {
            true => [ours.build_initiator()?, theirs.build_responder()?],
            false => [ours.build_responder()?, theirs.build_initiator()?],
        })?;
        assert_eq!(learnt, [&keys[1].public[..], &keys[0].public]);
    }
    Ok(())
}

/// Their backend gets the converted private key, and we know only an Ed25519 public key.
#[test]
fn a_converted_key_answers_for_its_public_key() -> Result<(), Error> {
    let [identity, stranger] = [1, 2].map(|byte| SigningKey::from_bytes(&[byte; 32]).unwrap());
    let call = |expected: &SigningKey| {
        let (private, public) =
            (identity.to_x25519(), expected.verifying_key().to_x25519().unwrap());
        let [ours, theirs] = builders("IK");
        converse([
            ours.local_private_key(&[3; 32])?.remote_public_key(&public)?.build_initiator()?,
            theirs.local_private_key(private.as_ref())?.build_responder()?,
        ])
    };
    call(&identity)?;
    assert_eq!(call(&stranger), Err(Error::Decrypt));
    Ok(())
}
