//! The operations whose cost is reported. Each returns whether it succeeded.
//!
//! They are written as any caller would write them: what they decode or make goes into a local, and
//! counts as stack. Keys and points that were loaded earlier are passed as pointers.

#[cfg(not(any(feature = "ristretto255", feature = "verifier")))]
use core::mem::MaybeUninit;

#[cfg(all(feature = "ed25519", not(feature = "verifier")))]
use oddcurve::x25519::ExchangeKey;

use crate::Bytes;
use crate::scheme::*;

#[cfg(all(feature = "signatures", not(feature = "verifier")))]
entries! {
    fn keygen(private: &mut Bytes, public: &mut Bytes, random: &Bytes) -> bool {
        let Ok(key) = SigningKey::from_random_bytes(random) else { return false };
        *private = key.to_bytes();
        *public = key.verifying_key().to_bytes();
        true
    }

    fn load_signing_key(key: &mut MaybeUninit<SigningKey>, random: &Bytes) -> bool {
        SigningKey::from_random_bytes(random).map(|loaded| key.write(loaded)).is_ok()
    }

    fn sign(signature: &mut crate::SignatureBytes, key: &SigningKey, data: &Bytes) -> bool {
        *signature = key.sign(data).to_bytes();
        true
    }
}

#[cfg(feature = "signatures")]
entries! {
    fn verify(public: &Bytes, signature: &crate::SignatureBytes, data: &Bytes) -> bool {
        let verify = || {
            let key = VerifyingKey::from_bytes(public)?;
            let signature = Signature::from_bytes(signature)?;
            key.verify(data, &signature)
        };
        verify().is_ok()
    }

    /// The example of docs/embedded.md.
    #[cfg(feature = "extras")]
    fn verify_in_pieces(public: &Bytes, signature: &crate::SignatureBytes, data: &Bytes) -> bool {
        let verify = || {
            let signature = Signature::from_bytes(signature)?;
            let mut verifier = VerifyingKey::from_bytes(public)?.verifier(&signature);
            data.chunks(16).for_each(|chunk| verifier.update(chunk));
            verifier.finish()
        };
        verify().is_ok()
    }
}

#[cfg(all(feature = "exchange", not(feature = "verifier")))]
entries! {
    #[cfg(not(feature = "signatures"))]
    fn keygen(private: &mut Bytes, public: &mut Bytes, random: &Bytes) -> bool {
        let Ok(key) = ExchangeKey::from_random_bytes(random) else { return false };
        *private = key.to_bytes();
        *public = key.public_key();
        true
    }

    fn load_exchange_key(key: &mut MaybeUninit<ExchangeKey>, random: &Bytes) -> bool {
        ExchangeKey::from_random_bytes(random).map(|loaded| key.write(loaded)).is_ok()
    }

    fn exchange(shared: &mut Bytes, key: &ExchangeKey, peer: &Bytes) -> bool {
        let Ok(secret) = key.exchange(peer) else { return false };
        *shared = *secret.as_bytes();
        true
    }
}

#[cfg(feature = "ibs")]
fn identity() -> &'static [u8] {
    core::hint::black_box(b"meter-00017/2027")
}

// The keys of `keygen` and `verify` are the master keys.
#[cfg(feature = "ibs")]
entries! {
    fn keygen(private: &mut Bytes, public: &mut Bytes, random: &Bytes) -> bool {
        let Ok(key) = MasterKey::from_random_bytes(random) else { return false };
        *private = key.to_bytes();
        *public = key.public_key().to_bytes();
        true
    }

    fn load_signing_key(key: &mut MaybeUninit<UserKey<&[u8]>>, random: &Bytes) -> bool {
        MasterKey::from_random_bytes(random).map(|master| key.write(master.extract(identity()))).is_ok()
    }

    fn sign(signature: &mut [u8; 96], key: &UserKey<&[u8]>, data: &Bytes) -> bool {
        *signature = key.sign(data).to_bytes();
        true
    }

    fn verify(public: &Bytes, signature: &[u8; 96], data: &Bytes) -> bool {
        let Ok(key) = MasterPublicKey::from_bytes(public) else { return false };
        let Ok(signature) = Signature::from_bytes(signature) else { return false };
        key.verify(identity(), data, &signature).is_ok()
    }
}

#[cfg(all(feature = "extras", feature = "group"))]
entries! {
    fn load_scalar(k: &mut Scalar, bytes: &Bytes) -> bool {
        *k = Scalar::from_bytes_reduced(bytes);
        true
    }

    fn load_generator(p: &mut Element) -> bool {
        *p = Element::GENERATOR;
        true
    }

    fn encode(bytes: &mut Bytes, p: &Element) -> bool {
        *bytes = p.to_bytes();
        true
    }

    fn mul(product: &mut Element, p: &Element, k: &Scalar) -> bool {
        *product = p * k;
        true
    }

    fn mul_base(product: &mut Element, k: &Scalar) -> bool {
        *product = Element::mul_base(k);
        true
    }
}

#[cfg(all(feature = "extras", feature = "double-odd"))]
entries! {
    fn exchange_by_ladder(shared: &mut Bytes, key: &ExchangeKey, peer: &Bytes) -> bool {
        let Ok(secret) = key.exchange_by_ladder(peer) else { return false };
        *shared = *secret.as_bytes();
        true
    }
}
